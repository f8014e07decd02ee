"""Games on their way out of the app and back in."""

import time
from collections.abc import Awaitable, Callable

import flet as ft

from companion.core.errors import BadInput
from companion.core.text import count
from companion.store import backup
from companion.store.days import day
from companion.store.library import Listed
from companion.store.results import results_csv, with_results
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.shell import Shell
from companion.ui.history import words
from companion.ui.kit import kit
from companion.ui.shared import safekeeping, sharing

IMPORT = "Import a backup or past games"
MOST_SHOWN = 10


class Backups:
    def __init__(self, shell: Shell, kind: Descriptor, refresh: Callable[[], Awaitable[None]]) -> None:
        self._shell, self._lobby, self._kind, self._refresh = shell, shell.lobby, kind, refresh
        self._games: list[Listed] = []
        self._last: float | None = None
        self._unsafe: list[Listed] = []

    async def look_at(self, games: list[Listed]) -> None:
        made = await backup.backed_up(self._lobby.library.backend)
        self._games, self._last, self._unsafe = games, made.at, made.lacks(games)

    def status(self) -> str:
        if self._last is None:
            return "No backup yet"
        last = f"Last backup {words.ago(self._last, time.time())}"
        return f"{last}. Not in a backup: {count(len(self._unsafe), 'game')}" if self._unsafe else last

    def page(self) -> list[ft.Control | None]:
        return [
            kit.item(self.status(), "Games are kept only where the app runs. Put a backup somewhere else.", color=None),
            kit.heading("Out"),
            kit.item(
                "Back up everything", "All games and your settings, as JSON", self._export_all, lead=ft.Icons.SAVE_ALT
            ),
            kit.item(
                "Results as CSV",
                "A row for each player, for a spreadsheet",
                self._export_results,
                lead=ft.Icons.GRID_ON,
            ),
            kit.heading("In"),
            kit.item(
                IMPORT,
                "Also a BG Stats file, or a score sheet in CSV or .xlsx. No game is lost or doubled",
                self.import_file,
                lead=ft.Icons.FILE_OPEN_OUTLINED,
            ),
            *self._unsafe_games(),
        ]

    def _unsafe_games(self) -> list[ft.Control | None]:
        shown, more = self._unsafe[:MOST_SHOWN], len(self._unsafe[MOST_SHOWN:])
        return [
            kit.heading("In no backup, or changed since") if shown else None,
            *(kit.item(words.title(game), f"{words.scores(game)} · {day(game.played)}") for game in shown),
            kit.note(f"And {count(more, 'earlier game')}.") if more else None,
        ]

    async def export_game(self, game: Listed) -> None:
        self._shell.close_sheet()
        if game.id in await safekeeping.secret_games(self._shell):
            raise BadInput(safekeeping.SEATED)
        written = await backup.write_backup(self._lobby.library, [game.id], time.time())
        if written.unreadable:
            raise BadInput(f"That game cannot be read: {written.unreadable[game.id]}.")
        if await safekeeping.hand_over(self._shell, f"{backup.dated('game', game.played)}-{game.id[:8]}", written):
            await self._refresh()
            self._shell.toast("The game is exported.")

    async def import_file(self) -> None:
        from companion.ui.history.importer import Importer  # Most visits to the history import nothing.

        if picked := await sharing.pick_file(self._shell):
            await Importer(self._shell, self._kind, self._refresh, picked).begin()

    async def _export_all(self) -> None:
        await safekeeping.back_up_everything(self._shell)
        await self._refresh()

    async def _export_results(self) -> None:
        await self._refresh()
        if not with_results(self._games):
            raise BadInput("There are no results yet. Finish or score a game first.")
        await sharing.save_file(self._shell, f"{backup.dated('results', time.time())}.csv", results_csv(self._games))
