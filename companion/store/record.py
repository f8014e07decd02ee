"""One TinyDB database, worked on in memory and flushed whole to a back end."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from pydantic_core import to_json
from tinydb import TinyDB
from tinydb.storages import MemoryStorage
from tinydb.table import Document

from companion.core.errors import BadInput
from companion.core.files import as_json
from companion.store.backend import MAX_BYTES, Backend, StoreError

Row = dict[str, Any]
Tables = dict[str, dict[str, Row]]
BACKUP_ROOM = 1_000_000
"""What a backup may add to its one game."""
_ROW = re.compile(r"[0-9]{1,9}")


class Damaged(StoreError):
    """A record exists and cannot be understood. It is never written over."""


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


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:12]


class Record:
    def __init__(self, backend: Backend, name: str, tables: Tables) -> None:
        self._backend, self._name, self._flushed = backend, name, tables
        self.gone = False
        self._roll_back()

    def first_rows(self) -> dict[str, Row]:
        return {table: row for table in sorted(self._db.tables()) for row in self._db.table(table).all()[:1]}

    def put(self, table: str, rows: Iterable[Row], staying: int = 0) -> None:
        """In place of all but the table's first rows."""
        stored = self._db.table(table)
        if staying < len(stored):
            stored.remove(doc_ids=[row.doc_id for row in stored if row.doc_id > staying])
        stored.insert_multiple(Document(row, number) for number, row in enumerate(rows, staying + 1))

    async def flush(self, *, growing: bool = False) -> None:
        """Store the changes, or drop them and raise StoreError. A full record still has room for Undo and a note."""
        tables = self._db.storage.read() or {}
        content = to_json(tables)
        try:
            if self.gone:
                raise StoreError("This game was deleted for good.")
            if len(content) > MAX_BYTES - BACKUP_ROOM * (2 if growing else 1):
                raise StoreError("This game is as large as a saved game can be. It is kept as it was.")
            await self._backend.write(self._name, content)
        except StoreError:
            self._roll_back()
            raise
        self._flushed = dict(tables)

    def _roll_back(self) -> None:
        self._db = TinyDB(storage=MemoryStorage)
        # Rows are inserted and removed, never edited, so a shallow copy is a true snapshot.
        self._db.storage.write(dict(self._flushed))
