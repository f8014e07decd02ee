"""Clout odds and simulation, beside icepool and a plain `random.sample` loop."""

import contextlib
import subprocess
import sys
import time
import tracemalloc
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import partial
from pathlib import Path
from random import Random

import icepool

from benchmarks.figure import Figure, median_ms
from companion.core.odds import belief, exact
from companion.core.odds.needs import Clause, Need, read_need
from companion.core.odds.simulation import simulate
from companion.oblivion.model.words import FACES

BAG, DRAWS, TEXT = (7,) * 6, 6, "survey>=2,warfare>=1"
NEED = read_need(TEXT, FACES, "--need")
TRIALS = 50_000


def _side_by_side(*works: Callable[[], object], rounds: int, runs: int = 1) -> list[float]:
    """The best of several turns each, taken by turns so that a busy moment favours nobody."""
    turns = [[median_ms(work, runs) for work in works] for _ in range(rounds)]
    return [min(times) for times in zip(*turns, strict=True)]


def _icepool_forms(merged: bool) -> list[Callable[[], Fraction]]:
    """`merged` does part of the work for icepool, by making one outcome of the four roles that are not needed."""
    others = {0: 28} if merged else dict.fromkeys((0, 100, 200, 300), 7)

    def deal() -> icepool.Deal:
        return icepool.Deck({10: 7, 1: 7, **others}).deal(DRAWS)

    def by_sum() -> Fraction:
        # The shared evaluator would answer from its cache, so each run gets a new one.
        totals = icepool.evaluator.SumEvaluator().evaluate(deal())
        return totals.map(lambda total: total % 100 >= 20 and total % 10 >= 1).probability(True)

    def by_hand() -> Fraction:
        hands = deal().expand()
        return hands.map(lambda hand: hand.count(10) >= 2 and hand.count(1) >= 1, star=False).probability(True)

    return [lambda: deal().issuperset([10, 10, 1]).probability(True), by_sum, by_hand]


def _against_icepool(merged: bool) -> Figure:
    forms, ours = _icepool_forms(merged), partial(exact.chance, BAG, DRAWS, NEED)
    assert {form() for form in forms} == {ours()}
    took, *theirs = _side_by_side(ours, *forms, rounds=5, runs=9)
    return Figure(
        "Exact odds, 2 Survey and 1 Warfare in 6 draws" + (", other roles merged for icepool" if merged else ""),
        f"{1000 * took:.0f} µs, {min(theirs) / took:.0f} times faster",
        "20 times faster",
        min(theirs) >= 20 * took,
        f"icepool, the best of {len(forms)} forms: {min(theirs):.2f} ms",
    )


def _slowest_question() -> Figure:
    """Terms that overlap and ask for about what is expected leave the most open, so they are the slowest."""
    chance, questions = Random(0), []
    for _ in range(400):
        draws, terms = chance.randint(14, 42), []
        for _ in range(3):
            kinds = tuple(chance.sample(range(6), chance.randint(2, 5)))
            terms.append(
                Clause(kinds, chance.choice((">=", "<=", "=")), draws * len(kinds) // 6 + chance.randint(-2, 2))
            )
        questions.append(partial(exact.chance, BAG, draws, Need(tuple(terms), chance.random() < 0.5)))
    slowest = sorted(questions, key=partial(median_ms, runs=1))[-10:]
    took = max(_side_by_side(*slowest, rounds=5))
    return Figure("The slowest of 400 hard three-term questions, 42 tokens", f"{took:.1f} ms", "under 20 ms", took < 20)


def _from_a_seat() -> Figure:
    """After one reshuffle and through the next, with unseen discards of both ages: the hardest kind of bag."""
    ones, none = (1,) * 6, (0,) * 6
    known = belief.Belief(2, (2,) * 6, (4,) * 6, 12, ones, none, ones, new_discards=5, old_discards=4)
    need = read_need("survey>=2,warfare>=1,research>=1", FACES, "--need")

    def uncached() -> object:
        belief._hands.cache_clear()
        return belief.chance(replace(known), DRAWS, need)

    took = median_ms(uncached)
    return Figure("Exact odds from a seat, three terms, two reshuffles", f"{took:.1f} ms", "under 20 ms", took < 20)


def _sample_loop() -> int:
    tokens, sample, hits = [kind for kind in range(6) for _ in range(7)], Random(1).sample, 0
    for _ in range(TRIALS):
        hand = sample(tokens, DRAWS)
        hits += hand.count(0) >= 2 and hand.count(1) >= 1
    return hits


def _simulate(trials: int = TRIALS) -> None:
    deque(simulate(BAG, DRAWS, NEED, trials, Random(1)), maxlen=0)


def _simulation() -> Iterator[Figure]:
    took, plain = _side_by_side(_simulate, _sample_loop, rounds=5)
    yield Figure(
        "Simulation, trials a second",
        f"{1000 * TRIALS / took:,.0f}, {plain / took:.1f} times as many",
        "twice as many",
        plain >= 2 * took,
        f"a `random.sample` loop: {1000 * TRIALS / plain:,.0f}",
    )
    peaks = []
    for trials in (10_000, 200_000):
        tracemalloc.start()
        _simulate(trials)
        peaks.append(tracemalloc.get_traced_memory()[1] / 1024)
        tracemalloc.stop()
    few, many = peaks
    yield Figure(
        "Simulation, peak memory of 200,000 trials",
        f"{many:.0f} KB",
        "constant",
        many < 1.2 * few,
        f"10,000 trials: {few:.0f} KB",
    )


def _refusal() -> Figure:
    tangled = read_need("survey+warfare>=170,warfare+colonize>=170,colonize+survey>=170", FACES, "--need")
    began = time.perf_counter()
    with contextlib.suppress(exact.TooMuchWork):
        exact.chance((166,) * 6, 500, tangled)
        raise AssertionError("the question was answered")
    took = 1000 * (time.perf_counter() - began)
    return Figure("Refusing odds past the limit of work", f"{took:.2f} ms", "under 20 ms", took < 20)


def _whole_process() -> Figure:
    def process(*arguments: str) -> Callable[[], object]:
        command = [sys.executable, *arguments]
        return partial(subprocess.run, command, cwd=Path(__file__).parents[1], check=True, capture_output=True)

    ours = process("-m", "companion", "odds", "--draw", str(DRAWS), "--need", TEXT, "--json")
    took, bare = _side_by_side(ours, process("-c", "import typer, pydantic"), rounds=5)
    return Figure(
        "`companion odds --json`, the whole process",
        f"{took:.0f} ms, {took / bare:.2f} times",
        "at most 1.5 times",
        took <= 1.5 * bare,
        f"importing typer and pydantic: {bare:.0f} ms",
    )


def measure() -> Iterator[Figure]:
    yield _against_icepool(merged=False)
    yield _against_icepool(merged=True)
    yield _slowest_question()
    yield _from_a_seat()
    yield from _simulation()
    yield _refusal()
    yield _whole_process()
