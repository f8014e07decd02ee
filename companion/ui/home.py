"""The front door."""

import time

import flet as ft

from companion.core.text import listed
from companion.store.library import Listed, Listing
from companion.ui.app.routes import HOME, AnyGame, App
from companion.ui.kit import art, kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.shared import damaged
from companion.ui.shared.library import LibraryScreen

STALE_SECONDS = 12 * 3600
MOST_SHOWN = 4
ROOMY = 700
PALE = t.DARK["on_surface_variant"]


def _unfinished(listing: Listing) -> list[Listed]:
    """Real games first, and only the latest sample."""
    playing = [game for game in listing.games if game.summary.status == "playing" and not game.deleted]
    samples = [game for game in playing if game.summary.sample]
    return [*(game for game in playing if not game.summary.sample), *samples[:1]]


def _who(game: Listed) -> str:
    return listed(player.name for player in game.summary.players)


class Home(LibraryScreen):
    def build(self) -> ft.Control:
        game = self.first
        tiles = [
            kit.tile(tool.label, kit.icon(tool.icon, 26, t.ACCENT), tool.route, height=76, size=t.BODY)
            for kind in self.kinds.values()
            for tool in kind.tools()
        ]
        theme = kit.tappable(
            "Dark or light", kit.icon(ft.Icons.CONTRAST, 24, PALE), self.shell.device.switch_theme, width=t.TARGET
        )
        return kit.frame(
            ft.Container(),
            [
                ft.Stack([self._title(), theme], alignment=ft.Alignment.TOP_RIGHT),
                *(self._resume(each) for each in _unfinished(self.listing)[:MOST_SHOWN]),
                self._install_offer(),
                kit.tappable(
                    "New game",
                    kit.text("New game", t.LARGE, t.ON_ACCENT, bold=True, lines=1, on_size_change=kit.gauge),
                    game.setup,
                    color=t.ACCENT,
                    height=60,
                ),
                kit.item("How to play", game.how_to_play_blurb, game.how_to_play, lead=ft.Icons.SCHOOL_OUTLINED)
                if game.how_to_play
                else None,
                kit.item("Try a sample game", game.sample_blurb, self._sample, lead=ft.Icons.AUTO_AWESOME)
                if game.sample_blurb and not self.listing.games
                else None,
                *damaged.rows(self.listing, MOST_SHOWN),
                kit.heading("Without tracking a game"),
                kit.grid(tiles, 2 if len(tiles) <= 4 else 3),
                kit.item(
                    "History", "Results, statistics and backups", App.HISTORY(), lead=ft.Icons.LEADERBOARD_OUTLINED
                ),
                kit.item("Put it on a phone", "This one, or a friend's", App.INSTALL(), lead=ft.Icons.QR_CODE)
                if self.shell.venue.installer
                else None,
                *(kit.button(other.title, other.setup, "quiet") for other in self.others),
                kit.note("An unofficial aid. You need the game to play.", center=True),
            ],
        )

    def _install_offer(self) -> ft.Control | None:
        """Before the first game, since on an iPhone the installed app cannot see the games of a tab."""
        now = self.shell.installation
        if now is None or now.installed or now.kept or any(not game.summary.sample for game in self.listing.games):
            return None
        why = "In a tab, the browser may clear your games"
        return kit.item("Install it first", why, self._install, lead=ft.Icons.INSTALL_MOBILE, color=t.GOLD_SOFT)

    async def _install(self) -> Route | None:
        await self.shell.install("install")
        return None if self.shell.installation and self.shell.installation.installed else App.INSTALL()

    def _title(self) -> ft.Control:
        """The app's icon, an eclipse, with room left for the buttons on a short screen."""
        width, height = self.shell.size
        picture, sky = ("home", 190) if height >= ROOMY and width < t.COLUMN else ("home-low", 130)
        scale = self.shell.text_scale  # The words are part of the picture, which does not grow.
        words = kit.column(
            kit.text(t.APP_NAME, round((26 if width >= 360 else 22) / scale), t.DARK["on_surface"], bold=True, lines=1),
            kit.text(f"For {self.first.title}", round(14 / scale), PALE, lines=1),
            gap=2,
            center=True,
        )
        head = ft.Container(
            words,
            image=art.image(picture),
            height=sky * (min(width, t.COLUMN) - 2 * t.GAP) / 360,
            alignment=ft.Alignment.BOTTOM_CENTER,
            padding=t.GAP,
            border_radius=t.WIDE,
        )
        return kit.spoken(f"{t.APP_NAME}, for {self.first.title}", head)

    def _resume(self, game: Listed) -> ft.Control:
        title = "Sample game" if game.summary.sample else self.kinds[game.kind].go_on
        detail = f"{_who(game)} · {time.strftime('%d %b, %H:%M', time.localtime(game.updated))}"
        return kit.item(
            f"{title}: {game.summary.progress}",
            detail,
            AnyGame.TABLE.of(game.id),
            lead=ft.Icons.PLAY_CIRCLE,
            color=t.ACCENT_SOFT,
        )

    async def _sample(self) -> Route:
        return AnyGame.TABLE.of((await self.shell.lobby.start(self.first.rules(), self.first.sample())).id)


class Launch(Home):
    """Opening the app goes straight to the game being played, unless it was left on another day."""

    old: Listed | None = None

    async def load(self) -> Route | None:
        await super().load()
        latest = next((game for game in self.listing.games if not game.deleted and not game.summary.sample), None)
        if latest is None or latest.summary.status != "playing":
            return None
        if time.time() - latest.updated < STALE_SECONDS:
            if self.listing.damaged:
                self.shell.toast("A saved game cannot be read. Home says which; it is kept as it is.")
            return AnyGame.TABLE.of(latest.id)
        self.old = latest
        return None

    def build(self) -> ft.Control:
        if self.old is None:
            return super().build()
        game, kind = self.old, self.kinds[self.old.kind]
        when = time.strftime("%A %d %B", time.localtime(game.updated))
        return kit.frame(
            kit.top_bar("", HOME),
            [
                self._title(),
                kit.item(
                    f"A game from {when} is unfinished",
                    f"{_who(game)} · {game.summary.progress}",
                    lead=ft.Icons.BEDTIME_OUTLINED,
                ),
                kit.button("Go on", AnyGame.TABLE.of(game.id), "primary"),
                kit.button("Score it", kind.result.of(game.id)) if kind.scoring else None,
                kit.button("New game", kind.setup),
            ],
        )
