"""Repeatable chance: the same seed and counter always give the same outcome, and an edit changes none."""

from collections import Counter
from collections.abc import Mapping
from hashlib import sha256
from typing import TypeVar, cast

Outcome = str | int
K = TypeVar("K", bound=Outcome)


class Chance:
    """Undo rewinds `draws`, so nobody can undo their way to a better token."""

    def __init__(self, seed: str, draws: int = 0, pinned: Mapping[str, Outcome] | None = None) -> None:
        self._seed = seed
        self.draws = draws
        self._pinned = dict(pinned or {})
        """What came out when the entries now being decided again were first made."""
        self._coming = Counter((key.partition("/")[0], outcome) for key, outcome in self._pinned.items())
        self.begin("")

    def begin(self, entry: str) -> None:
        self._entry = entry
        self.pins: dict[str, Outcome] = {}
        """The outcomes of this entry."""

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1, such as a die."""
        key = f"below {limit}/{self._entry}.{len(self.pins)}"
        self.pins[key] = self._pinned[key] if key in self._pinned else self._fresh(limit)
        return int(self.pins[key])

    def draw(self, pool: str, name: object, bag: Mapping[K, int]) -> K:
        """One thing from a bag that is not empty. The same `name` gets the same thing, even if it has left the bag."""
        key = f"{pool}/{name}"
        if key in self._pinned:
            self._coming[pool, self._pinned[key]] -= 1
            self.pins[key] = self._pinned[key]
        else:
            # What people saw come out later was still in the bag, so it is left there if anything else is.
            spare = {kind: max(0, copies - self._coming[pool, kind]) for kind, copies in bag.items()}
            self.pins[key] = self._pick(spare if any(spare.values()) else bag)
        return cast(K, self.pins[key])

    def _pick(self, bag: Mapping[K, int]) -> K:
        place = self._fresh(sum(bag.values()))
        for kind, copies in bag.items():
            if (place := place - copies) < 0:
                return kind
        raise AssertionError("the bag is empty")

    def _fresh(self, limit: int) -> int:
        # From 256 bits, the modulo's bias is too small to matter.
        digest = sha256(f"{self._seed}:{self.draws}".encode()).digest()
        self.draws += 1
        return int.from_bytes(digest, "big") % limit
