"""Working out advice without holding up the other phones."""

import asyncio
import itertools
from typing import Generic, TypeVar

from companion.oblivion.advice.work import Work
from companion.pace import paced
from companion.ui.app.shell import Shell

T = TypeVar("T")

AT_ONCE = 200
"""Plans tried before the screen is drawn. Most questions take fewer."""


class Thinking(Generic[T]):
    """Keeps the answer to the latest question."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._question: object = None
        self._answer: T | None = None
        self._task: asyncio.Task[None] | None = None

    def answer(self, question: object, work: Work[T]) -> T | None:
        """None while it is being worked out. The screen is drawn again when it is ready."""
        if question != self._question:
            self.stop()
            self._question, self._answer = question, None
            if not self._advance(work, AT_ONCE):
                self._task = self._shell.spawn(self._go_on(work))
        return self._answer

    def stop(self) -> None:
        if self._task is not None:
            self._task.cancel()

    def _advance(self, work: Work[T], steps: int) -> bool:
        try:
            for _ in range(steps):
                next(work)
        except StopIteration as done:
            self._answer = done.value
            return True
        return False

    async def _go_on(self, work: Work[T]) -> None:
        async for _ in paced(itertools.count()):
            if self._advance(work, 1):
                break
        await asyncio.sleep(0)
        self._shell.draw()
