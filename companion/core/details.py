"""What is kept of any game beside its play: who, when and where. Changing it is no entry, so it outlives every edit.

A game takes part by having `details` and `players` in its state, and by passing its details on in its summary.
"""

from collections.abc import Mapping
from typing import Any

from pydantic import Field

from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.core.moves import Fact, Move
from companion.core.refusal import cannot
from companion.core.rules import Line
from companion.core.summary import Details
from companion.core.text import listed, player_names

Value = str | bool | int | float | tuple[int, ...] | None
Values = dict[str, Any]
"""Each field of `Details` by its name, and each player's name as `seat 1` and so on."""
TEXTS = ("place", "note")


def seat(player: int) -> str:
    return f"seat {player + 1}"


def has_details(state: type[Frozen]) -> bool:
    return "details" in state.model_fields


def values_of(state: Any) -> Values:
    if not has_details(type(state)):
        return {}
    return {**vars(state.details), **{seat(number): player.name for number, player in enumerate(state.players)}}


def with_values(state: Any, values: Mapping[str, Any]) -> Any:
    """Raises ValueError."""
    now = values_of(state)
    if all(values.get(field, value) == value for field, value in now.items()):
        return state
    now |= values
    details = Details.model_validate({field: now[field] for field in Details.model_fields})
    if sorted(details.order) not in ([], [*range(len(state.players))]):
        raise BadInput("Every player has one seat.")
    players = tuple(player.but(name=now[seat(number)]) for number, player in enumerate(state.players))
    return state.but(details=details, players=players)


class SetDetails(Move):
    details: Details

    def values(self) -> Values:
        return dict(self.details)


class SetNames(Move):
    """In this game only."""

    names: tuple[str, ...] = Field(min_length=1)

    def values(self) -> Values:
        try:
            return {seat(number): name for number, name in enumerate(player_names(self.names))}
        except BadInput as error:
            raise cannot(str(error)) from None


Amend = SetDetails | SetNames
"""A screen sends it as it does any move, but the store keeps it beside the journal."""


class Amended(Fact):
    """Where an earlier release changed details by a move. It keeps its line in the Log and its step of Undo."""

    was: dict[str, Value] = {}
    now: dict[str, Value] = {}


def detail_line(state: Any, fact: Fact) -> Line | None:
    """It tells only of values that still stand."""
    if not isinstance(fact, Amended):
        return None
    names, details = [player.name for player in state.players], state.details
    seats = [number for number in range(len(names)) if seat(number) in fact.now]
    if len(seats) == 1 and (was := fact.was.get(seat(seats[0]))):
        return Line(f"{was} is now called {names[seats[0]]}")
    if seats:
        return Line(f"The players are {listed(names)}")
    order = listed(names[player] for player in details.order)
    told = {
        "played": "The date is corrected",
        "place": f"Played at {details.place}" if details.place else "The place is taken off",
        "note": f"Note: {details.note}" if details.note else "The note is taken off",
        "order": f"The seat order is {order}" if order else "The seat order is taken off",
        "ignored": "The game is left out of the statistics" if details.ignored else "The game counts again",
    }
    standing = values_of(state).items() & fact.now.items()
    changed = [words for field, words in told.items() if (field, fact.now.get(field)) in standing]
    return Line(". ".join(changed) or "The game's details are corrected")
