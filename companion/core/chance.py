"""Repeatable chance: the same seed and counter always give the same outcome, and no edit draws again."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from hashlib import sha256
from typing import TypeVar, cast

from companion.core.model import Natural

Drawn = str | int
Pins = Mapping[str, str | Natural]
"""By "pool/thing": what was drawn from where."""
K = TypeVar("K", bound=Drawn)


def pool_of(key: str) -> str:
    return key.partition("/")[0]


class Chance:
    """Undo rewinds `draws`, so nobody can undo their way to a better token. Without a seed, nothing new is real."""

    def __init__(
        self,
        seed: str,
        draws: int = 0,
        spare: Pins | None = None,
        pinned: Pins | None = None,
        barred: Collection[tuple[str, Drawn]] = (),
    ) -> None:
        self.seed, self.draws = seed, draws
        self.spare = dict(spare or {})
        """What edits have put back. It comes out again before anything new."""
        self._pinned = dict(pinned or {})
        """What came out when the entries now being decided again were first made."""
        self._coming = Counter((pool_of(key), outcome) for key, outcome in self._pinned.items())
        self._barred = barred
        self.new: set[tuple[str, Drawn]] = set()
        """What came out without being pinned."""
        self.clashes: set[tuple[str, Drawn]] = set()
        """Pinned outcomes of which a move found no copy left."""
        self.guessed: list[str] = []
        """The pool of each thing that was drawn without a seed."""
        self.begin("")

    def begin(self, entry: str) -> None:
        self._entry = entry
        self.pins: dict[str, Drawn] = {}
        """The outcomes of this entry."""

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1, such as a die."""
        return self._outcome(f"below {limit}/{self._entry}.{len(self.pins)}", range(limit))

    def deal(self, pieces: Iterable[K], count: int) -> list[K]:
        """Without replacement. Too few pieces give fewer than `count`."""
        left = list(pieces)
        return [left.pop(self.below(len(left))) for _ in range(min(count, len(left)))]

    def draw(self, pool: str, name: object, bag: Mapping[K, int]) -> K:
        """One thing from a bag that is not empty. The same `name` gets the same thing, even if it has left the bag."""
        allowed = {kind: copies for kind, copies in bag.items() if copies and (pool, kind) not in self._barred}
        # What people saw come out later was still in the bag, so it is left there if anything else is.
        left = {kind: more for kind, copies in allowed.items() if (more := copies - self._coming[pool, kind]) > 0}
        return self._outcome(f"{pool}/{name}", list(Counter(left or allowed or bag).elements()))

    def _outcome(self, key: str, among: Sequence[K]) -> K:
        pool = pool_of(key)
        if key in self._pinned:
            outcome = self._pinned[key]
            self._coming[pool, outcome] -= 1
        else:
            fitting = [each for each, kind in self.spare.items() if pool_of(each) == pool and kind in among]
            outcome = self.spare.pop(key if key in fitting else fitting[0]) if fitting else self._fresh(pool, among)
            self.new.add((pool, outcome))
        self.pins[key] = outcome
        return cast(K, outcome)

    def _fresh(self, pool: str, among: Sequence[Drawn]) -> Drawn:
        if not self.seed:
            self.guessed.append(pool)
        # From 256 bits, the modulo's bias is too small to matter.
        digest = sha256(f"{self.seed}:{self.draws}".encode()).digest()
        self.draws += 1
        return among[int.from_bytes(digest, "big") % len(among)]
