"""A heuristic: how far a plan moves the Leader ahead of the best-placed opponent, in Influence."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from operator import add, sub

from companion.core.model import put
from companion.core.text import continued, count, listed
from companion.oblivion.advice import weights
from companion.oblivion.advice.outlook import HORIZON, RIVAL, Outlook
from companion.oblivion.advice.plans import Plan, agenda_of
from companion.oblivion.model import cards
from companion.oblivion.model.effects import Most
from companion.oblivion.model.words import PlanetType
from companion.oblivion.play import agendas
from companion.oblivion.play.position import Position, Target, target_of

Gains = tuple[float, ...]
"""Influence for each seat."""
MOST_REASONS = 2
EVEN = 0.25
"""An edge smaller than this is called even."""


@dataclass(frozen=True)
class Consequence:
    """One consequence of a plan."""

    text: str
    gains: Gains
    slight: bool = False
    """Told only if there is nothing else to tell."""


@dataclass(frozen=True)
class Ranked:
    plan: Plan
    consequences: list[Consequence]
    gains: Gains
    lead: float
    """The change in the Leader's lead."""
    order: tuple[float, ...]
    """Lowest is best. Among equal leads: less for the opponents together, fewer tokens, fewer proposals."""

    @property
    def reasons(self) -> str:
        terms = sorted((term for term in self.consequences if term.text), key=lambda term: -max(map(abs, term.gains)))
        told = [term for term in terms if not term.slight] or terms
        reasons = "; ".join(term.text for term in told[:MOST_REASONS])
        return reasons or ("nothing that lasts changes" if self.plan.steps else "nothing is spent")

    @property
    def why(self) -> str:
        spends = f"; it spends {self.plan.tokens} Clout" if self.plan.tokens else ""
        return f"About {figure(self.lead)} Influence: {self.reasons}{spends}."


def figure(influence: float) -> str:
    """Signed, to one decimal place."""
    return f"{round(influence, 1):+g}".replace("-", "−") if round(influence, 1) else "0"


class Ranking:
    """Values plans that start from one board. Many plans share each consequence, so those are worked out once."""

    def __init__(self, outlook: Outlook, position: Position) -> None:
        self._outlook, self._start = outlook, position
        self._seats = range(len(outlook.sides))
        self.leader = outlook.leader
        self._before = _in_force(position)
        self._annexing, self._bonus = cache(self._annexing_of), cache(self._bonus_of)
        self._lasting, self._income = cache(self._lasting_of), cache(self._income_of)
        self._slide, self._openings = cache(self._slide_of), cache(self._openings_of)
        self._tokens = cache(self._tokens_of)
        incomes = [self._income(number, ()) for number in self._before]
        self._projected = self._sum([tuple(side.total for side in outlook.sides), *filter(None, incomes)])
        self._rival = max((seat for seat in self._seats if seat != self.leader), key=self._projected.__getitem__)

    def value(self, plan: Plan) -> Ranked:
        consequences = self._consequences(plan)
        gains = self._sum([each.gains for each in consequences])
        lead, others = self.lead(gains, self.leader), sum(gains) - gains[self.leader]
        order = -round(lead, 6), round(others, 6), plan.tokens, len(plan.steps)
        return Ranked(plan, consequences, gains, lead, order)

    def lead(self, gains: Gains, seat: int) -> float:
        """How these gains change a player's lead over whoever is best placed, before and after."""
        before = list(self._projected)
        after: list[float] = list(map(add, before, gains))
        del before[seat], after[seat]
        return gains[seat] - max(after) + max(before)

    def token(self, seat: int) -> float:
        if self._later_turns(seat):
            return weights.TOKEN
        return weights.LAST_TOKEN if any(map(self._later_turns, self._seats)) else 0

    def _consequences(self, plan: Plan) -> list[Consequence]:
        found: list[Consequence] = []
        kinds: list[PlanetType] = []
        for at, offer in plan.steps:
            proposal = offer.proposal
            if target := proposal.kind == "annex" and target_of(at, proposal):
                found.append(self._annexing(target))
                if kind := self._outlook.kind(target):
                    kinds.append(kind)
            elif proposal.kind == "activate":
                card = agenda_of(at, proposal)
                found += self._bonus(card.number if card else None, at.improved)
                if proposal.slot is not None:
                    found.append(self._slide(proposal.slot))
        after, annexed = _in_force(plan.end), tuple(sorted(kinds))
        for number in dict.fromkeys(after + self._before):
            if lasting := self._lasting(number, number in after, annexed):
                found.append(lasting)
        if plan.steps:
            found.append(self._tokens(plan.end.tokens - plan.steps[0][0].tokens, plan.tokens))
        return found

    def _tokens_of(self, change: int, spent: int) -> Consequence:
        drawn = f"you draw {change + spent} Clout" if change + spent else ""
        return Consequence(drawn, self._for_leader(change * self.token(self.leader)))

    def _annexing_of(self, target: Target) -> Consequence:
        worth, name = self._outlook.worth(target), target.name if target.id else "the planet"
        scores = f"{name} scores {worth}" if target.id in self._outlook.fronts else f"{name} scores about {worth}"
        return Consequence(scores, self._for_leader(worth))

    def _bonus_of(self, number: int | None, improved: bool) -> list[Consequence]:
        sides, later, found = self._outlook.sides, self._later_turns(self.leader), []
        if number is None:
            average = weights.unnamed_bonus(sides[self.leader].empire, later)
            return [Consequence("an Agenda that is not named counts as an average one", self._for_leader(average))]
        card = cards.agendas()[number]
        if worth := weights.bonus(card, sides[self.leader].empire, later):
            found.append(Consequence(f"its bonus is worth about {worth:g}", self._for_leader(worth)))
        steps = [step.do for step in card.bonus]
        if "improve" in steps and not improved:
            found.append(Consequence("your tile improves", self._for_leader(weights.TILE * later)))
        hit = [seat for seat in self._seats if seat != self.leader and sides[seat].improved]
        if "downgrade" in steps and hit:
            losses = tuple(-weights.TILE * self._later_turns(seat) * (seat in hit) for seat in self._seats)
            found.append(Consequence(f"it downgrades {listed(map(self._name, hit))}", losses))
        return found

    def _slide_of(self, slot: int) -> Consequence:
        """What taking this Upcoming Agenda leaves for the next Leader, beside what the slide alone would leave."""
        gains = tuple(map(sub, self._openings(slot), self._openings(None)))
        edge = gains[self.leader] - gains[self._rival]
        if abs(edge) < EVEN:
            return Consequence("", gains)
        return Consequence(f"the slide leaves a row that suits {self._name(self._favoured(edge))}", gains)

    def _openings_of(self, taken: int | None) -> Gains:
        """Each player is as likely as any other to lead Politics next, and then goes for what suits them best."""
        row = self._start.upcoming if taken is None else put(self._start.upcoming, taken, None)
        best = [0.0] * len(self._seats)
        for card, cost in zip(agendas.slide(row)[0], self._start.costs.upcoming, strict=True):
            if card and card.number:
                for seat in filter(self._later_turns, self._seats):
                    best[seat] = max(best[seat], self._appeal(card.number, seat) * weights.within_reach(cost))
        return tuple(worth * weights.NEXT_ROLE / len(self._seats) for worth in best)

    def _appeal(self, number: int, seat: int) -> float:
        income = self._income(number, ()) or self._sum([])
        bonus = weights.bonus(cards.agendas()[number], self._outlook.sides[seat].empire, self._later_turns(seat) - 1)
        return bonus + income[seat] - max(income[other] for other in self._seats if other != seat)

    def _lasting_of(self, number: int, stays: bool, annexed: tuple[PlanetType, ...]) -> Consequence | None:
        """What an Agenda's arrival or going does or, if it stays, what an Annex does to its payout."""
        card, was, nothing = cards.agendas()[number], number in self._before, self._sum([])
        before = self._income(number, ()) if was else nothing
        after = self._income(number, annexed) if stays else nothing
        if was and stays and before == after:
            return None
        if before is None or after is None:
            return Consequence(f"{card.name} {'pays' if stays else 'stops paying'} whoever leads", nothing)
        gains = tuple(map(sub, after, before))
        if card.having(Most):
            return Consequence(f"{card.name} {self._payments(gains, stays)}", gains)
        edge, change = gains[self.leader] - gains[self._rival], f"{'' if stays else 'ending '}“{card.name}”"
        if abs(edge) < EVEN:
            return Consequence(f"{change} is about even", gains, slight=True)
        return Consequence(f"{change} suits {self._name(self._favoured(edge))}", gains)

    def _favoured(self, edge: float) -> int:
        return self.leader if edge > 0 else self._rival

    def _payments(self, gains: Gains, stays: bool) -> str:
        changes = [
            f"pays {self._name(seat)} for {count(int(gain), 'turn')}"
            if gain > 0
            else f"stops paying {self._name(seat)} for {count(int(-gain), 'turn')}"
            for seat, gain in enumerate(gains)
            if gain
        ]
        return listed(changes) or ("pays nobody for now" if stays else "had nobody left to pay")

    def _income_of(self, number: int, annexed: tuple[PlanetType, ...]) -> Gains | None:
        card, sides = cards.agendas()[number], self._outlook.sides
        if not card.having(Most):
            return tuple(weights.each_turn(card, sides[seat].empire) * self._later_turns(seat) for seat in self._seats)
        paid = self._outlook.paid_by(card, annexed)
        return None if paid is None else tuple(min(HORIZON, sides[seat].turns) * (seat in paid) for seat in self._seats)

    def _later_turns(self, seat: int) -> int:
        return max(0, min(HORIZON, self._outlook.sides[seat].turns - (seat == self.leader)))

    def _name(self, seat: int) -> str:
        name = self._outlook.sides[seat].name
        return "you" if seat == self.leader else continued(name) if name == RIVAL else name

    def _for_leader(self, gain: float) -> Gains:
        return tuple(gain if seat == self.leader else 0 for seat in self._seats)

    def _sum(self, many: Sequence[Gains]) -> Gains:
        return tuple(map(sum, zip(*many, strict=True))) if many else (0,) * len(self._seats)


def _in_force(position: Position) -> list[int]:
    numbers = [card.number for card in position.active if card and card.number]
    return [*numbers, cards.TRADITIONAL_VICTORY] if position.victory == "active" else numbers
