"""Long work on the one event loop that also serves every phone."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

SLICE_SECONDS = 0.02
T = TypeVar("T")

# Reading games makes thousands of objects and no garbage. Searching for some at every 700 would double the time.
gc.set_threshold(20_000)


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """Lets taps through whenever the work on them has held the loop for long enough."""
    since = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - since >= SLICE_SECONDS:
            await asyncio.sleep(0)
            since = time.monotonic()
