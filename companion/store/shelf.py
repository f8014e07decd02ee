"""What all the games of one data folder or phone share: a back end, a list of people and a clock."""

import secrets
import time

from companion.core.people import People
from companion.store.backend import Backend
from companion.store.preferences import Preferences
from companion.store.roster import Roster


class Shelf:
    def __init__(self, backend: Backend) -> None:
        self.backend = backend
        self._kept, self._loaded = Preferences(backend, "people"), False
        self.roster = Roster()
        """It is read with the first game or list."""
        self._latest = 0

    def tick(self, at: float, after: int = 0) -> int:
        """A `Header.clock` that is later than that of any game which has been listed."""
        self._latest = max(int(at * 1000), self._latest + 1, after + 1)
        return self._latest

    def new_version(self) -> str:
        """For a change of details. A later one sorts after it."""
        return f"{self.tick(time.time()):016d}-{secrets.token_hex(3)}"

    async def people(self) -> People:
        if not self._loaded:
            self.roster, self._loaded = await self._kept.get("roster", Roster) or self.roster, True
        return self.roster.people

    async def set_roster(self, roster: Roster) -> None:
        await self._kept.set("roster", roster)
        self.roster = roster
