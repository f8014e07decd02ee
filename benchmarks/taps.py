"""Taps for everyday tasks and for the realistic games, on the real screens without a browser."""

import asyncio
from collections.abc import Iterator

from benchmarks.figure import Figure
from tests.evenings.tasks import tasks


async def _figures() -> list[Figure]:
    return [Figure(task, str(taps), str(budget), taps <= budget) async for task, taps, budget in tasks()]


def measure() -> Iterator[Figure]:
    yield from asyncio.run(_figures())
