"""A timeline cut into turns, as the Log shows it. One entry may end a turn and begin the next."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic

from companion.core.moves import Move, S, Viewer
from companion.core.rules import Line
from companion.core.timeline import Timeline, evolve


@dataclass
class Passage:
    """What one entry did in one turn. It points at the facts, which may be secret, and holds none."""

    place: int
    start: int = 0
    stop: int | None = None
    """Set if the entry goes on into the next turn, and only closed this one."""

    @property
    def last(self) -> bool:
        return self.stop is None


@dataclass
class LoggedTurn(Generic[S]):
    number: int
    opening: Callable[[], S]
    closing: Callable[[], S]
    """Views are made only for the turns that are shown."""
    end: int
    """The place at which something is added to it."""
    pieces: list[Passage] = field(default_factory=list)

    @cached_property
    def opened(self) -> S:
        """The game as it began, as the whole table saw it."""
        return self.opening()

    @cached_property
    def closed(self) -> S:
        return self.closing()


def turns_of(timeline: Timeline[S]) -> list[LoggedTurn[S]]:
    def view(state: S) -> Callable[[], S]:
        return lambda: rules.view(state, None)

    rules, end = timeline.rules, len(timeline.entries)
    turns = [LoggedTurn(1, view(timeline.states[0]), view(timeline.state), end)]
    for place, entry in enumerate(timeline.entries):
        state, start = timeline.states[place], 0
        for at, fact in enumerate(entry.facts):
            after = fact.apply(state) if at + 1 < len(entry.facts) else timeline.states[place + 1]
            if rules.begins_turn(state, fact) and (place or rules.opens_in_turn):
                turn = turns[-1]
                if at > start:
                    turn.pieces.append(Passage(place, start, at))
                turn.closing, turn.end, start = view(state), place, at
                turns.append(LoggedTurn(turn.number + 1, view(after), view(timeline.state), end))
            elif rules.begins_turn(state, fact):
                turns[-1].opening = view(after)
            state = after
        if entry.facts or entry.misfit:
            turns[-1].pieces.append(Passage(place, start))
    return turns


def lines_of(timeline: Timeline[S], piece: Passage, viewer: Viewer) -> list[Line]:
    facts = timeline.entries[piece.place].facts
    before = evolve(timeline.states[piece.place], facts[: piece.start])
    return timeline.rules.narrate(before, facts[piece.start : piece.stop], viewer) if facts else []


def variants_of(timeline: Timeline[S], place: int) -> dict[str, Move]:
    """What else the entry at that place might have been."""
    move = timeline.entries[place].move
    return {} if move is None else dict(timeline.rules.variants(timeline.view(place, None), move))
