"""Showing something step by step. The game is never kept waiting: only the drawing is."""

import asyncio

from companion.ui.app.shell import Shell


class Beats:
    """Counts from 0 to `last`, and draws the screen at each beat. With reduced motion it starts at the end."""

    def __init__(self, shell: Shell, last: int, seconds: float) -> None:
        self.now, self.last = last if shell.device.still else 0, last
        if self.playing:
            shell.spawn(self._count(shell, seconds))

    @property
    def playing(self) -> bool:
        return self.now < self.last

    async def _count(self, shell: Shell, seconds: float) -> None:
        await shell.device.caught_up()
        while self.playing:
            await asyncio.sleep(seconds)
            self.now += 1
            shell.draw()
