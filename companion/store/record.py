"""One TinyDB database, worked on in memory and flushed whole to a back end."""

import re
from collections.abc import Mapping
from hashlib import sha256
from typing import Any

from pydantic_core import to_json
from tinydb import TinyDB
from tinydb.storages import Storage

from companion.core.errors import BadInput
from companion.core.files import as_json
from companion.store.backend import MAX_BYTES, Backend, StoreError

Tables = dict[str, dict[str, Any]]
BACKUP_ROOM = 1_000_000
"""What a backup may add to its one game."""
_ROW = re.compile(r"[0-9]{1,9}")


class Damaged(StoreError):
    """A record exists and cannot be understood. It is never written over."""


class _Pending(Storage):
    """Holds what TinyDB wrote until it is flushed."""

    def __init__(self, tables: Tables) -> None:
        self.tables = tables

    def read(self) -> Tables:
        return self.tables

    def write(self, data: Tables) -> None:
        self.tables = data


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
    def __init__(self, backend: Backend, name: str, tables: Tables | None = None) -> None:
        self._backend = backend
        self._name = name
        self._flushed = tables or {}
        self.gone = False
        self._roll_back()

    @classmethod
    async def load(cls, backend: Backend, name: str) -> "Record":
        """The stored record, or an empty one if there is none."""
        content = await backend.read(name)
        return cls(backend, name, None if content is None else parse(content))

    def only(self, table: str) -> dict[str, Any] | None:
        """The row of a table that has just one."""
        return next(iter(self.db.table(table)), None)

    def set_only(self, table: str, row: Mapping[str, Any]) -> None:
        self.db.table(table).truncate()
        self.db.table(table).insert(dict(row))

    def replace(self, tables: Tables) -> None:
        self.db = TinyDB(tables, storage=_Pending)

    async def flush(self, *, growing: bool = False) -> None:
        """Store the changes, or drop them and raise StoreError. A full record still has room for Undo and a note."""
        tables = self.db.storage.read() or {}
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
        # Rows are inserted and removed, never edited, so a shallow copy is a true snapshot.
        self.replace(dict(self._flushed))
