"""How far a plan moves the Leader ahead, by the fitted function."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from operator import add
from typing import Literal, NamedTuple

from companion.core.model import put
from companion.oblivion.fitted import outcome
from companion.oblivion.fitted.outcome import SeatPoints, Term
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model.state import Agenda
from companion.oblivion.play import agendas
from companion.oblivion.play.plans import Plan
from companion.oblivion.play.position import Position, Target, target_of

TOSS_UP = 0.25
"""Choices closer than this, in Influence, are called a toss-up."""
Kind = Literal["annex", "bonus", "comes", "goes", "stays", "slide", "clout"]


class Consequence(NamedTuple):
    """One consequence of a plan."""

    kind: Kind
    subject: Target | Agenda | int
    """The planet, the card, the slot that is left empty, or the change in the Leader's tokens."""
    terms: list[Term]
    gains: SeatPoints


@dataclass(frozen=True)
class Ranked:
    plan: Plan
    sides: Sides
    changes: list[Consequence]
    gains: SeatPoints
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
        self._ends = outcome.points(sides, outcome.standing(sides, position.active, position.upcoming))
        self._spread = outcome.spread(sides)
        self._leads = [outcome.lead(self._ends, seat, self._spread) for seat in range(len(sides))]
        self._change = cache(self._change_of)

    def value(self, plan: Plan) -> Ranked:
        changes = [*self._changes(plan)]
        gains = tuple(map(sum, zip([0.0] * len(self.sides), *(each.gains for each in changes), strict=True)))
        lead = self.lead(gains, self.leader)
        return Ranked(plan, self.sides, changes, gains, lead, (-round(lead, 6), plan.tokens, len(plan.steps)))

    def lead(self, gains: SeatPoints, seat: int) -> float:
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

    def _changes(self, plan: Plan) -> Iterator[Consequence]:
        kinds = []
        for at, offer in plan.steps:
            proposal = offer.proposal
            if target := proposal.kind == "annex" and target_of(at, proposal):
                yield self._change("annex", target)
                kinds += [target.type] if target.type else []
            elif proposal.kind == "activate" and proposal.slot is not None:
                yield self._change("bonus", at.upcoming[proposal.slot])
                yield self._change("slide", proposal.slot)
        gone, annexed = [*filter(None, self._start.active)], tuple(sorted(kinds))
        for card in filter(None, plan.end.active):
            if card not in gone:
                yield self._change("comes", card, annexed)
            else:
                gone.remove(card)
                if annexed:
                    yield self._change("stays", card, annexed)
        yield from (self._change("goes", card) for card in gone)
        if plan.steps:
            yield self._change("clout", plan.end.tokens - plan.steps[0][0].tokens)

    def _change_of(self, kind: Kind, subject: Target | Agenda | int, annexed: tuple[str, ...] = ()) -> Consequence:
        """`annexed` has the types of the planets that the plan adds."""
        sides, leader, lost = self.sides, self.leader, []
        match subject:
            case Target():
                won = outcome.annexed(sides, leader, subject.influence)
            case Agenda() if kind == "bonus":
                won = outcome.bonus(sides, leader, outcome.as_known(subject).number)
            case Agenda():
                won = [] if kind == "goes" else outcome.lasting(outcome.with_more(sides, leader, annexed), subject)
                lost = [] if kind == "comes" else outcome.lasting(sides, subject)
            case int() if kind == "slide":
                # What taking that Agenda leaves for the next Leader, beside what the slide alone would leave.
                rows = put(self._start.upcoming, subject, None), self._start.upcoming
                won, lost = (outcome.waiting(sides, agendas.slide(row)[0]) for row in rows)
            case int():
                won = outcome.gained(sides, leader, "clout", subject) if self.token(leader) else []
        terms = won + [term._replace(size=-term.size) for term in lost]
        return Consequence(kind, subject, terms, outcome.points(sides, terms))
