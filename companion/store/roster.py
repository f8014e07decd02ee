"""Who is who, and which games were deleted for good. Backups carry it, and importing one merges it."""

from companion.core.model import Frozen
from companion.core.people import People, Spelling, key_of
from companion.store.copy import Copy


class Renaming(Frozen):
    """What it takes to undo one. It has the old name, so it never leaves the device."""

    person: str
    merge: bool
    games: int
    before: dict[str, Spelling]


class Roster(Frozen):
    people: People = People()
    gone: dict[str, tuple[str, ...]] = {}
    """For each game that was deleted for good, by the key of its id: the ids of its moves and changes."""
    renamings: tuple[Renaming, ...] = ()
    """Newest first."""

    def merged(self, other: "Roster") -> "Roster":
        gone = {key: tuple(sorted({*self.gone.get(key, ()), *marks})) for key, marks in other.gone.items()}
        return self.but(people=self.people.merged(other.people), gone=self.gone | gone)

    def without(self, copy: Copy) -> "Roster":
        ids = (copy.header.id, *copy.header.sources)
        return self.merged(Roster(gone=dict.fromkeys(map(key_of, ids), ()) | {key_of(copy.root): tuple(_marks(copy))}))

    def lost(self, game_id: str) -> bool:
        return bool(self.gone) and key_of(game_id) in self.gone

    def erases(self, copy: Copy) -> bool:
        """Not if the copy has anything that whoever deleted the game had not seen."""
        return self.lost(copy.root) and _marks(copy) <= set(self.gone[key_of(copy.root)])


def _marks(copy: Copy) -> set[str]:
    changed = (field for field in copy.header.versions if field != "deleted" or not copy.header.deleted)
    return {*copy.known, *(version for field in changed for version in copy.seen(field))}
