"""Changing a game's choices while it is being played."""

import contextlib
from functools import partial
from typing import Any

import flet as ft

from companion import remembered
from companion.core.details import SetNames
from companion.core.model import Frozen
from companion.core.text import listed, player_names
from companion.oblivion.play.corrections import SetSettings, SetTracking
from companion.oblivion.play.setup import Setup
from companion.store.backend import StoreError
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.oblivion.box import figures
from companion.ui.oblivion.setup import checklist, choices
from companion.ui.oblivion.tabs import OblivionScreen
from companion.ui.shared import chrome, form


async def change_settings(screen: OblivionScreen, move: SetSettings | SetTracking | SetNames) -> None:
    """Play it, and remember it for the next game."""
    shell, before = screen.shell, screen.game
    if not await shell.moves.play(move) or not shell.visitor.is_host or screen.game.sample:
        return
    setup = await remembered.last_setup(shell.lobby.preferences)
    if isinstance(move, SetNames):
        setup = setup.but(names=(*move.names, *setup.names[len(move.names) :]))
    else:
        setup = setup.but(**{part: _amended(getattr(setup, part), getattr(before, part), new) for part, new in move})
    with contextlib.suppress(StoreError):  # The game itself has it.
        await remembered.keep_setup(shell.lobby.preferences, setup)


def _amended(kept: Frozen, before: Frozen, after: Frozen) -> Frozen:
    """Only by what has changed: the rest of a game's figures may be older than My box's."""
    return kept.but(**{field: value for field, value in after if value != getattr(before, field)})


def choose(screen: OblivionScreen, **changes: Any) -> kit.Action:
    """Given the game's new `tracking`, or its new `settings` or `options`."""
    same = SetSettings(settings=screen.game.settings, options=screen.game.options)
    return partial(change_settings, screen, SetTracking(**changes) if "tracking" in changes else same.but(**changes))


def confirm_slot_costs(screen: OblivionScreen) -> kit.Action:
    return choose(screen, settings=screen.game.settings.with_costs_checked(len(screen.game.players)))


@sheet(stay=True)
def open_slot_costs(screen: OblivionScreen) -> Titled:
    """Change the costs of this game's side of the board."""
    game = screen.game
    return "Slot costs", [
        kit.note("Make these match the figures printed on your board."),
        *choices.cost_steppers(
            game.costs, lambda new: choose(screen, settings=game.settings.with_costs(len(game.players), new))
        ),
        kit.button("Done", screen.shell.close_sheet, "primary"),
    ]


class GameSettings(OblivionScreen, choices.Choosing):
    def choose(self, **changes: Any) -> kit.Action:
        return choose(self, **changes)

    def build(self) -> ft.Control:
        game = self.game
        self.setup = Setup(
            players=len(game.players),
            names=game.names,
            scenarios=tuple(player.scenario for player in game.players),
            options=game.options,
            tracking=game.tracking,
            settings=game.settings,
        )
        return kit.frame(
            kit.top_bar("Settings", self.at(), *chrome.undo_redo(self)),
            [
                kit.item("Names", listed(game.names), self._ask_names, lead=ft.Icons.EDIT_OUTLINED),
                kit.item(checklist.TITLE, "What to lay out", self.open_checklist, lead=ft.Icons.CHECKLIST),
                *self.ways_to_play(),
                kit.heading("Expansions and variants"),
                self.expansions(),
                *self.variants(),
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
                    self._open_figures,
                    lead=ft.Icons.INVENTORY_2_OUTLINED,
                ),
                self.table_settings(),
            ],
        )

    @sheet(stay=True)
    def _open_figures(self) -> Titled:
        settings, change = self.game.settings, partial(self.change, "settings")
        return "Tokens and cards", [
            *figures.tokens(settings, change),
            kit.heading("Cards"),
            *figures.others(settings, change),
            kit.note("A change here goes into My box too.", center=True),
        ]

    def _ask_names(self) -> None:
        fields = {f"Name {seat}": name for seat, name in enumerate(self.game.names, 1)}
        form.ask(
            self.shell,
            "Names",
            fields,
            lambda *typed: partial(change_settings, self, SetNames(names=player_names(typed))),
        )
