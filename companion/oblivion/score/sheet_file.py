"""A score sheet from a CSV file, as people and spreadsheets really save one."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from companion.core.errors import BadInput
from companion.core.files import as_text
from companion.core.text import tidy
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.play.moves import MOST

MAX_BYTES = 1_000_000
MOST_ROWS = 1000
SEPARATORS = (",", ";", "\t", "|")
COLUMNS = {
    "player": ("players", "name", "playername"),
    "tokens": ("token", "influencetokens"),
    "planets": ("planet", "faceupplanets"),
    "techs": ("tech", "technologies", "technology"),
    "battlecruiser": ("battlecruisers",),
    "other": ("anythingelse",),
    "resources": ("resource",),
    "fighters": ("fighter",),
}
"""Each column, and what else it may be called."""
YES = {"yes", "y", "x", "true", "✓", "✔", "☑", "wahr", "vrai", "ja", "oui"}
NO = {"no", "n", "false", "☐", "falsch", "faux", "nein", "non"}
NOTHING = {"", "-", "–", "—", "none"}

_KEYS = {spelling: column for column, others in COLUMNS.items() for spelling in (column, *others)}
_NUMBER = re.compile(r"-?[0-9]{1,20}([.,][0-9]{0,20})?(e[+-]?[0-9]{1,2})?")
_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}[.,][0-9]{3}")

Row = tuple[int, list[str]]
"""A row's number as a spreadsheet shows it, and its cells."""


@dataclass(frozen=True)
class ReadSheet:
    names: list[str]
    lines: list[ScoreLine]
    warnings: list[str]


def read_sheet(content: bytes) -> ReadSheet:
    """Raises BadInput, naming the row and the cause, for anything that would take a guess."""
    if len(content) > MAX_BYTES:
        raise BadInput(f"over {MAX_BYTES // 1_000_000} MB, which is too large for a score sheet.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BadInput("a spreadsheet's own format. Save it as CSV first.")
    (top, header), rows = _table(as_text(content))
    columns = [_column(cell) for cell in header]
    for column in COLUMNS:
        if columns.count(column) > 1:
            raise BadInput(f"row {top}: there are two {column} columns. Keep one.")
    warnings = [
        f'row {top}: the column "{_short(cell)}" is unknown and was not counted. Known: {", ".join(COLUMNS)}.'
        for cell, column in zip(header, columns, strict=True)
        if cell and column is None
    ]
    if warnings and set(columns) == {"player", None}:
        _check_upright(rows, columns.index("player"))
    sheet, seen = ReadSheet([], [], warnings), dict[str, int]()
    for number, cells in rows:
        if not any(cells) or cells == header or all(re.fullmatch(r":?-{3,}:?|", cell) for cell in cells):
            continue
        if cells[0].startswith(("# ", "```")) and not any(cells[1:]):
            continue
        _check_shape(number, cells, header, sheet)
        found = {column: cell for column, cell in zip(columns, cells, strict=False) if column}
        name = found.get("player", "")
        if not name:
            raise BadInput(f"row {number}: the player has no name.")
        if (earlier := seen.setdefault(name.casefold(), number)) != number:
            raise BadInput(f"row {number}: {_short(name)} is also in row {earlier}. Give each player one row.")
        if len(seen) > MOST_ROWS:
            raise BadInput(f"row {number}: a sheet holds {MOST_ROWS:,} players at most.")
        if name.casefold().rstrip(":") in ("total", "totals", "sum", "grand total"):
            raise BadInput(f'row {number}: "{name}" looks like a sum, not a player. Delete the row.')
        if len(cells) == 1 < len(header) and any(separator in name for separator in SEPARATORS):
            raise BadInput(f"row {number}: its cells are not separated like those of row {top}.")
        if len(header) > 1 and sum(map(bool, cells)) == 1:
            warnings.append(f'row {number}: "{_short(name)}" has no figures, and is counted as a player with 0.')
        sheet.names.append(name)
        sheet.lines.append(_line(number, found))
    if not sheet.names:
        raise BadInput(f"there are no players under the header in row {top}.")
    return sheet


def _column(cell: str) -> str | None:
    return _KEYS.get(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold()))


def _rows(text: str, separator: str) -> Iterator[Row]:
    # Spaces after a closing quote are common and harmless. A quote left open is not.
    text = re.sub(rf'"[ \xa0]+(?={re.escape(separator)}|[\r\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            yield number, [tidy(cell.replace("\ufeff", "").replace("\u200b", "")) for cell in cells]
    except csv.Error:
        raise BadInput(f"row {number + 1}: a quotation mark is not closed, or a cell is far too long.") from None


def _table(text: str) -> tuple[Row, list[Row]]:
    """The header is the row, split by whichever separator, that names a player column and the most others."""
    best: tuple[tuple[int, int], str, Row] | None = None
    problem = None
    for separator in SEPARATORS:
        try:
            for number, cells in _rows(text, separator):
                known = set(filter(None, map(_column, cells)))
                merit = (len(known), -number)
                if "player" in known and (best is None or merit > best[0]):
                    best = (merit, separator, (number, cells))
        except BadInput as error:
            problem = problem or error
    if best is None:
        example = "It needs a row such as: player,tokens,planets,techs"
        raise problem or BadInput(f'no column is called "player". {example}' if text.strip() else f"empty. {example}")
    _, separator, header = best
    return header, [row for row in _rows(text, separator) if row[0] > header[0]]


def _check_upright(rows: list[Row], names_at: int) -> None:
    """On paper, a sheet often has a column for each player."""
    for number, cells in rows:
        if names_at < len(cells) and _column(cells[names_at]) not in (None, "player"):
            raise BadInput(
                f'row {number}: "{_short(cells[names_at])}" is not a player, so the sheet seems to lie on its side. '
                "Give each player a row, under a header such as: player,tokens,planets,techs"
            )


def _check_shape(number: int, cells: list[str], header: list[str], sheet: ReadSheet) -> None:
    if any(cells[len(header) :]):
        raise BadInput(
            f"row {number}: it has more cells than the header. Write a sum as 2+3, and quote a name with a comma."
        )
    for place, (title, cell) in enumerate(zip(header, cells, strict=False), 1):
        warning = f"column {place} has no header and was not counted."
        if cell and not title and warning not in sheet.warnings:
            sheet.warnings.append(warning)


def _line(row: int, cells: dict[str, str]) -> ScoreLine:
    def values(column: str) -> tuple[int, ...]:
        cell = cells.get(column, "")
        try:
            return _battlecruiser(cell) if column == "battlecruiser" else _sum(cell, negative=column == "other")
        except ValueError as error:
            raise BadInput(f'row {row}, {column}: "{_short(cell)}" {error}.') from None

    return ScoreLine(
        planets=values("planets"),
        techs=values("techs"),
        battlecruiser=any(values("battlecruiser")),
        tokens=sum(values("tokens")),
        other=sum(values("other")),
        resources=sum(values("resources")),
        fighters=sum(values("fighters")),
    )


def _plain(cell: str) -> str:
    """Without the marks that make a spreadsheet take a cell as a formula or as text."""
    return unicodedata.normalize("NFKC", cell).casefold().replace("−", "-").lstrip("='").strip('" ')


def _sum(cell: str, *, negative: bool = False) -> tuple[int, ...]:
    plain = _plain(cell)
    if plain in NOTHING:
        return ()
    terms = [term.strip() for term in re.split(r"(?<![0-9]e)\+", plain.removeprefix("+"))]
    return tuple(_whole(term, negative) for term in terms)


def _whole(term: str, negative: bool) -> int:
    if not _NUMBER.fullmatch(term):
        raise ValueError("is not a number, or a sum such as 2+3+4")
    if _THOUSANDS.fullmatch(term):
        raise ValueError("could be a decimal or thousands. Write it as a plain whole number")
    value = Decimal(term.replace(",", "."))
    if value != value.to_integral_value():
        raise ValueError("is not a whole number. Write several values as a sum, such as 2+3")
    if value < 0 and not negative:
        raise ValueError("is negative")
    if abs(value) > MOST:
        raise ValueError(f"is over {MOST}")
    return int(value)


def _battlecruiser(cell: str) -> tuple[int, ...]:
    plain = _plain(cell)
    if plain in YES or plain in NO | NOTHING:
        return (plain in YES,)
    if not re.fullmatch(r"\+?0*[01]([.,]0*)?(e\+?0+)?", plain):
        raise ValueError("is neither yes nor no. A player has one Battlecruiser at most: write yes, x or 1")
    return _sum(cell)


def _short(cell: str) -> str:
    return cell if len(cell) <= 40 else f"{cell[:39]}…"
