"""The front door."""

import time
from collections.abc import Mapping

import flet as ft

from companion.core.text import listed
from companion.store.library import Listed, Listing
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.routes import HOME, AnyGame, App
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route

STALE_SECONDS = 12 * 3600
MOST_SHOWN = 4


def _unfinished(listing: Listing) -> list[Listed]:
    return [game for game in listing.games if game.summary.status == "playing" and not game.deleted]


def _who(game: Listed) -> str:
    return listed(kit.short(player.name) for player in game.summary.players)


class Home(Screen):
    listing: Listing

    def __init__(self, shell: Shell, args: list[str], kinds: Mapping[str, Descriptor]) -> None:
        super().__init__(shell, args)
        self.kinds = kinds
        self.first, *self.others = kinds.values()

    async def load(self) -> Route | None:
        self.listing = await self.shell.lobby.library.listing()
        return None

    def build(self) -> ft.Control:
        games = _unfinished(self.listing)
        first_time = not self.listing.games
        return kit.frame(
            kit.top_bar("", None, kit.icon_button("Dark or light", ft.Icons.CONTRAST, self.shell.device.switch_theme)),
            [
                _title(self.first),
                kit.tappable(
                    "New game",
                    kit.text("New game", t.LARGE, t.ON_ACCENT, bold=True),
                    self.first.setup,
                    color=t.ACCENT,
                    height=60,
                ),
                kit.item(
                    "Try a sample game",
                    self.first.sample_blurb,
                    self._sample,
                    lead=ft.Icons.AUTO_AWESOME,
                )
                if first_time and self.first.sample_blurb
                else None,
                *(self._resume(game) for game in games[:MOST_SHOWN]),
                *(
                    kit.item(
                        f"{name}.json cannot be read",
                        f"The file is kept as it is: {why}.",
                        lead=ft.Icons.REPORT,
                        color=t.BAD_SOFT,
                    )
                    for name, why in list(self.listing.damaged.items())[: MOST_SHOWN * 5]
                ),
                kit.heading("Without tracking a game"),
                kit.grid((_tile(*tool) for game in self.kinds.values() for tool in game.tools()), 2),
                kit.item(
                    "History", "Results, statistics and backups", App.HISTORY(), lead=ft.Icons.LEADERBOARD_OUTLINED
                ),
                *(kit.button(other.title, other.setup, "quiet") for other in self.others),
                kit.note("An unofficial aid. You need the game to play.", center=True),
            ],
        )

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
                _title(self.first),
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


def _title(game: Descriptor) -> ft.Control:
    logo = ft.Image("icons/icon-192.png", width=96, height=96, border_radius=22, exclude_from_semantics=True)
    words = (kit.text(t.APP_NAME, t.TITLE + 4, bold=True, center=True), kit.note(f"For {game.title}"))
    return ft.Container(kit.column(logo, *words, center=True), padding=ft.Padding.only(bottom=t.PAD))


def _tile(label: str, symbol: ft.IconData, route: Route) -> ft.Control:
    face = kit.column(kit.icon(symbol, 26, t.ACCENT), kit.text(label, center=True), gap=t.TIGHT, center=True)
    return kit.tappable(label, face, route, color=t.PANEL, height=76)
