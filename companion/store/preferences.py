"""Small things that outlive a game: the last setup, saved planets, keys."""

import asyncio
from collections.abc import Mapping
from typing import TypeVar

from pydantic import ValidationError

from companion.core.model import Frozen
from companion.core.people import People
from companion.store.backend import Backend, StoreError
from companion.store.older import RETIRED
from companion.store.record import Record, Row, digest, parse

M = TypeVar("M", bound=Frozen)


class Preferences:
    """One record with a table for each subject."""

    def __init__(self, backend: Backend, name: str = "preferences") -> None:
        self._backend = backend
        self._name = name
        self._record: Record | None = None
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
        await self._put(subject, value.model_dump(mode="json"))

    async def rows(self) -> dict[str, Row]:
        return {subject: row for subject, row in (await self._load()).first_rows().items() if subject not in RETIRED}

    async def fill(self, rows: Mapping[str, Row]) -> bool:
        """Take those of which there is none here. True if any other differs in more than who played last, and how."""
        ours = await self.rows()
        for subject in rows.keys() - ours.keys() - RETIRED:
            await self._put(subject, rows[subject])
        return any(_settings(row) != _settings(rows.get(subject, row)) for subject, row in ours.items())

    async def respell(self, was: People, now: People) -> None:
        """The last setups' names, or the next game would bring an old name back."""
        for subject, row in (await self.rows()).items():
            if isinstance(typed := row.get("names"), list):
                names = [now.name(was.key(name)) or name if isinstance(name, str) else name for name in typed]
                if names != typed:
                    await self._put(subject, {**row, "names": names})

    async def _put(self, subject: str, row: Row) -> None:
        async with self._lock:
            record = await self._load()
            replaceable = not self._damaged or await self._keep_a_copy()
            record.put(subject, [row])
            if replaceable:
                await record.flush()

    async def _load(self) -> Record:
        if self._record is None:
            try:
                content = await self._backend.read(self._name)
                self._record = Record(self._backend, self._name, {} if content is None else parse(content))
            except StoreError:
                self._record, self._damaged = Record(self._backend, self._name, {}), True
        return self._record

    async def _keep_a_copy(self) -> bool:
        """False if the file cannot even be read. It is then left alone, and what is set lasts until the app stops."""
        try:
            content = await self._backend.read(self._name) or b""
        except StoreError:
            return False
        await self._backend.write(f"{self._name}-damaged-{digest(content)}", content)
        self._damaged = False
        return True


def _settings(row: Row) -> object:
    return row.get("settings") if "names" in row else row
