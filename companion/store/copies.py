"""How two copies of one game stand to each other. Clocks play no part, since devices disagree about the time."""

import uuid
from collections.abc import Iterable
from typing import Any, Literal

from companion.core.journal import Journal, Told
from companion.store.saved import SavedGame

Relation = Literal["same", "updated", "older", "different"]
"""Of their copy to ours."""


def compare(ours: SavedGame, theirs: SavedGame) -> Relation:
    """A copy is as far on as another if it has, or has undone, every move that is in force in the other."""
    if _start(ours.journal) != _start(theirs.journal):
        return "different"
    if (_marks(_in_force(ours)), ours.journal.state) == (_marks(_in_force(theirs)), theirs.journal.state):
        return "same"
    ahead, behind = _knows(theirs, ours), _knows(ours, theirs)
    if ahead and behind and theirs.header.revision != ours.header.revision:
        # They differ only by Undo, Redo or a person's new name.
        return "updated" if theirs.header.revision > ours.header.revision else "older"
    if ahead != behind:
        return "updated" if ahead else "older"
    return "different"


def holds(game: SavedGame, other: SavedGame) -> bool:
    """Whether Undo or Redo can take the game to where the other stands."""
    moves = _marks(_in_force(other))
    return _start(game.journal) == _start(other.journal) and _marks(game.journal.told[: len(moves)]) == moves


def twin_id(game: SavedGame) -> str:
    """For keeping this copy beside another. The same copy always gets the same id, so it is kept once."""
    story = (game.journal.seed, [told.id for told in _in_force(game)], game.header.summary.players)
    return str(uuid.uuid5(uuid.UUID(game.header.id), repr(story)))


def _in_force(game: SavedGame) -> tuple[Told, ...]:
    return game.journal.told[: game.journal.cursor]


def _start(journal: Journal[Any]) -> object:
    nameless = journal.states[0].model_dump(exclude={"players": {"__all__": {"name"}}})
    return journal.rules.kind, journal.seed, nameless


def _marks(told: Iterable[Told]) -> list[tuple[str, object]]:
    return [(each.id, each.at) for each in told]


def _knows(game: SavedGame, other: SavedGame) -> bool:
    held, dropped = dict(_marks(game.journal.told)), set(game.header.dropped)
    return all(held[tap] == mark if tap in held else tap in dropped for tap, mark in _marks(_in_force(other)))
