"""The score sheet."""

from typing import Annotated, Literal

from pydantic import Field

from companion.core.model import Frozen, Points, Rank
from companion.oblivion.model.settings import Count
from companion.oblivion.model.words import Part

BATTLECRUISER = 2
"""What one scores."""

Signed = Annotated[int, Field(ge=-999, le=999)]
Cards = Annotated[tuple[Count, ...], Field(max_length=200)]
"""The Influence of each."""


class Extras(Frozen):
    """What a player's score has beside their tokens and cards."""

    battlecruiser: bool = False
    other: Signed = 0
    """Points from anything else."""
    resources: Count | None = None
    fighters: Count | None = None
    """With `resources`, the tie-break."""
    alone: Signed | Literal["unknown"] | None = None
    """A total without its parts, which stands in for them."""


class ScoreLine(Extras):
    tokens: Count = 0
    planets: Cards = ()
    techs: Cards = ()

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

    totals: tuple[Points | None, ...]
    ranks: tuple[Rank | None, ...]
    waiting: tuple[int, ...] = ()
    """Who is level and has yet to be asked for the tie-break. Those level for the win have no rank until then."""

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat, rank in enumerate(self.ranks) if rank == 1)


class Conclusion(Frozen):
    """How a game ended. Its scores are the Empires."""

    outcome: Literal["points", "alternate", "abandoned"] = "points"
    winner: int | None = None
    """Of an Alternate Victory."""
    named: tuple[int, ...] | None = None
    """Who won on points, where the table says so and the scores do not."""
    final: bool = False
    result: Result | None = None
    """Once it is final."""


class ScoreSheet(Conclusion):
    """Worked out from a game, or from a file, and never stored."""

    lines: tuple[ScoreLine, ...]

    @property
    def verdict(self) -> Conclusion:
        return Conclusion(**{field: getattr(self, field) for field in Conclusion.model_fields})
