"""Why a plan is good or bad, in the game's words: the changes that weigh most, and the traits behind them."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

from companion.core.text import capital, continued, count, listed
from companion.oblivion.advice.ranking import Consequence, Ranked
from companion.oblivion.fitted import outcome
from companion.oblivion.fitted.sides import Side, Sides
from companion.oblivion.fitted.weights import weights
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Most
from companion.oblivion.model.state import Agenda, printed
from companion.oblivion.model.words import title
from companion.oblivion.play.position import Target

MOST_REASONS = 3
EVEN = 0.2
"""An edge smaller than this, in Influence, is not worth a word."""
OFTEN = 0.3
HELD = {
    "gold": "gold Politics symbol",
    "permanents": "Permanent Technology card",
    "played techs": "technology card",
    "cheap techs": "3-cost technology card",
}


def reasons(ranked: Ranked, you: int | None = None) -> list[str]:
    """For the Leader, or for another player."""
    leader = next(seat for seat, side in enumerate(ranked.sides) if side.playing)
    teller = _Teller(ranked.sides, leader, leader if you is None else you)
    weightiest = sorted(ranked.changes, key=lambda change: -abs(teller.edge(change.gains)))
    told = [capital(words) for change in weightiest if (words := teller.tell(change))]
    return told[:MOST_REASONS] or ["Nothing that lasts changes" if ranked.plan.steps else "Nothing is spent"]


def in_sentences(found: Sequence[str]) -> str:
    return " ".join(f"{reason}." for reason in found)


class _Teller:
    def __init__(self, sides: Sides, leader: int, you: int) -> None:
        self.sides, self.leader, self.you = sides, leader, you

    def edge(self, gains: Sequence[float], seat: int | None = None) -> float:
        seat = self.you if seat is None else seat
        return gains[seat] - fmean(gain for other, gain in enumerate(gains) if other != seat)

    def name(self, seat: int) -> str:
        name = self.sides[seat].name
        return "you" if seat == self.you else continued(name) if name.startswith("Your ") else name

    def does(self, seat: int, verb: str) -> str:
        return f"{self.name(seat)} {verb}{'' if seat == self.you else 's'}"

    def tell(self, change: Consequence) -> str:
        subject = change.subject
        if isinstance(subject, Target):
            name = subject.name if subject.id else "the planet"
            return f"{name} scores {'at once' if subject.influence is None else subject.influence}"
        if isinstance(subject, Agenda):
            card = printed(subject)
            if card is None or not outcome.as_known(subject).number:
                name = card.name if card else "an Agenda that is not named"
                return f"{name} is taken to be an average one" if change.kind == "bonus" else ""
            if change.kind == "bonus":
                return self._bonus(card, change) if card.bonus else ""
            return self._most(card, change) if card.having(Most) else self._lasting(card, change)
        if change.kind == "clout":
            return (
                f"{self.does(self.leader, 'gain' if subject > 0 else 'spend')} {abs(subject)} Clout" if subject else ""
            )
        best = max(range(len(self.sides)), key=change.gains.__getitem__)
        return (
            f"the slide leaves a row that suits {self.name(best)}" if self.edge(change.gains, best) > 2 * EVEN else ""
        )

    def _bonus(self, card: AgendaCard, change: Consequence) -> str:
        leader, bonus = self.leader, continued(card.bonus[0].text)
        if self.sides[leader].ready.get(card.number) is False:
            return "its bonus is of no use to you now"
        for trait, _ in self._behind(card, change, leader, None, 1).most_common(1):
            return f"{self.name(leader)} {self._having(leader, trait)}, which suits its bonus: {bonus}"
        return f"{self.does(leader, 'get')} its bonus: {bonus}"

    def _most(self, card: AgendaCard, change: Consequence) -> str:
        paid = Counter[int]()
        for term in change.terms:
            if term.key in ("points", "most by 1 soon", "most by 2 soon"):
                paid[term.seat] += (term.size > 0) - (term.size < 0)
        told = [
            f"{verb} {listed(self.name(seat) for seat in seats)}{when}"
            for verb, seats, when in (("pays", +paid, " after each turn"), ("stops paying", -paid, ""))
            if seats
        ]
        return f"{card.name} {listed(told)}" if told else f"{card.name} pays nobody yet" * (change.kind == "comes")

    def _lasting(self, card: AgendaCard, change: Consequence) -> str:
        """It names whoever has most of what the card's weights reward or punish."""
        edge, what = self.edge(change.gains), f"{'ending ' * (change.kind == 'goes')}“{card.name}”"
        if abs(edge) < EVEN:
            return f"{what} is much the same for everyone" * (change.kind != "stays" and any(change.gains))
        others = [seat for seat in range(len(self.sides)) if seat != self.you]
        rival = (min if edge > 0 else max)(others, key=change.gains.__getitem__)
        winner, loser = (self.you, rival) if edge > 0 else (rival, self.you)
        helps, hurts = self._behind(card, change, winner, loser, 1), self._behind(card, change, loser, winner, -1)
        seat, verb, traits = (loser, "hurts", hurts) if hurts.total() > helps.total() else (winner, "suits", helps)
        if not traits:
            return f"{what} probably suits {self.name(seat)}"
        habits = listed(self._having(seat, trait) for trait, _ in traits.most_common(2))
        return f"{self.name(seat)} {habits}, so {what} {verb} {'you' if seat == self.you else 'them'}"

    def _behind(self, card: AgendaCard, change: Consequence, seat: int, other: int | None, sign: int) -> Counter[str]:
        """The traits that this player has more of than the other, by how much they help or, with -1, hurt."""
        own, found = self.sides[seat].traits, dict[str, float]()
        theirs = {} if other is None else self.sides[other].traits
        for term in change.terms:
            for trait, weight in outcome.weights_of(term).items() if term.seat == seat else ():
                more = own.get(trait, 0) - theirs.get(trait, 0)
                if more > 0 and trait in weights()["concerns"][str(card.number)] and self._having(seat, trait):
                    found[trait] = found.get(trait, 0) + sign * term.size * weight * more
        return Counter({trait: round(100 * part) for trait, part in found.items() if part > EVEN / 2})

    def _having(self, seat: int, trait: str) -> str:
        """Empty for one that there is no plain way to put."""
        side: Side = self.sides[seat]
        amount, s = side.traits.get(trait, 0), "" if seat == self.you else "s"
        if trait.startswith("leads "):
            return f"lead{s} {title(trait.removeprefix('leads '))} often" * (amount > OFTEN)
        if trait == "slots":
            return f"hold{s} {'about ' * side.slots_guessed}{count(len(side.slots), 'Resource slot')}"
        if trait in ("face down", "annexable"):
            return f"ha{s or 've'} a planet to {'flip' if trait == 'face down' else 'annex'}"
        if trait == "clout":
            return f"hold{s} more Clout"
        return f"hold{s} {count(int(amount), HELD[trait])}" if trait in HELD else ""
