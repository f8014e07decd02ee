"""Which screen each address shows. A screen is imported when first shown, so the app starts quickly."""

from collections.abc import Sequence

from companion.core.errors import BadInput
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.routes import App
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.home import Home, Launch
from companion.ui.kit.overlay import Herald


class Directory:
    def __init__(self, games: Sequence[Descriptor]) -> None:
        """The first game is the one that Home and History lead with."""
        self._games = {game.kind: game for game in games}

    def page(self, shell: Shell, name: str, args: list[str]) -> Screen | None:
        match name:
            case App.LAUNCH:
                return Launch(shell, args, self._games)
            case App.HOME:
                return Home(shell, args, self._games)
            case App.HISTORY:
                from companion.ui.history.games import History

                return History(shell, args, self._games)
            case App.INSTALL:
                from companion.ui.install import Install

                return Install(shell, args)
        return next((screen(shell, args) for game in self._games.values() if (screen := game.page(name))), None)

    def game_page(self, shell: Shell, kind: str, name: str, args: list[str]) -> Screen | None:
        screen = self._games[kind].game_page(name)
        return screen(shell, args) if screen else None

    def herald(self, kind: str, game: object) -> Herald | None:
        return self._games[kind].herald(game)

    def explain(self, shell: Shell, kind: str | None, key: str) -> None:
        from companion.ui.shared.reference_list import show_article

        articles = self._games[kind or next(iter(self._games))].articles()
        article = next((each for each in articles if each.key == key), None)
        if article is None:
            raise BadInput("The reference has no entry for that.")
        show_article(shell, articles, article.key)
