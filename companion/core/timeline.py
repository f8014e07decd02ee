"""The entries in force and the state after each. A change decides those after it again."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Generic, NamedTuple

from companion.core.chance import Chance, Outcome
from companion.core.moves import Draft, Fact, Move, S, Viewer
from companion.core.refusal import Refusal, Refused


class Stamp(NamedTuple):
    """Which tap it was."""

    id: str
    at: float = 0
    """Seconds since 1970, UTC."""
    actor: Viewer = None


@dataclass(frozen=True)
class Entry:
    """One tap: what was told, beside what followed."""

    id: str
    at: float
    actor: Viewer
    facts: tuple[Fact, ...]
    draws: int = 0
    """The chance counter after this entry."""
    overruled: tuple[str, ...] = ()
    """The rules that "Do it anyway" set aside."""
    move: Move | None = None
    """None in format 1."""
    pins: Mapping[str, Outcome] = field(default_factory=dict)
    misfit: str = ""
    """What it was and why it no longer fits, after an edit. It has no facts until another edit makes room for it."""


@dataclass(frozen=True)
class Change:
    """To the entries of one timeline, by their places."""

    insert: Mapping[int, Sequence[Move]] = field(default_factory=dict)
    """Before the entry at that place, or after the last."""
    replace: Mapping[int, Move | None] = field(default_factory=dict)
    """None removes the entry."""
    says: str = ""
    """What was changed, in words. Without them, the inserted entry speaks for itself."""

    @property
    def start(self) -> int:
        return min((*self.insert, *self.replace))


class Unsure(Exception):
    """A move can be taken in more than one way, and it matters which."""

    def __init__(self, question: str, answers: Mapping[str, Change]) -> None:
        super().__init__(question)
        self.question, self.answers = question, answers


def evolve(state: S, facts: Iterable[Fact]) -> S:
    for fact in facts:
        state = fact.apply(state)
    return state


@dataclass(frozen=True)
class Timeline(Generic[S]):
    states: tuple[S, ...]
    """The opening, then the state after each entry. They share most of their parts."""
    entries: tuple[Entry, ...] = ()

    @property
    def state(self) -> S:
        return self.states[-1]

    @cached_property
    def misfits(self) -> tuple[int, ...]:
        """The places of the entries that no longer fit. Every screen asks at every draw."""
        return tuple(place for place, entry in enumerate(self.entries) if entry.misfit)

    @property
    def reach(self) -> int:
        """The earliest place that a change can touch: entries without their moves cannot be decided again."""
        if not self.entries or self.entries[0].move is not None:
            return 0
        return next(at for at in range(len(self.entries), 0, -1) if self.entries[at - 1].move is None)

    def holding(self, entries: Sequence[Entry]) -> "Timeline[S]":
        """The timeline of other entries. It folds their facts and judges nothing."""
        pairs = enumerate(zip(self.entries, entries, strict=False))
        kept = next((at for at, (ours, theirs) in pairs if ours is not theirs), min(len(self.entries), len(entries)))
        states = list(self.states[: kept + 1])
        for entry in entries[kept:]:
            states.append(evolve(states[-1], entry.facts))
        return Timeline(tuple(states), tuple(entries))

    def chance_for(self, change: Change, seed: str = "", draws: int = 0) -> Chance:
        later = self.entries[change.start :]
        return Chance(seed, draws, {key: outcome for entry in later for key, outcome in entry.pins.items()})

    def trying(self, change: Change) -> "Timeline[S]":
        """What a change would lead to. Its new draws are not the game's."""
        return self.changed(change, Stamp("trial"), self.chance_for(change), anyway=True)

    def fitting(self, move: Move, at: int, since: int) -> Change:
        """A move that makes room for an entry which no longer fits came before it, if that lies after `since`."""
        for place in (each for each in self.misfits if since <= each < at):
            earlier = Change({place: (move,)})
            with suppress(Refused):
                if len(self.trying(earlier).misfits) < len(self.misfits):
                    return earlier
        return Change({at: (move,)})

    def changed(
        self,
        change: Change,
        stamp: Stamp,
        chance: Chance,
        *,
        anyway: bool = False,
        headline: Callable[[S, Sequence[Fact]], str] = lambda state, facts: "An entry",
    ) -> "Timeline[S]":
        """New moves may be refused. Those that the table has made stand if they can, and are marked if they cannot."""
        start, new = change.start, 0
        if start < self.reach:
            why = "That part of the game was saved by an earlier version of the app, so it cannot be edited."
            raise Refused(Refusal("", why, possible=False))
        states, entries = list(self.states[: start + 1]), list(self.entries[:start])
        for place in range(start, len(self.entries) + 1):
            for move in change.insert.get(place, ()):
                entry = Entry(f"{stamp.id}+{new}" if new else stamp.id, stamp.at, stamp.actor, ())
                entry, state = _decided(entry, move.in_full(states[-1]), states[-1], chance, anyway)
                new += 1
                if entry.facts:
                    entries.append(replace(entry, draws=chance.draws))
                    states.append(state)
            if place == len(self.entries) or (told := change.replace.get(place, self.entries[place].move)) is None:
                continue
            old = self.entries[place]
            try:
                entry, state = _decided(old, told, states[-1], chance, True)
            except Refused as refused:
                misfit = old.misfit or f"{headline(self.states[place], old.facts)}. {refused.refusals[-1].message}"
                entry, state = replace(old, move=told, facts=(), overruled=(), misfit=misfit), states[-1]
            entries.append(old if entry == old else entry)
            states.append(state)
        return Timeline(tuple(states), tuple(entries))


def _decided(entry: Entry, move: Move, state: S, chance: Chance, anyway: bool) -> tuple[Entry, S]:
    draft = Draft(state, chance, entry.id)
    move.play(draft)
    if draft.refusals and not anyway:
        raise Refused(*draft.refusals)
    overruled = tuple(dict.fromkeys(refusal.rule for refusal in draft.refusals))
    facts = tuple(draft.facts)
    return replace(entry, move=move, facts=facts, overruled=overruled, pins=chance.pins, misfit=""), draft.state
