"""Taps for everyday tasks and for one realistic game, on the real screens without a browser."""

import asyncio
from collections.abc import Iterator

from benchmarks.figure import Figure
from tests.evenings import realistic
from tests.evenings.tasks import tasks


async def _figures() -> list[Figure]:
    found = [Figure(task, str(taps), str(budget), taps <= budget) async for task, taps, budget in tasks()]
    games = (("A realistic game of 36 turns", False, 36, 108), ("Its first twelve turns, with Empires", True, 12, 55))
    for name, empires, count, budget in games:
        least, most = [(await realistic.enter(empires=empires, count=count, finishing=each)).taps for each in (0, 1)]
        found.append(Figure(name, str(least), str(budget), least <= budget, f"{most} with each finishing button"))
    return found


def measure() -> Iterator[Figure]:
    yield from asyncio.run(_figures())
