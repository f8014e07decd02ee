"""What the exploration screens share: their bars, their menu, and sheets that follow the game."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

import flet as ft

from companion.core.moves import Viewer
from companion.twilight.state import Game
from companion.twilight.victory import End
from companion.ui.app.routes import AnyGame, GamePage
from companion.ui.app.screen import GameScreen
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit.kit import Parts
from companion.ui.shared import chrome, details
from companion.ui.twilight.pages import InGame

P = ParamSpec("P")
_OVER = "Someone has just changed this. Close it to see the table as it is now."
TABS: tuple[chrome.Tab, ...] = (
    ("Table", ft.Icons.DASHBOARD_OUTLINED, AnyGame.TABLE),
    ("Galaxy", ft.Icons.PUBLIC, InGame.GALAXY),
    ("Odds", ft.Icons.PERCENT, InGame.ODDS),
    ("Rules", ft.Icons.MENU_BOOK_OUTLINED, InGame.RULES),
)


class TwilightScreen(GameScreen[Game]):
    @property
    def explorer(self) -> Viewer:
        """Whose knowledge the odds use: whoever explores, if they are played from this screen, or else `reader`."""
        active = self.game.activation
        return active.player if active and self.shell.may_peek(active.player) else self.reader

    @property
    def as_explorer(self) -> Game:
        """No peek: it is their turn, and they hold the phone."""
        return self.table.view(self.explorer, self._moves.place)

    @property
    def reader(self) -> Viewer:
        """A seated host's screen is also passed to players without a phone, so it is their own only in their turn."""
        shell, game = self.shell, self.table.view(None, self._moves.place)
        return shell.seat if game.activation and game.active.player == shell.seat else shell.viewer

    def tabbed(
        self,
        title: str | ft.Control,
        page: GamePage,
        body: Parts,
        *thumb: ft.Control | None,
        aside: ft.Control | None = None,
        tag: object = None,
    ) -> ft.Control:
        actions = (*chrome.undo_redo(self), kit.icon_button("Menu", ft.Icons.MENU, self._menu))
        top = kit.top_bar(title, None, *actions) if isinstance(title, str) else kit.row(title, *actions, gap=0)
        tabs = chrome.tab_bar(self, TABS, page)
        return kit.two_sided(top, body, [aside] if aside else [], *thumb, tabs, wide=self.shell.wide, tag=tag)

    def _menu(self) -> None:
        settings = ("Settings", "Rules in play, target and mix", ft.Icons.SETTINGS_OUTLINED, self.at(AnyGame.SETTINGS))
        end = ("End the game", "Before anyone reaches the target", ft.Icons.FLAG_OUTLINED, self._end)
        playing = self.table.summary.status == "playing"
        facts = ("Names, date and place", "", ft.Icons.EDIT_NOTE, self.open_details)
        chrome.open_menu(self, settings if self.shell.visitor.is_host else None, facts, end if playing else None)

    @sheet()
    def open_details(self) -> Titled:
        log = kit.item("Points and the winner", "Change them in the Log", self.at(AnyGame.LOG), lead=ft.Icons.HISTORY)
        return "Correct this game", [*details.rows(self), log]

    @sheet()
    def _end(self) -> Titled:
        return "End the game", [
            kit.item("Finish", "Most victory points wins", End(how="finished"), lead=ft.Icons.EMOJI_EVENTS),
            kit.item("Abandon", "No result is kept", End(how="abandoned"), lead=ft.Icons.BLOCK),
        ]


def sheet_about(
    subject: Callable[..., object], *, stay: bool = False
) -> Callable[[Callable[Concatenate[TwilightScreen, P], Titled]], Callable[Concatenate[TwilightScreen, P], None]]:
    """A `sheet` about what another phone may undo or finish. `subject` takes its arguments, and must stay the same."""

    def opener(build: Callable[..., Titled]) -> Callable[..., None]:
        @sheet(stay=stay)
        def show(screen: TwilightScreen, opened_for: object, *args: object) -> Titled:
            return (
                build(screen, *args) if subject(screen, *args) == opened_for else ("It has changed", [kit.item(_OVER)])
            )

        return lambda screen, *args: show(screen, subject(screen, *args), *args)

    return opener


def the_activation(screen: TwilightScreen, *_: object) -> object:
    active = screen.game.activation
    return active and (active.player, active.system, screen.game.planets_in(active.system))


def the_counter(screen: TwilightScreen, counter: int) -> object:
    return screen.game.ids("counter")[counter : counter + 1]
