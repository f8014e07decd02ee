"""What a game hands to the store and the live table: how it decides, evolves, views and tells."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from companion.core.changes import Change
from companion.core.model import Frozen
from companion.core.moves import Draft, Fact, Move, Phones, S, Viewer
from companion.core.summary import Summary


@dataclass(frozen=True)
class Line:
    """A sentence of the log."""

    text: str
    todo: str = ""
    """What to do on the real table to match, when the app made the change by itself."""
    mark: str = ""
    """A word by which a screen can tell what kind of thing happened."""
    minor: bool = False
    """Not worth a place where a turn is told in a line or two."""


@dataclass(frozen=True, eq=False)
class Rules(Generic[S]):
    kind: str
    state: type[S]
    facts: Mapping[str, type[Fact]]
    moves: Mapping[str, type[Move]]
    """Each kind of fact and of move by the tag under which it is stored. A tag never changes."""
    view: Callable[[S, Viewer], S]
    """The state without what the viewer may not know."""
    narrate: Callable[[S, Sequence[Fact], Viewer], list[Line]]
    """The log lines of one tap, from the state before it. The first is its headline."""
    summarize: Callable[[S], Summary]
    check: Callable[[S], object] = lambda state: None
    """Raises ValueError for a state that no table could show, where the types of its parts do not."""
    ending: Collection[type[Move]] = ()
    """The moves that score or end a game, which even a full one takes."""
    place: Callable[[Any, Move, int], Change] = lambda timeline, move, at: Change({at: (move,)})
    """Where in a timeline a move belongs that was told at this place: the end, unless a turn is being mended."""
    from_phone: Callable[[Any, Move, Phones], Change | None] = lambda timeline, move, phones: None
    """Where it belongs instead, given who tells it."""
    conclude: Callable[[Draft[S], S], None] = lambda draft, before: None
    """Records what follows from any move, given the state before it."""
    translate: Callable[[dict[str, Any], list[dict[str, Any]]], None] = lambda opening, entries: None
    """Brings the opening and the entries of an older format up to date, as stored."""
    begins_turn: Callable[[S, Fact], bool] = lambda state, fact: True
    opens_in_turn: bool = False
    """Whether the first turn is under way before any fact begins one."""
    compare: Callable[[S, S], Line] = lambda before, after: Line("")
    """What an edit changes, and what the real table should show. It tells nothing that is hidden."""
    variants: Callable[[S, Move], Mapping[str, Move]] = lambda state, move: {}
    """What else an entry might have been, such as another player's."""

    @cached_property
    def tags(self) -> Mapping[type[Frozen], str]:
        return {kind: tag for kinds in (self.facts, self.moves) for tag, kind in kinds.items()}

    def headline(self, state: S, facts: Sequence[Fact]) -> str:
        """For everyone's eyes."""
        lines = self.narrate(state, facts, None)
        return lines[0].text if lines else "A change"
