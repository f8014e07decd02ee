"""A double tap is one tap."""

import secrets
import time
from typing import NamedTuple

from companion.ui.kit.actions import Button, serial

DOUBLE_MS = 350


class Touch(NamedTuple):
    """What `host/web/taps.js` adds to a tap. The times are the phone's, since a slow link spreads and bunches taps."""

    made: float
    answered: float
    """The screen showed what came of every tap made up to this time."""
    id: str

    @classmethod
    def of(cls, stamp: object) -> "Touch":
        match stamp:
            case [int() | float() as made, int() | float() as answered, *name]:
                return cls(made, answered, str(name[0])[:32] if name else secrets.token_hex(6))
        now = 1000 * time.monotonic()  # A native app has no link to wait for.
        return cls(now, now, secrets.token_hex(6))


class _Counted(NamedTuple):
    name: str
    shown: object
    serial: int
    made: float

    def spoils(self, button: Button, shown: object) -> bool:
        """Whether a tap on this button repeats a step, or lands on something that this tap put there."""
        if shown != self.shown:
            return True
        if button.name == self.name:
            return not button.counter
        return button.since > self.serial


class DoubleTaps:
    def __init__(self) -> None:
        self._recent: list[_Counted] = []

    def counts(self, button: Button, shown: object, touch: Touch) -> bool:
        """`shown` is the screen and sheet tapped."""
        self._recent = self._unseen(touch)
        if any(earlier.spoils(button, shown) for earlier in self._recent):
            return False
        self._recent.append(_Counted(button.name, shown, serial(), touch.made))
        return True

    def is_bounce(self, touch: Touch) -> bool:
        """Whether it came so soon after another that nobody meant it as a tap of its own."""
        return any(0 <= touch.made - earlier.made < DOUBLE_MS for earlier in self._recent)

    def is_blind(self, touch: Touch) -> bool:
        """Whether it was made before the tap ahead of it could be seen to have worked."""
        return bool(self._unseen(touch))

    def _unseen(self, touch: Touch) -> list[_Counted]:
        since = min(touch.answered, touch.made - DOUBLE_MS)
        return [earlier for earlier in self._recent if since < earlier.made <= touch.made]
