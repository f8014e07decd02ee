"""What the exploration screens share: their bars, their menu, and sheets that follow the game."""

from collections.abc import Callable, Sequence

import flet as ft

from companion.core.moves import Move
from companion.twilight.state import Game
from companion.twilight.victory import End
from companion.ui.app.routes import AnyGame, GamePage
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared import chrome
from companion.ui.twilight.pages import InGame

Parts = Sequence[ft.Control | None]

TABS: tuple[chrome.Tab, ...] = (
    ("Table", ft.Icons.DASHBOARD_OUTLINED, AnyGame.TABLE),
    ("Galaxy", ft.Icons.PUBLIC, InGame.GALAXY),
    ("Odds", ft.Icons.PERCENT, InGame.ODDS),
    ("Rules", ft.Icons.MENU_BOOK_OUTLINED, InGame.RULES),
)


class TwilightScreen(GameScreen[Game]):
    def tabbed(
        self, title: str | ft.Control, page: GamePage, body: Parts, *thumb: ft.Control | None, width: int = t.COLUMN
    ) -> ft.Control:
        actions = (*chrome.undo_redo(self), kit.icon_button("Menu", ft.Icons.MENU, self._menu))
        top = kit.top_bar(title, None, *actions) if isinstance(title, str) else kit.row(title, *actions, gap=0)
        return kit.frame(top, body, *thumb, chrome.tab_bar(self, TABS, page), width=width)

    def sheet(
        self, title: str, body: Callable[[], Parts], still: Callable[[Game], object], *, stay: bool = False
    ) -> None:
        """A sheet about something that another phone may undo or finish, after which `still` is false."""
        over = "Someone has just changed this. Close it to see the table as it is now."
        self.shell.sheet(title, lambda: body() if still(self.game) else [kit.panel(kit.text(over))], stay=stay)

    def activation_sheet(self, title: str, body: Callable[[], Parts], *, stay: bool = False) -> None:
        def who_and_where(game: Game) -> object:
            active = game.activation
            return active and (active.player, active.system, game.planets_in(active.system))

        opened_for, counters = who_and_where(self.game), len(self.game.counters)
        self.sheet(
            title, body, lambda game: who_and_where(game) == opened_for and len(game.counters) >= counters, stay=stay
        )

    def _menu(self) -> None:
        settings = ("Settings", "Rules in play, target and mix", ft.Icons.SETTINGS_OUTLINED, self.at(AnyGame.SETTINGS))
        end = ("End the game", "Before anyone reaches the target", ft.Icons.FLAG_OUTLINED, self._end)
        playing = self.table.summary.status == "playing"
        chrome.open_menu(self, settings if self.shell.visitor.is_host else None, end if playing else None)

    def _end(self) -> None:
        self.shell.sheet(
            "End the game",
            lambda: [
                kit.item("Finish", "Most victory points wins", End(how="finished"), lead=ft.Icons.EMOJI_EVENTS),
                kit.item("Abandon", "No result is kept", End(how="abandoned"), lead=ft.Icons.BLOCK),
            ],
        )


def open_rename(screen: TwilightScreen, label: str, name: str, rename: Callable[[str], Move]) -> None:
    """Names are saved by a button, so that each letter is not a move to undo."""
    typed = [name]

    def type_in(words: str) -> None:
        typed[0] = words

    screen.shell.sheet(
        "Rename", lambda: [kit.field(label, name, type_in), kit.button("Save", lambda: rename(typed[0]), "primary")]
    )
