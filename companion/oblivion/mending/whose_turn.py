"""Whose turn a move was made in, when End turn has not said."""

from companion.core.changes import Change, who
from companion.core.moves import Move
from companion.core.timeline import Timeline
from companion.oblivion.looking import looks
from companion.oblivion.mending import turn_edits
from companion.oblivion.mending.lately import latest
from companion.oblivion.model.facts import RoleLed, TurnBegan
from companion.oblivion.model.state import Game, Turn
from companion.oblivion.play import ending, in_force, influence, most, turns
from companion.oblivion.play.abilities import UseAbility
from companion.oblivion.play.empires import FLIPPING, SetPlanet
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.questions import DoubtTheTurn
from companion.oblivion.play.turns import EndTurn, MoveCards, SkipTo


def last_closed(timeline: Timeline[Game], player: int, at: int) -> int | None:
    """The place of the entry that ended this player's latest finished turn."""
    for place in reversed(range(timeline.reach, at)):
        before, after = timeline.states[place : place + 2]
        begun = [fact.player for fact in timeline.entries[place].facts if isinstance(fact, TurnBegan)]
        ended = [before.turn.player, *begun]
        if player in (ended if after.ending.over and not before.ending.over else ended[:-1]):
            return place
    return None


def own_move(timeline: Timeline[Game], move: MoveCards | UseAbility | AddInfluence | SetPlanet) -> Change:
    """Something that the rules let a player do only in their own turn shows whose turn it is, or was."""
    game, end, player = timeline.state, len(timeline.entries), move.player
    now = Change({end: (move,)})
    if player is None or player == game.turn.player or not game.tracking.turns or not _only_in_turn(game, move):
        return now
    action = isinstance(move, MoveCards | UseAbility)
    as_it_happened = action or (isinstance(move, SetPlanet) and move.just_flipped)
    coming = ending.following(game, game.turn)
    # Among three or more, the next player cannot be taken for the last one, so a role was left out.
    role_left_out = len(game.players) > 2 and not game.ending.over and coming and coming.player == player
    if turns.is_coming(game, player) or (as_it_happened and role_left_out):
        if_next = not action and turns.is_coming(game, player)
        return Change({end: (SkipTo(player=player, implied=True, if_next=if_next), move)})
    if action and (place := last_closed(timeline, player, end)) is not None:
        left = ending.turns_left(game, game.turn)
        later = _has_had(timeline.states[place].turn, move) and not game.ending.over and (left is None or left[player])
        return Change({end if later else place: (SkipTo(player=player), DoubtTheTurn(), move)})
    return Change({end: (DoubtTheTurn(), move)}) if as_it_happened else now


def _has_had(turn: Turn, move: Move) -> bool:
    """A turn has one Action, and beside it each once-a-turn card once. Another belongs to a later turn."""
    if isinstance(move, UseAbility) and move.use.ability.timing == "once":
        return move.use.mark in turn.used
    return turn.acted


def _only_in_turn(game: Game, move: Move) -> bool:
    match move:
        case UseAbility():
            return move.use.ability.timing != "any"
        case AddInfluence():
            # A look after the role found all that its followers earned.
            seen = "supply" in game.seen and game.seen["supply"].played == game.played
            return move.amount > 0 and (seen or not influence.followers_earn(game))
        case SetPlanet():
            owed = any(chore.player == move.player and chore.task in FLIPPING for chore in game.chores)
            # Told on its owner's page, it may be old. That matters only to a "most" Agenda.
            likely = move.just_flipped or (bool(most.active(game)) and looks.tells_planets(game) and not game.politics)
            return (
                likely
                and move.in_full(game).flips(game)
                and not owed
                and not in_force.flips_as_follower(game, move.player)
            )
    return True


def end(timeline: Timeline[Game], move: EndTurn) -> Change:
    """Every turn has a role. So if the app only guessed that this one had begun, it is the one before that ends."""
    turn, last = timeline.state.turn, len(timeline.entries)
    opened = latest(timeline, TurnBegan) if turn.implied and not turn.roles else None
    if opened is None:
        return Change({last: (move,)})
    later = {place: timeline.entries[place].move for place in range(opened + 1, last)}
    if any(isinstance(each, UseAbility) for each in later.values()):
        return Change({last: (move,)})
    player = timeline.states[opened].turn.player
    cards = {place: each.but(player=player) for place, each in later.items() if isinstance(each, MoveCards)}
    return Change({last: (move,)}, {opened: None, **cards})


def rebooks(game: Game, player: int) -> bool:
    """Whether saying that it is this player's turn means that the role just told was theirs."""
    return len(game.turn.roles) == 1 and player != game.turn.player and player == game.opponents(game.turn.player)[0]


def skip(timeline: Timeline[Game], move: SkipTo) -> Change:
    game = timeline.state
    led = latest(timeline, RoleLed) if rebooks(game, move.player) and not move.implied else None
    handed = {} if led is None else turn_edits.handed_on(timeline, range(led, len(timeline.entries)), 1)
    if led not in handed or ending.following(game, game.turn) is None:
        return Change({len(timeline.entries): (move,)})
    says = f"It was {who(move.player)} who led, and {who(game.turn.player)}'s turn was left out"
    return Change(replace=handed, says=says)
