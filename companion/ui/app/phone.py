"""One browser at a table: where it is, which seat it has, and whose secrets it may show."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import flet as ft

from companion.core.moves import Phones, Viewer
from companion.live.lobby import Lobby
from companion.live.seats import Visitor
from companion.live.table import Table
from companion.ui.app.device import Device
from companion.ui.app.routes import AnyGame
from companion.ui.app.stage import Stage
from companion.ui.kit.actions import Action, Route

LONGEST_TURN = 1
"""Seconds. A tap may wait for a later one, as a file picker does."""


class Phone(Stage):
    def __init__(self, page: ft.Page, lobby: Lobby, visitor: Visitor) -> None:
        super().__init__(page)
        self.lobby, self.visitor = lobby, visitor
        self.table: Table[Any] | None = None
        self.route = ""
        self.navigating = asyncio.Lock()
        self.device = Device(self)
        self._latest = asyncio.Event()
        self._latest.set()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """After all that came from the browser before."""
        ahead, mine = self._latest, asyncio.Event()
        self._latest = mine
        try:
            await ahead.wait()
            asyncio.get_running_loop().call_later(LONGEST_TURN, mine.set)
            yield
        finally:
            mine.set()

    async def perform(self, action: Action) -> None:
        raise NotImplementedError

    def explain(self, key: str) -> None:
        raise NotImplementedError

    def reload(self) -> Route:
        return Route(self.route)

    @property
    def playing(self) -> Route | None:
        """The table of the unfinished game that is on the screen."""
        return AnyGame.TABLE.of(self.table.id) if self.table and self.table.summary.status == "playing" else None

    @property
    def phones(self) -> Phones:
        """At the open game. Players without a phone are played from the host's screens."""
        if self.table is None:
            return Phones(None, frozenset(), frozenset())
        seats, game = self.lobby.seats, self.table.id
        everyone = range(len(self.table.summary.players) if self.visitor.is_host else 0)
        return Phones(self.seat, seats.taken(game), frozenset(everyone) - seats.taken(game))

    @property
    def seat(self) -> Viewer:
        """The one that this device has taken at the open game."""
        return self.lobby.seats.at(self.table.id).devices.get(self.visitor.device) if self.table else None

    @property
    def viewer(self) -> Viewer:
        """Whose secrets show unasked. Nobody's do on a phone that is handed round, even if it has a seat."""
        return None if self.seat is None or self.phones.plays_for else self.seat

    def may_peek(self, player: int) -> bool:
        """A seat's secrets go to its own phone. Those of a player without one go to the host's screens."""
        return self.table is None or player == self.seat or player in self.phones.plays_for

    @property
    def admitted(self) -> bool:
        return self.table is not None and self.lobby.seats.admits(self.visitor, self.table.id)
