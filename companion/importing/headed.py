"""Sheets with one row of headings."""

import re
from collections import Counter
from collections.abc import Iterator

from companion.core.errors import BadInput
from companion.importing.figures import is_absent, quoted, spelled_one_way
from companion.importing.grids import SEPARATORS, Row
from companion.importing.headings import KEYS, SCORES, heading, is_summary
from companion.importing.written import (
    OF_GAME,
    OF_PLAYER,
    Cell,
    Seat,
    Written,
    figured,
    first_cell,
    key_of,
    not_counted,
    parted,
    worded,
)


class Headed:
    """Under the headings, a row for each player or for each game."""

    def __init__(self, header: Row, rows: list[Row], warnings: list[str]) -> None:
        self.header, self.warnings = header, warnings
        self.rows = [row for row in rows if row.cells != header.cells]
        self.headings = [heading(cell) for cell in header.cells]
        self.figured = figured(self.rows)
        if "place" in self.headings:
            at = self.headings.index("place")
            self.headings[at] = "rank" if any(row.cell(at) in ("1", "1.", "1st") for row in self.rows) else "location"
        for each, times in Counter(self.headings).items():
            if times > 1 and each in ("player", *SCORES, "date"):
                raise BadInput(f"row {header.number}: there are two {each} columns. Keep one.")

    def by_player(self) -> Iterator[Written]:
        names_at, known = self._names_column(), set(filter(None, self.headings))
        unknown = {at for at, each in enumerate(self.headings) if each is None and at != names_at}
        titles = [title for at, title in enumerate(self.header.cells) if title and at in unknown]
        if not known & set(OF_PLAYER) and (with_figures := sorted(unknown & self.figured)):
            title = quoted(self.header.cells[with_figures[0]])
            raise BadInput(f'row {self.header.number}: no column holds a score. If {title} does, call it "total".')
        self.warnings += [not_counted("column", self.header, title) for title in titles]
        groups: dict[tuple[str, ...], Written] = {}
        keys: dict[str, Cell] = {}
        for row in self._checked_rows(names_at):
            cells, name = self._cells(row), Cell(row.cell(names_at), f"row {row.number}")
            if is_summary(name.text) or (not name.text and is_summary(first_cell(row)[1])):
                continue
            if not name.text and not cells.keys() - set(KEYS) and cells:
                keys = cells
                continue
            if not name.text:
                raise BadInput(f"row {row.number}: the player has no name.")
            keys = _carried(keys, {key: cells[key] for key in KEYS if key in cells})
            game = groups.setdefault(
                tuple(spelled_one_way(keys[key].text) if key in keys else "" for key in KEYS),
                Written(known, cells=dict(keys)),
            )
            game.cells = {each: cells[each] for each in OF_GAME if each in cells} | game.cells
            uncounted = [cell for at, cell in enumerate(row.cells) if at in unknown]
            game.seats.append(Seat(name, {each: cells[each] for each in OF_PLAYER if each in cells}, uncounted))
        for game in groups.values():
            yield from parted(game, may_repeat="date" in game.cells and "number" not in game.cells)

    def by_game(self) -> Iterator[Written]:
        columns = {at: name for at, name in enumerate(self.header.cells) if name and self.headings[at] is None}
        # With no figure under any name, the cells are scores written some other way, and are refused as such.
        remarks = worded(self.rows) if self.figured & columns.keys() else set()
        for at, name in list(columns.items()):
            if re.fullmatch(r"(?i)(score|points|total)\W*\d", name):
                raise BadInput(f"row {self.header.number}: {quoted(name)} is no player. Give each player a column.")
            if at in remarks:
                self.warnings.append(not_counted("column", self.header, columns.pop(at)))
        for row in self._checked_rows(None):
            cells = self._cells(row)
            if any(map(is_summary, (first_cell(row)[1], *(cells[key].text for key in KEYS if key in cells)))):
                continue
            seats = [
                Seat(Cell(columns[at], f"column {at + 1}"), {"total": Cell(cell, f"row {row.number}, {columns[at]}")})
                for at, cell in enumerate(row.cells)
                if at in columns and not is_absent(cell)
            ]
            if seats:
                yield from parted(Written({"total"}, seats, cells))
            else:
                self.warnings.append(f"row {row.number}: it has no scores and was passed over.")

    def by_game_column(self) -> Iterator[Written]:
        games = {
            at: Written({"total"}, cells={key: Cell(title, f"row {self.header.number}, column {at + 1}")})
            for at, title in enumerate(self.header.cells)
            if (key := key_of(title))
        }
        names_at = self._names_column()
        for row in self._checked_rows(names_at):
            name = Cell(row.cell(names_at), f"row {row.number}")
            if not name.text:
                raise BadInput(f"row {row.number}: the player has no name.")
            for at, cell in enumerate(row.cells):
                if at not in games or is_absent(cell) or is_summary(name.text):
                    continue
                found = Cell(cell, f"row {row.number}, {self.header.cells[at]}")
                if (about := heading(name.text)) in (*OF_GAME, "winner"):
                    games[at].cells[about] = found
                else:
                    games[at].seats.append(Seat(name, {"total": found}))
        for game in games.values():
            if game.seats:
                yield from parted(game)

    def _names_column(self) -> int:
        for each in ("player", "players"):
            if each in self.headings:
                return self.headings.index(each)
        return first_cell(self.header)[0] - 1

    def _cells(self, row: Row) -> dict[str, Cell]:
        pairs = zip(self.headings, row.cells, strict=False)
        return {each: Cell(cell, f"row {row.number}, {each}") for each, cell in pairs if each and cell}

    def _checked_rows(self, names_at: int | None) -> Iterator[Row]:
        header, unheaded = self.header, set[int]()
        for row in self.rows:
            if len(row.cells) > header.width:
                advice = "Write a sum as 2+3, and quote a name with a comma."
                raise BadInput(f"row {row.number}: it has more cells than the header. {advice}")
            if len(row.cells) == 1 < len(header.cells) and re.search(f"[{''.join(SEPARATORS)}]", row.cells[0]):
                raise BadInput(f"row {row.number}: its cells are not separated like those of row {header.number}.")
            unheaded |= {at for at, cell in enumerate(row.cells) if cell and not header.cell(at) and at != names_at}
            yield row
        self.warnings += [f"column {at + 1} has no header and was not counted." for at in sorted(unheaded)]


def _carried(above: dict[str, Cell], own: dict[str, Cell]) -> dict[str, Cell]:
    """A date or a number is often written only in the first row that it holds for."""
    if all(
        key in above and spelled_one_way(above[key].text) == spelled_one_way(cell.text) for key, cell in own.items()
    ):
        return above
    return {key: cell for key, cell in above.items() if key == "date"} | own
