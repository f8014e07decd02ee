"""A double tap is one tap."""

import secrets
import time
from typing import NamedTuple

from companion.ui.kit.actions import Button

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


class Ran(NamedTuple):
    """A tap that was run."""

    name: str
    shown: object
    """The screen and the sheet that were tapped."""
    serial: int
    made: float

    def is_unseen_by(self, touch: Touch) -> bool:
        """Whether that touch came before this tap could be seen to have worked."""
        return min(touch.answered, touch.made - DOUBLE_MS) < self.made <= touch.made

    def bounced_into(self, touch: Touch) -> bool:
        """Whether that touch came so soon that nobody meant it as a tap of its own."""
        return 0 <= touch.made - self.made < DOUBLE_MS

    def spoils(self, button: Button, shown: object) -> bool:
        """Whether a tap on this button repeats a step, or lands on something that this tap put there."""
        if shown != self.shown:
            return True
        if button.name == self.name:
            return not button.counter
        return button.since > self.serial
