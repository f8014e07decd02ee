"""A game as it stands in a sheet, and what every layout needs to find one."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.errors import BadInput
from companion.importing.dates import is_date
from companion.importing.figures import is_blank, is_figure, is_sum_formula, quoted
from companion.importing.grids import Row
from companion.importing.headings import KEYS, SCORES, is_eminent_domain, is_numbered_game
from companion.importing.log import MOST_PLAYERS

NAMES = {"player", "players"}
OF_GAME = (*KEYS, "expansions", "location", "note")
OF_PLAYER = (*SCORES, "winner", "rank")
KNOWN = ", ".join(("player", *SCORES[:-2], "total", "winner", "date", "game"))


class Cell(NamedTuple):
    text: str
    where: str


@dataclass
class Seat:
    name: Cell
    cells: dict[str, Cell] = field(default_factory=dict)
    """By heading, the empty ones left out."""
    uncounted: list[str] = field(default_factory=list)
    """What stands under headings that are not known."""


@dataclass
class Written:
    """One game, as it stands in the sheet."""

    headings: set[str]
    seats: list[Seat] = field(default_factory=list)
    cells: dict[str, Cell] = field(default_factory=dict)


def first_cell(row: Row) -> tuple[int, str]:
    return next((at, cell) for at, cell in enumerate(row.cells) if cell)


def is_name(cell: str) -> bool:
    return not (is_figure(cell) or is_date(cell))


def key_of(cell: str) -> str | None:
    """The heading that goes without saying over a cell such as 2025-01-14 or Game 3."""
    if is_numbered_game(cell):
        return "number"
    return "date" if is_date(cell) else None


def titles_in(rows: list[Row]) -> dict[str, Cell]:
    """What the rows above a table say of its games."""
    cells = {}
    for row in rows:
        for text in filter(None, row.cells[:3]):
            if is_date(day := re.sub(r"(?i)^(date|played)\W+", "", text)):
                cells["date"] = Cell(day, f"row {row.number}")
            elif is_eminent_domain(text):
                cells["game"] = Cell(text, f"row {row.number}")
    return cells


def figured(rows: list[Row]) -> set[int]:
    return {at for row in rows for at, cell in enumerate(row.cells) if cell and is_figure(cell)}


def worded(rows: list[Row]) -> set[int]:
    """The columns that hold words and no figure, and so are no player's."""
    filled = {at for row in rows for at, cell in enumerate(row.cells) if not (is_blank(cell) or is_sum_formula(cell))}
    return filled - figured(rows)


def not_counted(kind: str, row: Row, title: str) -> str:
    return f"row {row.number}: the {kind} {quoted(title)} is unknown and was not counted. Known: {KNOWN}."


def parted(game: Written, *, may_repeat: bool = False) -> Iterator[Written]:
    """Two games on one date part where a name comes again, if they have the same players or the same first."""
    parts: list[dict[str, Seat]] = [{}]
    repeated = ""
    for seat in game.seats:
        name = seat.name.text.casefold()
        if name == "guest":
            name = f"guest in seat {len(parts[-1])}"  # There may be several.
        if earlier := parts[-1].get(name):
            advice = "Add a Game column with each game's number" if may_repeat else "Give each player one place"
            repeated = (
                repeated or f"{seat.name.where}: {seat.name.text[:40]} is also in {earlier.name.where}. {advice}."
            )
            parts.append({})
        parts[-1][name] = seat
        if len(parts[-1]) > MOST_PLAYERS:
            raise BadInput(f"{seat.name.where}: a game holds {MOST_PLAYERS:,} players at most.")
    alike = len({frozenset(part) for part in parts}) == 1 or len({next(iter(part)) for part in parts}) == 1
    if repeated and not (may_repeat and alike and min(map(len, parts)) > 1):
        raise BadInput(repeated)
    for part in parts:
        yield Written(game.headings, list(part.values()), dict(game.cells))
