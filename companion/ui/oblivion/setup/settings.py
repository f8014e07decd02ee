"""Changing a game's choices while it is being played."""

import contextlib
from functools import partial

import flet as ft

from companion import remembered
from companion.core.details import SetNames
from companion.core.model import Frozen
from companion.core.text import listed
from companion.oblivion.checklist import Checklist
from companion.oblivion.model.settings import Options, Settings, Tracking
from companion.oblivion.model.state import Game
from companion.oblivion.play.corrections import SetSettings, SetTracking
from companion.store.backend import StoreError
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box import figures
from companion.ui.oblivion.setup import checklist, choices
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared import chrome
from companion.ui.shared.form import name_field


async def change_settings(screen: GameScreen[Game], move: SetSettings | SetTracking | SetNames) -> None:
    """Play it, and remember it for the next game."""
    shell, before = screen.shell, screen.game
    if not await shell.moves.play(move) or not shell.visitor.is_host or screen.game.sample:
        return
    setup = await remembered.last_setup(shell.lobby.preferences)
    match move:
        case SetNames(names=names):
            setup = setup.but(names=(*names, *setup.names[len(names) :]))
        case SetTracking(tracking=tracking):
            setup = setup.but(tracking=tracking)
        case SetSettings():
            settings = setup.settings.but(**_changes(before.settings, move.settings))
            setup = setup.but(settings=settings, options=setup.options.but(**_changes(before.options, move.options)))
    with contextlib.suppress(StoreError):  # The game itself has it.
        await shell.lobby.preferences.set("oblivion", setup)


def _changes(before: Frozen, after: Frozen) -> dict[str, object]:
    """Only these are remembered: the rest of a game's figures may be older than My box's."""
    return {field: value for field, value in after if value != getattr(before, field)}


def _set_settings(screen: OblivionScreen, settings: Settings) -> kit.Action:
    return partial(change_settings, screen, SetSettings(settings=settings, options=screen.game.options))


def confirm_slot_costs(screen: OblivionScreen) -> kit.Action:
    return _set_settings(screen, screen.game.settings.with_costs_checked(len(screen.game.players)))


def open_slot_costs(screen: OblivionScreen) -> None:
    """Change the costs of this game's side of the board."""

    def body() -> Parts:
        game = screen.game
        return [
            kit.note("Make these match the figures printed on your board."),
            *choices.cost_steppers(game.settings, len(game.players), partial(_set_settings, screen)),
            kit.button("Done", screen.shell.close_sheet, "primary"),
        ]

    screen.shell.sheet("Slot costs", body, stay=True)


class GameSettings(OblivionScreen):
    def build(self) -> ft.Control:
        game, sheet = self.game, partial(self.shell.sheet, stay=True)
        players, names = len(game.players), listed(player.name for player in game.players)
        return kit.frame(
            kit.top_bar("Settings", self.at(), *chrome.undo_redo(self)),
            [
                kit.item("Names", names, self._open_names, lead=ft.Icons.EDIT_OUTLINED),
                kit.item(checklist.TITLE, "What to lay out", self._open_checklist, lead=ft.Icons.CHECKLIST),
                kit.heading("Way to play"),
                *choices.ways_to_play(
                    game.tracking, self._tracking, partial(sheet, "Totals, bag and deck", self._switches)
                ),
                kit.heading("Expansions and variants"),
                choices.expansion_switches(game.options, players, self._options),
                *choices.variant_switches(game.options, players, self._options),
                kit.heading("This table"),
                kit.item(
                    "Slot costs",
                    choices.costs_text(game.costs),
                    partial(open_slot_costs, self),
                    lead=ft.Icons.VIEW_WEEK_OUTLINED,
                ),
                kit.item(
                    "Tokens and cards",
                    "This game's figures from My box",
                    partial(sheet, "Tokens and cards", self._figures),
                    lead=ft.Icons.INVENTORY_2_OUTLINED,
                ),
                kit.item(
                    "Table settings",
                    "What the rulebook leaves open",
                    partial(sheet, "Table settings", self._table_settings),
                    lead=ft.Icons.TUNE,
                ),
            ],
        )

    def _tracking(self, tracking: Tracking) -> kit.Action:
        if tracking == self.game.tracking:
            return lambda: None
        return partial(change_settings, self, SetTracking(tracking=tracking))

    def _options(self, options: Options) -> kit.Action:
        return partial(change_settings, self, SetSettings(settings=self.game.settings, options=options))

    def _switches(self) -> Parts:
        return choices.tracking_switches(self.game.tracking, self._tracking)

    def _table_settings(self) -> Parts:
        game = self.game
        return choices.setting_controls(game.settings, len(game.players), game.options, partial(_set_settings, self))

    def _figures(self) -> Parts:
        settings = self.game.settings

        def change(field: str, value: object) -> kit.Action:
            return _set_settings(self, settings.but(**{field: value}))

        return [
            *figures.tokens(settings, change),
            kit.heading("Cards"),
            *figures.others(settings, change),
            kit.note("A change here goes into My box too.", center=True),
        ]

    def _open_checklist(self) -> None:
        ticks = checklist.Ticks()
        self.shell.sheet(checklist.TITLE, lambda: ticks.lines(Checklist.of_game(self.game)))

    def _open_names(self) -> None:
        names = [player.name for player in self.game.players]

        def body() -> Parts:
            fields = [name_field(seat, name, partial(names.__setitem__, seat)) for seat, name in enumerate(names)]
            return [*fields, kit.button("Save", lambda: change_settings(self, SetNames(names=tuple(names))), "primary")]

        self.shell.sheet("Names", body)
