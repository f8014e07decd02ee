"""The way that each Agenda takes across the board when a Politics role is finished."""

from collections.abc import Iterable
from typing import NamedTuple

from companion.core.model import put
from companion.core.moves import Fact
from companion.oblivion.model.facts import Activated, Dismissed, Slid
from companion.oblivion.model.state import Agenda, Board, Row
from companion.oblivion.play.agendas import bump, slide

Spot = tuple[int, int]
"""A row, with Upcoming as 0, and a slot."""


class Journey(NamedTuple):
    card: Agenda
    spots: tuple[Spot | None, ...]
    """Where it lies at first, and after each step. None is the deck."""


def journeys(board: Board, facts: Iterable[Fact]) -> list[Journey]:
    def copies(row: Row) -> Row:
        """Unnamed cards are all equal, so each is told by its identity."""
        return tuple(card and card.but() for card in row)

    stages = [(copies(board.upcoming), copies(board.active))]
    for fact in facts:
        upcoming, active = stages[-1]
        if isinstance(fact, Activated):
            stages.append((put(upcoming, fact.slot, None), bump(active, upcoming[fact.slot] or Agenda())[0]))
        elif isinstance(fact, Dismissed):
            stages.append((upcoming, put(active, fact.slot, None)))
        elif isinstance(fact, Slid):
            slid = slide(upcoming)[0]
            dealt = tuple(old or new for old, new in zip(slid, copies(fact.upcoming), strict=True))
            stages += [(slid, active), (dealt, active)]
    spots = [{id(card): (y, x) for y, row in enumerate(rows) for x, card in enumerate(row)} for rows in stages]
    cards = {id(card): card for rows in stages for row in rows for card in row if card}
    return [Journey(card, tuple(stage.get(key) for stage in spots)) for key, card in cards.items()]
