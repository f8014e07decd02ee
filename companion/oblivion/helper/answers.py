"""An answer to "May I?": its arithmetic, every reason, and what is missing."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from companion.core.refusal import Refusal
from companion.core.text import count
from companion.oblivion.helper.modifiers import cost_changes, source_name
from companion.oblivion.helper.symbols import Part, Sum
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import title

Mark = Literal["yes", "no", "unknown", "note"]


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
