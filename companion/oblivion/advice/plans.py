"""Every legal way to finish a Politics role."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.position import Offer, Position, after, describe, must_do_declared, offers


@dataclass(frozen=True)
class Plan:
    steps: tuple[tuple[Position, Offer], ...]
    """Each proposal, with the position in which it is made: a slot holds another card after a bump."""
    end: Position

    @classmethod
    def nothing(cls, position: Position) -> "Plan":
        return cls((), position)

    def then(self, offer: Offer) -> "Plan":
        return Plan((*self.steps, (self.end, offer)), after(self.end, offer))

    @property
    def proposals(self) -> tuple[Proposal, ...]:
        return tuple(offer.proposal for _, offer in self.steps)

    @property
    def tokens(self) -> int:
        """The fewest of the Leader's that pay for it."""
        return sum(offer.tokens for _, offer in self.steps)

    @property
    def spare(self) -> int:
        """With how many fewer symbols or tokens each step could still be paid for."""
        return min((at.means - offer.price for at, offer in self.steps), default=self.end.means)

    @property
    def told(self) -> list[str]:
        return [_told(at, offer.proposal) for at, offer in self.steps]

    @property
    def words(self) -> str:
        """Such as "activate Most Fertile, then annex Styku"."""
        return ", then ".join(self.told) or ("do nothing more" if self.end.done else "do nothing")


def _told(at: Position, proposal: Proposal) -> str:
    return f"{describe(at, proposal)} as its bonus" if proposal.bonus else describe(at, proposal)


def plans(position: Position) -> Iterator[Plan]:
    """Each order of the same proposals is a plan of its own. Doing nothing is one only where that is legal."""
    return _from(Plan.nothing(position))


def _from(plan: Plan) -> Iterator[Plan]:
    if not must_do_declared(plan.end):
        yield plan
    for offer in offers(plan.end):
        yield from _from(plan.then(offer))


def agenda_of(position: Position, proposal: Proposal) -> AgendaCard | None:
    """The card that a proposal activates or dismisses. None for an Annex, or a card that is not named."""
    if proposal.kind == "annex":
        return None
    if proposal.slot is None:
        return cards.agendas()[cards.TRADITIONAL_VICTORY]
    card = (position.upcoming if proposal.kind == "activate" else position.active)[proposal.slot]
    return cards.agendas()[card.number] if card and card.number else None
