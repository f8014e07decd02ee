"""Model games, entered through the real screens by scribes with different habits. About 15 minutes on two cores."""

import asyncio
import os
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import mean
from typing import NamedTuple

from benchmarks.figure import Figure
from companion.oblivion.play.forecast import forecast
from tests.evenings.scribes import SCRIBES, evening

GAMES = int(os.environ.get("COMPANION_EVENINGS", "1000"))
FIRST_SEED = 10_000
TELLERS = [*SCRIBES, *["mixed habits"] * 4]


class Told(NamedTuple):
    scribe: str
    fault: str
    questions: int = 0
    taps: int = 0
    turns: int = 0
    empires: bool = False
    misses: tuple[tuple[int, int], ...] = ()
    """As each round began: the rounds that were really left, and those forecast."""


def _play(seed: int) -> Told:
    scribe = TELLERS[seed % len(TELLERS)]
    try:
        outcome = asyncio.run(evening(seed, SCRIBES.get(scribe)))
    except AssertionError as stuck:
        return Told(scribe, f"seed {seed}: {str(stuck)[:200]}")
    states = outcome.timeline.states
    openings = {game.turn.round: game for game in reversed(states)}
    guesses = {round_: forecast(game) for round_, game in openings.items()}
    misses = tuple((outcome.game.table.round - round_, guess.rounds) for round_, guess in guesses.items() if guess)
    fault = f"seed {seed}: {outcome.differences}" if outcome.differences else ""
    return Told(scribe, fault, outcome.questions, outcome.taps, outcome.turns, states[-1].tracking.empires, misses)


def measure() -> Iterator[Figure]:
    with ProcessPoolExecutor() as pool:
        games = list(pool.map(_play, range(FIRST_SEED, FIRST_SEED + GAMES), chunksize=10))
    faults = [game.fault for game in games if game.fault]
    yield Figure(
        f"Games that differ from the model, of {GAMES:,}", str(len(faults)), "0", not faults, "; ".join(faults)
    )
    games = [game for game in games if game.turns]
    for scribe in dict.fromkeys(TELLERS):
        own = [game for game in games if game.scribe == scribe]
        asked = mean(game.questions for game in own)
        target = "at most 2" if scribe == "no End turn" else "none"
        met = asked <= 2 or target == "none"
        yield Figure(f"Questions a game: {scribe}, {len(own)} games", f"{asked:.2f}", target, met)
    for empires, tracked in ((False, "the table"), (True, "everything")):
        own = [game for game in games if game.scribe == "no End turn" and game.empires == empires]
        rate = sum(game.taps for game in own) / sum(game.turns for game in own)
        yield Figure(f"Taps a turn without End turn, tracking {tracked}, {len(own)} games", f"{rate:.1f}", "none", True)
    misses = [miss for game in games if game.scribe == "careful" for miss in game.misses]
    for name, least, most in (("at most 3", 0, 3), ("4 to 6", 4, 6), ("7 or more", 7, 99)):
        errors = [abs(left - said) for left, said in misses if least <= said <= most]
        close = mean(error <= 1 for error in errors)
        measured = f"{mean(errors):.1f} rounds; {close:.0%} of {len(errors)} within one"
        yield Figure(f"The forecast's mean error, when it says {name}", measured, "none", True)
