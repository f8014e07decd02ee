"""Setting up a game. Start works at once; everything else is optional and remembered."""

import contextlib
import secrets
from functools import partial

import flet as ft

from companion.core.chance import Chance
from companion.core.model import put
from companion.core.text import listed, tidy
from companion.oblivion.play import setup
from companion.oblivion.rules import RULES
from companion.remembered import keep_setup
from companion.store.backend import StoreError
from companion.ui.app.routes import HOME, AnyGame, GamePage
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.oblivion.pages import InGame, Outside
from companion.ui.oblivion.setup import checklist
from companion.ui.oblivion.setup.group import GroupScreen


class NewGame(GroupScreen):
    def build(self) -> ft.Control:
        lay_out = partial(self.open_checklist, self._start)
        return kit.frame(
            kit.top_bar("New game", HOME),
            [
                kit.heading("Players, clockwise"),
                self.seats(),
                kit.heading("Who goes first"),
                self._starters(),
                self.region("choices", self.setup.but(names=(), first=0), self._choices),
            ],
            kit.even([kit.button(checklist.TITLE, lay_out), kit.button("Start", self._start, "primary")]),
        )

    def _starters(self) -> ft.Control:
        chosen = self.setup
        first = chosen.first if chosen.first is None or chosen.first < chosen.players else 0
        names = [*map(tidy, chosen.names[: chosen.players])]
        seats = kit.seats(names, first, lambda seat: self.choose(first=seat), "First: {}").controls
        at_random = kit.tile(
            "Random",
            ft.Icons.CASINO_OUTLINED,
            partial(self.choose, first=None),
            first is None,
            "First: random",
            lines=1,
        )
        return kit.even([*seats, at_random], 2)

    def _choices(self) -> ft.Control:
        scenarios = listed(filter(None, self.setup.chosen_scenarios)) or "None: the usual starting decks"
        return kit.column(
            kit.heading("Other expansions"),
            self.expansions(),
            *self.ways_to_play(),
            kit.heading("Variants and settings"),
            *self.variants(),
            kit.item("Scenarios", scenarios, self._open_scenarios, lead=ft.Icons.AUTO_STORIES_OUTLINED),
            self.table_settings(),
            kit.item(
                "My box", "Your board's costs, tokens and cards", self._to_box, lead=ft.Icons.INVENTORY_2_OUTLINED
            ),
            kit.item(
                "Join a game in progress",
                "Tell the app where the table stands",
                partial(self._start, InGame.MATCH),
                lead=ft.Icons.LOGIN,
            ),
        )

    @sheet()
    def _open_scenarios(self) -> Titled:
        return "Scenarios", [
            kit.item(
                self.setup.names[seat],
                name or "The usual deck",
                partial(self._pick_scenario, seat),
                lead=kit.ship(seat),
            )
            for seat, name in enumerate(self.setup.chosen_scenarios)
        ]

    @sheet()
    def _pick_scenario(self, seat: int) -> Titled:
        def choose(name: str | None) -> None:
            self.choose(scenarios=put(self.setup.scenarios, seat, name))
            self._open_scenarios()

        taken = self.setup.chosen_scenarios
        free = {each.name for each in setup.scenarios_for(self.setup.in_effect)}.difference(put(taken, seat, None))
        return f"A scenario for {self.setup.names[seat]}", [
            kit.button("The usual deck", partial(choose, None)),
            kit.grid(kit.chips(sorted(free), taken[seat], choose), 2, t.TIGHT),
        ]

    async def _to_box(self) -> Route:
        """What has been chosen so far is still here on the way back."""
        await keep_setup(self.shell.lobby.preferences, self.setup)
        return Outside.BOX(Outside.NEW)

    async def _start(self, page: GamePage = AnyGame.TABLE) -> Route:
        lobby = self.shell.lobby
        table = await lobby.start(RULES, setup.open_game(self.setup, Chance(secrets.token_hex(16))))
        with contextlib.suppress(StoreError):  # The game itself is saved.
            await keep_setup(lobby.preferences, self.setup)
        return page.of(table.id)
