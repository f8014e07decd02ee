"""Long work on the one event loop that also serves every phone."""

import asyncio
import time

SLICE_SECONDS = 0.02


class Pace:
    def __init__(self) -> None:
        self._since = time.monotonic()

    async def breathe(self) -> None:
        """Let taps through, if the work has held the loop for long enough."""
        if time.monotonic() - self._since >= SLICE_SECONDS:
            await asyncio.sleep(0)
            self._since = time.monotonic()
