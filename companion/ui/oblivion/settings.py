"""Changing a game's choices while it is being played."""

import contextlib
from functools import partial

import flet as ft

from companion.core.details import SetNames
from companion.oblivion.model.settings import Options, Settings, Tracking
from companion.oblivion.play.corrections import SetSettings, SetTracking
from companion.oblivion.play.setup import Setup
from companion.store.backend import StoreError
from companion.ui.kit import kit
from companion.ui.oblivion import choices
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared import chrome


async def change_settings(screen: OblivionScreen, move: SetSettings | SetTracking | SetNames) -> None:
    """Play it, and remember it for the next game."""
    shell = screen.shell
    if not await shell.moves.play(move) or not shell.visitor.is_host or screen.game.sample:
        return
    setup = await shell.lobby.preferences.get("oblivion", Setup) or Setup()
    changes = {"names": (*move.names, *setup.names[len(move.names) :])} if isinstance(move, SetNames) else dict(move)
    with contextlib.suppress(StoreError):  # The game itself has it.
        await shell.lobby.preferences.set("oblivion", setup.but(**changes))


class GameSettings(OblivionScreen):
    def build(self) -> ft.Control:
        game = self.game
        players = len(game.players)

        def slots() -> list[ft.Control | None]:
            return choices.cost_steppers(self.game.settings, players, self._settings)

        names = ", ".join(player.name for player in game.players)
        return kit.frame(
            kit.top_bar("Settings", self.at(), *chrome.undo_redo(self)),
            [
                kit.item("Names", names, self._open_names, lead=ft.Icons.EDIT_OUTLINED),
                kit.heading("What to track"),
                *choices.tracking_switches(game.tracking, self._tracking),
                kit.heading("In this game"),
                *choices.option_switches(game.options, players, self._options),
                kit.heading("Table settings"),
                kit.item(
                    "Slot costs",
                    choices.costs_text(game.costs),
                    partial(self.shell.sheet, "Slot costs", slots, stay=True),
                    lead=ft.Icons.EDIT_OUTLINED,
                ),
                *choices.setting_controls(game.settings, players, game.options, self._settings),
            ],
        )

    def _tracking(self, tracking: Tracking) -> kit.Action:
        return partial(change_settings, self, SetTracking(tracking=tracking))

    def _options(self, options: Options) -> kit.Action:
        return partial(change_settings, self, SetSettings(settings=self.game.settings, options=options))

    def _settings(self, settings: Settings) -> kit.Action:
        return partial(change_settings, self, SetSettings(settings=settings, options=self.game.options))

    def _open_names(self) -> None:
        names = [player.name for player in self.game.players]

        def body() -> list[ft.Control | None]:
            fields = [
                choices.name_field(seat, name, partial(names.__setitem__, seat)) for seat, name in enumerate(names)
            ]
            return [*fields, kit.button("Save", lambda: change_settings(self, SetNames(names=tuple(names))), "primary")]

        self.shell.sheet("Names", body)
