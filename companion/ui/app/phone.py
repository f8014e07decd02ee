"""One browser at a table: which seat it has, and whose secrets it may show."""

from typing import Any

import flet as ft

from companion.core.moves import Phones, Viewer
from companion.live.lobby import Lobby
from companion.live.seats import Visitor
from companion.live.table import Table
from companion.ui.app.device import Device
from companion.ui.app.stage import Stage


class Phone(Stage):
    def __init__(self, page: ft.Page, lobby: Lobby, visitor: Visitor) -> None:
        super().__init__(page)
        self.lobby, self.visitor = lobby, visitor
        self.table: Table[Any] | None = None
        self.device = Device(self)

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
