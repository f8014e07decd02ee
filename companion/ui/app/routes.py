"""The app's addresses. Each game adds pages of its own."""

from enum import StrEnum

from companion.ui.kit.actions import Route


class Page(StrEnum):
    """`/<page>/...`, for the host only."""

    def __call__(self, *args: object) -> Route:
        return Route("/".join(("", self, *map(str, args))))


class GamePage(StrEnum):
    """`/game/<id>/<page>/...`"""

    def of(self, game_id: str, *args: object) -> Route:
        return Route("/".join(("/game", game_id, self, *map(str, args))).rstrip("/"))


class App(Page):
    LAUNCH = ""
    HOME = "home"
    HISTORY = "history"
    INSTALL = "install"


class AnyGame(GamePage):
    TABLE = ""
    LOG = "log"
    SEATS = "seats"
    SETTINGS = "settings"


HOME = App.HOME()
HOST_ONLY = {AnyGame.SETTINGS}
