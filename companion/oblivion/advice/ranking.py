"""How far a plan moves the Leader ahead, by the fitted function."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache
from operator import add
from typing import Literal, NamedTuple

from companion.core.model import put
from companion.oblivion.advice.plans import Plan, agenda_of
from companion.oblivion.fitted import outcome
from companion.oblivion.fitted.outcome import Points, Term
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model.state import Agenda
from companion.oblivion.play import agendas
from companion.oblivion.play.position import Position, Target, target_of

TOSS_UP = 0.25
"""Choices closer than this, in Influence, are called a toss-up."""


class Change(NamedTuple):
    """One consequence of a plan."""

    kind: Literal["annex", "bonus", "comes", "goes", "stays", "slide", "clout"]
    subject: Target | Agenda | int
    terms: list[Term]
    gains: Points


@dataclass(frozen=True)
class Ranked:
    plan: Plan
    sides: Sides
    changes: list[Change]
    gains: Points
    lead: float
    """The change in the Leader's lead."""
    order: tuple[float, ...]
    """Lowest is best. Among equal leads: fewer tokens, then fewer proposals."""


class Ranking:
    """Values plans that start from one board. Many plans share each change, so those are worked out once."""

    def __init__(self, sides: Sides, position: Position) -> None:
        self.leader = leader = next(seat for seat, side in enumerate(sides) if side.playing)
        self.sides = sides = put(sides, leader, replace(sides[leader], improved=position.improved))
        self._start = position
        self._before = [card for card in position.active if card]
        self._ends = outcome.points(sides, outcome.standing(sides, position.active, position.upcoming))
        self._spread = outcome.spread(sides)
        self._leads = [outcome.lead(self._ends, seat, self._spread) for seat in range(len(sides))]
        self._annex, self._bonus, self._slide = cache(self._annex_of), cache(self._bonus_of), cache(self._slide_of)
        self._clout, self._lasting = cache(self._clout_of), cache(self._lasting_of)

    def value(self, plan: Plan) -> Ranked:
        changes = self._changes(plan)
        gains = tuple(map(sum, zip([0.0] * len(self.sides), *(each.gains for each in changes), strict=True)))
        lead = self.lead(gains, self.leader)
        return Ranked(plan, self.sides, changes, gains, lead, (-round(lead, 6), plan.tokens, len(plan.steps)))

    def lead(self, gains: Points, seat: int) -> float:
        """How these gains change a player's lead."""
        return outcome.lead(tuple(map(add, self._ends, gains)), seat, self._spread) - self._leads[seat]

    def stake(self, plan: Plan, seat: int) -> float:
        return self.lead(self.value(plan).gains, seat)

    def worth(self, seat: int, what: str) -> float:
        """Of one more of something that `outcome.gained` knows."""
        return outcome.points(self.sides, outcome.gained(self.sides, seat, what))[seat]

    def token(self, seat: int) -> float:
        """Nobody has to spend one, so it is never worth less than nothing."""
        return max(0, self.worth(seat, "clout"))

    def _changes(self, plan: Plan) -> list[Change]:
        found, kinds = [], []
        for at, offer in plan.steps:
            proposal = offer.proposal
            if target := proposal.kind == "annex" and target_of(at, proposal):
                found.append(self._annex(target))
                kinds += [target.type] if target.type else []
            elif proposal.kind == "activate" and proposal.slot is not None:
                printed = agenda_of(at, proposal)
                found += [self._bonus(printed.number if printed else None), self._slide(proposal.slot)]
        gone, annexed = list(self._before), tuple(sorted(kinds))
        for card in filter(None, plan.end.active):
            if card not in gone:
                found.append(self._lasting("comes", card, annexed))
            else:
                gone.remove(card)
                found += [self._lasting("stays", card, annexed)] if annexed else []
        found += [self._lasting("goes", card, ()) for card in gone]
        if plan.steps:
            found.append(self._clout(plan.end.tokens - plan.steps[0][0].tokens))
        return found

    def _less(self, terms: Iterable[Term]) -> list[Term]:
        return [term._replace(size=-term.size) for term in terms]

    def _annex_of(self, target: Target) -> Change:
        terms = outcome.annexed(self.sides, self.leader, target.influence)
        return Change("annex", target, terms, outcome.points(self.sides, terms))

    def _bonus_of(self, number: int | None) -> Change:
        card = outcome.as_known(Agenda(number=number))
        terms = outcome.bonus(self.sides, self.leader, card.number)
        return Change("bonus", Agenda(number=number), terms, outcome.points(self.sides, terms))

    def _slide_of(self, slot: int) -> Change:
        """What taking this Upcoming Agenda leaves for the next Leader, beside what the slide alone would leave."""
        rows = put(self._start.upcoming, slot, None), self._start.upcoming
        taken, left = (outcome.waiting(self.sides, agendas.slide(row)[0]) for row in rows)
        terms = taken + self._less(left)
        return Change("slide", slot, terms, outcome.points(self.sides, terms))

    def _clout_of(self, change: int) -> Change:
        gains = put((0.0,) * len(self.sides), self.leader, change * self.token(self.leader))
        return Change("clout", change, [], gains)

    def _lasting_of(self, kind: Literal["comes", "goes", "stays"], card: Agenda, annexed: tuple[str, ...]) -> Change:
        after = outcome.lasting(outcome.with_more(self.sides, self.leader, annexed), card) if kind != "goes" else []
        terms = after + (self._less(outcome.lasting(self.sides, card)) if kind != "comes" else [])
        return Change(kind, card, terms, outcome.points(self.sides, terms))
