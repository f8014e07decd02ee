"""Taps for everyday tasks and for the realistic games, on the real screens without a browser."""

import asyncio
from collections.abc import Iterator

from benchmarks.figure import Figure
from tests.evenings.tasks import tasks, whole_games


async def _figures() -> list[Figure]:
    games = [(name, outcome.taps, budget) async for name, outcome, budget in whole_games()]
    counted = [each async for each in tasks()] + games
    return [Figure(name, str(taps), str(budget), taps <= budget) for name, taps, budget in counted]


def measure() -> Iterator[Figure]:
    yield from asyncio.run(_figures())
