"""What every screen has in common."""

from typing import Generic

from companion.core.moves import Move, S, Viewer
from companion.live.table import Table
from companion.ui.app.beats import Beats
from companion.ui.app.routes import AnyGame, GamePage
from companion.ui.app.shell import Shell
from companion.ui.app.stage import Scene
from companion.ui.kit.actions import Action, Route


class Screen(Scene):
    def __init__(self, shell: Shell, args: list[str]) -> None:
        self.shell = shell
        self.args = args
        """The rest of the route."""


class GameScreen(Screen, Generic[S]):
    """A screen of one open game."""

    beats: Beats | None = None
    """Of what it is showing step by step."""

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        assert shell.table is not None
        self.table: Table[S] = shell.table
        self._moves = shell.moves

    @property
    def reader(self) -> Viewer:
        """Whose secrets the screen shows unasked."""
        return self.shell.viewer

    @property
    def game(self) -> S:
        """The game as this screen's reader may know it."""
        return self.table.view(self.reader, self._moves.place)

    @property
    def mending(self) -> bool:
        """Whether it shows an earlier turn, to which moves are added."""
        return self._moves.mending is not None

    def react(self) -> None:
        if not self.mending:
            herald = self.shell.kind.herald(self.game)
            if self.begins("herald", herald is not None) and herald:
                self.shell.announce(herald)

    def begins(self, moment: str, lasts: bool) -> bool:
        """Whether this browser meets it for the first time. Undone and brought about again, it is new."""
        key, shown = (self.table.id, moment), self.shell.shown
        new = lasts and key not in shown
        (shown.add if lasts else shown.discard)(key)
        return new

    async def play(self, move: Move, then: Action | None) -> Action | None:
        """As an action: `then` follows only if the move is made."""
        return then if await self.shell.moves.play(move) else None

    def seen_by(self, viewer: Viewer) -> S:
        self.peeked |= viewer not in (None, self.reader)
        return self.table.view(viewer, self._moves.place)

    def at(self, page: GamePage = AnyGame.TABLE, *args: object) -> Route:
        """Another page of this game."""
        return page.of(self.table.id, *args)
