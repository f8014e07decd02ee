"""Simulating: many seeded draws in the background, and their histogram beside the exact curve."""

import asyncio
import time
from dataclasses import dataclass
from functools import partial
from random import Random

import flet as ft

from companion.core.odds.exact import percentage
from companion.core.odds.needs import Need
from companion.core.odds.simulation import Tally
from companion.oblivion.model.words import FACES
from companion.oblivion.odds.prospects import Prospects
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.regions import Regions
from companion.ui.oblivion.odds import parts
from companion.ui.oblivion.odds.bench import Bench

SIZES = (1000, 100_000, 1_000_000)
REDRAW_SECONDS = 0.3


@dataclass(eq=False)
class _Run:
    asked: tuple[Prospects, Need, int]
    trials: int
    seed: int
    tally: Tally | None = None
    going: bool = True


class Trials:
    def __init__(self, shell: Shell, bench: Bench) -> None:
        self.shell, self.bench = shell, bench
        self.trials, self.seed = SIZES[1], 1
        self._run: _Run | None = None

    @property
    def _asked(self) -> tuple[Prospects, Need, int]:
        bench = self.bench
        return bench.seat, bench.seat.need(bench.goal, bench.draws), bench.draws

    def cancel(self) -> None:
        if self._run:
            self._run.going = False

    def follow(self) -> None:
        """A run is dropped when the question or the bag changes under it."""
        if self._run and self._run.asked != self._asked:
            self.cancel()
            self._run = None

    def body(self, region: Regions) -> list[ft.Control | None]:
        need, run = self._asked[1], self._run
        if not self.bench.goal.terms:
            return [kit.empty(ft.Icons.CASINO, "Choose what you need", "Then make this draw many times over.")]
        if not need.terms:
            verdict = "cannot be met" if need.any_one else "is met whatever is drawn"
            return [kit.empty(ft.Icons.CASINO, "Nothing is left to chance", f"This need {verdict}. Try another.")]
        shown = (run, run.going, run.tally and run.tally.trials) if run else None
        return [
            region("result", shown, partial(_result, run)) if run else None,
            kit.heading("Trials"),
            kit.even(
                kit.chips(SIZES, self.trials, partial(setattr, self, "trials"), "{:,}".format, "{} trials"), t.TIGHT
            ),
            kit.stepper("Seed", self.seed, partial(setattr, self, "seed"), detail="The same seed gives the same run"),
        ]

    def button(self) -> ft.Control:
        if self._run and self._run.going:
            return kit.button("Cancel", self.cancel, "danger", symbol=ft.Icons.STOP)
        start = self._start if self.bench.goal.terms and self._asked[1].terms else None
        return kit.button(f"Run {self.trials:,} trials", start, "primary", symbol=ft.Icons.PLAY_ARROW)

    def _start(self) -> None:
        self.cancel()
        self._run = _Run(self._asked, self.trials, self.seed)
        self.shell.spawn(self._work(self._run))

    async def _work(self, run: _Run) -> None:
        seat, need, draws = run.asked
        drawn = time.monotonic()
        for tally in seat.simulate(need, draws, run.trials, Random(str(run.seed))):
            run.tally = tally
            if time.monotonic() - drawn > REDRAW_SECONDS:
                self.shell.draw()
                drawn = time.monotonic()
            await asyncio.sleep(0)
            if not run.going:
                return
        run.going = False
        self.shell.draw()


def _result(run: _Run) -> ft.Control:
    from companion.ui.oblivion.odds import charts

    (seat, need, draws), tally = run.asked, run.tally
    done = tally.trials if tally else 0
    if run.going or tally is None:
        # No chart yet: sending one costs more than the trials between two reports.
        so_far = f": {percentage(tally.share)} so far" if tally else ""
        return kit.panel(kit.text(f"{done:,} of {run.trials:,} trials{so_far}"), kit.meter(done / run.trials))
    odds, (low, high) = seat.drawing(need, draws), tally.interval
    stopped = "Cancelled. " if done < run.trials else ""
    figures = (
        kit.spoken(
            f"{name}: {figure}",
            kit.column(kit.note(name, center=True), kit.text(figure, t.TITLE, color, bold=True, center=True), gap=2),
        )
        for name, figure, color in (
            ("Simulated (bars)", percentage(tally.share), t.ACCENT),
            ("Estimated (line)" if odds.doubt else "Exact (line)", parts.written(odds), t.GOLD),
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
        parts.estimate_note(shown),
    )
