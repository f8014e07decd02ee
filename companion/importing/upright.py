"""Sheets like a score pad: a column for each player and a row for each part of the score."""

from collections.abc import Iterator

from companion.core.errors import BadInput
from companion.importing.figures import is_absent, is_blank, is_sum_formula
from companion.importing.grids import Row
from companion.importing.headings import KEYS, SCORES, heading, is_summary
from companion.importing.written import (
    NAMES,
    OF_GAME,
    OF_PLAYER,
    Cell,
    Seat,
    Written,
    first_cell,
    is_name,
    not_counted,
    parted,
    titles_in,
    worded,
)


def by_player_column(rows: list[Row], warnings: list[str]) -> Iterator[Written]:
    """A column for each player. Each row of names that has scores under it begins a game."""
    labels_at = min(first_cell(row)[0] for row in rows if heading(first_cell(row)[1]) in SCORES)
    starts, names_at, scored = [], None, False
    for at, row in enumerate(rows):
        label, rest = heading(row.cell(labels_at)), [cell for cell in row.cells[labels_at + 1 :] if not is_blank(cell)]
        if label in SCORES:
            if names_at is None and not scored:
                raise BadInput(f"row {row.number}: no row above it has the players' names.")
            if names_at is not None:
                starts.append(names_at)
            names_at, scored = None, True
        elif rest and label in (None, *NAMES, *KEYS) and all(map(is_name, rest)):
            # One word alone, once the scores have begun, is a remark in the margin.
            first_names = names_at is None and not scored and label not in KEYS
            if len(rest) > 1 or first_names:
                names_at = at
    above = rows[: starts[0]]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        # What follows a game's last score is the next game's title, if there is one.
        last = max(at for at in range(start, end) if heading(rows[at].cell(labels_at)) in OF_PLAYER)
        cut = end if end == len(rows) else last + 1
        game = _columns(rows[start], rows[start + 1 : cut], labels_at, warnings)
        game.cells = titles_in([*above, rows[start]._replace(cells=rows[start].cells[: labels_at + 1])]) | game.cells
        above = rows[cut:end]
        yield from parted(game)


def _columns(names: Row, rows: list[Row], labels_at: int, warnings: list[str]) -> Written:
    seats = {
        at: Seat(Cell(name, f"column {at + 1}"))
        for at, name in enumerate(names.cells)
        if at > labels_at and name and not is_summary(name) and heading(name) != "note"
    }
    scores = [row for row in rows if heading(row.cell(labels_at)) in set(SCORES) - {"battlecruiser"}]
    for at in sorted(worded(scores) & seats.keys()):
        warnings.append(not_counted("column", names, seats.pop(at).name.text))
    game = Written(set(), list(seats.values()))
    for row in rows:
        title, filled = (
            row.cell(labels_at),
            [(at, cell) for at, cell in enumerate(row.cells) if cell and at > labels_at],
        )
        label, where = heading(title), f"row {row.number}"
        if label in game.headings:
            raise BadInput(f"{where}: there are two {label} rows. Keep one, or repeat the names above the next game.")
        if label in OF_GAME or (label == "winner" and len(filled) == 1 and len(filled[0][1]) > 1):
            if label and filled:
                game.cells[label] = Cell(filled[0][1], where)
            continue
        if label in OF_PLAYER:
            game.headings.add(label)
        elif any(at in seats for at, _ in filled):
            warnings.append(not_counted("row", row, title))
        for at, cell in filled:
            if at in seats and label in OF_PLAYER:
                seats[at].cells[label] = Cell(cell, f"{where}, {seats[at].name.text}")
            elif at in seats:
                seats[at].uncounted.append(cell)
            elif not names.cell(at):
                warnings.append(f"column {at + 1} has no header and was not counted.")
    # A printed sheet has a column for everyone who might come.
    present = [seat for seat in game.seats if not all(_is_unused(each, cell.text) for each, cell in seat.cells.items())]
    game.seats = present or game.seats
    if not game.seats:
        raise BadInput(f"row {names.number}: no player has a figure under their name.")
    return game


def _is_unused(label: str, cell: str) -> bool:
    return is_absent(cell) or (label == "total" and cell == "0") or is_sum_formula(cell)
