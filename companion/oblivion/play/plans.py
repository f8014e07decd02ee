"""A Politics role's proposals in order, and every legal way to finish one."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.state import Proposal, printed
from companion.oblivion.play.position import Offer, Position, after, describe, must_do_declared, offers


@dataclass(frozen=True)
class Plan:
    end: Position
    steps: tuple[tuple[Position, Offer], ...] = ()
    """Each proposal, with the position in which it is made: a slot holds another card after a bump."""

    def then(self, offer: Offer) -> "Plan":
        return Plan(after(self.end, offer), (*self.steps, (self.end, offer)))

    @property
    def proposals(self) -> list[Proposal]:
        return [offer.proposal for _, offer in self.steps]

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
        return [describe(at, offer.proposal) + " as its bonus" * offer.proposal.bonus for at, offer in self.steps]

    @property
    def words(self) -> str:
        """Such as "activate Most Fertile, then annex Styku"."""
        return ", then ".join(self.told) or "do nothing"


def plans(so_far: Plan) -> Iterator[Plan]:
    """Each order of the same proposals is a plan of its own. Doing no more is one only where that is legal."""
    if not must_do_declared(so_far.end):
        yield so_far
    for offer in offers(so_far.end):
        yield from plans(so_far.then(offer))


def agenda_of(position: Position, proposal: Proposal) -> AgendaCard | None:
    """The card that a proposal activates or dismisses. None for an Annex, or a card that is not named."""
    if proposal.kind != "annex" and proposal.slot is None:
        return cards.agendas()[cards.TRADITIONAL_VICTORY]
    return printed(position.agenda(proposal))
