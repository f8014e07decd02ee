"""Who is who. A person is a name in any case of letters, and a seat that nobody named is a guest."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Self, TypeVar

from companion.core.journal import Journal
from companion.core.moves import S
from companion.core.timeline import Entry, Timeline

T = TypeVar("T")
_GUEST = re.compile(r"(player|guest)( ?\d+)?", re.IGNORECASE)


def same_person(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def is_guest(name: str) -> bool:
    """Such as Player 2, who is someone else in every game."""
    return _GUEST.fullmatch(name) is not None


def with_guests(names: Sequence[str | None]) -> tuple[str, ...]:
    """A blank becomes a guest, called by the seat's number unless another seat already is."""
    filled = [(name or "").strip() for name in names]
    for seat, name in enumerate(filled):
        if not name:
            guests = (f"Player {number}" for number in (seat + 1, *range(1, len(names) + 1)))
            filled[seat] = next(each for each in guests if not any(same_person(each, other) for other in filled))
    return tuple(filled)


def with_names(state: Any, names: Iterable[str]) -> Any:
    return state.but(players=tuple(each.but(name=name) for each, name in zip(state.players, names, strict=True)))


def respelled(names: Iterable[str], old: str, new: str) -> tuple[str, ...]:
    return tuple(new if same_person(name, old) else name for name in names)


class Naming:
    """A move or a fact that holds a player's name."""

    def respelled(self, old: str, new: str) -> Self:
        raise NotImplementedError


def renamed(journal: Journal[S], old: str, new: str) -> Journal[S]:
    """The same game as if the person had always had the new name. It is no move, so Undo and Redo are as they were."""

    def part(told: T) -> T:
        return told.respelled(old, new) if isinstance(told, Naming) else told

    def entry(told: Entry) -> Entry:
        if not any(isinstance(each, Naming) for each in (told.move, *told.facts)):
            return told
        return replace(told, move=part(told.move), facts=tuple(map(part, told.facts)))

    opening: Any = journal.states[0]
    opening = with_names(opening, respelled((player.name for player in opening.players), old, new))
    told = tuple(
        replace(each, then=tuple(entry(one) if isinstance(one, Entry) else one for one in each.then))
        for each in journal.told
    )
    timeline = Timeline.folded(opening, [*map(entry, journal.entries)], journal.rules.judge)
    return replace(journal, timeline=timeline, told=told, revision=journal.revision + 1)
