"""Small things that outlive a game: the last setup, saved planets, keys."""

import asyncio
from collections.abc import Mapping
from typing import TypeVar

from pydantic import ValidationError
from pydantic_core import to_json

from companion.core.model import Frozen
from companion.core.people import People
from companion.store.backend import Backend, StoreError
from companion.store.older import RETIRED
from companion.store.record import Row, keep_damaged, parse

M = TypeVar("M", bound=Frozen)


class Preferences:
    """One record with a table of one row for each subject."""

    def __init__(self, backend: Backend, name: str = "preferences") -> None:
        self._backend = backend
        self._name = name
        self._rows: dict[str, Row] | None = None
        self._damaged = False
        self._lock = asyncio.Lock()

    async def get(self, subject: str, model: type[M]) -> M | None:
        row = (await self.rows()).get(subject)
        try:
            return None if row is None else model.model_validate(row)
        except ValidationError:
            self._damaged = True
            return None

    async def set(self, subject: str, value: Frozen) -> None:
        await self._put({subject: value.model_dump(mode="json")})

    async def rows(self) -> dict[str, Row]:
        if self._rows is None:
            try:
                tables = parse(await self._backend.read(self._name) or b"{}")
                self._rows = {each: tables[each]["1"] for each in tables.keys() - RETIRED if "1" in tables[each]}
            except StoreError:
                self._rows, self._damaged = {}, True
        return self._rows

    async def fill(self, rows: Mapping[str, Row]) -> bool:
        """Take those of which there is none here. True if any other differs in more than who played last, and how."""
        ours = await self.rows()
        await self._put({subject: rows[subject] for subject in rows.keys() - ours.keys() - RETIRED})
        return any(_settings(row) != _settings(rows.get(subject, row)) for subject, row in ours.items())

    async def respell(self, was: People, now: People) -> None:
        """The last setups' names, or the next game would bring an old name back."""
        for subject, row in (await self.rows()).items():
            if isinstance(typed := row.get("names"), list):
                names = [now.name(was.key(name)) or name if isinstance(name, str) else name for name in typed]
                await self._put({subject: {**row, "names": names}})

    async def _put(self, changes: Mapping[str, Row]) -> None:
        """While the record cannot be read at all, what is set lasts until the app stops."""
        async with self._lock:
            rows = {**await self.rows(), **changes}
            if rows != self._rows and (not self._damaged or await keep_damaged(self._backend, self._name)):
                await self._backend.write(self._name, to_json({subject: {"1": row} for subject, row in rows.items()}))
                self._damaged = False
            self._rows = rows


def _settings(row: Row) -> object:
    return row.get("settings") if "names" in row else row
