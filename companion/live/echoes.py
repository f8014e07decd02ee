"""Two people, one event: a player and the scribe both reach for their phones, and it counts once."""

import time
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.changes import Change, UndoOrRedo
from companion.core.moves import Move, Viewer
from companion.store.saved import SavedGame

ECHO_SECONDS = 4
TWICE_SECONDS = 20
"""No turn is played quicker than this."""
clock = time.monotonic
Tapped = Move | Change | UndoOrRedo


@dataclass(frozen=True)
class Telling:
    """What one screen told, and by which button."""

    screen: str = ""
    what: Tapped | None = None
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


@dataclass(frozen=True)
class Tap:
    """Who asked, and what they were looking at."""

    id: str
    revision: int
    actor: Viewer = None
    telling: Telling = field(default_factory=Telling)
    """To know it by, should another screen tell the same."""
    again: bool = False
    """It is meant to count even so."""


class Heard(NamedTuple):
    tap: Tap
    at: float
    screens: set[str]
    """Its own, and those whose echo it has answered."""


@dataclass(eq=False)
class Echo(Exception):
    """Another screen has told this already."""

    first: Tap
    adds: bool
    """Whether it would change the game if it did count."""


class Echoes:
    def __init__(self, saved: SavedGame) -> None:
        self._saved = saved
        self._heard: deque[Heard] = deque(maxlen=100)

    def hear(self, tap: Tap) -> None:
        self._heard.append(Heard(tap, clock(), {tap.telling.screen}))

    def open_to(self, screen: str) -> list[Heard]:
        """What other screens have just told, oldest first. Each answers one tap of this screen, so two stay two."""
        lately = (heard for heard in self._heard if heard.at > clock() - ECHO_SECONDS)
        return [heard for heard in lately if screen not in heard.screens and self._stands(heard.tap)]

    def first_to_tell(self, telling: Telling) -> Tap | None:
        """The other screen's tap that this one repeats or, however much later, would take back."""
        for heard in self.open_to(telling.screen):
            if telling.repeats(heard.tap.telling):
                heard.screens.add(telling.screen)
                return heard.tap
        earlier = (heard.tap for heard in reversed(self._heard) if telling.chosen)
        chooser = next((tap for tap in earlier if telling.by_same_button(tap.telling) and self._stands(tap)), None)
        return chooser if chooser and chooser.telling.screen != telling.screen else None

    def twice(self, tap: Tap) -> bool:
        """Whether this tap has just told again what its screen told last, with nothing between."""
        match list(self._heard):
            case [*_, (before, then, _), (last, now, _)] if last is tap and now - then < TWICE_SECONDS:
                return (before.telling.screen, before.telling.what) == (tap.telling.screen, tap.telling.what)
        return False

    def _stands(self, tap: Tap) -> bool:
        journal = self._saved.journal
        in_force = (told.id for told in reversed(journal.told[: journal.cursor]))
        return not isinstance(tap.telling.what, Move) or tap.id in in_force
