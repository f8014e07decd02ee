"""Finding the best plans without trying more of them than need be."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from operator import ge

from companion.oblivion.advice.ranking import Ranked, Ranking
from companion.oblivion.advice.work import Work
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model.effects import Most
from companion.oblivion.play import in_force
from companion.oblivion.play.plans import Plan, plans
from companion.oblivion.play.position import Position, Target, annex_cost, must_do_declared, offer

FEW_PLANETS = 6
MOST_ANNEXED = 2
"""In one role: its own Annex and Traditional Victory's."""


class Search:
    """For positions on one board, which differ only in the declaration, the pool and the Leader's tokens."""

    def __init__(self, position: Position, sides: Sides) -> None:
        self.ranking = Ranking(sides, position)
        self._fallbacks: dict[tuple[int, int], Ranked] = {}

    def ranked(self, at: Position) -> Work[list[Ranked]]:
        """Every legal plan, best first."""
        found = []
        for plan in plans(Plan(at)):
            found.append(self.ranking.value(plan))
            yield
        return sorted(found, key=lambda ranked: ranked.order)

    def best(self, positions: Sequence[Position]) -> Work[list[Ranked]]:
        """The best plan of each. They share a declaration, and none has more pool or tokens than the last."""
        richest, found = positions[-1], []
        # More support only adds plans, so those of the richest position hold those of every other that passes.
        every = (yield from self.ranked(richest)) if must_do_declared(richest) else []
        # Of those that leave as much to spare, only the best can win with less support.
        carried: dict[tuple[int, int], Ranked] = {}
        for each in every:
            carried.setdefault((each.plan.spare, each.plan.end.pool), each)
        for at in positions:
            # What may be done after a failure is the same, whichever declaration has failed.
            passes, means = must_do_declared(at), (at.pool, at.tokens)
            if not passes and means not in self._fallbacks:
                self._fallbacks[means] = (yield from self.ranked(at))[0]
            found.append(self._best_within(at, richest, carried.values()) if passes else self._fallbacks[means])
            yield
        return found

    def _best_within(self, at: Position, richest: Position, carried: Iterable[Ranked]) -> Ranked:
        """What the smaller pool does not pay is paid in tokens."""
        fewer, token = richest.pool - at.pool, self.ranking.token(self.ranking.leader)

        def order(ranked: Ranked) -> tuple[float, ...]:
            more = max(0, fewer - ranked.plan.end.pool)
            return -round(ranked.lead - token * more, 6), ranked.plan.tokens + more, *ranked.order

        payable = (each for each in carried if each.plan.spare >= richest.means - at.means)
        best = min(payable, key=order)
        if fewer <= best.plan.end.pool:
            return best
        plan = Plan(at)
        for proposal in best.plan.proposals:
            plan = plan.then(offer(plan.end, proposal))
        return self.ranking.value(plan)


def ranked_plans(position: Position, sides: Sides) -> Work[list[Ranked]]:
    return Search(position, sides).ranked(position)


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
