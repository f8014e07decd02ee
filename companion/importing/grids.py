"""A CSV file or a workbook as rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from itertools import islice, zip_longest
from typing import NamedTuple

from companion.core.errors import BadInput
from companion.core.files import as_text
from companion.core.text import tidy

MAX_BYTES = 1_000_000
MAX_UNPACKED = 20_000_000
MOST_CELLS = 2_000_000
SEPARATORS = (",", ";", "\t", "|")
SAMPLE = 200
"""How many lines are looked at to find the separator."""


class Row(NamedTuple):
    number: int
    """As a spreadsheet shows it."""
    cells: list[str]
    """The last is not empty."""
    width: int
    """With the empty cells after that."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Grid(NamedTuple):
    rows: list[Row]
    """None is empty."""
    tab: str = ""


def read_grids(content: bytes, is_heading: Callable[[str], object]) -> list[Grid]:
    """One for each tab of a workbook. `is_heading` knows the words that show which separator a CSV file has."""
    if len(content) > MAX_BYTES:
        raise BadInput(f"over {MAX_BYTES // 1_000_000} MB, which is too large for a score sheet.")
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _workbook(content)
    text = io.StringIO(as_text(content), newline=None).read()
    sample = "\n".join(line[0] for line in islice(re.finditer(r"(?m)^[^\w\n]*+\w.*", text), SAMPLE))
    separator = max(SEPARATORS, key=lambda separator: _merit(sample, separator, is_heading))
    return [Grid([row for row in _rows(text, separator) if not _is_decoration(row)])]


def _row(number: int, cells: list[str], width: int) -> Row:
    cells = [cell and tidy(cell.replace("\ufeff", "").replace("\u200b", "")) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Row(number, cells, width)


def _rows(text: str, separator: str) -> Iterator[Row]:
    # Spaces after a closing quote are common and harmless. A quote left open is not.
    text = re.sub(rf'"[ \xa0]++(?={re.escape(separator)}|\n|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if any(cells) and (row := _row(number, cells, len(cells))).cells:
                yield row
    except csv.Error:
        raise BadInput(f"row {number + 1}: a quotation mark is not closed, or a cell is far too long.") from None


def _merit(text: str, separator: str, is_heading: Callable[[str], object]) -> tuple[int, int]:
    """How many headings it sets apart, then how many cells it makes in rows of the same width."""
    headings, widths = 0, Counter[int]()
    with suppress(BadInput):
        for _, cells, _ in _rows(text, separator):
            if len(cells) > 1:
                headings += sum(1 for cell in cells if is_heading(cell))
                widths[len(cells)] += 1
    return headings, max((width * rows for width, rows in widths.items()), default=0)


def _is_decoration(row: Row) -> bool:
    """A comment, or what a table copied from a chat brings along."""
    if len(row.cells) == 1 and row.cells[0].startswith(("# ", "```")):
        return True
    return all(re.fullmatch(r":?-{3,}:?|", cell) for cell in row.cells)


def _workbook(content: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED:
                raise BadInput(f"over {MAX_UNPACKED // 1_000_000} MB when unpacked, which is too large for a workbook.")
        with warnings.catch_warnings(action="ignore"):
            return list(_tabs(content))
    except BadInput:
        raise
    except Exception as error:  # openpyxl has no one kind of error for a file that it cannot read.
        raise BadInput("not a workbook that can be read. Save it as CSV or .xlsx, without a password.") from error


def _tabs(content: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook

    # A formula that no spreadsheet has worked out yet has no value, and must not pass for an empty cell.
    values, formulas = (load_workbook(io.BytesIO(content), read_only=True, data_only=only) for only in (True, False))
    cells = 0
    with closing(values), closing(formulas):
        for tab, typed in zip(values.worksheets, formulas.worksheets, strict=True):
            if tab.sheet_state != "visible":
                continue
            tab.reset_dimensions()
            typed.reset_dimensions()
            rows = []
            for number, (shown, written) in enumerate(zip(tab.values, typed.values, strict=True), 1):
                if (cells := cells + len(shown) + 1) > MOST_CELLS:
                    raise BadInput(f"over {MOST_CELLS:,} cells, which is too many for a score sheet.")
                row = _row(
                    number, [_text(value, formula) for value, formula in zip_longest(shown, written)], MOST_CELLS
                )
                if row.cells:
                    rows.append(row)
            yield Grid(rows, tidy(tab.title))


def _text(value: object, formula: object) -> str:
    found = formula if value is None else value
    return "" if found is None else str(found)
