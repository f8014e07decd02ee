"""Where a move belongs, given where it was told."""

from companion.core.changes import Change
from companion.core.moves import Move
from companion.core.refusal import Refusal, Refused
from companion.core.timeline import Timeline
from companion.oblivion.mending import late_names, lately, paid_early, whose_turn
from companion.oblivion.model.facts import PoliticsSet, TurnBegan
from companion.oblivion.model.state import Game
from companion.oblivion.play import politics, reminders
from companion.oblivion.play.abilities import UseAbility
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.corrections import SetInfluence
from companion.oblivion.play.empires import SetPlanet
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.most import NameLeader
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards, SkipTo
from companion.oblivion.score import filling

_AFTER_PLAY = tuple(filling.MOVES.values())


def place(timeline: Timeline[Game], move: Move, at: int) -> Change:
    change = _by_its_kind(timeline, move, at)
    if change != Change({at: (move,)}) or isinstance(move, LeadRole | EndTurn | SkipTo):
        return change
    return timeline.fitting(move, at, since=lately.latest(timeline, TurnBegan, at) or 0)


def _by_its_kind(timeline: Timeline[Game], move: Move, at: int) -> Change:
    mending = at < len(timeline.entries)
    if isinstance(move, _AFTER_PLAY):
        _ask_what_is_owed(timeline, move)
        return Change({at: (move,)})
    match move:
        case SetSlot():
            return late_names.agenda(timeline, move, at)
        case NameLeader():
            return late_names.leader(timeline, move, at)
        case politics.Answer() | politics.PlayClout() | politics.Boost():
            return Change({_before_the_finish(timeline, at): (move,)})
        case LeadRole() if mending:
            return Change({at: (move.but(second=True),)})
        case SkipTo() if not mending:
            return whose_turn.skip(timeline, move)
        case SetInfluence() if not mending:
            return paid_early.correction(timeline, move)
        case EndTurn() if not mending:
            return whose_turn.end(timeline, move)
        case MoveCards() | UseAbility() | AddInfluence() | SetPlanet() if not mending:
            return whose_turn.own_move(timeline, move)
    return Change({at: (move,)})


def _before_the_finish(timeline: Timeline[Game], at: int) -> int:
    """A follower's phone may answer a moment after the Leader's has finished the role."""
    game = timeline.states[at]
    if game.politics is None and game.turn.role == "politics":
        for place in reversed(range(timeline.reach, at)):
            if any(isinstance(fact, PoliticsSet) for fact in timeline.entries[place].facts):
                return place
    return at


def _ask_what_is_owed(timeline: Timeline[Game], move: Move) -> None:
    """No winner is recorded while a payout is in question."""
    game = timeline.state
    if isinstance(move, filling.Finish) and game.ending.over and (owed := reminders.owed(game)):
        raise Refused(Refusal(owed[0].source, f"One question is still open on the Table tab: {owed[0].text}", False))
