"""What History knows of any game: who played it, when, and how it stands."""

from typing import Annotated, Literal

from pydantic import Field

from companion.core.model import Frozen, Points, Rank, Time
from companion.core.text import MAX_NAME

MAX_PLACE, MAX_NOTE = 100, 2000


class Details(Frozen):
    """What is kept of a game beside its play. `details.py` changes it."""

    played: Time | None = None
    """When it began, in seconds since 1970. None is when the app was first told of it."""
    minutes: int | None = Field(default=None, ge=1, lt=100_000)
    """How long it took, where the app did not see that."""
    place: str = Field(default="", max_length=MAX_PLACE)
    note: str = Field(default="", max_length=MAX_NOTE)
    order: tuple[int, ...] = ()
    """The players in turn order, start player first. Empty is as tracked in a state, and unknown in a summary."""
    source: str = Field(default="", max_length=200)
    """What an imported play is known by in the file that it came from."""
    ignored: bool = False
    """Left out of the statistics."""


class Standing(Frozen):
    name: str = Field(max_length=MAX_NAME)
    score: Points | None = None
    rank: Rank | None = None
    parts: dict[str, Points] = {}
    """What the score is made of."""


class Summary(Frozen):
    """What lists and statistics need of a game, so that they never open it."""

    status: Literal["playing", "finished", "abandoned"]
    progress: str
    players: tuple[Standing, ...] = Field(min_length=1)
    tags: tuple[str, ...] = ()
    counts: dict[Annotated[str, Field(max_length=40)], Points] = {}
    sample: bool = False
    """Not a game that the group played, so statistics pass over it."""
    details: Details = Field(default_factory=Details)
