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
from companion.ui.kit.actions import Route
from companion.ui.shared.form import name_field
from companion.ui.twilight.options import option_controls


class NewGame(Screen):
    names: list[str]
    players: int
    options: Options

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
                kit.even(kit.chips(counts, self.players, partial(setattr, self, "players"), name="{} players"), 2),
                kit.grid(
                    (name_field(at, self.names[at], partial(self.names.__setitem__, at)) for at in range(self.players)),
                    2,
                ),
                self.region("options", self.options, self._options),
            ],
            kit.button("Start", self._start, "primary"),
        )

    def _options(self) -> ft.Control:
        return option_controls(self.shell, lambda: self.options, partial(setattr, self, "options"), started=False)

    async def _start(self) -> Route:
        lobby, setup = self.shell.lobby, Setup(names=tuple(self.names[: self.players]), options=self.options)
        table = await lobby.start(RULES, opening(setup))
        with contextlib.suppress(StoreError):  # The game itself is saved.
            await lobby.preferences.set(RULES.kind, setup)
        return AnyGame.TABLE.of(table.id)
