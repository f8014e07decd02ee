"""A record holds a TinyDB database: tables of numbered rows. It is changed in memory, and then stored whole."""

import re
from collections.abc import Mapping, Sequence
from hashlib import sha256
from typing import Any

from pydantic_core import to_json
from tinydb import TinyDB
from tinydb.storages import MemoryStorage
from tinydb.table import Document

from companion.core.errors import BadInput
from companion.core.files import as_json
from companion.store.backend import Backend, StoreError

Row = dict[str, Any]
Tables = dict[str, dict[str, Row]]
_ROW = re.compile(r"[0-9]{1,9}")


class Damaged(StoreError):
    """A record exists and cannot be understood. It is never written over unless a copy was kept."""


def parse(content: bytes) -> Tables:
    try:
        return as_tables(as_json(content))
    except BadInput as error:
        raise Damaged(f"it is {str(error).rstrip('.')}") from error


def as_tables(found: object) -> Tables:
    if not isinstance(found, dict) or not all(
        isinstance(table, dict) and all(_ROW.fullmatch(key) and isinstance(row, dict) for key, row in table.items())
        for table in found.values()
    ):
        raise Damaged("it is not one of this app's files")
    try:
        to_json(found)
    except ValueError as error:
        raise Damaged("it is nested too deeply, or holds half of a letter") from error
    return found


def with_rows(tables: Tables, changes: Mapping[str, tuple[int, Sequence[Row]]]) -> Tables:
    """`changes` has, for each table, how many of its rows stay and those that follow them."""
    database = TinyDB(storage=MemoryStorage)
    # Rows are inserted and removed, never edited, so a shallow copy leaves the given tables as they were.
    database.storage.write(dict(tables))
    for name, (staying, rows) in changes.items():
        table = database.table(name)
        if staying < len(table):
            table.remove(doc_ids=[row.doc_id for row in table if row.doc_id > staying])
        table.insert_multiple(Document(row, number) for number, row in enumerate(rows, staying + 1))
    return database.storage.read() or {}


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


async def keep_damaged(backend: Backend, name: str) -> bool:
    """Under another name. False if it cannot even be read, and so must be left alone."""
    try:
        content = await backend.read(name) or b""
    except StoreError:
        return False
    await backend.write(f"damaged/{name.removeprefix('games/')}-{digest(content)}", content)
    return True
