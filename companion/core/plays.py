"""What a game hands to the library of a play log or a score sheet."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from companion.core.model import Frozen
from companion.core.moves import Move
from companion.core.rules import Rules


@dataclass
class Plays:
    rules: Rules[Any]
    games: dict[str, Frozen] = field(repr=False)
    """Each finished game's state, by an id that is the same whenever the file is read."""
    other_games: int = 0
    warnings: list[str] = field(default_factory=list)
    code_page: str = ""
    """The one that was taken, where another would have given other letters."""
    keeping: Callable[[Any, Any], Frozen] = lambda play, game: play
    """A play with whatever its file does not tell taken from the game that it corrects."""
    correcting: Callable[[Any, Any], Sequence[Move]] = lambda play, game: ()
    """The moves that give a game a play's result, so that it keeps its Log. Empty if they cannot."""
