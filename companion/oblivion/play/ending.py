"""The end of the game: what triggers it, and who still has a turn."""

from companion.core.text import count, listed
from companion.oblivion.model.effects import LastWord
from companion.oblivion.model.facts import OverSet, TriggerSet, TurnCorrected
from companion.oblivion.model.sizes import table_size
from companion.oblivion.model.state import Game, Trigger, Turn
from companion.oblivion.model.words import STACKS, Stack, title
from companion.oblivion.play import in_force
from companion.oblivion.play.moves import Play

NEAR_CARDS, NEAR_INFLUENCE = 3, 5


def stacks_needed(game: Game) -> int:
    return table_size(len(game.players), game.options).empty_stacks


def empty_stacks(game: Game) -> tuple[Stack, ...]:
    return tuple(stack for stack in STACKS if game.left(stack) == 0)


def _holds(game: Game, cause: str) -> bool:
    if cause == "supply":
        return game.supply <= 0
    return cause == "declared" or (game.tracking.turns and len(empty_stacks(game)) >= stacks_needed(game))


def _stands(game: Game, trigger: Trigger) -> bool:
    return _holds(game, trigger.cause) and not any(map(game.left, trigger.stacks))


def _due(game: Game, turn: Turn) -> Trigger | None:
    if _holds(game, "supply"):
        return Trigger(cause="supply", round=turn.round, player=turn.player)
    if _holds(game, "stacks"):
        return Trigger(cause="stacks", round=turn.round, player=turn.player, stacks=empty_stacks(game))
    return None


def check(play: Play, turn: Turn | None = None) -> None:
    """Trigger the end if it is due: in the present turn, unless another is given."""
    game = play.state
    if game.ending.trigger is None and (trigger := _due(game, turn or game.turn)):
        play.record(TriggerSet(trigger=trigger))


def recheck(play: Play, before: Game, turn: Turn | None = None) -> None:
    """Unlike a card or token coming back, a correction can show that the end was never triggered."""
    trigger = play.state.ending.trigger
    if trigger and not _stands(play.state, trigger) and (_stands(before, trigger) or not before.ending.trigger):
        other = _due(play.state, Turn(round=trigger.round, player=trigger.player))
        play.record(TriggerSet(trigger=other))
        if other is None and play.state.ending.over:
            play.record(OverSet(over=False))
    check(play, turn)


def _untouched_round(game: Game) -> bool:
    """Only End turn has opened it, so the real game may have ended just before."""
    return game.turn.player == game.first and not game.turn.roles and game.turn.ends > 0 and game.turn.round > 2


def settle_the_end(play: Play) -> None:
    """After the trigger's round, or who has Logistics, has been set: the game goes on, or turns out to be over."""
    game, last = play.state, last_round(play.state)
    if game.ending.over and following(game, game.turn):
        play.record(OverSet(over=False))
    elif last == game.turn.round - 1 and _untouched_round(game) and logistics_owner(game) is None:
        play.record(TurnCorrected(round=game.turn.round - 1, player=game.opponents(game.first)[-1]))
        play.record(OverSet(over=True))


def last_round(game: Game) -> int | None:
    return game.ending.trigger.round + 1 if game.ending.trigger else None


def logistics_owner(game: Game) -> int | None:
    if game.ending.logistics is not None or not game.settings.logistics_errata:
        return game.ending.logistics
    return next((player for player in game.seats if in_force.effects(game, player, LastWord)), None)


def following(game: Game, turn: Turn) -> Turn | None:
    """The turn after this one, or None if this one ends the game."""
    if turn.extra:
        return None
    player = game.opponents(turn.player)[0]
    round_, last = turn.round + (player == game.first), last_round(game)
    if last is None or round_ <= last or player != game.first:
        return Turn(round=round_, player=player)
    owner = logistics_owner(game)
    return None if owner is None else Turn(round=turn.round, player=owner, extra=True)


def turns_left(game: Game, since: Turn | None = None) -> tuple[int, ...] | None:
    """For each player, from the present turn or a later one. None until the end is triggered."""
    if game.ending.trigger is None:
        return None
    left = [0] * len(game.players)
    turn = None if game.ending.over else since or game.turn
    while turn is not None:
        left[turn.player] += 1
        turn = following(game, turn)
    return tuple(left)


def cause(trigger: Trigger) -> str:
    if trigger.cause == "stacks":
        return f"{listed(map(title, trigger.stacks))} ran out"
    return "the Influence supply ran out" if trigger.cause == "supply" else "the table said so"


def warning(game: Game) -> str | None:
    """How near the end is, once it is near."""
    if game.ending.trigger:
        return None
    lowest = sorted(STACKS, key=game.left)[: stacks_needed(game)]
    cards = sum(map(game.left, lowest)) if game.tracking.turns else NEAR_CARDS + 1
    if game.supply <= NEAR_INFLUENCE and (cards > NEAR_CARDS or game.supply < cards):
        return f"{game.supply} Influence left: taking the last starts the end"
    if cards > NEAR_CARDS:
        return None
    going = [title(stack) for stack in lowest if game.left(stack)]
    left = f"{listed(going)} {'has' if len(going) == 1 else 'have'} {count(cards, 'card')} left"
    return f"{left}: taking {'it' if cards == 1 else 'the last'} starts the end"
