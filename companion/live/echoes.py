"""Two people, one event: a player and the scribe both reach for their phones, and it counts once."""

import time
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from companion.core.moves import Move, Viewer
from companion.store.saved import SavedGame

ECHO_SECONDS = 4
TWICE_SECONDS = 20
"""No turn is played quicker than this."""
clock = time.monotonic
UndoOrRedo = Literal["undo", "redo"]


@dataclass(frozen=True)
class Telling:
    """What one screen told, and by which button."""

    screen: str
    what: Move | UndoOrRedo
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
    at: float = field(default_factory=lambda: clock())
    echoed_by: set[str] = field(default_factory=set)


@dataclass(eq=False)
class Echo(Exception):
    """Another screen has told this already."""

    first: Heard
    adds: bool
    """Whether it would change the game if it did count."""


class Echoes:
    def __init__(self, saved: SavedGame) -> None:
        self._saved = saved
        self.heard: deque[Heard] = deque(maxlen=100)

    def open_to(self, screen: str) -> list[Heard]:
        """What other screens have just told, oldest first. Each answers one tap of this screen, so two stay two."""
        since = clock() - ECHO_SECONDS
        lately = (heard for heard in self.heard if heard.at > since and heard.telling.screen != screen)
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
            heard for heard in reversed(self.heard) if telling.by_same_button(heard.telling) and self._stands(heard)
        )
        chooser = next(same, None)
        return chooser if chooser and chooser.telling.screen != telling.screen else None

    def twice(self, tap: str) -> bool:
        """Whether this tap has just told again what its screen told last, with nothing between."""
        match list(self.heard):
            case [*_, first, second] if second.tap == tap and second.at - first.at < TWICE_SECONDS:
                return (first.telling.screen, first.telling.what) == (second.telling.screen, second.telling.what)
        return False

    def _stands(self, heard: Heard) -> bool:
        journal = self._saved.journal
        in_force = (told.id for told in reversed(journal.told[: journal.cursor]))
        return not isinstance(heard.telling.what, Move) or heard.tap in in_force
