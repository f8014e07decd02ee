"""A new game of exploration."""

from functools import partial

import flet as ft

from companion.twilight.rules import RULES
from companion.twilight.setup import Setup, opening
from companion.twilight.state import FEWEST_PLAYERS, MOST_PLAYERS, Options
from companion.ui import kit
from companion.ui import theme as t
from companion.ui.screen import Screen
from companion.ui.twilight.options import option_controls

REMEMBERED = "twilight setup"


class NewGame(Screen):
    names: list[str]
    players: int
    options: Options
    _starting = False

    async def load(self) -> None:
        last = await self.shell.lobby.preferences.get(REMEMBERED, Setup) or Setup()
        self.players, self.options = max(FEWEST_PLAYERS, min(MOST_PLAYERS, len(last.names))), last.options
        self.names = [*last.names, *(f"Player {seat + 1}" for seat in range(len(last.names), MOST_PLAYERS))]

    def build(self) -> ft.Control:
        counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        names = (
            kit.row(kit.seat_disc(seat), kit.field(f"Seat {seat + 1}", name, partial(self._name, seat), expand=True))
            for seat, name in enumerate(self.names[: self.players])
        )
        return kit.frame(
            kit.top_bar("Twilight Imperium 3 exploration", "/home"),
            [
                kit.heading("Players"),
                kit.even(kit.chips(counts, self.players, lambda n: partial(self._seat, n), name="{} players"), 2),
                ft.Container(kit.grid(names, 2, t.PAD), padding=ft.Padding.only(top=t.TIGHT)),
                self.region("options", self.options, self._options),
            ],
            kit.button("Start", self._start, "primary"),
        )

    def _options(self) -> ft.Control:
        return option_controls(self.shell, lambda: self.options, lambda new: partial(self._set, new), started=False)

    def _name(self, seat: int, name: str) -> None:
        self.names[seat] = name

    def _seat(self, players: int) -> None:
        self.players = players

    def _set(self, options: Options) -> None:
        self.options = options

    async def _start(self) -> str | None:
        setup = Setup(names=tuple(self.names[: self.players]), options=self.options)
        game = opening(setup)
        if self._starting:
            return None
        self._starting = True
        try:
            await self.shell.lobby.preferences.set(REMEMBERED, setup)
            return f"/game/{(await self.shell.lobby.start(RULES, game)).id}"
        finally:
            self._starting = False
