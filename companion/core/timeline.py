"""The entries in force and the state after each. A change decides those after it again."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import accumulate, takewhile
from typing import Annotated, Any, Generic

from pydantic import Field

from companion.core.chance import Chance, Drawn, Pins
from companion.core.changes import Change, who
from companion.core.model import Time
from companion.core.moves import Draft, Fact, Move, S, Viewer
from companion.core.refusal import Refused, cannot
from companion.core.rules import Rules


@dataclass(frozen=True)
class Stamp:
    """Which tap it was."""

    id: str
    at: Time
    actor: Viewer = None


@dataclass(frozen=True)
class Entry(Stamp):
    """One tap: what was told, beside what followed. It is stored under these names."""

    facts: Annotated[tuple[Fact, ...], Field(max_length=1000)] = ()
    overruled: tuple[str, ...] = ()
    """The rules that "Do it anyway" set aside."""
    move: Move | None = None
    """Without one it is only its facts, and no edit reaches it."""
    pins: Pins = field(default_factory=dict)
    misfit: str = ""
    """What it was and why it no longer fits, after an edit. It has no facts until another edit makes room for it."""

    @property
    def as_told(self) -> "Entry":
        """Without what deciding it again would give back."""
        return self if self.move is None else replace(self, facts=(), overruled=())

    def tells(self, other: "Entry") -> bool:
        """Whether both are the same tap, meaning the same."""
        if self.move is None:
            return self is other
        return (self.id, self.move, self.pins, self.misfit) == (other.id, other.move, other.pins, other.misfit)


def evolve(state: S, facts: Iterable[Fact]) -> S:
    for fact in facts:
        state = fact.apply(state)
    return state


def common_start(one: Sequence[Any], other: Sequence[Any], same: Callable[[Any, Any], bool]) -> int:
    """How many there are before the first that differs."""
    return sum(takewhile(bool, map(same, one, other)))


def nameless(state: Any) -> Any:
    """For words that will be stored."""
    return state.but(players=tuple(each.but(name=who(seat)) for seat, each in enumerate(state.players)))


def _pins(entries: Iterable[Entry]) -> dict[str, Drawn]:
    return {key: outcome for entry in entries for key, outcome in entry.pins.items()}


@dataclass(frozen=True)
class Timeline(Generic[S]):
    states: tuple[S, ...]
    """The opening, then the state after each entry. They share most of their parts."""
    entries: tuple[Entry, ...]
    rules: Rules[S]

    @classmethod
    def folded(cls, opening: S, entries: Sequence[Entry], rules: Rules[S]) -> "Timeline[S]":
        """From facts alone, so that a later change to the rules cannot change a saved game."""
        states = accumulate(entries, lambda state, entry: evolve(state, entry.facts), initial=opening)
        return cls(tuple(states), tuple(entries), rules)

    @property
    def state(self) -> S:
        return self.states[-1]

    @cached_property
    def misfits(self) -> tuple[int, ...]:
        """The places of the entries that no longer fit. Every screen asks at every draw."""
        return tuple(place for place, entry in enumerate(self.entries) if entry.misfit and entry.move is not None)

    @property
    def reach(self) -> int:
        """The earliest place that a change can touch. A game's oldest entries may lack the moves to decide again."""
        return bisect_left(self.entries, True, key=lambda entry: entry.move is not None)

    @cached_property
    def view(self) -> Callable[[int, Viewer], S]:
        """The game after so many entries, as a viewer may know it. All screens share the answers."""
        states, view = self.states, self.rules.view
        return cache(lambda place, viewer: view(states[place], viewer))

    def holding(self, told: Sequence[Entry], seed: str) -> "Timeline[S]":
        """The timeline of other entries, for Undo and Redo. From the first that differs they are decided again."""
        kept = common_start(self.entries, told, Entry.tells)
        states, entries = list(self.states[: kept + 1]), list(self.entries[:kept])
        chance = Chance(seed, pinned=_pins(told[kept:]))
        for entry in told[kept:]:
            if entry.move is None or entry.misfit:
                state = evolve(states[-1], entry.facts)
            else:
                entry, state = self._again(entry, entry.move, states[-1], states[-1], chance)
            entries.append(entry)
            states.append(state)
        return Timeline(tuple(states), tuple(entries), self.rules)

    def trying(self, change: Change) -> "Timeline[S]":
        """What a change would lead to. Its new draws are not the game's."""
        return self.changed(change, Stamp("trial", 0), Chance(""), anyway=True)[0]

    def fitting(self, move: Move, at: int, since: int) -> Change:
        """A move takes the place of its like that no longer fits, or goes before one that it makes room for."""
        for place in (each for each in self.misfits if since <= each < at):
            was = self.entries[place].move
            like = type(was) is type(move) and all(
                getattr(was, each) == getattr(move, each) for each in move.model_fields_set
            )
            earlier = Change({place: (move,)})
            with suppress(Refused):
                if len(self.trying(earlier).misfits) < len(self.misfits):
                    return replace(earlier, replace={place: None}) if like else earlier
        return Change({at: (move,)})

    def changed(self, change: Change, stamp: Stamp, start: Chance, *, anyway: bool) -> tuple["Timeline[S]", Chance]:
        """With the chance as it stands afterwards. What was drawn keeps its outcome, or passes it to a new draw."""
        if change.start < self.reach:
            raise cannot("That part was saved by an earlier version of the app, so it cannot be edited.")
        pinned, spare = _pins(self.entries[change.start :]), dict(start.spare)
        barred: set[tuple[str, Drawn]] = set()
        while True:
            chance = Chance(start.seed, start.draws, spare, pinned, barred)
            after = self._decide(change, stamp, chance, anyway)
            used = _pins(after.entries[change.start :])
            freed = {key: pinned.pop(key) for key in list(pinned) if key not in used}
            robbing = (chance.clashes & chance.new) - barred
            if not robbing and not (freed and chance.new):
                if chance.clashes & chance.new:
                    raise cannot("All that was left to draw then has been seen elsewhere. Draw it now instead.")
                chance.spare |= freed
                return after, chance
            spare, barred = freed | spare, barred | robbing

    def _decide(self, change: Change, stamp: Stamp, chance: Chance, anyway: bool) -> "Timeline[S]":
        """New moves may be refused. Those that the table has made stand if they can, and are marked if they cannot."""
        start, new = change.start, 0
        states, entries = list(self.states[: start + 1]), list(self.entries[:start])
        for place in range(start, len(self.entries) + 1):
            for move in change.insert.get(place, ()):
                entry = Entry(f"{stamp.id}+{new}" if new else stamp.id, stamp.at, stamp.actor)
                entry, state = self._decided(entry, move.in_full(states[-1]), states[-1], chance, anyway)
                new += 1
                if entry.facts:
                    entries.append(entry)
                    states.append(state)
            if place < len(self.entries) and (told := change.replace.get(place, self.entries[place].move)) is not None:
                entry, state = self._again(self.entries[place], told, self.states[place], states[-1], chance)
                entries.append(entry)
                states.append(state)
        return Timeline(tuple(states), tuple(entries), self.rules)

    def _again(self, old: Entry, move: Move, was: S, state: S, chance: Chance) -> tuple[Entry, S]:
        try:
            entry, state = self._decided(old, move, state, chance, True)
        except Refused:
            entry = replace(
                old, move=move, facts=(), overruled=(), misfit=old.misfit or self._why(old, move, was, state)
            )
        return old if entry == old else entry, state

    def _why(self, old: Entry, move: Move, was: S, state: S) -> str:
        what = self.rules.headline(nameless(was), old.facts)
        try:
            self._decided(old, move, nameless(state), Chance("", pinned=old.pins), True)
        except Refused as refused:
            return f"{what}. {refused.refusals[-1].message}"
        return f"{what}."

    def _decided(self, entry: Entry, move: Move, state: S, chance: Chance, anyway: bool) -> tuple[Entry, S]:
        draft = Draft(state, chance, entry.id)
        move.play(draft)
        self.rules.conclude(draft, state)
        if draft.refusals and not anyway:
            raise Refused(*draft.refusals)
        overruled = tuple(dict.fromkeys(refusal.rule for refusal in draft.refusals))
        facts = tuple(draft.facts)
        return replace(entry, move=move, facts=facts, overruled=overruled, pins=chance.pins, misfit=""), draft.state
