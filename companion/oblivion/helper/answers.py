"""An answer to "May I?": its arithmetic, every reason, and what is missing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args

from companion.core.refusal import Refusal
from companion.core.text import count, listed
from companion.oblivion.helper.modifiers import cost_changes, source_name
from companion.oblivion.helper.symbols import Part, Sum
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title

Mark = Literal["no", "unknown", "yes", "note"]
_MARKS: tuple[Mark, ...] = get_args(Mark)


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

    @property
    def verdict(self) -> Mark:
        marks = {reason.mark for reason in self.reasons}
        return "no" if "no" in marks else "unknown" if "unknown" in marks else "yes"

    @property
    def barred(self) -> bool:
        """Whether there is a reason that no symbol, ship or planet would mend."""
        return any(reason.mark == "no" and not reason.missing for reason in self.reasons)

    @property
    def in_order(self) -> list[Reason]:
        """What nothing can mend comes first, and an Agenda's ban first of all."""

        def place(reason: Reason) -> tuple[int, bool, bool]:
            return _MARKS.index(reason.mark), bool(reason.missing), not reason.rule.startswith("agenda:")

        return sorted(self.reasons, key=place)

    @property
    def gist(self) -> str:
        """The deciding reason, and what is missing if getting that would be enough."""
        first = self.in_order[0].text
        if self.barred or not self.missing:
            return first
        lacking = f"Missing: {listed(self.missing)}."
        return f"{lacking} {first}" if len(self.missing) == 1 else lacking

    @property
    def missing(self) -> list[str]:
        return [reason.missing for reason in self.reasons if reason.missing]


def cost_now(game: Game, player: int, of: str, label: str, base: int, *more: Part) -> Sum:
    changes = [(source_name(card), by) for card, by in cost_changes(game, player, of)]
    return Sum(f"{title(of)} cost", ((label, base), *changes, *more))


def paying(rule: str, cost: Sum, have: Sum, noun: str, plural: str | None = None) -> Reason:
    short = cost.total - have.total
    text = f"It takes {count(cost.total, noun, plural)}" + (f", and you have {have.total}." if cost.total else ".")
    return Reason("no", rule, text, count(short, noun, plural)) if short > 0 else Reason("yes", rule, text)


def refused(refusals: Iterable[Refusal]) -> list[Reason]:
    return [Reason("no", refusal.rule, refusal.message) for refusal in refusals]
