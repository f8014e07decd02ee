"""What a saved game's record says of it, beside its opening and its moves."""

from typing import Self

from pydantic import Field

from companion.core.model import GAME_ID, Frozen, Natural, Time
from companion.core.people import People
from companion.core.summary import Summary
from companion.days import iso_day

FORMAT = 3

Versions = dict[str, tuple[str, ...]]


class Label(Frozen):
    """The part of a header that lists and screens may have."""

    format: int = Field(default=FORMAT, ge=1)
    kind: str
    id: str = Field(pattern=GAME_ID)
    root: str | None = Field(default=None, pattern=GAME_ID)
    """The game of which this is a copy that went another way."""
    started: Time
    updated: Time
    clock: Natural = 0
    """The time of the latest move in milliseconds, but later than any before it, whatever the device's clock says."""
    deleted: bool = False
    people: tuple[str, ...] = ()
    """The key of the person in each seat. Empty where the players are nobody, as in a sample."""
    sources: tuple[str, ...] = ()
    """Of each imported play that is this game, as `sources_of` gives them. A tracked game is not its own source."""
    summary: Summary

    @property
    def played(self) -> float:
        """The game's date, which can be corrected. `started` is when its record was made."""
        played = self.summary.details.played
        return self.started if played is None else played

    @property
    def day(self) -> str:
        return iso_day(self.played)

    @property
    def real(self) -> bool:
        """Whether the group played it, and would miss it."""
        return not (self.deleted or self.summary.sample)

    def respelled(self, people: People) -> Self:
        """With the names that the list of people gives. Itself, if it has them."""
        players = self.summary.players
        if len(self.people) != len(players) or people.spellings.keys().isdisjoint(self.people):
            return self
        names = people.names(self.people, [player.name for player in players])
        named = tuple(
            each if each.name == now else each.but(name=now) for each, now in zip(players, names, strict=True)
        )
        return self if named == players else self.but(summary=self.summary.but(players=named))


class Header(Label):
    seed: str
    revision: Natural
    cursor: Natural
    steps: tuple[str, ...] = ()
    """The latest taps of Undo and Redo."""
    dropped: tuple[str, ...] = ()
    """The latest entries that were undone and then played over. A copy that still has them is no newer for it."""
    versions: Versions = {}
    """For each detail that was ever changed, the changes that this copy has heard of. The last is in force."""
    apart: tuple[str, ...] = ()
    """The moves at which it and other copies parted, once someone has said which to keep."""
    claim: str = ""
    """When it was last chosen. The copy that was chosen last has the game's first id."""
