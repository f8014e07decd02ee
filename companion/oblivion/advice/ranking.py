"""A heuristic: how far a plan moves the Leader ahead of the best-placed opponent, in Influence."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from companion.core.text import continued, count, listed
from companion.oblivion.advice import weights
from companion.oblivion.advice.outlook import HORIZON, RIVAL, Outlook
from companion.oblivion.advice.plans import Plan, agenda_of
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Most
from companion.oblivion.play import in_force
from companion.oblivion.play.position import Position, Target, target_of

Gains = tuple[float, ...]
"""Influence for each seat."""
MOST_REASONS = 2
EVEN = 0.25
"""An edge smaller than this is called even."""
_NONE: frozenset[int] = frozenset()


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
    gains: Gains
    lead: float
    """The change in the Leader's lead."""
    reasons: str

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
        self._outlook = outlook
        self._seats = range(len(outlook.sides))
        self._leader = outlook.leader
        self._has_planet = outlook.planet_sure or (position.declared is not None and position.declared.kind == "annex")
        self._before = [card.number for card in in_force.named(position.active)]
        self._terms: dict[tuple[int, bool, bool, frozenset[int]], Consequence | None] = {}
        self._income = cache(self._income_of)
        incomes = [self._income(number, _NONE, ask=False) for number in self._before]
        self._projected = self._sum([tuple(side.total for side in outlook.sides), *filter(None, incomes)])
        self._rival = max((seat for seat in self._seats if seat != self._leader), key=self._projected.__getitem__)

    def rank(self, plans: Iterable[Plan]) -> list[Ranked]:
        return sorted(map(self.value, plans), key=self.order)

    def order(self, ranked: Ranked) -> tuple[float, ...]:
        """Best first. Among equals: less for the opponents together, fewer tokens, fewer proposals."""
        others = sum(ranked.gains) - ranked.gains[self._leader]
        return -round(ranked.lead, 3), round(others, 3), ranked.plan.tokens, len(ranked.plan.steps)

    def value(self, plan: Plan) -> Ranked:
        terms = sorted(self._consequences(plan), key=lambda term: -max(map(abs, term.gains)))
        gains = self._sum([term.gains for term in terms])
        told = [term for term in terms if term.text and not term.slight] or [term for term in terms if term.text]
        reasons = "; ".join(term.text for term in told[:MOST_REASONS])
        reasons = reasons or ("nothing that lasts changes" if plan.steps else "nothing is spent")
        return Ranked(plan, gains, self.lead(gains, self._leader), reasons)

    def lead(self, gains: Gains, seat: int) -> float:
        """How these gains change a player's lead over whoever is best placed, before and after."""
        others = [other for other in self._seats if other != seat]
        best_before = max(self._projected[other] for other in others)
        return gains[seat] - max(self._projected[other] + gains[other] for other in others) + best_before

    def token(self, seat: int) -> float:
        if self._later_turns(seat):
            return weights.TOKEN
        return weights.LAST_TOKEN if any(map(self._later_turns, self._seats)) else 0

    def _consequences(self, plan: Plan) -> Iterator[Consequence]:
        annexed: set[int] = set()
        for at, offer in plan.steps:
            proposal = offer.proposal
            if target := proposal.kind == "annex" and target_of(at, proposal):
                annexed.add(target.id)
                yield self._annexing(target)
            elif (card := agenda_of(at, proposal)) is None:
                yield Consequence("an Agenda that is not named cannot be valued", self._for_leader(0))
            elif proposal.slot is None:
                yield Consequence(
                    f"Alternate Victories {'stop' if proposal.kind == 'activate' else 'return'}", self._sum([])
                )
            if proposal.kind == "activate" and (card := agenda_of(at, proposal)):
                yield from self._bonus(card, at)
        after = [card.number for card in plan.end.active if card and card.number]
        for number in dict.fromkeys((*after, *self._before)):
            key = (number, number in self._before, number in after, frozenset(annexed))
            if key not in self._terms:
                self._terms[key] = self._lasting(cards.agendas()[number], *key[1:])
            if term := self._terms[key]:
                yield term
        token = self.token(self._leader)
        if drawn := plan.end.tokens + plan.tokens - (plan.steps[0][0] if plan.steps else plan.end).tokens:
            yield Consequence(f"you draw {drawn} Clout", self._for_leader(drawn * token))
        if plan.tokens:
            yield Consequence("", self._for_leader(-plan.tokens * token))

    def _annexing(self, target: Target) -> Consequence:
        known = self._outlook.planets.get(target.id)
        worth = weights.PLANET if known is None else known
        if not self._has_planet:
            return Consequence(f"the planet scores about {worth}, if you have one", self._for_leader(worth / 2))
        name = target.name if target.id else "the planet"
        return Consequence(f"{name} scores {'about ' * (known is None)}{worth}", self._for_leader(worth))

    def _bonus(self, card: AgendaCard, at: Position) -> Iterator[Consequence]:
        sides, later = self._outlook.sides, self._later_turns(self._leader)
        if worth := weights.bonus(card, sides[self._leader].empire, later):
            yield Consequence(f"its bonus is worth about {worth:g}", self._for_leader(worth))
        steps = [step.do for step in card.bonus]
        if "improve" in steps and not at.improved:
            yield Consequence("your tile improves", self._for_leader(weights.TILE * later))
        hit = [seat for seat in self._seats if seat != self._leader and sides[seat].improved]
        if "downgrade" in steps and hit:
            losses = tuple(-weights.TILE * self._later_turns(seat) * (seat in hit) for seat in self._seats)
            yield Consequence(f"it downgrades {listed(map(self._name, hit))}", losses)

    def _lasting(self, card: AgendaCard, was: bool, stays: bool, annexed: frozenset[int]) -> Consequence | None:
        """What an Agenda's arrival or going does or, if it stays, what an Annex does to its payout."""
        nothing = self._sum([])
        before = self._income(card.number, _NONE, ask=not stays) if was else nothing
        after = self._income(card.number, annexed, ask=not was) if stays else nothing
        if was and stays and before == after:
            return None
        if before is None or after is None:
            return Consequence(f"{card.name} {'pays' if stays else 'stops paying'} whoever leads", nothing)
        gains = tuple(now - then for now, then in zip(after, before, strict=True))
        if card.having(Most):
            return Consequence(f"{card.name} {self._payments(gains, stays)}", gains)
        edge, change = gains[self._leader] - gains[self._rival], f"{'' if stays else 'ending '}“{card.name}”"
        if abs(edge) < EVEN:
            return Consequence(f"{change} is about even", gains, slight=True)
        return Consequence(f"{change} suits {self._name(self._leader if edge > 0 else self._rival)}", gains)

    def _payments(self, gains: Gains, stays: bool) -> str:
        changes = [
            f"pays {self._name(seat)} for {count(int(gain), 'turn')}"
            if gain > 0
            else f"stops paying {self._name(seat)} for {count(int(-gain), 'turn')}"
            for seat, gain in enumerate(gains)
            if gain
        ]
        return listed(changes) or ("pays nobody for now" if stays else "had nobody left to pay")

    def _income_of(self, number: int, annexed: frozenset[int], *, ask: bool) -> Gains | None:
        card, sides = cards.agendas()[number], self._outlook.sides
        if not card.having(Most):
            return tuple(weights.each_turn(card, sides[seat].empire) * self._later_turns(seat) for seat in self._seats)
        paid = self._outlook.paid_by(card, annexed, ask=ask)
        return None if paid is None else tuple(min(HORIZON, sides[seat].turns) * (seat in paid) for seat in self._seats)

    def _later_turns(self, seat: int) -> int:
        return max(0, min(HORIZON, self._outlook.sides[seat].turns - (seat == self._leader)))

    def _name(self, seat: int) -> str:
        name = self._outlook.sides[seat].name
        return "you" if seat == self._leader else continued(name) if name == RIVAL else name

    def _for_leader(self, gain: float) -> Gains:
        return tuple(gain if seat == self._leader else 0 for seat in self._seats)

    def _sum(self, many: Sequence[Gains]) -> Gains:
        return tuple(map(sum, zip(*many, strict=True))) if many else (0,) * len(self._seats)
