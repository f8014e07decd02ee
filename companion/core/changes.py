"""A change to a game's entries. It holds no secret, so a screen may carry one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from companion.core.moves import Move

UndoOrRedo = Literal["undo", "redo"]


@dataclass(frozen=True)
class Change:
    """To the entries of one timeline, by their places."""

    insert: Mapping[int, Sequence[Move]] = field(default_factory=dict)
    """Before the entry at that place, or after the last."""
    replace: Mapping[int, Move | None] = field(default_factory=dict)
    """None removes the entry."""
    says: str = ""
    """What was changed, with players as `who` writes them. Without it, the inserted entry speaks for itself."""

    @property
    def start(self) -> int:
        return min((*self.insert, *self.replace))


@dataclass(eq=False)
class Unsure(Exception):
    """A move can be taken in more than one way, and it matters which."""

    question: str
    answers: Mapping[str, Change]


def who(player: int) -> str:
    """Stands for a name in words that are stored, since the person may be renamed."""
    return f"<seat {player}>"


def spelled(words: str, names: Sequence[str]) -> str:
    by_mark = {who(player): name for player, name in enumerate(names)}
    return re.sub(r"<seat \d+>", lambda mark: by_mark.get(mark[0], "Someone"), words)
