"""A button that another phone's move has only just put under a finger is not the one that the finger meant."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from companion.live import echoes
from companion.ui.kit.actions import Button

NOTICED_SECONDS = 2


@dataclass
class Surprise:
    """What one drawing brought: the buttons made between two serial numbers."""

    first: int
    last: int
    shifted: bool
    """It also moved the older buttons of the screen's body."""
    words: Callable[[], str]
    repeats: Callable[[Button], bool]
    """Whether this button tells what has just been told, in which case the table has more to say."""
    until: float = inf

    def brought(self, button: Button) -> bool:
        return button.since < self.last and (button.since > self.first or (self.shifted and button.in_body))

    def shown(self) -> None:
        self.until = echoes.clock() + NOTICED_SECONDS


class Surprises:
    def __init__(self) -> None:
        self._all: list[Surprise] = []

    def add(self, surprise: Surprise) -> None:
        self._all = [*self._recent(), surprise]

    def behind(self, button: Button) -> str:
        """What to say in place of running this button, if anything. Once that is said, the screen has been seen."""
        surprise = next((each for each in self._recent() if each.brought(button)), None)
        if surprise is None:
            return ""
        self._all = []
        return "" if surprise.repeats(button) else surprise.words()

    def latest(self) -> str:
        return next((each.words() for each in reversed(self._recent())), "")

    def _recent(self) -> list[Surprise]:
        return [each for each in self._all if each.until > echoes.clock()]
