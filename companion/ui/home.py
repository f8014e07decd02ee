"""The front door."""

import time
from typing import Any

import flet as ft

from companion.core.text import listed
from companion.store.library import Listed, Listing
from companion.ui import kit, routes
from companion.ui import theme as t
from companion.ui.screen import Screen

STALE_SECONDS = 12 * 3600
MOST_SHOWN = 4


def _unfinished(listing: Listing) -> list[Listed]:
    return [game for game in listing.games if game.summary.status == "playing" and not game.deleted]


def _who(game: Listed) -> str:
    return listed(kit.short(player.name) for player in game.summary.players)


class Home(Screen):
    listing: Listing

    async def load(self) -> str | None:
        self.listing = await self.shell.lobby.library.listing()
        return None

    def build(self) -> ft.Control:
        games = _unfinished(self.listing)
        first_time = not self.listing.games
        return kit.frame(
            kit.top_bar("", None, kit.icon_button("Dark or light", ft.Icons.CONTRAST, self.shell.switch_theme)),
            [
                _title(),
                kit.tappable(
                    "New game",
                    kit.text("New game", t.LARGE, t.ON_ACCENT, bold=True),
                    "/new",
                    color=t.ACCENT,
                    height=60,
                ),
                kit.item(
                    "Try a sample game",
                    "Three players, near the end. Tap anything.",
                    self._sample,
                    lead=ft.Icons.AUTO_AWESOME,
                )
                if first_time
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
                kit.grid(
                    [
                        _tile("Score a game", ft.Icons.EMOJI_EVENTS_OUTLINED, "/score"),
                        _tile("Clout odds", ft.Icons.PERCENT, "/odds"),
                        _tile("Plan Politics", ft.Icons.CALCULATE_OUTLINED, "/calculator"),
                        _tile("Reference", ft.Icons.MENU_BOOK_OUTLINED, "/reference"),
                    ],
                    2,
                ),
                kit.item("History", "Results, statistics and backups", "/history", lead=ft.Icons.LEADERBOARD_OUTLINED),
                kit.button("Twilight Imperium 3 exploration", "/twilight", "quiet"),
                kit.note("An unofficial aid. You need the game to play.", center=True),
            ],
        )

    def _resume(self, game: Listed) -> ft.Control:
        title = "Sample game" if game.summary.sample else "Go on" if game.kind == "oblivion" else "Go on exploring"
        detail = f"{_who(game)} · {time.strftime('%d %b, %H:%M', time.localtime(game.updated))}"
        return kit.item(
            f"{title}: {game.summary.progress}",
            detail,
            f"/game/{game.id}",
            lead=ft.Icons.PLAY_CIRCLE,
            color=t.ACCENT_SOFT,
        )

    def _sample(self) -> Any:
        return routes.find("oblivion.sample:open_sample")(self.shell)


class Launch(Home):
    """Opening the app goes straight to the game being played, unless it was left on another day."""

    old: Listed | None = None

    async def load(self) -> str | None:
        await super().load()
        latest = next((game for game in self.listing.games if not game.deleted and not game.summary.sample), None)
        if latest is None or latest.summary.status != "playing":
            return None
        if time.time() - latest.updated < STALE_SECONDS:
            if self.listing.damaged:
                self.shell.toast("A saved game cannot be read. Home says which; it is kept as it is.")
            return f"/game/{latest.id}"
        self.old = latest
        return None

    def build(self) -> ft.Control:
        if self.old is None:
            return super().build()
        game, route = self.old, f"/game/{self.old.id}"
        when = time.strftime("%A %d %B", time.localtime(game.updated))
        oblivion = game.kind == "oblivion"
        return kit.frame(
            kit.top_bar("", "/home"),
            [
                _title(),
                kit.item(
                    f"A game from {when} is unfinished",
                    f"{_who(game)} · {game.summary.progress}",
                    lead=ft.Icons.BEDTIME_OUTLINED,
                ),
                kit.button("Go on", route, "primary"),
                kit.button("Score it", f"{route}/score") if oblivion else None,
                kit.button("New game", "/new" if oblivion else "/twilight"),
            ],
        )


def _title() -> ft.Control:
    logo = ft.Image("icons/icon-192.png", width=96, height=96, border_radius=22, exclude_from_semantics=True)
    words = (kit.text(t.APP_NAME, t.TITLE + 4, bold=True, center=True), kit.note("For Eminent Domain: Oblivion"))
    return ft.Container(kit.column(logo, *words, center=True), padding=ft.Padding.only(bottom=t.PAD))


def _tile(label: str, symbol: ft.IconData, route: str) -> ft.Control:
    face = kit.column(kit.icon(symbol, 26, t.ACCENT), kit.text(label, center=True), gap=t.TIGHT, center=True)
    return kit.tappable(label, face, route, color=t.PANEL, height=76)
