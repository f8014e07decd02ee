"""Repeatable chance: the same seed and counter always give the same outcome."""

from hashlib import sha256


class Chance:
    """Undo rewinds `draws`, so nobody can undo their way to a better token."""

    def __init__(self, seed: str, draws: int = 0) -> None:
        self._seed = seed
        self.draws = draws

    def below(self, limit: int) -> int:
        """A whole number from 0 to `limit` - 1. From 256 bits, the modulo's bias is too small to matter."""
        digest = sha256(f"{self._seed}:{self.draws}".encode()).digest()
        self.draws += 1
        return int.from_bytes(digest, "big") % limit
