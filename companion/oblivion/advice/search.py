"""Finding the best plans without trying more of them than need be."""

from bisect import insort
from collections.abc import Sequence
from dataclasses import replace
from operator import ge

from companion.oblivion.advice.plans import Plan, plans
from companion.oblivion.advice.ranking import Ranked, Ranking
from companion.oblivion.advice.work import Work
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model.effects import Most
from companion.oblivion.play import in_force
from companion.oblivion.play.position import Position, Target, annex_cost, must_do_declared, offer

FEW_PLANETS = 6
MOST_ANNEXED = 2
"""In one role: its own Annex and Traditional Victory's."""


class Search:
    """For positions on one board, which differ only in the declaration, the pool and the Leader's tokens."""

    def __init__(self, position: Position, sides: Sides) -> None:
        self.ranking = Ranking(sides, position)
        self._fallbacks: dict[tuple[int, int], Ranked] = {}

    def ranked(self, position: Position, most: int | None = None) -> Work[list[Ranked]]:
        """Every legal plan, or so many of them, best first."""
        found: list[Ranked] = []
        for plan in plans(position):
            insort(found, self.ranking.value(plan), key=lambda ranked: ranked.order)
            if most is not None:
                del found[most:]
            yield
        return found

    def _contenders(self, richest: Position) -> Work[list[Ranked]]:
        """The best plan for each amount that it leaves to spare, best first: with less support, one of them wins."""
        found: dict[tuple[int, int], Ranked] = {}
        for plan in plans(richest):
            ranked, margins = self.ranking.value(plan), (plan.spare, plan.end.pool)
            if margins not in found or ranked.order < found[margins].order:
                found[margins] = ranked
            yield
        return sorted(found.values(), key=lambda ranked: ranked.order)

    def best(self, positions: Sequence[Position]) -> Work[list[Ranked]]:
        """The best plan of each. They share a declaration, and none has more pool or tokens than the last."""
        richest, found = positions[-1], []
        # More support only adds plans, so those of the richest position hold those of every other that passes.
        carried = (yield from self._contenders(richest)) if must_do_declared(richest) else []
        for position in positions:
            if must_do_declared(position):
                found.append(self._best_within(position, richest, carried))
            else:
                found.append((yield from self._fallback(position)))
            yield
        return found

    def _best_within(self, position: Position, richest: Position, carried: list[Ranked]) -> Ranked:
        fewer, token = richest.pool - position.pool, self.ranking.token(self.ranking.leader)
        best, best_lead = carried[0], float("-inf")
        for ranked in carried:
            if ranked.lead <= best_lead:
                break  # Less support makes no plan better.
            lead = ranked.lead - token * max(0, fewer - ranked.plan.end.pool)
            if lead > best_lead and ranked.plan.spare >= richest.means - position.means:
                best, best_lead = ranked, lead
        if fewer <= best.plan.end.pool:
            return best  # The smaller pool pays for it just the same.
        plan = Plan.nothing(position)
        for proposal in best.plan.proposals:
            plan = plan.then(offer(plan.end, proposal))
        return self.ranking.value(plan)

    def _fallback(self, position: Position) -> Work[Ranked]:
        """What may be done after a failure is the same, whichever declaration has failed."""
        key = position.pool, position.tokens
        if key not in self._fallbacks:
            self._fallbacks[key] = (yield from self.ranked(position, 1))[0]
        return self._fallbacks[key]


def ranked_plans(position: Position, sides: Sides, most: int | None = None) -> Work[list[Ranked]]:
    return Search(position, sides).ranked(position, most)


def shortlisted(position: Position) -> Position:
    """Of many planets, only those that could be in a best plan: a planet goes if enough others are as good in all."""
    if position.planets is None or len(position.planets) <= FEW_PLANETS:
        return position

    def merits(target: Target) -> tuple[float, ...]:
        cost = annex_cost(position, target)
        return target.influence or 0, target.clout_slots, -cost if isinstance(cost, int) else float("-inf")

    def kind(target: Target) -> object:
        return target.influence is None, target.type if counted & {target.type, "types"} else None

    counted = {most.of for card in in_force.named((*position.upcoming, *position.active)) for most in card.having(Most)}
    declared = position.declared.planet if position.declared else None
    kept: list[tuple[Target, tuple[float, ...]]] = []
    for target in sorted(position.planets, key=merits, reverse=True):
        own = merits(target)
        betters = sum(kind(other) == kind(target) and all(map(ge, its, own)) for other, its in kept)
        if betters < (MOST_ANNEXED if position.victory else 1) or target.id == declared:
            kept.append((target, own))
    return replace(position, planets=tuple(target for target, _ in kept))
