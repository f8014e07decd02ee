"""Telling how a grid is laid out. Nothing here reads a score."""

from collections.abc import Iterator
from itertools import pairwise

from companion.core.errors import BadInput
from companion.importing.figures import is_figure
from companion.importing.grids import SAMPLE, Grid, Row
from companion.importing.headed import Headed
from companion.importing.headings import KEYS, SCORES, heading
from companion.importing.upright import by_player_column
from companion.importing.written import NAMES, Written, first_cell, is_name, key_of, titles_in
from companion.oblivion.model.words import PARTS

EXAMPLE = "It needs a row such as: player,tokens,planets,techs"


class NoScores(BadInput):
    """The grid is no score sheet at all."""


def games_in(grid: Grid, warnings: list[str]) -> list[Written]:
    rows = _with_a_key_heading(grid.rows)
    if not rows:
        raise NoScores(f"empty. {EXAMPLE}")
    top, shape = _shape(rows, warnings)
    games, titles = list(shape), titles_in(rows[:top])
    if not games:
        raise NoScores(f"there are no players under the header in row {rows[top].number}.")
    for game in games:
        game.cells = titles | game.cells
    return games


def _shape(rows: list[Row], warnings: list[str]) -> tuple[int, Iterator[Written]]:
    """The place of the header, and the games under it."""
    if (top := _row_of_games(rows)) is not None:
        return top, Headed(rows[top], rows[top + 1 :], warnings).by_game_column()
    labels = {at: heading(first_cell(row)[1]) for at, row in enumerate(rows) if any(map(is_figure, row.cells))}
    first_score = next((at for at, label in labels.items() if label in SCORES), len(rows))
    top = max(range(first_score or len(rows)), key=lambda at: _merit_as_header(rows[at]))
    header, below = rows[top], rows[top + 1 :]
    found = set(map(heading, header.cells))
    if not _merit_as_header(header)[0]:
        found &= NAMES
    # Beside a date or a winner, what is no heading is someone's name.
    row_per_game = bool(found & {*KEYS, "winner"}) and None in found and "player" not in found
    row_per_player = found & set(SCORES) and (found & NAMES or not header.cells[0])
    if row_per_player and (found & set(PARTS) or not row_per_game):
        return top, Headed(header, below, warnings).by_player()
    sums_up_games = row_per_game and first_score > top + 1
    if set(labels.values()) & set(PARTS) or (first_score < len(rows) and not sums_up_games):
        return 0, by_player_column(rows, warnings)
    if row_per_game:
        return top, Headed(header, below, warnings).by_game()
    if found & NAMES:
        return top, Headed(header, below, warnings).by_player()
    raise NoScores(f'no column is called "player", "date" or "game". {EXAMPLE}')


def _row_of_games(rows: list[Row]) -> int | None:
    """The place of a header that names a game over each column, where the sheet begins with one."""
    for at, (header, below) in enumerate(pairwise(rows[:SAMPLE])):
        if not all(map(is_name, below.cells[first_cell(below)[0] + 1 :])):
            return at if sum(key_of(cell) is not None for cell in header.cells) > 1 else None
    return None


def _with_a_key_heading(rows: list[Row]) -> list[Row]:
    """Where a row for each game begins with its date or number, the corner above is often left empty."""
    for at, (names, below) in enumerate(pairwise(rows[:SAMPLE])):
        column, first = first_cell(below)
        if any(map(is_figure, below.cells[column + 1 :])):
            if (key := key_of(first)) and first_cell(names)[0] > column:
                headed = names._replace(cells=[*names.cells[:column], key, *names.cells[column + 1 :]])
                return [*rows[:at], headed, *rows[at + 1 :]]
            break
    return rows


def _merit_as_header(row: Row) -> tuple[bool, int]:
    """A title may be a heading's word too, and so may the label of a row of figures."""
    filled = list(filter(None, row.cells))
    known = set(map(heading, filled)) - {None}
    return bool(known) and len(filled) > 1 and all(map(is_name, filled)), len(known)
