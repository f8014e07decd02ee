"""Simulating: many seeded draws in the background, and their histogram beside the exact curve."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial
from random import Random
from typing import NamedTuple

import flet as ft

from companion.core.odds.exact import percentage
from companion.core.odds.needs import Need
from companion.core.odds.simulation import Tally
from companion.oblivion.model.words import FACES
from companion.oblivion.odds.prospects import Goal, Prospects
from companion.pace import paced
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.kit.regions import Regions
from companion.ui.oblivion.odds import charts
from companion.ui.oblivion.odds.figures import estimate_note, written

SIZES = (1000, 100_000, 1_000_000)
REDRAW_SECONDS = 0.3


class Run(NamedTuple):
    trials: int
    seed: int
    tally: Tally


class Trials:
    trials, seed = SIZES[1], 1
    _asked: tuple[Prospects, Need, int] | None = None
    _run: Run | None = None
    _going: asyncio.Task[None] | None = None

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def cancel(self) -> None:
        if self._going:
            self._going.cancel()
        self._going = None

    def follow(self, seat: Prospects, goal: Goal, symbols: int) -> None:
        """A run is dropped when the question or the bag changes under it."""
        self.seat, self.draws = seat, seat.gained(symbols)
        self.need = seat.need(goal, self.draws)
        if self._asked != (seat, self.need, self.draws):
            self.cancel()
            self._asked, self._run = (seat, self.need, self.draws), None

    def body(self, region: Regions, goal: Goal) -> Parts:
        need, run = self.need, self._run
        if not goal.terms:
            return [kit.empty(ft.Icons.CASINO, "Choose what you need", "Then make this draw many times over.")]
        if not need.terms:
            verdict = "cannot be met" if need.any_one else "is met whatever is drawn"
            return [kit.empty(ft.Icons.CASINO, "Nothing is left to chance", f"This need {verdict}. Try another.")]
        return [
            region("result", (run, self._going, run.tally.trials), partial(self._result, run)) if run else None,
            kit.heading("Trials"),
            kit.even(
                kit.chips(SIZES, self.trials, partial(setattr, self, "trials"), "{:,}".format, "{} trials"), t.TIGHT
            ),
            kit.stepper("Seed", self.seed, partial(setattr, self, "seed"), detail="The same seed gives the same run"),
        ]

    def button(self) -> ft.Control:
        if self._going:
            return kit.button("Cancel", self.cancel, "danger", symbol=ft.Icons.STOP)
        start = self._start if self.need.terms else None
        return kit.button(f"Run {self.trials:,} trials", start, "primary", symbol=ft.Icons.PLAY_ARROW)

    def _start(self) -> None:
        batches = self.seat.simulate(self.need, self.draws, self.trials, Random(str(self.seed)))
        self._run = Run(self.trials, self.seed, next(batches))
        self._going = self.shell.spawn(self._work(batches))

    async def _work(self, batches: Iterator[Tally]) -> None:
        """Each batch adds to the run's tally."""
        drawn = time.monotonic()
        async for _ in paced(batches, work=0):
            if time.monotonic() - drawn > REDRAW_SECONDS:
                self.shell.draw()
                drawn = time.monotonic()
        self._going = None
        self.shell.draw()

    def _result(self, run: Run) -> ft.Control:
        seat, need, draws, tally, done = self.seat, self.need, self.draws, run.tally, run.tally.trials
        if self._going:
            # No chart yet: sending one costs more than the trials between two reports.
            so_far = f"{done:,} of {run.trials:,} trials: {percentage(tally.share)} so far"
            return kit.panel(kit.text(so_far), kit.meter(done / run.trials))
        odds, (low, high) = seat.drawing(need, draws), tally.interval
        stopped = "Cancelled. " if done < run.trials else ""
        figures = (
            kit.spoken(
                f"{name}: {figure}",
                kit.column(
                    kit.note(name, center=True), kit.text(figure, t.TITLE, color, bold=True, center=True), gap=2
                ),
            )
            for name, figure, color in (
                ("Simulated (bars)", percentage(tally.share), t.ACCENT),
                ("Estimated (line)" if odds.doubt else "Exact (line)", written(odds), t.GOLD),
            )
        )
        histograms, shown = [], [odds]
        for term, histogram in zip(need.terms, tally.histograms, strict=True):
            expected, subject = seat.spread(term, draws), term.subject(FACES)
            shares = [histogram[amount] / done for amount in range(len(expected))]
            shown += expected
            histograms += [
                charts.histogram_chart(subject, shares, expected),
                kit.note(f"{subject} drawn; {term.amount} needed", center=True),
            ]
        return kit.panel(
            kit.even(figures),
            kit.note(
                f"{stopped}{tally.hits:,} hits in {done:,} trials with seed {run.seed}.\n"
                f"95% interval: {percentage(low)} to {percentage(high)}.",
                center=True,
            ),
            *histograms,
            estimate_note(shown),
        )
