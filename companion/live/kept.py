"""Changes that the history makes to a game, whether or not it is on a screen."""

import secrets
import time
from typing import Literal

from companion.core.rules import Move, S
from companion.live.table import Table
from companion.store.saved import SavedGame

Merged = Literal["updated", "same", "older", "different"]


class KeptTable(Table[S]):
    @property
    def deleted(self) -> bool:
        return self._saved.header.deleted

    async def amend(self, move: Move) -> None:
        """Make a move that is not play, such as a new name, so the game does not become the one last played."""
        async with self._lock:
            journal = self._journal.play(move, id=secrets.token_hex(6), at=round(time.time(), 3))
            if journal is not self._journal:
                await self._saved.save(journal, self.updated)
                self.publish()

    async def catch_up(self, copy: SavedGame) -> Merged:
        """Take over a copy of this game, but only one that has all of its moves, the undone ones too."""
        async with self._lock:
            ours, theirs = self._journal, copy.journal
            shared = min(len(ours.entries), len(theirs.entries))
            start = (ours.rules.kind, ours.seed, ours.states[0], ours.entries[:shared])
            if start != (theirs.rules.kind, theirs.seed, theirs.states[0], theirs.entries[:shared]):
                return "different"
            if (len(ours.entries), ours.cursor) == (len(theirs.entries), theirs.cursor):
                return "same"
            if len(theirs.entries) < len(ours.entries) or theirs.revision <= ours.revision:
                return "older" if len(theirs.entries) <= len(ours.entries) else "different"
            if theirs.cursor < ours.cursor or copy.header.updated < self.updated:
                return "different"
            await self._saved.save(theirs, copy.header.updated)
            self._taps.update(entry.id for entry in theirs.entries)
            self.publish()
            return "updated"
