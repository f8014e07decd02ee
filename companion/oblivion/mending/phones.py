"""Where a move belongs when players tell their own from their own phones, and not always in order."""

from companion.core.changes import Change, Unsure
from companion.core.moves import Move, Phones
from companion.core.text import listed
from companion.core.timeline import Timeline
from companion.oblivion.mending import placing
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title
from companion.oblivion.play import ending, turns
from companion.oblivion.play.politics import FinishPolitics
from companion.oblivion.play.resolution import resolution
from companion.oblivion.play.turns import EndTurn, LeadRole, SkipTo


def place(timeline: Timeline[Game], move: Move, phones: Phones) -> Change | None:
    """None where it does not matter who tells it. Raises Unsure."""
    game, end, seat = timeline.state, len(timeline.entries), phones.teller
    leader, waiting = turns.leads_next(game) if game.tracking.turns else None, _waiting(game, phones)
    if isinstance(move, LeadRole) and move.player is None and seat is not None and leader not in (None, seat):
        assert leader is not None
        own = move.but(player=seat)
        if (passed := _passed_over(timeline, seat)) is not None:
            return Change({passed: (own,)})
        if _has_a_turn_left(game, seat) and leader not in phones.plays_for and _teller_for(timeline, leader) != seat:
            name = game.name(leader)
            raise Unsure(
                f"{name} leads next. Whose {title(move.role)} is this? {waiting}".strip(),
                {f"It is {name}'s": Change({end: (move,)}), f"It is mine, after {name}'s": Change({end: (own,)})},
            )
    if waiting and isinstance(move, FinishPolitics | EndTurn | LeadRole | SkipTo):
        raise Unsure(waiting, {"Go on without them": placing.place(timeline, move, end)})
    return None


def _waiting(game: Game, phones: Phones) -> str:
    """A word about the followers who are still being asked on their own phones."""
    role = game.politics
    if role is None or resolution(game, role).refusals:  # The refusal comes first.
        return ""
    asked = [each for each in game.opponents(role.leader) if each in phones.seated and each != phones.teller]
    names = [game.name(each) for each in asked if role.support[each] is None]
    return f"{listed(names)} {'have' if names[1:] else 'has'} not followed or dissented yet." if names else ""


def _has_a_turn_left(game: Game, player: int) -> bool:
    left = ending.turns_left(game)
    return left is None or left[player] > (player == game.turn.player)


def _roles(timeline: Timeline[Game]) -> list[tuple[int, LeadRole]]:
    """With their places, newest first."""
    moves = ((place, timeline.entries[place].move) for place in reversed(range(timeline.reach, len(timeline.entries))))
    return [(place, move) for place, move in moves if isinstance(move, LeadRole)]


def _passed_over(timeline: Timeline[Game], player: int) -> int | None:
    """The place of the latest role, if it was told ahead of this player's."""
    for place, role in _roles(timeline)[:1]:
        if role.player != player and turns.leads_next(timeline.states[place]) == player:
            return place
    return None


def _teller_for(timeline: Timeline[Game], player: int) -> int | None:
    """Whoever told a player's last role is taken to tell their next, so a scribe is asked only once."""
    return next((timeline.entries[place].actor for place, role in _roles(timeline) if role.player == player), None)
