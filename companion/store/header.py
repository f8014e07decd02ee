"""What a saved game's record says of it, beside its opening and its moves."""

from typing import Annotated

from pydantic import Field

from companion.core.model import Frozen, Time
from companion.core.rules import Summary

FORMAT = 3
GAME_ID = r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"

Natural = Annotated[int, Field(ge=0, lt=2**53)]


class Header(Frozen):
    format: int = Field(default=FORMAT, ge=1)
    kind: str
    id: str = Field(pattern=GAME_ID)
    seed: str
    revision: Natural
    cursor: Natural
    started: Time
    updated: Time
    deleted: bool = False
    steps: tuple[str, ...] = ()
    """The latest taps of Undo and Redo."""
    dropped: tuple[str, ...] = ()
    """The latest entries that were undone and then played over. A copy that still has them is no newer for it."""
    summary: Summary
