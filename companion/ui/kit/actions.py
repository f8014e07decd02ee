"""What a tap can ask for."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.core.rules import Move


@dataclass(frozen=True)
class Route:
    address: str


Action = Move | Route | Callable[[], object]
"""Play a move, go to a route, or call a function, which may be async or return another action."""
