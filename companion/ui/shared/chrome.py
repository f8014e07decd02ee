"""The parts around any game's screens: undo and redo, the menu and the tabs."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from companion.ui.app.routes import HOME, AnyGame, GamePage
from companion.ui.app.screen import GameScreen
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting

Tab = tuple[str, ft.IconData, GamePage]
"""A label, an icon and a page of the game."""


def undo_redo(screen: GameScreen[Any]) -> list[ft.Control]:
    shell, table = screen.shell, screen.table
    return [
        kit.icon_button("Undo", ft.Icons.UNDO, Counting(lambda: shell.moves.undo()) if table.can_undo else None),
        kit.icon_button("Redo", ft.Icons.REDO, Counting(lambda: shell.moves.step("redo")) if table.can_redo else None),
    ]


@sheet()
def open_menu(screen: GameScreen[Any], *own: tuple[str, str, ft.IconData, kit.Action] | None) -> Titled:
    """A game's own entries (title, detail, icon, action), then those that every game has."""
    shell = screen.shell
    entries = [
        *own,
        ("Log", "", ft.Icons.HISTORY, screen.at(AnyGame.LOG)),
        ("Phones and seats", "", ft.Icons.QR_CODE_2, screen.at(AnyGame.SEATS)) if shell.venue.address else None,
        ("Dark or light", "", ft.Icons.CONTRAST, shell.device.switch_theme),
        ("Home", "The game stays saved", ft.Icons.HOME_OUTLINED, HOME) if shell.visitor.is_host else None,
    ]
    return "Menu", [
        kit.item(title, detail, action, lead=symbol) for title, detail, symbol, action in filter(None, entries)
    ]


def tab_bar(screen: GameScreen[Any], tabs: Sequence[Tab], current: GamePage) -> ft.Control:
    def tab(label: str, symbol: ft.IconData, page: GamePage) -> ft.Control:
        color = t.ACCENT if page == current else t.MUTED
        face = kit.column(
            kit.icon(symbol, 22, color), kit.text(label, t.TINY, color, bold=page == current), gap=1, center=True
        )
        return kit.tappable(
            f"{label} tab",
            face,
            screen.at(page),
            color=t.ACCENT_SOFT if page == current else None,
            padding=0,
            selected=page == current,
        )

    return screen.region("tabs", (tuple(tabs), current), lambda: kit.even([tab(*each) for each in tabs], t.TIGHT))
