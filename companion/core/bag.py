"""Drawing from a bag, which is a count of each kind of thing in it."""

from collections.abc import Mapping
from typing import TypeVar

from companion.core.chance import Chance

K = TypeVar("K")


def draw(bag: Mapping[K, int], count: int, chance: Chance) -> list[K]:
    """Draw without replacement. A bag that runs out gives fewer than `count`."""
    pieces = [kind for kind, copies in bag.items() for _ in range(copies)]
    return [pieces.pop(chance.below(len(pieces))) for _ in range(min(count, len(pieces)))]
