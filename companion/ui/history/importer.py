"""A file on its way in: a backup, a BG Stats file or a score sheet."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

import flet as ft

from companion.core.errors import BadInput, DayOrMonth
from companion.core.files import CODE_PAGES, UNSAID, Reading, in_each_code_page
from companion.core.text import at_most, capital, count, tidy
from companion.days import day
from companion.live.arrivals import Arrival, survey
from companion.live.report import Report
from companion.live.restore import restore
from companion.store.backup import Backup, read_backup
from companion.store.copies import Keep
from companion.store.header import Label
from companion.ui.app.sheets import Titled, sheet
from companion.ui.history import words
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared.library import LibraryScreen

MOST_SHOWN = 5
COPIES: dict[Keep, str] = {"here": "Keep the one here", "backup": "Take the backup's", "both": "Keep both"}
CORRECTIONS: dict[Keep, str] = {"backup": "Correct the game", "here": "Keep the one here", "both": "Keep both"}
_SYMBOLS = {"here": ft.Icons.SMARTPHONE, "backup": ft.Icons.FILE_OPEN_OUTLINED, "both": ft.Icons.COPY_ALL}


class Importer:
    def __init__(self, history: LibraryScreen, name: str, content: bytes) -> None:
        self.shell, self._history = history.shell, history
        self._name, self._content = tidy(name), content

    async def read(self, reading: Reading = UNSAID) -> None:
        """A backup loses nothing, so it comes in at once. Plays are shown first."""
        name, content, lobby = self._name, self._content, self.shell.lobby
        async with self._busy("Reading…"):
            try:
                found = read_backup(name, content) or await self._history.first.read_plays(name, content, reading)
            except DayOrMonth as doubt:
                self._date_question(doubt, reading)
                return
            except BadInput as error:
                raise BadInput(f"{name}: {error} Nothing was imported.") from error
            if isinstance(found, Backup):
                self._ask(await restore(lobby, found), "Two copies of a game differ", COPIES)
                return
            arrival = await survey(lobby, found)
            if not (arrival.new or arrival.conflicts):
                await arrival.add()  # The games only learn that they are in this file too.
            self._preview(arrival, reading)

    async def _add(self, arrival: Arrival) -> None:
        async with self._busy("Adding…"):
            await arrival.add()
            self._ask(arrival, "Is this a correction?", CORRECTIONS)

    @asynccontextmanager
    async def _busy(self, doing: str) -> AsyncIterator[None]:
        """Whatever comes of the work takes this sheet's place."""
        self.shell.sheet(self._name, lambda: [kit.panel(kit.text(doing))])
        self.shell.draw()
        await asyncio.sleep(0.01)  # Lets the sheet be sent before the work holds the loop.
        try:
            yield
        finally:
            await self._history.load()

    def _ask(self, report: Report, title: str, labels: dict[Keep, str]) -> None:
        """Each answer takes its conflict off the list. After the last comes what was done."""
        if not report.conflicts:
            self._tell(report)
            return
        conflict, left = report.conflicts[0], f" ({len(report.conflicts)} left)" if report.conflicts[1:] else ""
        told: dict[Keep, str] = {"here": conflict.here, "backup": conflict.backup, "both": conflict.both}

        async def keep(which: Keep) -> None:
            await report.settle(conflict, which)
            await self._history.load()
            self._ask(report, title, labels)

        self.shell.sheet(
            title + left,
            lambda: [
                kit.text(conflict.game),
                *(
                    kit.item(label, told[which], partial(keep, which), lead=_SYMBOLS[which])
                    for which, label in labels.items()
                    if told[which]
                ),
                kit.note("What gives way stays in the Log or among the deleted games."),
            ],
        )

    @sheet()
    def _tell(self, report: Report) -> Titled:
        findings = [_finding(sentence, games) for sentence, games in report.findings().items()]
        return f"Imported {self._name}", [*findings, kit.button("OK", self.shell.close_sheet, "primary")]

    @sheet()
    def _date_question(self, doubt: DayOrMonth, reading: Reading) -> Titled:
        return "Which comes first in its dates?", [
            kit.note(f"{self._name}: {doubt}"),
            kit.item("The day", doubt.readings["dmy"], partial(self.read, reading._replace(dates="dmy"))),
            kit.item("The month", doubt.readings["mdy"], partial(self.read, reading._replace(dates="mdy"))),
        ]

    def _code_page(self, taken: str, reading: Reading) -> ft.Control:
        samples = in_each_code_page(self._content)
        choose = partial(self._code_page_question, samples, reading)
        return kit.item(f"Read as {CODE_PAGES[taken]}: {samples[taken]}", "Tap if that is spelled wrong", choose)

    @sheet()
    def _code_page_question(self, samples: dict[str, str], reading: Reading) -> Titled:
        spellings = {sample: next(each for each in samples if samples[each] == sample) for sample in samples.values()}
        return "Which is spelled right?", [
            kit.item(sample, CODE_PAGES[each], partial(self.read, reading._replace(encoding=each)))
            for sample, each in spellings.items()
        ]

    @sheet()
    def _preview(self, arrival: Arrival, reading: Reading) -> Titled:
        games = sorted((play.header for play in arrival.new), key=lambda game: -game.played)
        warnings = at_most(arrival.plays.warnings, MOST_SHOWN, "warning")
        corrections = count(len(arrival.conflicts), "correction")
        to_do = {f"{count(len(games), 'game')} to add": games, f"{corrections} to check": arrival.conflicts}
        days = " to ".join(dict.fromkeys(day(game.played) for game in (*games[-1:], *games[:1])))
        go_on = f"Add {count(len(games), 'game')}" if games else f"Show {corrections}"
        return ", ".join(filter(to_do.get, to_do)) or "Nothing to add", [
            kit.text(" ".join([f"From {days}." if games else f"{self._name} has no new game.", *arrival.findings()])),
            self._code_page(arrival.plays.code_page, reading) if arrival.plays.code_page else None,
            kit.button(go_on, partial(self._add, arrival), "primary")
            if games or arrival.conflicts
            else kit.button("OK", self.shell.close_sheet, "primary"),
            *(kit.panel(kit.text(capital(each), t.SMALL), color=t.GOLD_SOFT) for each in warnings),
            *map(self._game, games[:MOST_SHOWN]),
            kit.note(f"And {count(len(games) - MOST_SHOWN, 'earlier game')}.") if games[MOST_SHOWN:] else None,
        ]

    def _game(self, game: Label) -> ft.Control:
        about = words.about(game, self._history.first, self._history.first)
        undated = "\nThe file gives no date, so it is today's." if game.summary.details.played is None else ""
        return kit.item(words.title(game), f"{words.scores(game)}\n{about}{undated}")


def _finding(sentence: str, games: list[str]) -> ft.Control:
    if games:
        return kit.item(
            sentence, "\n".join(games), lead=kit.icon(ft.Icons.REPORT_OUTLINED, 24, t.GOLD), color=t.GOLD_SOFT
        )
    return kit.item(sentence, lead=kit.icon(ft.Icons.CHECK_CIRCLE_OUTLINE, 24, t.GOOD))
