"""Self-played games, entered through the real screens by each scribe. A game takes about half a second.

COMPANION_EVENINGS is the range of seeds, such as 100000:101000, and COMPANION_SCRIBES a pattern for the scribes' names.
"""

import asyncio
import os
import re
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from statistics import mean

from benchmarks.figure import Figure
from tests.evenings.hurry import hurry
from tests.evenings.outcome import Outcome, told
from tests.evenings.scribes import SCRIBES, Habits
from tests.evenings.selfplayed import self_played

SEEDS = range(*map(int, os.environ.get("COMPANION_EVENINGS", "100000:100100").split(":")))
WRONG_REMINDERS = 0.03


def _targets(habits: Habits) -> tuple[float, int]:
    """The least share of right last turns, and the most looks a game."""
    return (1, 5) if habits.notices else (0.97, 10) if habits.only_roles else (0.99, 6)


def _play(scribe: str, seed: int) -> Outcome | None:
    """A scribe who gets stuck has the last turn and the winner wrong."""
    found = []

    async def play() -> None:
        found.append(await told(self_played(seed), SCRIBES[scribe], seed))

    try:
        asyncio.run(play())
    except AssertionError as stuck:
        print(f"{scribe}, seed {seed}: {stuck!s:.200}", file=sys.stderr)
        return None
    return found[0]


def _figures(scribe: str, outcomes: list[Outcome | None]) -> Iterator[Figure]:
    games, (ends, looks) = [each for each in outcomes if each], _targets(SCRIBES[scribe])

    def share(name: str, target: float, right: list[bool]) -> Figure:
        wrong = [str(seed) for seed, each in zip(SEEDS, right, strict=True) if not each]
        seeds = f"wrong: {', '.join(wrong)}" if 0 < len(wrong) <= 5 else ""
        return Figure(
            f"{scribe}: {name}", f"{sum(right)} of {len(right)}", f"{target:.0%}", mean(right) >= target, seeds
        )

    yield share("right last turn", ends, [bool(each and each.right_end) for each in outcomes])
    yield share("right winner", 1, [bool(each and each.right_winner) for each in outcomes])
    if SCRIBES[scribe].notices:
        yield share("every figure as on the table", 1, [bool(each and not each.differences) for each in outcomes])
    asked, rate = (
        mean(each.looks for each in games),
        sum(each.taps for each in games) / sum(each.turns for each in games),
    )
    yield Figure(
        f"{scribe}: looks a game", f"{asked:.1f}", f"{looks} at most", asked <= looks, f"{rate:.1f} taps a turn"
    )
    wrong, shown = sum(each.wrong_reminders for each in games), sum(each.reminders for each in games)
    met = wrong <= WRONG_REMINDERS * shown
    yield Figure(f'{scribe}: wrong "most" reminders', f"{wrong} of {shown}", f"under {WRONG_REMINDERS:.0%}", met)


def measure() -> Iterator[Figure]:
    with ProcessPoolExecutor(initializer=hurry) as pool:
        for scribe in filter(re.compile(os.environ.get("COMPANION_SCRIBES", "")).search, SCRIBES):
            yield from _figures(scribe, list(pool.map(partial(_play, scribe), SEEDS, chunksize=5)))
