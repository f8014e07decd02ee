"""The games that are open, each exactly once however many screens show it."""

import asyncio
import contextlib
import time
from typing import Any
from weakref import WeakValueDictionary

from companion.core.model import Frozen
from companion.core.rules import Rules
from companion.live.seats import Seats
from companion.live.table import Table
from companion.store.backend import Backend, StoreError
from companion.store.copy import Copy, slots
from companion.store.library import Library
from companion.store.preferences import Preferences
from companion.store.roster import Roster
from companion.store.rows import RulesFor
from companion.store.saved import SavedGame
from companion.store.versions import sharing


class Lobby:
    def __init__(self, backend: Backend, rules_for: RulesFor) -> None:
        self.library = Library(backend, rules_for)
        self.preferences = Preferences(backend)
        self.seats = Seats(Preferences(backend, "keys"), self._seats_changed)
        # Weak, so that a game is let go with the last screen that shows it.
        self._tables: WeakValueDictionary[str, Table[Any]] = WeakValueDictionary()
        self._opening = asyncio.Lock()
        self.importing = asyncio.Lock()

    async def start(self, rules: Rules[Any], opening: Frozen) -> Table[Any]:
        table: Table[Any] = Table(await self.library.create(rules, opening, time.time()), self._share)
        self._tables[table.id] = table
        return table

    async def open(self, game_id: str) -> Table[Any]:
        async with self._opening:
            if (table := self._tables.get(game_id)) is None:
                table = self._tables[game_id] = Table(await self.library.load(game_id), self._share)
            return table

    async def set_roster(self, roster: Roster) -> None:
        """The open games show its names at once."""
        was = self.library.roster.people
        await self.library.set_roster(roster)
        with contextlib.suppress(StoreError):  # A setup only suggests names.
            await self.preferences.respell(was, roster.people)
        for table in list(self._tables.values()):
            async with table.held() as saved:
                saved.respell()

    async def erase(self, *game_ids: str) -> None:
        """Delete games for good. Their records go first, so that this makes room on a full disk."""
        gone = Roster()
        try:
            for game_id in game_ids:
                async with (await self.open(game_id)).held() as saved:
                    await self.remove(game_id, saved)
                    gone = gone.without(saved.copy)
        finally:
            if gone.gone:
                await self.library.set_roster(self.library.roster.merged(gone))

    async def remove(self, game_id: str, held: SavedGame | None) -> None:
        await self.library.remove(game_id)
        self._tables.pop(game_id, None)
        if held:
            held.forget()

    async def _share(self, copy: Copy) -> None:
        """Its details with the copies that gave way to it, or erased text would live on in them."""
        for twin_id in set(slots(copy.root)) - {copy.header.id} if copy.header.apart else ():
            with contextlib.suppress(StoreError):
                async with (await self.open(twin_id)).held() as twin:
                    if twin.header.deleted:
                        await twin.become(sharing(twin.copy, copy))

    def _seats_changed(self, game_id: str) -> None:
        if (table := self._tables.get(game_id)) is not None:
            table.publish()
