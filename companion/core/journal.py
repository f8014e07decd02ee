"""Everything that one game was told, in order, with a cursor for undo and redo."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Generic

from companion.core.moves import Move, S, Viewer
from companion.core.refusal import Refusal, Refused
from companion.core.rules import Line, Rules
from companion.core.text import count
from companion.core.timeline import Change, Entry, Stamp, Timeline

MAX_MOVES = 10_000
"""From here on, a game takes only the moves that end it."""
MAX_ENDING_MOVES = 1_000


@dataclass(frozen=True)
class Edit:
    """A change to the past. What it replaced stays in the journal, so it is one step of Undo."""

    id: str
    at: float
    actor: Viewer
    draws: int
    keep: int
    """How many entries stay as they were."""
    then: tuple[Entry | int, ...]
    """Those after them. A number is the place of one that did not change."""
    says: str
    effect: str = ""
    todo: str = ""


Told = Entry | Edit


def in_force(told: Iterable[Told]) -> list[Entry]:
    entries: list[Entry] = []
    for each in told:
        if isinstance(each, Entry):
            entries.append(each)
        else:
            entries[each.keep :] = [entries[one] if isinstance(one, int) else one for one in each.then]
    return entries


@dataclass(frozen=True)
class Journal(Generic[S]):
    rules: Rules[S]
    seed: str
    timeline: Timeline[S]
    told: tuple[Told, ...] = ()
    cursor: int = 0
    """How many of them are in force."""
    revision: int = 0
    """Only ever rises, through undo too."""

    @classmethod
    def replay(
        cls, rules: Rules[S], seed: str, opening: S, told: Sequence[Told] = (), cursor: int = 0, revision: int = 0
    ) -> "Journal[S]":
        timeline = Timeline((opening,)).holding(in_force(told[:cursor]))
        return cls(rules, seed, timeline, tuple(told), cursor, revision)

    @property
    def state(self) -> S:
        return self.timeline.state

    @property
    def states(self) -> tuple[S, ...]:
        return self.timeline.states

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.timeline.entries

    def play(
        self, move: Move, stamp: Stamp | None = None, *, anyway: bool = False, at: int | None = None
    ) -> "Journal[S]":
        """Tell a move, now or as if at an earlier place. The rules put it where it belongs."""
        place = len(self.entries) if at is None else at
        return self.change(self.rules.place(self.timeline, move, place), stamp, anyway=anyway)

    def change(self, change: Change, stamp: Stamp | None = None, *, anyway: bool = False) -> "Journal[S]":
        """Drops what could have been redone. A change that comes to nothing is not added."""
        if self.cursor >= MAX_MOVES + (MAX_ENDING_MOVES if self._ends(change) else 0):
            full = f"A game holds {MAX_MOVES:,} moves at most. It can still be scored or abandoned."
            raise Refused(Refusal("", full, possible=False))
        stamp, before = stamp or Stamp(f"tap {self.cursor}"), self.timeline
        chance = before.chance_for(change, self.seed, self.told[self.cursor - 1].draws if self.cursor else 0)
        after = before.changed(change, stamp, chance, anyway=anyway, headline=self.rules.headline)
        if after.entries[change.start :] == before.entries[change.start :]:
            return self
        added = change.start == len(before.entries) == len(after.entries) - 1
        latest = after.entries[-1] if added else self._edit(change, stamp, after, chance.draws)
        told = (*self.told[: self.cursor], latest)
        return Journal(self.rules, self.seed, after, told, len(told), self.revision + 1)

    def at(self, cursor: int) -> "Journal[S]":
        """With that many in force."""
        if cursor == self.cursor:
            return self
        return replace(self, timeline=self.timeline.holding(in_force(self.told[:cursor])), cursor=cursor)

    def undo(self) -> "Journal[S]":
        return self._step(-1, "There is nothing to undo.")

    def redo(self) -> "Journal[S]":
        return self._step(1, "There is nothing to redo.")

    def _step(self, by: int, otherwise: str) -> "Journal[S]":
        cursor = self.cursor + by
        if not 0 <= cursor <= len(self.told):
            raise Refused(Refusal("", otherwise, possible=False))
        return replace(self.at(cursor), revision=self.revision + 1)

    def _ends(self, change: Change) -> bool:
        moves = (*(move for moves in change.insert.values() for move in moves), *change.replace.values())
        return any(type(move) in self.rules.ending for move in moves)

    def _edit(self, change: Change, stamp: Stamp, after: Timeline[S], draws: int) -> Edit:
        places = {id(entry): place for place, entry in enumerate(self.entries)}
        then = tuple(places.get(id(entry), entry) for entry in after.entries[change.start :])
        # The last that was inserted is what was tapped. Any before it only made room for it.
        new = [pair for pair in zip(after.states, after.entries, strict=False) if _tap_of(pair[1]) == stamp.id]
        says = change.says or (self.rules.headline(new[-1][0], new[-1][1].facts) if new else "A change")
        compared = self.rules.compare(self.state, after.state) if change.start < len(self.entries) else Line("")
        misfits = len(_misfits(after) - _misfits(self.timeline))
        lost = count(misfits, "later entry no longer fits", "later entries no longer fit") if misfits else ""
        return Edit(
            *stamp, draws, change.start, then, says, "; ".join(filter(None, (compared.text, lost))), compared.todo
        )


def _tap_of(entry: Entry) -> str:
    return entry.id.partition("+")[0]


def _misfits(timeline: Timeline[S]) -> set[str]:
    return {entry.id for entry in timeline.entries if entry.misfit}
