"""The group's past games, with the statistics and the backups a tab away."""

from collections.abc import Mapping
from functools import partial

import flet as ft

from companion.core.text import count
from companion.store.library import Listed, Listing
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.routes import HOME, AnyGame
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.history import words
from companion.ui.history.backups import IMPORT, Backups
from companion.ui.history.players import Players
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.regions import tagged
from companion.ui.shared import damaged

PAGE = 20
_SYMBOLS = {
    "playing": (ft.Icons.PLAY_CIRCLE_OUTLINE, t.ACCENT),
    "finished": (ft.Icons.EMOJI_EVENTS, t.GOLD),
    "abandoned": (ft.Icons.FLAG_OUTLINED, t.MUTED),
}


class History(Screen):
    """`/history/<tab>`, or `/history/deleted`."""

    listing: Listing
    games: list[Listed]
    """By the day on which they were played, latest first. Only correcting its date moves a game."""
    shown = PAGE
    just_deleted: str | None = None

    def __init__(self, shell: Shell, args: list[str], kinds: Mapping[str, Descriptor]) -> None:
        super().__init__(shell, args)
        self.kinds, self.first = kinds, next(iter(kinds.values()))
        self.players, self.backups = Players(shell, kinds, self.refresh), Backups(shell, self.first, self.refresh)
        self.counts_tab = self.first.counts_title.lower()
        self.tabs = [tab for tab in ("games", "players", self.counts_tab, "backup") if tab]

    async def load(self) -> Route | None:
        self.tab = self.args[0] if self.args and self.args[0] in (*self.tabs, "deleted") else "games"
        await self.refresh()
        return None

    async def refresh(self) -> None:
        self.listing = await self.shell.lobby.library.listing()
        self.games = sorted(self.listing.games, key=lambda game: -game.played)
        self.players.look_at(self.games)
        await self.backups.look_at(self.games)

    def build(self) -> ft.Control:
        if self.tab == "deleted":
            frame = kit.frame(kit.top_bar("Deleted games", partial(self._open, "games")), self._deleted())
        else:
            pages = {
                "games": self._games,
                "players": self.players.standings,
                self.counts_tab: self.players.counts,
                "backup": self.backups.page,
            }
            tabs = kit.even(map(self._tab, self.tabs), t.TIGHT)
            frame = kit.frame(kit.column(kit.top_bar("History", HOME), tabs, gap=t.TIGHT), pages[self.tab]())
        return ft.Container(tagged(frame, self.tab))

    def _tab(self, tab: str) -> ft.Control:
        chosen = tab == self.tab
        face = kit.text(tab.title(), color=t.ON_ACCENT if chosen else t.TEXT, bold=chosen)
        color = t.ACCENT if chosen else t.PANEL
        return kit.tappable(
            f"{tab.title()} tab", face, partial(self._open, tab), color=color, padding=0, selected=chosen
        )

    def _games(self) -> list[ft.Control | None]:
        # A game just deleted keeps its place, so that bringing it back is one tap.
        games = [game for game in self.games if not game.deleted or game.id == self.just_deleted]
        deleted = sum(game.deleted for game in self.games)
        nothing = kit.empty(
            ft.Icons.LEADERBOARD_OUTLINED,
            "No games yet",
            "Every game that you track or score is kept here.",
            kit.button(
                "Score a game" if self.first.scoring else "New game", self.first.scoring or self.first.setup, "primary"
            ),
            kit.button(IMPORT, self.backups.import_file),
        )
        backup = kit.item(
            self.backups.status(), action=partial(self._open, "backup"), lead=ft.Icons.SAVE_ALT, color=None
        )
        bin_ = kit.button(count(deleted, "deleted game"), partial(self._open, "deleted"), "quiet")
        return [
            backup if games else nothing,
            *self._list(games),
            bin_ if deleted else None,
            *damaged.rows(self.listing, self.shown),
        ]

    def _deleted(self) -> list[ft.Control | None]:
        games = [game for game in self.games if game.deleted]
        advice = "Deleted games stay out of the statistics, and stay in backups until they are deleted for good."
        if not games:
            return [kit.empty(ft.Icons.DELETE_OUTLINE, "None", advice)]
        empty = kit.button(f"Delete all {len(games)} for good", partial(self._ask_to_erase, games), "quiet")
        return [kit.note(advice), *self._list(games), empty if games[1:] else None]

    def _list(self, games: list[Listed]) -> list[ft.Control | None]:
        def more() -> None:
            self.shown += PAGE

        rest = len(games) - self.shown
        rows = [self.region(game.id, game, partial(self._row, game)) for game in games[: self.shown]]
        return [*rows, kit.button(f"Show more ({rest} left)", more) if rest > 0 else None]

    def _row(self, game: Listed) -> ft.Control:
        title, scores, about = (
            words.title(game),
            words.scores(game),
            words.about(game, self.kinds[game.kind], self.first),
        )
        if game.deleted:
            back = kit.button("Bring back", partial(self._delete, game, False), name=f"Bring back: {title}, {about}")
            erase = partial(self._ask_to_erase, [game])
            for_good = kit.button("Delete for good", erase, "quiet", name=f"Delete for good: {title}, {about}")
            lines = kit.column(kit.text(f"Deleted: {title}"), kit.note(f"{scores}\n{about}"), gap=2)
            return kit.panel(lines, kit.even([back, for_good]))
        symbol, color = _SYMBOLS[game.summary.status]
        unbroken = words.scores(game, "\N{NO-BREAK SPACE}")
        lines = kit.column(kit.text(title, bold=True), kit.text(unbroken, t.SMALL), kit.note(about), gap=2, expand=True)
        face = kit.row(kit.icon(symbol, 24, color), lines, gap=t.PAD)
        padding = ft.Padding.only(left=t.PAD, top=t.GAP, bottom=t.GAP)
        row = kit.row(
            kit.tappable(f"{title}. {scores}. {about}", face, self._route(game), padding=padding, expand=True),
            kit.icon_button(f"More: {title}, {about}", ft.Icons.MORE_VERT, partial(self._menu, game)),
            gap=0,
        )
        return ft.Container(row, bgcolor=t.PANEL, border_radius=t.RADIUS)

    def _menu(self, game: Listed) -> None:
        playing = game.summary.status == "playing"
        kind = self.kinds[game.kind]
        score, again = kind.scoring and playing, not playing
        self.shell.sheet(
            words.title(game),
            lambda: [
                kit.item("Go on" if playing else "Open", action=self._route(game), lead=ft.Icons.OPEN_IN_FULL),
                kit.item("Score it", action=kind.result.of(game.id), lead=ft.Icons.EMOJI_EVENTS) if score else None,
                kit.item("Rematch", action=partial(self._rematch, game), lead=ft.Icons.REPLAY) if again else None,
                kit.item("Log", action=AnyGame.LOG.of(game.id), lead=ft.Icons.HISTORY),
                kit.item(
                    "Export this game",
                    "As a backup file",
                    partial(self.backups.export_game, game),
                    lead=ft.Icons.SAVE_ALT,
                ),
                kit.item(
                    "Delete", "It can be brought back", partial(self._delete, game, True), lead=ft.Icons.DELETE_OUTLINE
                ),
            ],
        )

    def _open(self, tab: str) -> None:
        self.tab, self.shown, self.just_deleted = tab, PAGE, None

    async def _rematch(self, game: Listed) -> Route:
        return await self.kinds[game.kind].rematch(self.shell, (await self.shell.lobby.open(game.id)).view(None))

    async def _delete(self, game: Listed, deleted: bool) -> None:
        await (await self.shell.lobby.open(game.id)).set_deleted(deleted)
        self.just_deleted = game.id if deleted else None
        self.shell.close_sheet()
        await self.refresh()

    def _ask_to_erase(self, games: list[Listed]) -> None:
        async def erase() -> None:
            try:
                await self.shell.lobby.erase(*(game.id for game in games))
            finally:
                await self.refresh()
            self.shell.close_sheet()

        which = count(len(games), "game") if games[1:] else words.scores(games[0])
        effect = "This cannot be undone, even by an earlier backup. It holds on devices that import a later one, too."
        self.shell.sheet(
            "Delete for good?",
            lambda: [
                kit.item(which, effect, lead=ft.Icons.DELETE_FOREVER, color=t.BAD_SOFT),
                kit.even([kit.button("Yes, delete", erase), kit.button("Keep", self.shell.close_sheet, "primary")]),
            ],
        )

    def _route(self, game: Listed) -> Route:
        return (AnyGame.TABLE if game.summary.status == "playing" else self.kinds[game.kind].result).of(game.id)
