"""What Home and History have in common."""

from companion.store.library import Listed, Listing
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit.actions import Route


class LibraryScreen(Screen):
    """A screen of all the saved games, of every kind."""

    listing: Listing
    games: list[Listed]
    """By the day on which they were played, latest first. Only correcting its date moves a game."""

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self.kinds = shell.venue.kinds
        self.first, *self.others = shell.venue.games

    async def load(self) -> Route | None:
        """Also after every change that the screen makes."""
        self.listing = await self.shell.lobby.library.listing()
        self.games = sorted(self.listing.games, key=lambda game: -game.played)
        return None
