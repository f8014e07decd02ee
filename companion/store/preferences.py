"""Small things that outlive a game: the last setup, saved planets, keys."""

import asyncio
from typing import TypeVar

from pydantic import ValidationError

from companion.core.model import Frozen
from companion.store.backend import Backend, StoreError
from companion.store.record import Record, digest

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
        row = (await self._load()).only(subject)
        try:
            return None if row is None else model.model_validate(row)
        except ValidationError:
            self._damaged = True
            return None

    async def set(self, subject: str, value: Frozen) -> None:
        async with self._lock:
            record = await self._load()
            replaceable = not self._damaged or await self._keep_a_copy()
            record.set_only(subject, value.model_dump(mode="json"))
            if replaceable:
                await record.flush()

    async def _load(self) -> Record:
        if self._record is None:
            try:
                self._record = await Record.load(self._backend, self._name)
            except StoreError:
                self._record, self._damaged = Record(self._backend, self._name), True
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
