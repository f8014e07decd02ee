"""Two people, one event: a player and the scribe both reach for their phones, and it counts once."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from companion.core.moves import Move, Viewer

ECHO_SECONDS = 4
REMEMBERED = 100
clock = time.monotonic


@dataclass(frozen=True)
class Telling:
    """What one screen told, and by which button."""

    screen: str
    what: Move | Literal["undo", "redo"]
    button: str = ""
    counter: bool = False
    """The button goes on from the figure that it shows."""
    chosen: bool = False
    """The button was shown as chosen, so the tap would take that back."""
    before: str | None = None
    """The entry that it goes before, if an earlier turn is being mended."""

    def repeats(self, other: "Telling") -> bool:
        alike = self.what == other.what or ((other.counter or other.chosen) and self.by_same_button(other))
        return alike and self.before == other.before

    def by_same_button(self, other: "Telling") -> bool:
        """On a screen that already shows the first tap, the same button asks for another move."""
        players = {getattr(each.what, "player", None) for each in (self, other)} - {None}
        return (self.button, type(self.what)) == (other.button, type(other.what)) and len(players) < 2


@dataclass
class Heard:
    telling: Telling
    tap: str
    actor: Viewer
    at: float
    echoed_by: set[str] = field(default_factory=set)


class Echo(Exception):
    """Another screen has told this already."""

    def __init__(self, first: Heard, adds: bool) -> None:
        super().__init__()
        self.first = first
        self.adds = adds
        """Whether it would change the game if it did count."""


class Echoes:
    def __init__(self, in_force: Callable[[str], bool]) -> None:
        self._in_force = in_force
        self._heard: deque[Heard] = deque(maxlen=REMEMBERED)

    def hear(self, telling: Telling, tap: str, actor: Viewer) -> None:
        self._heard.append(Heard(telling, tap, actor, clock()))

    def open_to(self, screen: str) -> list[Heard]:
        """What other screens have just told, oldest first. Each answers one tap of this screen, so two stay two."""
        since = clock() - ECHO_SECONDS
        lately = (heard for heard in self._heard if heard.at > since and heard.telling.screen != screen)
        return [heard for heard in lately if screen not in heard.echoed_by and self._stands(heard)]

    def first_to_tell(self, telling: Telling) -> Heard | None:
        """The other screen's tap that this one repeats or, however much later, would take back."""
        for heard in self.open_to(telling.screen):
            if telling.repeats(heard.telling):
                heard.echoed_by.add(telling.screen)
                return heard
        if not telling.chosen:
            return None
        same = (
            heard for heard in reversed(self._heard) if telling.by_same_button(heard.telling) and self._stands(heard)
        )
        chooser = next(same, None)
        return chooser if chooser and chooser.telling.screen != telling.screen else None

    def twice(self, screen: str, within: float) -> bool:
        """Whether the last two things told were the same, and both by this screen."""
        if len(self._heard) < 2:
            return False
        first, second = self._heard[-2], self._heard[-1]
        same = (first.telling.screen, first.telling.what) == (second.telling.screen, second.telling.what)
        return same and first.telling.screen == screen and second.at - first.at < within

    def _stands(self, heard: Heard) -> bool:
        return not isinstance(heard.telling.what, Move) or self._in_force(heard.tap)
