"""Finding the games in a grid, however it is laid out. Nothing here reads a score."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from companion.core.errors import BadInput
from companion.importing.dates import is_date
from companion.importing.figures import is_blank, is_figure, quoted, spelled_one_way
from companion.importing.grids import SEPARATORS, Grid, Row
from companion.importing.headings import KEYS, SCORES, heading, is_eminent_domain, is_summary
from companion.oblivion.model.words import PARTS

MOST_PLAYERS = 1000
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


class NoScores(BadInput):
    """The grid is no score sheet at all."""


def games_in(grid: Grid, warnings: list[str]) -> list[Written]:
    rows = grid.rows
    if not rows:
        raise NoScores("empty. It needs a row such as: player,tokens,planets,techs")
    labels = [heading(_first(row)[1]) if any(map(is_figure, row.cells)) else None for row in rows]
    first_labelled = next((at for at, label in enumerate(labels) if label in SCORES), len(rows))
    top = max(range(first_labelled or len(rows)), key=lambda at: _merit_as_header(rows[at]))
    found = set(map(heading, rows[top].cells))
    if not _merit_as_header(rows[top])[0]:
        found &= NAMES
    of_games = bool(found & {*KEYS, "winner"}) and None in found and "player" not in found
    if found & set(SCORES) and (found & NAMES or not rows[top].cells[0]) and not (of_games and not found & set(PARTS)):
        shape = _Table(rows[top], rows[top + 1 :], warnings).by_player()
    elif set(labels) & set(PARTS) or (first_labelled < len(rows) and not (of_games and first_labelled > top + 1)):
        top, shape = 0, _by_column(rows, warnings)
    elif of_games:
        shape = _Table(rows[top], rows[top + 1 :], warnings).by_game()
    elif found & NAMES:
        shape = _Table(rows[top], rows[top + 1 :], warnings).by_player()
    else:
        raise NoScores('no column is called "player". It needs a row such as: player,tokens,planets,techs')
    games, titles = list(shape), _titles(rows[:top])
    if not games:
        raise NoScores(f"there are no players under the header in row {rows[top].number}.")
    for game in games:
        game.cells = titles | game.cells
    return games


def _first(row: Row) -> tuple[int, str]:
    return next((at, cell) for at, cell in enumerate(row.cells) if cell)


def _merit_as_header(row: Row) -> tuple[bool, int]:
    """A title may be a heading's word too, and so may the label of a row of figures."""
    filled = list(filter(None, row.cells))
    known = set(map(heading, filled)) - {None}
    return bool(known) and len(filled) > 1 and all(map(_is_name, filled)), len(known)


def _titles(rows: list[Row]) -> dict[str, Cell]:
    """What the rows above a table say of its games."""
    cells = {}
    for row in rows:
        for text in filter(None, row.cells[:3]):
            if is_date(day := re.sub(r"(?i)^(date|played)\W+", "", text)):
                cells["date"] = Cell(day, f"row {row.number}")
            elif is_eminent_domain(text):
                cells["game"] = Cell(text, f"row {row.number}")
    return cells


def _figured(rows: list[Row]) -> set[int]:
    return {at for row in rows for at, cell in enumerate(row.cells) if cell and is_figure(cell)}


def _worded(rows: list[Row]) -> set[int]:
    """The columns that hold words and no figure, and so are no player's."""
    return {at for row in rows for at, cell in enumerate(row.cells) if not _is_unused("", cell)} - _figured(rows)


def _unknown(kind: str, row: Row, title: str) -> str:
    return f"row {row.number}: the {kind} {quoted(title)} is unknown and was not counted. Known: {KNOWN}."


class _Table:
    """Headings in one row, over a row for each player or for each game."""

    def __init__(self, header: Row, rows: list[Row], warnings: list[str]) -> None:
        self.header, self.warnings = header, warnings
        self.rows = [row for row in rows if row.cells != header.cells]
        self.headings = [heading(cell) for cell in header.cells]
        self.figured = _figured(self.rows)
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
        if not known & set(OF_PLAYER) and (figured := sorted(unknown & self.figured)):
            title = quoted(self.header.cells[figured[0]])
            raise BadInput(f'row {self.header.number}: no column holds a score. If {title} does, call it "total".')
        self.warnings += [_unknown("column", self.header, title) for title in titles]
        groups: dict[tuple[str, ...], Written] = {}
        keys: dict[str, Cell] = {}
        for row in self._checked_rows(names_at):
            cells, name = self._cells(row), Cell(row.cell(names_at), f"row {row.number}")
            if is_summary(name.text) or (not name.text and is_summary(_first(row)[1])):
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
            yield from _parted(game, may_repeat="date" in game.cells and "number" not in game.cells)

    def by_game(self) -> Iterator[Written]:
        columns = {at: name for at, name in enumerate(self.header.cells) if name and self.headings[at] is None}
        worded = _worded(self.rows)
        for at, name in list(columns.items()):
            if re.fullmatch(r"(?i)(score|points|total)\W*\d", name):
                raise BadInput(f"row {self.header.number}: {quoted(name)} is no player. Give each player a column.")
            if at in worded:
                self.warnings.append(_unknown("column", self.header, columns.pop(at)))
        for row in self._checked_rows(None):
            cells = self._cells(row)
            if any(map(is_summary, (_first(row)[1], *(cells[key].text for key in KEYS if key in cells)))):
                continue
            seats = [
                Seat(Cell(columns[at], f"column {at + 1}"), {"total": Cell(cell, f"row {row.number}, {columns[at]}")})
                for at, cell in enumerate(row.cells)
                if at in columns and not is_blank(cell)
            ]
            if seats:
                yield from _parted(Written({"total"}, seats, cells))
            else:
                self.warnings.append(f"row {row.number}: it has no scores and was passed over.")

    def _names_column(self) -> int:
        for each in ("player", "players"):
            if each in self.headings:
                return self.headings.index(each)
        return _first(self.header)[0] - 1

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


def _parted(game: Written, *, may_repeat: bool = False) -> Iterator[Written]:
    """Two games on one date part where a name comes again, if they have the same players or the same first."""
    parts: list[dict[str, Seat]] = [{}]
    repeated = ""
    for seat in game.seats:
        if earlier := parts[-1].get(name := seat.name.text.casefold()):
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


def _by_column(rows: list[Row], warnings: list[str]) -> Iterator[Written]:
    """A column for each player. Each row of names that has scores under it begins a game."""
    labels_at = min(_first(row)[0] for row in rows if heading(_first(row)[1]) in SCORES)
    starts, names_at, scored = [], None, False
    for at, row in enumerate(rows):
        label, rest = heading(row.cell(labels_at)), [cell for cell in row.cells[labels_at + 1 :] if not is_blank(cell)]
        if label in SCORES:
            if names_at is None and not scored:
                raise BadInput(f"row {row.number}: no row above it has the players' names.")
            if names_at is not None:
                starts.append(names_at)
            names_at, scored = None, True
        elif rest and label in (None, *NAMES, *KEYS) and all(map(_is_name, rest)):
            names_at = at if len(rest) > 1 or (names_at is None and label not in KEYS) else names_at
    above = rows[: starts[0]]
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        # What follows a game's last score is the next game's title, if there is one.
        last = max(at for at in range(start, end) if heading(rows[at].cell(labels_at)) in OF_PLAYER)
        cut = end if end == len(rows) else last + 1
        game = _columns(rows[start], rows[start + 1 : cut], labels_at, warnings)
        game.cells = _titles([*above, rows[start]._replace(cells=rows[start].cells[: labels_at + 1])]) | game.cells
        above = rows[cut:end]
        yield from _parted(game)


def _is_name(cell: str) -> bool:
    return not (is_figure(cell) or is_date(cell))


def _columns(names: Row, rows: list[Row], labels_at: int, warnings: list[str]) -> Written:
    seats = {
        at: Seat(Cell(name, f"column {at + 1}"))
        for at, name in enumerate(names.cells)
        if at > labels_at and name and not is_summary(name) and heading(name) != "note"
    }
    scores = [row for row in rows if heading(row.cell(labels_at)) in set(SCORES) - {"battlecruiser"}]
    for at in sorted(_worded(scores) & seats.keys()):
        warnings.append(_unknown("column", names, seats.pop(at).name.text))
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
        elif filled:
            warnings.append(_unknown("row", row, title))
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
    return is_blank(cell) or (label == "total" and cell == "0") or cell.casefold().startswith("=sum(")
