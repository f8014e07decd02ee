"""Whether a player may do something: the arithmetic, every reason, and what is missing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from companion.core.refusal import Refusal
from companion.core.text import count, listed, signed
from companion.oblivion.model.state import Game

Mark = Literal["no", "short", "unknown", "yes", "note"]
"""What is short, more symbols, ships or planets would mend."""
_MARKS: tuple[Mark, ...] = get_args(Mark)
Part = tuple[str, int]


@dataclass(frozen=True)
class Sum:
    title: str
    parts: tuple[Part, ...]
    on_card: bool = False
    """The parts go on top of a printed figure that the app has not been told."""

    @property
    def change(self) -> int:
        return sum(amount for _, amount in self.parts)

    @property
    def total(self) -> int:
        return max(0, self.change)

    @property
    def figure(self) -> str:
        if self.on_card:
            return f"printed {signed(self.change)}" if self.change else "as printed"
        return str(self.total)


@dataclass(frozen=True)
class Reason:
    mark: Mark
    rule: str
    text: str
    missing: str = ""


@dataclass(frozen=True)
class Verdict:
    reasons: tuple[Reason, ...]
    sums: tuple[Sum, ...] = ()
    """Any cost comes first."""

    @property
    def in_order(self) -> list[Reason]:
        """What nothing can mend comes first, and an Agenda's ban first of all."""
        return sorted(self.reasons, key=lambda each: (_MARKS.index(each.mark), not each.rule.startswith("agenda:")))

    @property
    def mark(self) -> Mark:
        return self.in_order[0].mark

    @property
    def missing(self) -> list[str]:
        return [reason.missing for reason in self.reasons if reason.mark == "short"]

    @property
    def gist(self) -> str:
        if self.mark in ("no", "yes"):
            return f"{self.mark.title()}. {self.in_order[0].text}"
        lacking = [f"With {listed(self.missing)}."] if self.missing else []
        doubts = [reason.text for reason in self.reasons if reason.mark == "unknown"]
        return " ".join([*lacking, *doubts]) or self.in_order[0].text


def paying(rule: str, cost: Sum, have: Sum) -> Reason:
    """Hands are never tracked, so what they would have to hold is said."""
    short, text = cost.total - have.total, f"It takes {cost.total}, and you have {have.total} before playing any card."
    if short > 0:
        return Reason("short", rule, text, count(short, f"more {have.title.removesuffix('s')}"))
    return Reason("yes", rule, text)


def unless_unnamed(game: Game, does: str) -> list[Reason]:
    unnamed = sum(card is not None and card.number is None for card in game.board.active)
    which = "an" if unnamed > 1 else "the"
    return [Reason("unknown", "agendas", f"Unless {which} unnamed Agenda {does}.")] if unnamed else []


def unnamed_agendas(game: Game) -> list[str]:
    unnamed = sum(card is not None and card.number is None for card in game.board.active)
    return (
        [f"{count(unnamed, 'Active Agenda')} not named yet, so not counted. Name it on the table."] if unnamed else []
    )


def refused(refusals: Iterable[Refusal]) -> list[Reason]:
    return [Reason("no", refusal.rule, refusal.message) for refusal in refusals]
