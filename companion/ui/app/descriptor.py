"""All that Home, History and the shell know of a game."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from companion.core.errors import BadInput
from companion.core.files import Reading
from companion.core.rules import Rules
from companion.ui.app.routes import AnyGame, App, GamePage
from companion.ui.kit.actions import Route

if TYPE_CHECKING:
    import flet as ft

    from companion.core.model import Frozen
    from companion.core.plays import Plays
    from companion.core.reference import Article
    from companion.ui.app.phone import Phone
    from companion.ui.app.stage import Scene
    from companion.ui.kit.overlay import Herald

APP_PAGES: Mapping[str, str] = {
    App.LAUNCH: "companion.ui.home:Launch",
    App.HOME: "companion.ui.home:Home",
    App.HISTORY: "companion.ui.history.games:History",
    App.INSTALL: "companion.ui.install:Install",
}
SHARED_PAGES: Mapping[str, str] = {
    AnyGame.LOG: "companion.ui.shared.log:LogScreen",
    AnyGame.SEATS: "companion.ui.shared.seats:SeatsScreen",
}
ARTICLE_SHEET = "companion.ui.shared.reference_list:show_article"


class Tool(NamedTuple):
    """Something on Home that needs no tracked game."""

    label: str
    icon: ft.IconData
    route: Route


class Statistic(NamedTuple):
    """One of the things that a game's summaries count, as the statistics show it."""

    label: str
    picture: ft.Control
    rule: str


class Descriptor:
    """A game overrides what it has. Methods import as they go: the commands load no Flet, and a phone starts sooner."""

    kind: str
    title: str
    players: range
    setup: Route
    scoring: Route | None = None
    """Where a game that was not tracked is scored."""
    result: GamePage = AnyGame.TABLE
    go_on = "Go on"
    how_to_play: Route | None = None
    how_to_play_blurb = ""
    sample_blurb = ""
    tags: Mapping[str, str] = {}
    """The words for its summaries' tags."""
    expansions: tuple[str, ...] = ()
    """The tags by which statistics are split."""
    plain = "No expansion"
    counts_title = ""
    counts_verb = ""
    pages: Mapping[str, str]
    """The screen of each page outside a game, as `module:Class`. It is imported when first shown."""
    game_pages: Mapping[str, str]

    def rules(self) -> Rules[Any]:
        raise NotImplementedError

    def page(self, name: str) -> Callable[..., Scene] | None:
        return _screen({**APP_PAGES, **self.pages}, name)

    def game_page(self, name: str) -> Callable[..., Scene] | None:
        return _screen({**SHARED_PAGES, **self.game_pages}, name)

    def explain(self, shell: Phone, key: str) -> None:
        if not any(article.key == key for article in self.articles()):
            raise BadInput("The reference has no entry for that.")
        resolve_name(ARTICLE_SHEET)(shell, self.articles(), key)

    def articles(self) -> Sequence[Article]:
        """Its reference."""
        return ()

    def tools(self) -> Sequence[Tool]:
        return ()

    def sample(self) -> Frozen:
        """The opening of the game that `sample_blurb` tells of."""
        raise NotImplementedError

    def herald(self, game: Any) -> Herald | None:
        """What every screen announces once, for as long as it is news."""
        return None

    def counted(self, key: str) -> Statistic | None:
        return None

    async def rematch(self, shell: Phone, game: Any) -> Route:
        return self.setup

    async def read_plays(self, name: str, content: bytes, reading: Reading) -> Plays:
        """Its finished games in a file that is no backup. Raises BadInput, whose words follow the file's name."""
        raise BadInput("not a backup from this app.")


def _screen(pages: Mapping[str, str], name: str) -> Callable[..., Scene] | None:
    return resolve_name(pages[name]) if name in pages else None
