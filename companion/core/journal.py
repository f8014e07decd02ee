"""Everything that one game was told, in order, with a cursor for undo and redo."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic

from companion.core.chance import Chance, Pins
from companion.core.changes import Change, UndoOrRedo
from companion.core.model import Natural
from companion.core.moves import Move, S
from companion.core.refusal import cannot
from companion.core.rules import Line, Rules
from companion.core.text import count
from companion.core.timeline import Entry, Stamp, Timeline, nameless

MAX_MOVES = 10_000
"""From here on, a game takes only the moves that end it."""
MAX_ENDING_MOVES = 1_000
_MOST_KEPT = 10 * MAX_MOVES


@dataclass(frozen=True)
class Told(Stamp):
    """One tap, and so one step of Undo. It holds only what it changed in the entries, and none of their facts.

    It is stored under these names.
    """

    then: tuple[Entry | range, ...] = ()
    """What follows the first `keep` entries: new ones, and the places of those that stay."""
    keep: Natural | None = None
    """None for a plain tap, which keeps all. Otherwise it is an edit of the past."""
    seats: Mapping[int, tuple[Natural, ...]] = field(default_factory=dict)
    """For each player, the places of the entries that now go to them and are otherwise as they were."""
    says: str = ""
    draws: Natural = 0
    spare: Pins = field(default_factory=dict)
    """With `draws`, how `Chance` stands after it."""


def in_force(told: Iterable[Told]) -> list[Entry]:
    # A new player is put into a move only at the end, since many edits may hand one entry on.
    placed: list[tuple[Entry, int | None]] = []
    for each in told:
        if (each.keep or 0) + sum(len(part) for part in each.then if isinstance(part, range)) > _MOST_KEPT:
            raise ValueError("an edit keeps more entries than a game can have")
        then: list[tuple[Entry, int | None]] = []
        for part in each.then:
            then += [(part, None)] if isinstance(part, Entry) else placed[part.start : part.stop]
        placed[len(placed) if each.keep is None else each.keep :] = then
        for player, places in each.seats.items():
            for place in places:
                placed[place] = placed[place][0], player
    return [entry if player is None else _for(entry, player) for entry, player in placed]


def _for(entry: Entry, player: int) -> Entry:
    assert entry.move is not None
    return replace(entry, move=entry.move.but(player=player))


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
    def replay(cls, rules: Rules[S], seed: str, opening: S, entries: Sequence[Entry] = ()) -> "Journal[S]":
        return cls(rules, seed, Timeline.folded(opening, entries, rules))

    @property
    def state(self) -> S:
        return self.timeline.state

    @property
    def states(self) -> tuple[S, ...]:
        return self.timeline.states

    @property
    def entries(self) -> tuple[Entry, ...]:
        return self.timeline.entries

    @property
    def latest(self) -> Told:
        """What Undo would take back. Before any tap it is a blank."""
        return self.told[self.cursor - 1] if self.cursor else Told("", 0)

    def play(
        self, move: Move, stamp: Stamp | None = None, *, anyway: bool = False, at: int | None = None
    ) -> "Journal[S]":
        """Tell a move, now or as if at an earlier place. The rules put it where it belongs."""
        place = len(self.entries) if at is None else at
        return self.change(self.rules.place(self.timeline, move, place), stamp, anyway=anyway)

    def change(self, change: Change, stamp: Stamp | None = None, *, anyway: bool = False) -> "Journal[S]":
        """Drops what could have been redone. A change that comes to nothing is not added."""
        if self.cursor >= MAX_MOVES + (MAX_ENDING_MOVES if self._ends(change) else 0):
            raise cannot(f"A game holds {MAX_MOVES:,} moves at most. It can still be scored or abandoned.")
        stamp = stamp or Stamp(f"tap {self.cursor}", 0)
        after, chance = self.timeline.changed(change, stamp, self._chance(self.seed), anyway=anyway)
        if after.entries[change.start :] == self.entries[change.start :]:
            return self
        if change.start == len(self.entries) == len(after.entries) - 1:
            latest = Told(stamp.id, stamp.at, stamp.actor, (after.entries[-1].as_told,))
        else:
            latest = self._edit(change, stamp, after)
        told = (*self.told[: self.cursor], replace(latest, draws=chance.draws, spare=chance.spare))
        return Journal(self.rules, self.seed, after, told, len(told), self.revision + 1)

    def preview(self, change: Change) -> Line | None:
        """What a change would do, or None if nothing. It has no seed, so it cannot tell what would be drawn."""
        after, chance = self.timeline.changed(change, Stamp("preview", 0), self._chance(""), anyway=True)
        if after.entries == self.entries:
            return None
        if any(pool.startswith("below") for pool in chance.guessed):
            return Line("The app rolls for what is new, and what follows depends on that")
        return self.effect(after)

    def effect(self, after: Timeline[S]) -> Line:
        """All that differs in another timeline of this game, as the whole table may see it."""
        rules, was = self.rules, {entry.id: entry for entry in self.entries}
        compared = rules.compare(rules.view(self.state, None), rules.view(after.state, None))
        pairs = [(was[entry.id], entry) for entry in after.entries if entry.id in was]
        misfits = sum(bool(now.misfit and not then.misfit) for then, now in pairs)
        illegal = sum(bool(now.overruled and not then.overruled) for then, now in pairs)
        said = (
            compared.text,
            count(misfits, "later entry no longer fits", "later entries no longer fit") if misfits else "",
            f"{count(illegal, 'later entry is', 'later entries are')} now against the rules" if illegal else "",
        )
        return Line("; ".join(filter(None, said)), compared.todo)

    def at(self, cursor: int) -> "Journal[S]":
        """With that many in force."""
        return replace(self, timeline=self.timeline.holding(in_force(self.told[:cursor]), self.seed), cursor=cursor)

    def step(self, way: UndoOrRedo) -> "Journal[S]":
        cursor = self.cursor + (1 if way == "redo" else -1)
        if not 0 <= cursor <= len(self.told):
            raise cannot(f"There is nothing to {way}.")
        return replace(self.at(cursor), revision=self.revision + 1)

    def _chance(self, seed: str) -> Chance:
        return Chance(seed, self.latest.draws, self.latest.spare)

    def _ends(self, change: Change) -> bool:
        moves = (*(move for moves in change.insert.values() for move in moves), *change.replace.values())
        return any(type(move) in self.rules.ending for move in moves)

    def _edit(self, change: Change, stamp: Stamp, after: Timeline[S]) -> Told:
        places = {entry.id: place for place, entry in enumerate(self.entries)}
        then: list[Entry | range] = []
        seats: dict[int, tuple[int, ...]] = {}
        says = "A change"
        for place, entry in enumerate(after.entries[change.start :], change.start):
            was, player = places.get(entry.id), getattr(entry.move, "player", None)
            if was is None:
                # The last that was inserted is what was tapped. Any before it only made room for it.
                says = self.rules.headline(nameless(after.states[place]), entry.facts)
            elif not entry.tells(self.entries[was]):
                if player is not None and entry.tells(_for(self.entries[was], player)):
                    seats[player] = (*seats.get(player, ()), place)
                else:
                    was = None
            _extend(then, entry.as_told if was is None else range(was, was + 1))
        return Told(stamp.id, stamp.at, stamp.actor, tuple(then), change.start, seats, change.says or says)


def _extend(then: list[Entry | range], part: Entry | range) -> None:
    if then and isinstance(then[-1], range) and isinstance(part, range) and then[-1].stop == part.start:
        then[-1] = range(then[-1].start, part.stop)
    else:
        then.append(part)
