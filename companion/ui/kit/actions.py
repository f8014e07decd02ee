"""What a tap can ask for."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass, field

from companion.core.moves import Move


@dataclass(frozen=True)
class Route:
    address: str


Action = Move | Route | Callable[[], object]
"""Play a move, go to a route, or call a function, which may be async or return another action."""


@dataclass(frozen=True)
class Counting:
    """The action of a counter, a key or Undo, where two quick taps mean two."""

    action: Action

    def __call__(self) -> Action:
        return self.action


serial = itertools.count().__next__
"""Tells which of two things came later."""


@dataclass
class Button:
    name: str
    action: Action | None
    chosen: bool = False
    """A tap takes back what it shows."""
    about: str = ""
    """What it sets, if its name changes with that."""
    in_body: bool = False
    """It is in the part that scrolls, where whatever grows above it moves it."""
    since: int = field(default_factory=serial)
    """When a button of this name came to be in this place."""

    @property
    def counter(self) -> bool:
        return isinstance(self.action, Counting)
