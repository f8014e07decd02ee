"""One screen's taps: run in the order in which they were made, with a word for any that did not count."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from contextvars import ContextVar
from typing import TYPE_CHECKING

import flet as ft

from companion.core.text import listed
from companion.ui.app.double_tap import Ran, Touch
from companion.ui.kit.actions import Button, serial
from companion.ui.kit.panes import button_of

if TYPE_CHECKING:
    from companion.ui.app.shell import Shell

LONGEST_TURN = 1
"""Seconds. A tap may wait for a later one, as a file picker does."""
PRESSED: ContextVar[tuple[str, Button]] = ContextVar("pressed", default=("", Button("", None)))
"""The id of the tap whose action is running, and its button."""


class Taps:
    def __init__(self, shell: "Shell") -> None:
        self._shell = shell
        self._recent: list[Ran] = []
        self._moved: dict[str, bool] = {}
        """For each tap that ran or bounced, whether it went to the table, which then knows if it counted."""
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

    async def run(self, control: ft.Control, stamp: object) -> None:
        shell, touch = self._shell, Touch.of(stamp)
        shell.device.touched()
        async with self.turn():
            # The button is read in its turn, so a counter goes on from where the tap before left it.
            button, shown = button_of(control), (shell.screen, shell.open_sheet)
            seen_all, self._last_made = touch.answered >= self._last_made, touch.made
            if button.action is None or not shell.mounted:
                return
            self._recent = [earlier for earlier in self._recent if earlier.is_unseen_by(touch)]
            if any(earlier.spoils(button, shown) for earlier in self._recent):
                if self._bounced(touch):
                    self._moved[touch.id] = False
                return
            self._recent.append(Ran(button.name, shown, serial(), touch.made))
            self._moved[touch.id] = False
            PRESSED.set((touch.id, button))
            if seen_all:
                shell.drop_toast()
            if surprise := shell.open_moves and shell.open_moves.sight.surprise_behind(button):
                shell.say(surprise)
            else:
                await shell.perform(button.action)

    def id_for_move(self) -> str:
        """A tap's first move is stored under the phone's own name for the tap, so that the phone can ask after it."""
        running, _ = PRESSED.get()
        if self._moved.get(running, True):
            return secrets.token_hex(6)
        self._moved[running] = True
        return running

    async def follow_up(self, touches: Sequence[Touch]) -> None:
        """These taps have arrived, though perhaps at a button that was no longer there."""
        shell = self._shell
        async with self.turn():
            for touch in (each for each in touches if each.id not in self._moved and not self._bounced(each)):
                if any(earlier.is_unseen_by(touch) for earlier in self._recent):
                    shell.say("The link is slow. Your first tap got through; the one after it was not counted.")
                else:
                    overtaken = shell.open_moves and shell.open_moves.sight.latest_surprise()
                    shell.say(overtaken or "The screen had just changed, so that tap was not counted.")

    async def account_for(self, touches: Sequence[Touch]) -> None:
        """Say what came of the taps that a lost link left unanswered. None of them can still arrive."""
        async with self._shell.navigating:  # The screen is up to date by then.
            table = self._shell.table
        async with self.turn():
            if ids := [touch.id for touch in touches if self._moved.get(touch.id, True)]:
                counted = await table.counted(ids, self._shell.viewer) if table else []
                self._shell.say(_verdict(len(ids), counted), stay=len(counted) < len(ids))

    def _bounced(self, touch: Touch) -> bool:
        return any(earlier.bounced_into(touch) for earlier in self._recent)


def _verdict(taps: int, counted: Sequence[str]) -> str:
    last = "last tap" if taps == 1 else f"last {taps} taps"
    if not counted:
        return f"Your {last} did not count. Tap again."
    what = f": {listed(filter(None, counted))}." if all(counted) else "."
    if len(counted) == taps:
        return f"Your {last} counted{what}"
    return f"Only {len(counted)} of your {last} counted{what}"
