"""The group's past games, with the statistics and the backups a tab away."""

from collections.abc import Callable
from functools import cached_property, partial

import flet as ft

from companion.core.text import count
from companion.store.backup import backed_up
from companion.store.library import Listed
from companion.ui.app.routes import HOME, AnyGame
from companion.ui.app.sheets import Titled, sheet
from companion.ui.history import backups, words
from companion.ui.history.players import Players
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.regions import tagged
from companion.ui.shared import damaged
from companion.ui.shared.library import LibraryScreen

PAGE = 20
_SYMBOLS = {
    "playing": (ft.Icons.PLAY_CIRCLE_OUTLINE, t.ACCENT),
    "finished": (ft.Icons.EMOJI_EVENTS, t.GOLD),
    "abandoned": (ft.Icons.FLAG_OUTLINED, t.MUTED),
}


class History(LibraryScreen):
    """`/history/<tab>`, or `/history/deleted`."""

    shown = PAGE
    just_deleted: str | None = None

    @cached_property
    def players(self) -> Players:
        return Players(self)

    async def load(self) -> Route | None:
        self.backed_up = await backed_up(self.shell.lobby.library.backend)
        return await super().load()

    def build(self) -> ft.Control:
        pages: dict[str, Callable[[], kit.Parts]] = {
            "games": self._games,
            "players": self.players.standings,
            self.first.counts_title.lower(): self.players.counts,
            "backup": partial(backups.page, self, self.backed_up),
        }
        if self.args[:1] == ["deleted"]:
            return ft.Container(tagged(self._deleted(), "deleted"))
        tab = next((each for each in self.args[:1] if each in pages), "games")
        tabs = kit.even([self._tab(each, each == tab) for each in pages if each], t.TIGHT)
        frame = kit.frame(kit.column(kit.top_bar("History", HOME), tabs, gap=t.TIGHT), pages[tab]())
        return ft.Container(tagged(frame, tab))

    def _tab(self, tab: str, chosen: bool) -> ft.Control:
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
            kit.button(backups.IMPORT, partial(backups.import_file, self)),
        )
        backup = kit.item(
            backups.status(self, self.backed_up),
            action=partial(self._open, "backup"),
            lead=ft.Icons.SAVE_ALT,
            color=None,
        )
        bin_ = kit.button(count(deleted, "deleted game"), partial(self._open, "deleted"), "quiet")
        return [
            backup if games else nothing,
            *self._list(games),
            bin_ if deleted else None,
            *damaged.rows(self.listing, self.shown),
        ]

    def _deleted(self) -> ft.Control:
        games = [game for game in self.games if game.deleted]
        advice = "Deleted games stay out of the statistics, and stay in backups until they are deleted for good."
        empty = kit.button(f"Delete all {len(games)} for good", partial(self._ask_to_erase, games), "quiet")
        parts = [kit.note(advice), *self._list(games), empty if games[1:] else None]
        bar = kit.top_bar("Deleted games", partial(self._open, "games"))
        return kit.frame(bar, parts if games else [kit.empty(ft.Icons.DELETE_OUTLINE, "None", advice)])

    def _list(self, games: list[Listed]) -> list[ft.Control | None]:
        rest, more = len(games) - self.shown, partial(setattr, self, "shown", self.shown + PAGE)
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

    @sheet()
    def _menu(self, game: Listed) -> Titled:
        playing, kind = game.summary.status == "playing", self.kinds[game.kind]
        score = kit.item("Score it", action=kind.result.of(game.id), lead=ft.Icons.EMOJI_EVENTS)
        return words.title(game), [
            kit.item("Go on" if playing else "Open", action=self._route(game), lead=ft.Icons.OPEN_IN_FULL),
            score if kind.scoring and playing else None,
            None if playing else kit.item("Rematch", action=partial(self._rematch, game), lead=ft.Icons.REPLAY),
            kit.item("Log", action=AnyGame.LOG.of(game.id), lead=ft.Icons.HISTORY),
            kit.item(
                "Export this game", "As a backup file", partial(backups.back_up, self, game.id), lead=ft.Icons.SAVE_ALT
            ),
            kit.item(
                "Delete", "It can be brought back", partial(self._delete, game, True), lead=ft.Icons.DELETE_OUTLINE
            ),
        ]

    def _open(self, tab: str) -> None:
        self.args, self.shown, self.just_deleted = [tab], PAGE, None

    async def _rematch(self, game: Listed) -> Route:
        return await self.kinds[game.kind].rematch(self.shell, (await self.shell.lobby.open(game.id)).view(None))

    async def _delete(self, game: Listed, deleted: bool) -> None:
        await (await self.shell.lobby.open(game.id)).set_deleted(deleted)
        self.just_deleted = game.id if deleted else None
        self.shell.close_sheet()
        await self.load()

    @sheet()
    def _ask_to_erase(self, games: list[Listed]) -> Titled:
        async def erase() -> None:
            try:
                await self.shell.lobby.erase(*(game.id for game in games))
            finally:
                await self.load()
            self.shell.close_sheet()

        which = count(len(games), "game") if games[1:] else words.scores(games[0])
        effect = "This cannot be undone, even by an earlier backup. It holds on devices that import a later one, too."
        return "Delete for good?", [
            kit.item(which, effect, lead=ft.Icons.DELETE_FOREVER, color=t.BAD_SOFT),
            kit.even([kit.button("Yes, delete", erase), kit.button("Keep", self.shell.close_sheet, "primary")]),
        ]

    def _route(self, game: Listed) -> Route:
        return (AnyGame.TABLE if game.summary.status == "playing" else self.kinds[game.kind].result).of(game.id)
