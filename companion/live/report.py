"""What came of a file that was imported, and the questions that it leaves open."""

from abc import ABC, abstractmethod
from collections import defaultdict
from dataclasses import dataclass, field

from companion.core.text import at_most, count
from companion.live.differences import Conflict, named
from companion.live.lobby import Lobby
from companion.store.copies import Keep

OUTCOMES = {
    "added": "added",
    "added_deleted": "put among the deleted games, as in the backup",
    "updated": "brought up to date",
    "mended": "restored in place of a damaged file, which is kept",
    "replaced": "taken from the backup. What was here is among the deleted games",
    "kept": "kept as it is here. The backup's copy is among the deleted games",
    "both": "kept both as it is here and as in the backup",
    "same": "already here",
    "older": "already here, and newer",
    "deleted": "deleted here, and not brought back",
    "deleted_there": "deleted where the backup was made, and now among the deleted games here",
    "erased": "deleted for good where the backup was made, and now here too",
    "different": "changed differently here, and left as it is",
    "blocked": "left out, because the file here cannot be read and may be newer, or has too many copies",
    "unreadable": "left out as unreadable",
}
ANSWERED = {"here": "kept", "backup": "replaced", "both": "both"}
_NAMED = ("deleted_there", "erased", "different", "blocked", "unreadable")
MOST_NAMED = 5


# `asyncio.run` makes the repr of its result, which would take seconds for thousands of games.
@dataclass(repr=False)
class Report(ABC):
    lobby: Lobby
    games: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list), init=False)
    """By their outcomes, but for those that wait for an answer."""
    conflicts: list[Conflict] = field(default_factory=list, init=False)
    notes: list[str] = field(default_factory=list, init=False)
    words = OUTCOMES

    async def settle(self, conflict: Conflict, keep: Keep) -> None:
        async with self.lobby.importing:
            if conflict in self.conflicts:
                await self._answer(conflict, keep)

    @abstractmethod
    async def _answer(self, conflict: Conflict, keep: Keep) -> None:
        """Do as the user chose, and take the conflict off the list."""

    def outcomes(self) -> dict[str, list[str]]:
        return {each: self.games[each] for each in OUTCOMES} | {
            "different": [named(each.copy.header) for each in self.conflicts]
        }

    def counts(self) -> dict[str, int]:
        return {outcome: len(games) for outcome, games in self.outcomes().items()}

    def findings(self) -> dict[str, list[str]]:
        """Sentences, each with the games of which something went or was left undone."""
        told = {
            f"{count(len(games), 'game')} {self.words[outcome]}.": at_most(games, MOST_NAMED, "game")
            if outcome in _NAMED
            else []
            for outcome, games in self.outcomes().items()
            if games
        }
        return told | {note: [] for note in self.notes}
