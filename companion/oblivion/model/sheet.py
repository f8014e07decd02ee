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

    @property
    def parts(self) -> dict[Part, int]:
        return {
            "tokens": self.tokens,
            "planets": sum(self.planets),
            "techs": sum(self.techs),
            "battlecruiser": BATTLECRUISER if self.battlecruiser else 0,
            "other": self.other,
        }

    @property
    def total(self) -> int:
        return sum(self.parts.values())


class ScoreSheet(Frozen):
    lines: tuple[ScoreLine, ...]
    outcome: Literal["points", "alternate", "abandoned"] = "points"
    winner: int | None = None
    """Of an Alternate Victory."""
    final: bool = False
