"""A double tap is one tap."""

import time
from typing import NamedTuple

from companion.ui.kit.actions import Button, Counting, serial

DOUBLE_MS = 350
UNANSWERED_MS = 5000
"""For this long, a tap on a screen that has not answered the last one is taken for a repeat of it."""


class _Tap(NamedTuple):
    name: str
    shown: object
    serial: int
    arrived: float
    made: float | None
    """By the phone's clock, which `host/web/taps.js` adds, since a slow link spreads taps out and bunches them up."""


class DoubleTaps:
    def __init__(self) -> None:
        self._last: _Tap | None = None

    def counts(self, button: Button, shown: object, stamp: object) -> bool:
        """`shown` is the screen and sheet tapped. The stamp is when, and when the phone last heard from the app."""
        made, heard = stamp if isinstance(stamp, list) and len(stamp) == 2 else (None, None)
        last, tap = self._last, _Tap(button.name, shown, serial(), 1000 * time.monotonic(), made)
        if last is not None and _soon_after(last, tap, heard):
            again = tap.name == last.name and shown == last.shown
            if again and not isinstance(button.action, Counting):
                return False
            if not again and (shown != last.shown or button.since > last.serial):
                return False
        self._last = tap
        return True


def _soon_after(last: _Tap, tap: _Tap, heard: float | None) -> bool:
    if last.made is None or tap.made is None or heard is None:
        return tap.arrived - last.arrived < DOUBLE_MS
    return 0 <= tap.made - last.made < (UNANSWERED_MS if heard < last.made else DOUBLE_MS)
