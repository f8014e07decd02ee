"""The changes that the Log offers for a whole turn."""

from collections.abc import Iterable, Mapping, Sequence

from companion.core.changes import Change, who
from companion.core.moves import Move
from companion.core.timeline import Timeline
from companion.core.turns import LoggedTurn
from companion.oblivion.mending.lately import latest
from companion.oblivion.model.facts import RoleLed, Slid, TurnBegan, TurnCorrected
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FACES, ROLES, STACKS, Role, title
from companion.oblivion.play import politics
from companion.oblivion.play.abilities import Campaign, OrderAgenda, UseAbility
from companion.oblivion.play.clout import DiscardClout, DrawClout, SetTile, SpendClout
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards, SkipTo

Turn = LoggedTurn[Game]
_BOOKED_TO_THE_TURN = (LeadRole, EndTurn, SkipTo, MoveCards, UseAbility, OrderAgenda, Campaign)
"""Their player was the app's idea of whose turn it was, and nobody's choice."""


def roles(timeline: Timeline[Game], turn: Turn) -> list[tuple[int, LeadRole]]:
    """With their places."""
    told = ((piece.place, timeline.entries[piece.place]) for piece in turn.pieces if piece.last)
    return [(place, entry.move) for place, entry in told if isinstance(entry.move, LeadRole) and entry.facts]


def with_role(timeline: Timeline[Game], turn: Turn, role: Role, which: int = 0) -> Change:
    """Change the turn's first or second role, or give it one that it lacks."""
    led, player = roles(timeline, turn), turn.closed.turn.player
    name = who(player)
    if which < len(led):
        place, was = led[which]
        says = f"In turn {turn.number}, {name} leads {title(role)}, not {title(was.role)}"
        return Change(replace={place: was.but(role=role)}, says=says)
    move = LeadRole(role=role, player=player, second=bool(turn.closed.turn.roles))
    return Change({turn.end: (move,)}, says=f"In turn {turn.number}, {name} leads {title(role)}")


def politics_finish(timeline: Timeline[Game], turn: Turn) -> int | None:
    """The place of the entry that finished the turn's Politics role."""
    finishing = ((piece.place, timeline.entries[piece.place].facts[piece.start : piece.stop]) for piece in turn.pieces)
    return next((place for place, facts in finishing if any(isinstance(fact, Slid) for fact in facts)), None)


def handed_on(timeline: Timeline[Game], places: Iterable[int], by: int) -> dict[int, Move | None]:
    """These entries, for the player so many seats further on."""
    moves = {place: timeline.entries[place].move for place in places}
    return {
        place: move.but(player=(move.player + by) % len(timeline.state.players))
        for place, move in moves.items()
        if isinstance(move, _BOOKED_TO_THE_TURN)
        and move.player is not None
        and not (isinstance(move, UseAbility) and move.use.ability.timing == "any")
        and not (isinstance(move, SkipTo) and move.if_next)
    }


def _is_play(timeline: Timeline[Game], place: int) -> bool:
    move = timeline.entries[place].move
    return move is None or move.in_turn


def first_place(timeline: Timeline[Game], turn: Turn) -> int:
    """Where its own play begins: after any End turn that opened it, and after a join."""
    own = (piece.place for piece in turn.pieces if piece.last and _is_play(timeline, piece.place))
    return next((place for place in own if not isinstance(timeline.entries[place].move, EndTurn)), turn.end)


def _until_caught_up(timeline: Timeline[Game], start: int) -> range:
    """The entries that are out by a turn: those before the table next said whose turn it was."""
    for place in range(start + 1, len(timeline.entries)):
        for fact in timeline.entries[place].facts:
            if isinstance(fact, TurnCorrected) or (
                isinstance(fact, TurnBegan) and fact.how in ("skipped", "corrected")
            ):
                return range(start, place)
    return range(start, len(timeline.entries))


def inserted(timeline: Timeline[Game], turn: Turn, role: Role) -> Change:
    """A turn was left out before this one, so this and those after it were the next player's."""
    start, player = first_place(timeline, turn), turn.closed.turn.player
    moves = (LeadRole(role=role, player=player), SkipTo(player=turn.closed.opponents(player)[0], implied=True))
    says = f"Before turn {turn.number}, {who(player)} leads {title(role)}"
    return Change({start: moves}, handed_on(timeline, _until_caught_up(timeline, start), 1), says)


def removed(timeline: Timeline[Game], turn: Turn) -> Change:
    """It never happened, so those after it were the previous player's."""
    start = first_place(timeline, turn)
    ended = turn.end < len(timeline.entries) and isinstance(timeline.entries[turn.end].move, EndTurn)
    after = turn.end + ended
    later = handed_on(timeline, _until_caught_up(timeline, after - 1)[1:], -1)
    played = (place for place in range(start, after) if _is_play(timeline, place))
    return Change(replace={**later, **dict.fromkeys(played)}, says=f"Turn {turn.number} is removed")


def as_second_role(timeline: Timeline[Game], place: int) -> Change:
    """The role that was led at this place was the second of the turn before."""
    role, earlier = timeline.entries[place].move, latest(timeline, RoleLed, place)
    assert isinstance(role, LeadRole)
    opened = timeline.reach if earlier is None else earlier + 1
    player = timeline.states[opened].turn.player
    later = handed_on(timeline, _until_caught_up(timeline, place), -1)
    opening: dict[int, Move | None] = {
        each: None for each in range(opened, place) if isinstance(timeline.entries[each].move, EndTurn | SkipTo)
    }
    says = f"{title(role.role)} is {who(player)}'s second role"
    return Change(replace={**later, **opening, place: role.but(player=player, second=True)}, says=says)


def variants(game: Game, move: Move) -> Mapping[str, Move]:
    """What else an entry might have been."""
    found: dict[str, Move] = {}
    match move:
        case LeadRole():
            found = {title(role): move.but(role=role) for role in ROLES}
        case MoveCards():
            found = {title(stack): move.but(stack=stack) for stack in STACKS}
        case Trade():
            found = {f"{amount} Influence": move.but(amount=amount) for amount in range(1, 9)}
        case politics.Answer():
            found = {f"{symbols} given": move.but(symbols=symbols, tokens=None) for symbols in range(6)}
        case SpendClout():
            found = {f"{title(face)} token": DiscardClout(**dict(move), face=face) for face in FACES}
    anyones: Sequence[type] = (AddInfluence, Trade, DrawClout, SpendClout, SetTile, politics.Answer, politics.PlayClout)
    if type(move) in anyones and not getattr(move, "tokens", None):
        found |= {f"It was {game.name(player)}": move.but(player=player) for player in game.seats}
    return {label: other for label, other in found.items() if other != move}


def in_play(timeline: Timeline[Game], place: int) -> int:
    """What the last turn lacks goes before the end and the result, so that both count it."""
    while place > timeline.reach and _is_past_play(timeline.states[place]):
        place -= 1
    return place


def _is_past_play(game: Game) -> bool:
    return game.ending.over or game.has_result
