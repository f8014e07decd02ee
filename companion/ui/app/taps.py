"""One screen's taps: run in the order in which they were made, with a word for any that did not count."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from enum import Enum, auto
from typing import Any

from companion.core.moves import Viewer
from companion.core.text import listed
from companion.live.table import Table
from companion.ui.app.double_tap import DoubleTaps, Touch
from companion.ui.app.stage import Stage
from companion.ui.app.surprises import Surprises
from companion.ui.kit.actions import Action, Button

LONGEST_TURN = 1
"""Seconds. A tap may wait for a later one, as a file picker does."""
REMEMBERED = 100
_RUNNING: ContextVar[str] = ContextVar("tap", default="")
PRESSED: ContextVar[Button] = ContextVar("button")
"""The button whose action is running."""


class _Fate(Enum):
    RAN = auto()
    """It asked nothing of the game."""
    MOVED = auto()
    """It went to the table, which knows whether it counted."""
    BOUNCED = auto()
    """It was the second half of a double tap."""


class Taps:
    def __init__(self, stage: Stage, perform: Callable[[Action], Awaitable[None]]) -> None:
        self._stage, self._perform = stage, perform
        self.surprises = Surprises()
        self._doubles = DoubleTaps()
        self._fates: dict[str, _Fate] = {}
        self._last_made = 0.0
        self._latest = asyncio.Event()
        self._latest.set()

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """After all that came from the browser before."""
        ahead, mine = self._latest, asyncio.Event()
        self._latest = mine
        try:
            await ahead.wait()
            asyncio.get_running_loop().call_later(LONGEST_TURN, mine.set)
            yield
        finally:
            mine.set()

    async def run(self, tapped: Callable[[], Button], touch: Touch) -> None:
        """The button is read in its turn, so a counter goes on from where the tap before left it."""
        stage = self._stage
        async with self.turn():
            button, seen_all = tapped(), touch.answered >= self._last_made
            self._last_made = touch.made
            if button.action is None or not stage.mounted:
                return
            if self._doubles.counts(button, (stage.screen, stage.open_sheet), touch):
                self._note(touch.id, _Fate.RAN)
                _RUNNING.set(touch.id)
                PRESSED.set(button)
                if seen_all:
                    stage.drop_toast()
                if surprise := self.surprises.behind(button):
                    self._say(surprise)
                else:
                    await self._perform(button.action)
            elif self._doubles.is_bounce(touch):
                self._note(touch.id, _Fate.BOUNCED)

    def id_for_move(self) -> str:
        """A tap's first move is stored under the phone's own name for the tap, so that the phone can ask after it."""
        running = _RUNNING.get()
        if self._fates.get(running) is not _Fate.RAN:
            return secrets.token_hex(6)
        self._fates[running] = _Fate.MOVED
        return running

    async def follow_up(self, touches: Sequence[Touch]) -> None:
        """These taps have arrived, though perhaps at a button that was no longer there."""
        async with self.turn():
            for touch in touches:
                if touch.id in self._fates or self._doubles.is_bounce(touch):
                    continue
                if self._doubles.is_blind(touch):
                    self._say("The link is slow. Your first tap got through; the one after it was not counted.")
                else:
                    self._say(self.surprises.latest() or "The screen had just changed, so that tap was not counted.")

    async def account_for(self, touches: Sequence[Touch], table: Table[Any] | None, viewer: Viewer) -> None:
        """Say what came of the taps that a lost link left unanswered. None of them can still arrive."""
        async with self.turn():
            ids = [touch.id for touch in touches if self._fates.get(touch.id) not in (_Fate.RAN, _Fate.BOUNCED)]
            if ids:
                counted = await table.counted(ids, viewer) if table else []
                self._say(_verdict(len(ids), counted), stay=len(counted) < len(ids))

    def _say(self, words: str, *, stay: bool = False) -> None:
        self._stage.toast(words, stay=stay)
        self._stage.draw()

    def _note(self, tap: str, fate: _Fate) -> None:
        self._fates[tap] = fate
        if len(self._fates) > REMEMBERED:
            del self._fates[next(iter(self._fates))]


def _verdict(taps: int, counted: Sequence[str]) -> str:
    last = "last tap" if taps == 1 else f"last {taps} taps"
    if not counted:
        return f"Your {last} did not count. Tap again."
    what = f": {listed(filter(None, counted))}." if all(counted) else "."
    if len(counted) == taps:
        return f"Your {last} counted{what}"
    return f"Only {len(counted)} of your {last} counted{what}"
