"""The base of every state, move and fact."""

from typing import Any, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

T = TypeVar("T")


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
    field = ".".join(str(part) for part in problem["loc"])
    message = problem["msg"].removeprefix("Value error, ")
    return f"{field}: {message}" if field else message
