"""The ordinary moves that carry out a suggestion. The one that names it comes last, for Undo to take back."""

from collections.abc import Iterator

from companion.core.moves import Move
from companion.oblivion.advice.plans import Plan
from companion.oblivion.model.state import Game, Politics, Proposal
from companion.oblivion.play import politics, turns


def next_leader(game: Game) -> int | None:
    """Who leads the Politics role in progress, or would lead one that began now."""
    return game.politics.leader if game.politics else turns.leads_next(game)


def declaring(game: Game, told: Politics, proposal: Proposal) -> Iterator[Move]:
    """`told` is the role as the advice took it to be."""
    if game.politics is None:
        yield turns.LeadRole(role="politics")
    if next_leader(game) != told.leader:
        yield politics.SetLeader(player=told.leader)
    yield politics.Boost(symbols=told.boost)
    yield politics.Declare(proposal=proposal)


def adopting(game: Game, told: Politics, plan: Plan) -> Iterator[Move]:
    yield politics.Boost(symbols=told.boost)
    if plan.proposals[:1] == (told.declared,):
        yield politics.PlanAhead(further=plan.proposals[1:])
    else:
        yield politics.PlanAhead(fallback=next(iter(plan.proposals), None))
