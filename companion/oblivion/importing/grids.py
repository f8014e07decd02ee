"""A tab of a workbook or a CSV file, as rows of text."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import islice
from typing import NamedTuple

from companion.core.errors import BadInput
from companion.core.text import tidy
from companion.dates import EPOCH
from companion.oblivion.importing.headings import heading

SEPARATORS = ",;\t|"
SAMPLE = 200
"""How many rows are looked at to find the separator and the header."""

_DECORATION = re.compile(r"(# |```)[^\n]*|(:?-{3,}+:?\n?)++")
"""A comment, or what a table copied from a chat brings along."""
_UNSEEN = re.compile("[\ufeff\u200b]|\x1b\\[[0-9;]*m")
"""With the colours of what was copied from a terminal."""
_NO_FORMULA = re.compile(r"^'(?='*[-=+@＝＋－＠])")


class Cell(NamedTuple):
    text: str
    where: str


Row = dict[int, Cell]
"""The cells that are filled, by column, from left to right."""


class Grid(NamedTuple):
    rows: list[Row]
    """None is empty."""
    tab: str = ""
    widths: Sequence[int] = ()
    """Of a CSV file's rows, with their empty cells."""
    epoch: datetime = EPOCH


def first(row: Row) -> Cell:
    return next(iter(row.values()))


def cleaned(text: str) -> str:
    """Also without the apostrophe that keeps a spreadsheet from running a name such as =Ann."""
    return _NO_FORMULA.sub("", tidy(_UNSEEN.sub("", text)))


def read_csv(text: str) -> Grid:
    text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read()
    separator = max(SEPARATORS, key=lambda separator: _merit(text, separator))
    rows = list(_rows(text, separator))
    return Grid([row for row, _ in rows], widths=[width for _, width in rows])


def _rows(text: str, separator: str) -> Iterator[tuple[Row, int]]:
    # Spaces after a closing quote are common and harmless. A quote left open is not.
    text = re.sub(rf'"[ \xa0]++(?={re.escape(separator)}|\n|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in filter(lambda row: row[1], enumerate(reader, 1)):
            row = {at: Cell(kept, f"row {number}") for at, cell in enumerate(cells) if cell and (kept := cleaned(cell))}
            if row and not _DECORATION.fullmatch("\n".join(cell.text for cell in row.values())):
                yield row, len(cells)
    except csv.Error:
        raise BadInput(f"row {number + 1}: a quotation mark is not closed, or a cell is far too long.") from None


def _merit(text: str, separator: str) -> tuple[int, int]:
    """How many headings it sets apart, then how many cells."""
    cells: list[Cell] = []
    with suppress(BadInput):
        for row, width in islice(_rows(text, separator), SAMPLE):
            cells += row.values() if width > 1 else ()
    return sum(heading(cell.text) is not None for cell in cells), len(cells)
