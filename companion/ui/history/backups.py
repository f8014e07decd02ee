"""Games on their way out of the app and back in."""

import time
from functools import partial

import flet as ft

from companion.core.errors import BadInput
from companion.core.text import count
from companion.days import day
from companion.store import backup
from companion.store.results import results_csv, with_results
from companion.ui.history import words
from companion.ui.kit import kit
from companion.ui.shared import safekeeping, sharing
from companion.ui.shared.library import LibraryScreen

IMPORT = "Import a backup or past games"
MOST_SHOWN = 10


def status(history: LibraryScreen, made: backup.BackedUp) -> str:
    if made.at is None:
        return "No backup yet"
    last, unsafe = f"Last backup {words.ago(made.at, time.time())}", made.lacks(history.games)
    return f"{last}. Not in a backup: {count(len(unsafe), 'game')}" if unsafe else last


def page(history: LibraryScreen, made: backup.BackedUp) -> kit.Parts:
    unsafe, advice = made.lacks(history.games), "Games are kept only where the app runs. Put a backup somewhere else."
    return [
        kit.item(status(history, made), advice, color=None),
        kit.heading("Out"),
        kit.item(
            "Back up everything",
            "All games and your settings, as JSON",
            partial(back_up, history),
            lead=ft.Icons.SAVE_ALT,
        ),
        kit.item(
            "Results as CSV",
            "A row for each player, for a spreadsheet",
            partial(_export_results, history),
            lead=ft.Icons.GRID_ON,
        ),
        kit.heading("In"),
        kit.item(
            IMPORT,
            "Also a BG Stats file, or a score sheet in CSV or .xlsx. No game is lost or doubled",
            partial(import_file, history),
            lead=ft.Icons.FILE_OPEN_OUTLINED,
        ),
        kit.heading("In no backup, or changed since") if unsafe else None,
        *(kit.item(words.title(game), f"{words.scores(game)} · {day(game.played)}") for game in unsafe[:MOST_SHOWN]),
        kit.note(f"And {count(len(unsafe) - MOST_SHOWN, 'earlier game')}.") if unsafe[MOST_SHOWN:] else None,
    ]


async def back_up(history: LibraryScreen, only: str | None = None) -> None:
    history.shell.close_sheet()
    await safekeeping.back_up(history.shell, only)
    await history.load()


async def import_file(history: LibraryScreen) -> None:
    from companion.ui.history.importer import Importer  # Most visits to the history import nothing.

    if picked := await sharing.pick_file(history.shell):
        await Importer(history, *picked).read()


async def _export_results(history: LibraryScreen) -> None:
    await history.load()
    if not with_results(history.games):
        raise BadInput("There are no results yet. Finish or score a game first.")
    await sharing.save_file(history.shell, f"{backup.dated('results', time.time())}.csv", results_csv(history.games))
