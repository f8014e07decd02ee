"""The score sheet."""

from typing import Literal

from companion.core.model import Frozen
from companion.oblivion.model.words import Part

BATTLECRUISER = 2
"""What one scores."""


class ScoreLine(Frozen):
    tokens: int = 0
    planets: tuple[int, ...] = ()
    techs: tuple[int, ...] = ()
    battlecruiser: bool = False
    other: int = 0
    resources: int | None = None
    fighters: int | None = None
    entered: tuple[str, ...] = ()
    """The parts that were set on the sheet. The others follow what is tracked until the result is recorded."""
    alone: int | Literal["unknown"] | None = None
    """A total without its parts, which stands in for them."""

    @property
    def parts(self) -> dict[Part, int]:
        if self.alone is not None:
            return {}
        return {
            "tokens": self.tokens,
            "planets": sum(self.planets),
            "techs": sum(self.techs),
            "battlecruiser": BATTLECRUISER if self.battlecruiser else 0,
            "other": self.other,
        }

    @property
    def total(self) -> int:
        return self.alone if isinstance(self.alone, int) else sum(self.parts.values())

    @property
    def score(self) -> int | None:
        """The total, where it is known."""
        return None if self.alone == "unknown" else self.total


class Result(Frozen):
    """By seat. It is stored, so that no later change to the scoring changes an old winner."""

    totals: tuple[int | None, ...]
    ranks: tuple[int | None, ...]
    waiting: tuple[int, ...] = ()
    """Who is level and has yet to be asked for the tie-break. Those level for the win have no rank until then."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)


class ScoreSheet(Frozen):
    lines: tuple[ScoreLine, ...]
    outcome: Literal["points", "alternate", "abandoned"] = "points"
    winner: int | None = None
    """Of an Alternate Victory."""
    named: tuple[int, ...] | None = None
    """Who won on points, where the table says so and the scores do not."""
    final: bool = False
    result: Result | None = None
    """Of a final sheet. Format 1 stored none: `sheet_format_1.py` has it."""
