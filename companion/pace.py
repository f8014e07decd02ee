"""Long work on the one event loop that also serves every phone."""

import asyncio
import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

SLICE_SECONDS = 0.02


class Pace:
    def __init__(self) -> None:
        self._since = time.monotonic()

    async def breathe(self) -> None:
        """Let taps through, if the work has held the loop for long enough."""
        if time.monotonic() - self._since >= SLICE_SECONDS:
            await asyncio.sleep(0)
            self._since = time.monotonic()


@contextmanager
def no_collecting() -> Iterator[None]:
    """For reading, which makes thousands of objects and no garbage. Searching them for some would double the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
