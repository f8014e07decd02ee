"""What a saved game's record says of it, beside its opening and its moves."""

from typing import Annotated

from pydantic import Field

from companion.core.model import Frozen, Time
from companion.core.rules import Summary

FORMAT = 3
GAME_ID = r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"

Natural = Annotated[int, Field(ge=0, lt=2**53)]
Versions = dict[str, tuple[str, ...]]


class Header(Frozen):
    format: int = Field(default=FORMAT, ge=1)
    kind: str
    id: str = Field(pattern=GAME_ID)
    seed: str
    revision: Natural
    cursor: Natural
    started: Time
    updated: Time
    clock: Natural = 0
    """The time of the latest move in milliseconds, but later than any before it, whatever the device's clock says."""
    deleted: bool = False
    steps: tuple[str, ...] = ()
    """The latest taps of Undo and Redo."""
    dropped: tuple[str, ...] = ()
    """The latest entries that were undone and then played over. A copy that still has them is no newer for it."""
    people: tuple[str, ...] = ()
    """The key of the person in each seat. Empty where the players are nobody, as in a sample."""
    versions: Versions = {}
    """For each detail that was ever changed, the changes that this copy has heard of. The last is in force."""
    sources: tuple[str, ...] = ()
    """Of each imported play that is this game, as `sources_of` gives them. A tracked game is not its own source."""
    root: str | None = Field(default=None, pattern=GAME_ID)
    """The game of which this is a copy that went another way."""
    apart: tuple[str, ...] = ()
    """The moves at which it and other copies parted, once someone has said which to keep."""
    claim: str = ""
    """When it was last chosen. The copy that was chosen last has the game's first id."""
    summary: Summary
