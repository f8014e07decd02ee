"""Setting up a game. Start works at once; everything else is optional and remembered."""

import contextlib
import secrets
from functools import partial

import flet as ft

from companion.core.chance import Chance
from companion.core.model import put
from companion.core.text import listed, tidy
from companion.oblivion.checklist import Checklist
from companion.oblivion.model.settings import Options, Settings, Tracking
from companion.oblivion.play import setup
from companion.oblivion.rules import RULES
from companion.store.backend import StoreError
from companion.ui.app.routes import HOME, AnyGame, GamePage
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.pages import InGame, Outside
from companion.ui.oblivion.setup import checklist, choices
from companion.ui.oblivion.setup.group import GroupScreen


class NewGame(GroupScreen):
    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self._ticks = checklist.Ticks()

    def build(self) -> ft.Control:
        lay_out = partial(self.shell.sheet, checklist.TITLE, self._checklist)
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
        seats = [
            kit.seat_chip(seat, name, partial(self.choose, first=seat), seat == first, f"First: {name}")
            for seat, name in enumerate(map(tidy, chosen.names[: chosen.players]))
        ]
        dice = kit.column(
            kit.icon(ft.Icons.CASINO_OUTLINED, 18), kit.text("Random", t.TINY, lines=1), gap=2, center=True
        )
        color, outline = (t.ACCENT_SOFT, t.ACCENT) if first is None else (t.PANEL, None)
        at_random = kit.tappable(
            "First: random",
            dice,
            partial(self.choose, first=None),
            color=color,
            outline=outline,
            padding=0,
            selected=first is None,
        )
        return kit.even([*seats, at_random], 2)

    def _choices(self) -> ft.Control:
        chosen = self.setup
        scenarios = listed(filter(None, chosen.chosen_scenarios)) or "None: the usual starting decks"
        switches = partial(self.shell.sheet, "Totals, bag and deck", self._switches)
        settings = partial(self.shell.sheet, "Table settings", self._table_settings)
        return kit.column(
            kit.heading("Other expansions"),
            choices.expansion_switches(chosen.options, chosen.players, self._set_options),
            kit.heading("Way to play"),
            *choices.ways_to_play(chosen.tracking, self._set_tracking, switches),
            kit.heading("Variants and settings"),
            *choices.variant_switches(chosen.options, chosen.players, self._set_options),
            kit.item("Scenarios", scenarios, self._open_scenarios, lead=ft.Icons.AUTO_STORIES_OUTLINED),
            kit.item("Table settings", "What the rulebook leaves open", settings, lead=ft.Icons.TUNE),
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

    def _set_options(self, options: Options) -> kit.Action:
        return partial(self.choose, options=options)

    def _set_tracking(self, tracking: Tracking) -> kit.Action:
        return partial(self.choose, tracking=tracking)

    def _set_settings(self, settings: Settings) -> kit.Action:
        return partial(self.choose, settings=settings)

    def _switches(self) -> Parts:
        return choices.tracking_switches(self.setup.tracking, self._set_tracking)

    def _table_settings(self) -> Parts:
        chosen = self.setup
        return choices.setting_controls(chosen.settings, chosen.players, chosen.in_effect, self._set_settings)

    def _checklist(self) -> Parts:
        return [*self._ticks.lines(Checklist.of_setup(self.setup)), kit.button("Start", self._start, "primary")]

    def _open_scenarios(self) -> None:
        def line(seat: int, name: str | None) -> ft.Control:
            return kit.item(
                self.setup.names[seat],
                name or "The usual deck",
                partial(self._pick_scenario, seat),
                lead=kit.ship(seat),
            )

        self.shell.sheet(
            "Scenarios", lambda: [line(seat, name) for seat, name in enumerate(self.setup.chosen_scenarios)]
        )

    def _pick_scenario(self, seat: int) -> None:
        def choose(name: str | None) -> None:
            self.choose(scenarios=put(self.setup.scenarios, seat, name))
            self._open_scenarios()

        taken = self.setup.chosen_scenarios
        names = sorted(
            each.name
            for each in setup.scenarios_for(self.setup.in_effect)
            if each.name not in taken or each.name == taken[seat]
        )
        self.shell.sheet(
            f"A scenario for {self.setup.names[seat]}",
            lambda: [
                kit.button("The usual deck", partial(choose, None)),
                kit.grid(kit.chips(names, taken[seat], lambda name: partial(choose, name)), 2, t.TIGHT),
            ],
        )

    async def _to_box(self) -> Route:
        """What has been chosen so far is still here on the way back."""
        await self.shell.lobby.preferences.set("oblivion", self.setup)
        return Outside.BOX(Outside.NEW)

    async def _start(self, page: GamePage = AnyGame.TABLE) -> Route:
        lobby = self.shell.lobby
        table = await lobby.start(RULES, setup.open_game(self.setup, Chance(secrets.token_hex(16))))
        with contextlib.suppress(StoreError):  # The game itself is saved.
            await lobby.preferences.set("oblivion", self.setup)
        return page.of(table.id)
