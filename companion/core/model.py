"""The base of every state, move and fact."""

from typing import Annotated, Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from companion.core.text import tidy

T = TypeVar("T")

Time = Annotated[float, Field(ge=0, lt=2**34, allow_inf_nan=False)]
"""Seconds since 1970, UTC, up to a year that every system can show."""
GAME_ID = r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"
Natural = Annotated[int, Field(ge=0, lt=2**53)]
Points = Annotated[int, Field(ge=-999_999, le=999_999)]
Rank = Annotated[int, Field(ge=1, le=9999)]


class Frozen(BaseModel):
    # Schemas are built on first use: a phone starts faster for it.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    def but(self, **changes: Any) -> Self:
        """A copy with some fields changed."""
        return self.model_copy(update=changes)


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of `items` with one of them replaced."""
    if not 0 <= index < len(items):
        raise IndexError(f"no place {index} among {len(items)}")
    return (*items[:index], item, *items[index + 1 :])


def first_problem(error: ValidationError) -> str:
    """One line that names the field at fault."""
    problem = error.errors()[0]
    field = tidy(".".join(str(part)[:40] for part in problem["loc"]))
    message = problem["msg"].removeprefix("Value error, ").replace("Extra inputs are not permitted", "no such field")
    return f"{field}: {message}" if field else message
