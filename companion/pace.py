"""Long work on the one event loop that also serves every phone."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable
from typing import TypeVar

SLICE_SECONDS = 0.02
T = TypeVar("T")


async def paced(items: Iterable[T], work: float = SLICE_SECONDS, rest: float = 0) -> AsyncIterator[T]:
    """Lets taps in whenever the items have held the loop for so many seconds. A `rest` lets a whole tap through."""
    since = time.monotonic()
    for item in items:
        yield item
        if time.monotonic() - since >= work:
            await asyncio.sleep(rest)
            since = time.monotonic()
