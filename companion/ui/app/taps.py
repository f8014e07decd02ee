"""One screen's taps: run in the order in which they were made, with a word for any that did not count."""

import secrets
from collections.abc import Sequence
from contextvars import ContextVar

import flet as ft

from companion.core.text import listed
from companion.ui.app.double_tap import Ran, Touch
from companion.ui.app.phone import Phone
from companion.ui.app.sight import Sight
from companion.ui.kit.actions import Button, serial
from companion.ui.kit.panes import button_of

PRESSED: ContextVar[tuple[str, Button]] = ContextVar("pressed", default=("", Button("", None)))
"""The id of the tap whose action is running, and its button."""


class Taps:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._recent: list[Ran] = []
        self._moved: dict[str, bool] = {}
        """For each tap that ran or bounced, whether it went to the table, which then knows if it counted."""
        self._last_made = 0.0
        self.sight: Sight | None = None
        """Of the open game."""

    async def run(self, control: ft.Control, stamp: object) -> None:
        phone, touch = self._phone, Touch.of(stamp)
        phone.device.touched()
        async with phone.turn():
            # The button is read in its turn, so a counter goes on from where the tap before left it.
            button, shown = button_of(control), (phone.screen, phone.open_sheet)
            seen_all, self._last_made = touch.answered >= self._last_made, touch.made
            if button.action is None or not phone.mounted:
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
                phone.drop_toast()
            if surprise := self.sight and self.sight.surprise_behind(button):
                phone.say(surprise)
            else:
                await phone.perform(button.action)

    def id_for_move(self) -> str:
        """A tap's first move is stored under the phone's own name for the tap, so that the phone can ask after it."""
        running, _ = PRESSED.get()
        if self._moved.get(running, True):
            return secrets.token_hex(6)
        self._moved[running] = True
        return running

    async def follow_up(self, touches: Sequence[Touch]) -> None:
        """These taps have arrived, though perhaps at a button that was no longer there."""
        phone = self._phone
        async with phone.turn():
            for touch in (each for each in touches if each.id not in self._moved and not self._bounced(each)):
                if any(earlier.is_unseen_by(touch) for earlier in self._recent):
                    phone.say("The link is slow. Your first tap got through; the one after it was not counted.")
                else:
                    overtaken = self.sight and self.sight.latest_surprise()
                    phone.say(overtaken or "The screen had just changed, so that tap was not counted.")

    async def account_for(self, touches: Sequence[Touch]) -> None:
        """Say what came of the taps that a lost link left unanswered. None of them can still arrive."""
        async with self._phone.navigating:  # The screen is up to date by then.
            table = self._phone.table
        async with self._phone.turn():
            if ids := [touch.id for touch in touches if self._moved.get(touch.id, True)]:
                counted = await table.counted(ids, self._phone.viewer) if table else []
                self._phone.say(_verdict(len(ids), counted), stay=len(counted) < len(ids))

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
