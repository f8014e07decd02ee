"""A new game of exploration."""

import contextlib
from functools import partial

import flet as ft

from companion.store.backend import StoreError
from companion.twilight.rules import RULES
from companion.twilight.setup import Setup, opening
from companion.twilight.state import Options
from companion.twilight.words import FEWEST_PLAYERS, MOST_PLAYERS
from companion.ui.app.routes import HOME, AnyGame
from companion.ui.app.screen import Screen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.twilight.options import option_controls


class NewGame(Screen):
    names: list[str]
    players: int
    options: Options
    _starting = False

    async def load(self) -> None:
        last = await self.shell.lobby.preferences.get(RULES.kind, Setup) or Setup()
        self.players, self.options = max(FEWEST_PLAYERS, min(MOST_PLAYERS, len(last.names))), last.options
        self.names = [*last.names, *(f"Player {seat + 1}" for seat in range(len(last.names), MOST_PLAYERS))]

    def build(self) -> ft.Control:
        counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        return kit.frame(
            kit.top_bar("Twilight Imperium 3 exploration", HOME),
            [
                kit.heading("Players, clockwise"),
                kit.even(kit.chips(counts, self.players, lambda n: partial(self._seat, n), name="{} players"), 2),
                kit.grid(map(self._name_field, range(self.players)), 2),
                self.region("options", self.options, self._options),
            ],
            kit.button("Start", self._start, "primary"),
        )

    def _name_field(self, seat: int) -> ft.Control:
        name, change = self.names[seat], partial(self._name, seat)
        box = kit.field(f"Name {seat + 1}", name, change, expand=True, select=name == f"Player {seat + 1}")
        return ft.Container(kit.row(kit.seat_disc(seat), box), padding=ft.Padding.only(top=t.TIGHT))

    def _options(self) -> ft.Control:
        return option_controls(self.shell, lambda: self.options, lambda new: partial(self._set, new), started=False)

    def _name(self, seat: int, name: str) -> None:
        self.names[seat] = name

    def _seat(self, players: int) -> None:
        self.players = players

    def _set(self, options: Options) -> None:
        self.options = options

    async def _start(self) -> Route | None:
        lobby, setup = self.shell.lobby, Setup(names=tuple(self.names[: self.players]), options=self.options)
        if self._starting:
            return None
        self._starting = True
        try:
            table = await lobby.start(RULES, opening(setup))
            with contextlib.suppress(StoreError):  # The game itself is saved.
                await lobby.preferences.set(RULES.kind, setup)
        finally:
            self._starting = False
        return AnyGame.TABLE.of(table.id)
