"""A file on its way in: a backup, a BG Stats file or a score sheet."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

import flet as ft

from companion.core.errors import BadInput, DayOrMonth
from companion.core.files import CODE_PAGES, UNSAID, Reading, in_each_code_page
from companion.core.text import capital, count, tidy
from companion.live import arrivals
from companion.live.differences import Conflict
from companion.live.restore import Finding, restore, settle
from companion.store.backup import read_backup
from companion.store.copies import Keep
from companion.store.days import day
from companion.store.header import Label
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.shell import Shell
from companion.ui.history import words
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts

MOST_SHOWN = 5
COPIES: Mapping[Keep, str] = {"here": "Keep the one here", "backup": "Take the backup's", "both": "Keep both"}
CORRECTIONS: Mapping[Keep, str] = {"backup": "Correct the game", "here": "Keep the one here", "both": "Keep both"}
_SYMBOLS = {"here": ft.Icons.SMARTPHONE, "backup": ft.Icons.FILE_OPEN_OUTLINED, "both": ft.Icons.COPY_ALL}


class Importer:
    def __init__(self, shell: Shell, kind: Descriptor, refresh: Callable[[], Awaitable[None]], file: tuple[str, bytes]):
        self._shell, self._lobby, self._kind, self._refresh = shell, shell.lobby, kind, refresh
        self._name, self._content = tidy(file[0]), file[1]

    async def begin(self) -> None:
        """A backup loses nothing, so it comes in at once. Plays are shown first."""
        await self._busy("Reading…")
        with self._naming():
            backup = read_backup(self._name, self._content)
        if backup is None:
            await self._read_plays(UNSAID)
            return
        try:
            report = await restore(self._lobby, backup)
        finally:
            await self._refresh()
        answer = partial(settle, self._lobby, report)
        self._ask("Two copies of a game differ", report.conflicts, COPIES, answer, report.findings)

    async def _busy(self, doing: str) -> None:
        """Whatever comes of the work takes this sheet's place."""
        self._shell.sheet(self._name, lambda: [kit.panel(kit.text(doing))])
        self._shell.draw()
        await asyncio.sleep(0.01)  # Lets the sheet be sent before the work holds the loop.

    @contextmanager
    def _naming(self) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            raise BadInput(f"{self._name}: {error} Nothing was imported.") from error

    def _ask(
        self,
        title: str,
        conflicts: list[Conflict],
        labels: Mapping[Keep, str],
        answer: Callable[[Conflict, Keep], Awaitable[None]],
        findings: Callable[[], list[Finding]],
    ) -> None:
        """Each answer takes its conflict off the list. After the last comes what was done."""
        if not conflicts:
            done = partial(kit.button, "OK", self._shell.close_sheet, "primary")
            self._shell.sheet(f"Imported {self._name}", lambda: [*map(_finding, findings()), done()])
            return
        conflict, left = conflicts[0], f" ({len(conflicts)} left)" if conflicts[1:] else ""
        told: dict[Keep, str] = {"here": conflict.here, "backup": conflict.backup, "both": conflict.both}

        async def keep(which: Keep) -> None:
            await answer(conflict, which)
            await self._refresh()
            self._ask(title, conflicts, labels, answer, findings)

        self._shell.sheet(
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

    async def _read_plays(self, reading: Reading) -> None:
        with self._naming():
            try:
                plays = await self._kind.read_plays(self._name, self._content, reading)
            except DayOrMonth as doubt:
                self._shell.sheet("Which comes first in its dates?", partial(self._date_question, doubt, reading))
                return
        arrival = await arrivals.survey(self._lobby.library, plays)
        if not (arrival.new or arrival.corrections):
            await arrivals.add(self._lobby, arrival)  # The games only learn that they are in this file too.
        self._shell.sheet(_to_do(arrival), partial(self._preview, arrival, reading))

    def _date_question(self, doubt: DayOrMonth, reading: Reading) -> Parts:
        return [
            kit.note(f"{self._name}: {doubt}"),
            kit.item("The day", doubt.readings["dmy"], partial(self._read_plays, reading._replace(dates="dmy"))),
            kit.item("The month", doubt.readings["mdy"], partial(self._read_plays, reading._replace(dates="mdy"))),
        ]

    def _code_page(self, taken: str, reading: Reading) -> ft.Control:
        samples = in_each_code_page(self._content)
        spellings = {sample: next(each for each in samples if samples[each] == sample) for sample in samples.values()}

        def choices() -> Parts:
            return [
                kit.item(sample, CODE_PAGES[each], partial(self._read_plays, reading._replace(encoding=each)))
                for sample, each in spellings.items()
            ]

        choose = partial(self._shell.sheet, "Which is spelled right?", choices)
        return kit.item(f"Read as {CODE_PAGES[taken]}: {samples[taken]}", "Tap if that is spelled wrong", choose)

    def _preview(self, arrival: arrivals.Arrival, reading: Reading) -> Parts:
        games = sorted((play.header for play in arrival.new), key=lambda game: -game.played)
        warnings, add = arrival.plays.warnings, partial(self._add, arrival)
        corrections = len(arrival.corrections)
        go_on = f"Add {count(len(games), 'game')}" if games else f"Show {count(corrections, 'correction')}"
        told = [_scope(games) if games else f"{self._name} has no new game.", *arrival.passed_over()]
        return [
            kit.text(" ".join(told)),
            self._code_page(arrival.plays.code_page, reading) if arrival.plays.code_page else None,
            kit.button(go_on, add, "primary")
            if games or corrections
            else kit.button("OK", self._shell.close_sheet, "primary"),
            *(kit.panel(kit.text(capital(each), t.SMALL), color=t.GOLD_SOFT) for each in warnings[:MOST_SHOWN]),
            kit.note(f"And {count(len(warnings) - MOST_SHOWN, 'more warning')}.") if warnings[MOST_SHOWN:] else None,
            *map(self._game, games[:MOST_SHOWN]),
            kit.note(f"And {count(len(games) - MOST_SHOWN, 'earlier game')}.") if games[MOST_SHOWN:] else None,
        ]

    def _game(self, game: Label) -> ft.Control:
        about = words.about(game, self._kind, self._kind)
        undated = "\nThe file gives no date, so it is today's." if game.summary.details.played is None else ""
        return kit.item(words.title(game), f"{words.scores(game)}\n{about}{undated}")

    async def _add(self, arrival: arrivals.Arrival) -> None:
        await self._busy("Adding…")
        try:
            await arrivals.add(self._lobby, arrival)
        finally:
            await self._refresh()
        answer = partial(arrivals.settle, self._lobby, arrival)
        self._ask(
            "Is this a correction?", arrival.corrections, CORRECTIONS, answer, lambda: [*map(Finding, arrival.done())]
        )


def _to_do(arrival: arrivals.Arrival) -> str:
    told = (("game", len(arrival.new), "to add"), ("correction", len(arrival.corrections), "to check"))
    return ", ".join(f"{count(number, noun)} {verb}" for noun, number, verb in told if number) or "Nothing to add"


def _finding(finding: Finding) -> ft.Control:
    if finding.games:
        mark = kit.icon(ft.Icons.REPORT_OUTLINED, 24, t.GOLD)
        return kit.item(finding.sentence, "\n".join(finding.games), lead=mark, color=t.GOLD_SOFT)
    return kit.item(finding.sentence, lead=kit.icon(ft.Icons.CHECK_CIRCLE_OUTLINE, 24, t.GOOD))


def _scope(games: Sequence[Label]) -> str:
    first, last = day(games[-1].played), day(games[0].played)
    return f"From {first}." if first == last else f"From {first} to {last}."
