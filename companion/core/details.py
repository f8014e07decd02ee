"""What is kept of any game beside its play: who, when and where.

A game takes part by having `details` and `players` in its state, `DetailFact` among its facts and `MOVES` among its
moves, by narrating with `detail_line`, and by passing its details on in its summary.
"""

from typing import Any, Literal

from pydantic import Field

from companion.core.errors import BadInput
from companion.core.moves import Draft, Fact, Move
from companion.core.people import Naming, respelled, with_names
from companion.core.rules import Details, Line
from companion.core.text import listed, player_names


class DetailsSet(Fact):
    kind: Literal["details_set"] = "details_set"
    details: Details

    def apply(self, state: Any) -> Any:
        return state.but(details=self.details)


class NamesSet(Fact, Naming):
    kind: Literal["names_set"] = "names_set"
    names: tuple[str, ...]

    def apply(self, state: Any) -> Any:
        return with_names(state, self.names)

    def respelled(self, old: str, new: str) -> "NamesSet":
        return self.but(names=respelled(self.names, old, new))


DetailFact = DetailsSet | NamesSet


class SetDetails(Move):
    details: Details

    def play(self, draft: Draft[Any]) -> None:
        if self.details.order and sorted(self.details.order) != list(range(len(draft.state.players))):
            draft.impossible("", "Every player has one seat.")
        if self.details != draft.state.details:
            draft.record(DetailsSet(details=self.details))


class SetNames(Move, Naming):
    """In this game only."""

    names: tuple[str, ...] = Field(min_length=1)

    def play(self, draft: Draft[Any]) -> None:
        try:
            names = player_names(self.names)
        except BadInput as error:
            draft.impossible("", str(error))
        if len(names) != len(draft.state.players):
            draft.impossible("", "Every player has one name.")
        if names != tuple(player.name for player in draft.state.players):
            draft.record(NamesSet(names=names))

    def respelled(self, old: str, new: str) -> "SetNames":
        return self.but(names=respelled(self.names, old, new))


MOVES: dict[str, type[Move]] = {"set_details": SetDetails, "set_names": SetNames}


def detail_line(state: Any, fact: Fact) -> Line | None:
    match fact:
        case NamesSet(names=names):
            return Line(f"The players are {listed(names)}")
        case DetailsSet(details=now):
            order = listed(state.players[player].name for player in now.order)
            told = {
                "played": "The date is corrected",
                "place": f"Played at {now.place}" if now.place else "The place is taken off",
                "note": f"Note: {now.note}" if now.note else "The note is taken off",
                "order": f"The seat order is {order}" if order else "The seat order is taken off",
                "ignored": "The game is left out of the statistics" if now.ignored else "The game counts again",
            }
            changed = [words for field, words in told.items() if getattr(now, field) != getattr(state.details, field)]
            return Line(". ".join(changed) or "The game's details are corrected")
    return None
