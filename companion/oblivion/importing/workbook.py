"""An .xlsx file's visible tabs. A small file can unpack to a great deal, so each limit is checked before the work."""

import io
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook

from companion.core.errors import BadInput
from companion.core.text import quoted, tidy
from companion.oblivion.importing.grids import Cell, Grid, Row, cleaned

LIMITS = {"MB when unpacked": 20, "parts of cells": 300_000, "cells": 2_000_000, "characters": 2_000_000}
"""A part is an XML element, of which a filled cell has two. Cells are counted with the gaps between them."""


def read_workbook(content: bytes) -> list[Grid]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            entries = archive.infolist()
            _limit(sum(entry.file_size for entry in entries) / 1e6, "MB when unpacked")
            _limit(sum(xml.count(b"<") - xml.count(b"</") for xml in map(archive.read, entries)), "parts of cells")
            return _tabs(content)
    except BadInput:
        raise
    except Exception as error:  # openpyxl has no one kind of error for a file that it cannot read.
        raise BadInput("not a workbook that can be read. Save it as CSV or .xlsx, without a password.") from error


def _limit(amount: float, of_what: str) -> None:
    if amount > LIMITS[of_what]:
        raise BadInput(f"over {LIMITS[of_what]:,} {of_what}, which is too large. Save the scores alone, as CSV.")


def _tabs(content: bytes) -> list[Grid]:
    book = load_workbook(io.BytesIO(content), read_only=True)
    texts = dict(_texts(book))
    if any(text.startswith("=") for text in texts.values()):
        # A formula that no spreadsheet has worked out yet stays, and so does not pass for an empty cell.
        texts.update(_texts(load_workbook(io.BytesIO(content), read_only=True, data_only=True)))
    tabs = defaultdict[str, defaultdict[int, Row]](lambda: defaultdict(dict))
    for (tab, row, column), text in texts.items():
        if text := cleaned(text):
            tabs[tab][row][column - 1] = Cell(text, f"tab {quoted(tab)}, " * (len(book.sheetnames) > 1) + f"row {row}")
    return [Grid(list(rows.values()), tab, epoch=book.epoch) for tab, rows in tabs.items()]


def _texts(book: Any) -> Iterator[tuple[tuple[str, int, int], str]]:
    cells = characters = 0
    for tab in (tab for tab in book.worksheets if tab.sheet_state == "visible"):
        title = tidy(tab.title[:100])
        tab.reset_dimensions()
        for row in tab.rows:
            _limit(cells := cells + len(row) + 1, "cells")
            # A formula whose result is an empty text has no value either, but the type "str".
            for cell in (cell for cell in row if cell.value is not None or cell.data_type == "str"):
                text = format("" if cell.value is None else cell.value, ".12g" if type(cell.value) is float else "")
                _limit(characters := characters + len(text), "characters")
                yield (title, cell.row, cell.column), text
