"""The Leader's advice: what to declare or, once that is done, what to do with the pool."""

from collections.abc import Iterator, Sequence
from functools import partial

from companion.core.moves import Move
from companion.core.text import capital
from companion.oblivion.advice.declaring import declarations
from companion.oblivion.advice.ranking import TOSS_UP
from companion.oblivion.advice.reasons import reasons
from companion.oblivion.advice.search import ranked_plans, shortlisted
from companion.oblivion.advice.suggestion import Advice, Suggestion
from companion.oblivion.advice.support import Follower, estimate
from companion.oblivion.advice.work import Work
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model.state import Game, Politics
from companion.oblivion.play import politics, turns
from companion.oblivion.play.plans import Plan
from companion.oblivion.play.position import Position

MOST_PLANS = 28


def advice(at: Position, sides: Sides, followers: Sequence[Follower], whip: int = 0) -> Work[Advice[Suggestion]]:
    if at.declared is None:
        return (yield from declarations(shortlisted(at), sides, partial(estimate, followers), whip))
    found = [
        Suggestion(each.plan.words, f"it takes {_clout(each.plan)}", reasons(each), each.plan, each.lead)
        for each in (yield from ranked_plans(shortlisted(at), sides))[:MOST_PLANS]
    ]
    best, *others = found
    # The same proposals in another order are no second choice.
    close = (other for other in others if other.lead > best.lead - TOSS_UP)
    second = next((f"“{other.words}”" for other in close if sorted(other.plan.told) != sorted(best.plan.told)), "")
    terms = best.terms if others else f"nothing else is allowed, and {best.terms}"
    return Advice(found, capital(best.words), terms, second)


def _clout(plan: Plan) -> str:
    return f"{plan.tokens} of your Clout" if plan.tokens else "no Clout"


def next_leader(game: Game) -> int | None:
    """Who leads the Politics role in progress, or would lead one that began now."""
    return game.politics.leader if game.politics else turns.leads_next(game)


def moves(game: Game, told: Politics, plan: Plan) -> Iterator[Move]:
    """Those that carry out a suggestion. The one that names it comes last, for Undo to take back.

    `told` is the role as the advice took it to be.
    """
    if game.politics is None:
        yield turns.LeadRole(role="politics")
    if next_leader(game) != told.leader:
        yield politics.SetLeader(player=told.leader)
    yield politics.Boost(symbols=told.boost)
    if told.declared is None:
        yield politics.Declare(proposal=plan.proposals[0])
    elif plan.proposals[:1] == [told.declared]:
        yield politics.PlanAhead(further=tuple(plan.proposals[1:]))
    else:
        yield politics.PlanAhead(fallback=next(iter(plan.proposals), None))
