"""Where a move belongs, given where it was told."""

from companion.core.changes import Change
from companion.core.moves import Move
from companion.core.refusal import Refusal, Refused
from companion.core.text import listed
from companion.core.timeline import Timeline
from companion.oblivion.looking.figures import Look
from companion.oblivion.mending import late_names, lately, whose_turn
from companion.oblivion.model.facts import PoliticsSet, RoleLed, TurnBegan
from companion.oblivion.model.state import Game
from companion.oblivion.play import politics
from companion.oblivion.play.abilities import UseAbility
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.empires import FLIPPING, SetPlanet
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards, SkipTo
from companion.oblivion.score import filling, race


def place(timeline: Timeline[Game], move: Move, at: int) -> Change:
    change = _by_its_kind(timeline, move, at)
    if change != Change({at: (move,)}) or isinstance(move, LeadRole | EndTurn | SkipTo):
        return change
    return timeline.fitting(move, at, since=lately.latest(timeline, TurnBegan, at) or 0)


def _by_its_kind(timeline: Timeline[Game], move: Move, at: int) -> Change:
    mending = at < len(timeline.entries)
    match move:
        case SetSlot():
            return late_names.agenda(timeline, move, at)
        case Look() if at > timeline.reach and isinstance(begun := timeline.entries[at - 1].move, Look):
            # Step by step it is one look, so a figure that is stepped too far and back leaves no trace.
            return Change({at: (Look(figures=begun.figures | move.figures),)}, {at - 1: None})
        case filling.Finish() if waiting := race.unconfirmed(timeline.states[at]):
            names = listed(map(timeline.state.name, waiting))
            raise Refused(Refusal("scoring", f"Still to confirm their total: {names}.", possible=False))
        case politics.Answer() | politics.PlayClout() | politics.Boost():
            return Change({_before_the_proposals(timeline, at): (move,)})
        case LeadRole() if mending:
            return Change({at: (move.but(second=True),)})
        case SkipTo() if not mending:
            return whose_turn.skip(timeline, move)
        case EndTurn() if not mending:
            return whose_turn.end(timeline, move)
        case UseAbility() | DrawClout() | SetPlanet() if earlier := _as_a_bonus(timeline, move, at):
            return earlier
        case MoveCards() | UseAbility() | AddInfluence() | SetPlanet() if not mending:
            return whose_turn.own_move(timeline, move)
    return Change({at: (move,)})


def _as_a_bonus(timeline: Timeline[Game], move: UseAbility | DrawClout | SetPlanet, at: int) -> Change | None:
    """A bonus is told after its Politics role but comes before the followers draw, as an empty bag shows."""
    finish, chores = _before_the_finish(timeline, at), timeline.states[at].chores
    tasks = FLIPPING if isinstance(move, SetPlanet) else ("action",)
    # An annexed planet's slot is filled by hand, with no chore.
    by_hand = isinstance(move, DrawClout) and move.player == timeline.states[at].turn.player
    if finish == at or not (by_hand or any(chore.player == move.player and chore.task in tasks for chore in chores)):
        return None
    done = _before_the_proposals(timeline, at) < finish
    earlier = Change({finish: (move,) if done else (politics.CarryOut(), move)})
    matters = _clout_counts(timeline, earlier) not in (None, _clout_counts(timeline, Change({at: (move,)})))
    return earlier if matters else None


def _clout_counts(timeline: Timeline[Game], change: Change) -> list[int] | None:
    try:
        game = timeline.trying(change).state
    except Refused:
        return None
    return [game.bag, *(len(game.clout.held(player)) for player in game.seats)]


def _before_the_proposals(timeline: Timeline[Game], at: int) -> int:
    """Where symbols still count. The proposals are done at the finish, unless a bonus has put them ahead of it."""
    finish = _before_the_finish(timeline, at)
    carried_out = (
        place
        for place in range(lately.latest(timeline, RoleLed, finish) or timeline.reach, finish)
        if isinstance(timeline.entries[place].move, politics.CarryOut)
    )
    return next(carried_out, finish)


def _before_the_finish(timeline: Timeline[Game], at: int) -> int:
    """A follower's phone may answer a moment after the Leader's has finished the role."""
    game = timeline.states[at]
    finished = game.politics is None and game.turn.role == "politics"
    place = lately.latest(timeline, PoliticsSet, at) if finished else None
    return at if place is None else place
