"""A timeline cut into turns, as the Log shows it. One entry may end a turn and begin the next."""

from dataclasses import dataclass, field
from typing import Generic

from companion.core.moves import Fact, S
from companion.core.rules import Rules
from companion.core.timeline import Timeline


@dataclass
class Piece(Generic[S]):
    """What one entry did in one turn."""

    place: int
    before: S
    facts: list[Fact] = field(default_factory=list)
    last: bool = True
    """False if the entry goes on into the next turn, and only closed this one."""


@dataclass
class LoggedTurn(Generic[S]):
    number: int
    opened: S
    """The state as it began."""
    closed: S
    end: int
    """The place at which something is added to it."""
    pieces: list[Piece[S]] = field(default_factory=list)


def turns_of(rules: Rules[S], timeline: Timeline[S]) -> list[LoggedTurn[S]]:
    end = len(timeline.entries)
    turns = [LoggedTurn(1, timeline.states[0], timeline.state, end)]
    for place, entry in enumerate(timeline.entries):
        state = timeline.states[place]
        piece = Piece(place, state)
        for at, fact in enumerate(entry.facts, 1):
            after = fact.apply(state) if at < len(entry.facts) else timeline.states[place + 1]
            if rules.begins_turn(state, fact) and (place or rules.opens_in_turn):
                turn = turns[-1]
                if piece.facts:
                    piece.last = False
                    turn.pieces.append(piece)
                turn.closed, turn.end = state, place
                piece = Piece(place, state)
                turns.append(LoggedTurn(turn.number + 1, after, timeline.state, end))
            elif rules.begins_turn(state, fact):
                turns[-1].opened = after
            piece.facts.append(fact)
            state = after
        if entry.facts or entry.misfit:
            turns[-1].pieces.append(piece)
    return turns
