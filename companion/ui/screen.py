"""What every screen has in common."""

from typing import TYPE_CHECKING, Any, Generic

import flet as ft

from companion.core.rules import S, Viewer
from companion.live.table import Table
from companion.ui.regions import Regions

if TYPE_CHECKING:
    from companion.ui.shell import Shell


class Screen:
    """Built again after every tap and every change to the game. Its attributes hold only what may be lost."""

    def __init__(self, shell: "Shell", args: list[str]) -> None:
        self.shell = shell
        self.args = args
        """The rest of the route."""
        self.region = Regions()

    async def load(self) -> str | None:
        """Fetch what `build` needs. Return a route to go there instead."""
        return None

    def build(self) -> ft.Control:
        raise NotImplementedError

    def leave(self) -> None:
        """Stop any work that the screen started."""


class GameScreen(Screen, Generic[S]):
    """A screen of one open game."""

    def __init__(self, shell: "Shell", args: list[str]) -> None:
        super().__init__(shell, args)
        assert shell.table is not None
        self.table: Table[S] = shell.table
        self._view: tuple[tuple[int, Viewer], Any] | None = None

    @property
    def game(self) -> S:
        """The game as this screen's viewer may know it."""
        key = (self.table.revision, self.shell.viewer)
        if self._view is None or self._view[0] != key:
            self._view = (key, self.table.view(self.shell.viewer))
        view: S = self._view[1]
        return view

    def at(self, *page: object) -> str:
        """The route of another page of this game. With no page, the table."""
        return "/".join(("/game", self.table.id, *map(str, page)))
