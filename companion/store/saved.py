"""A saved game: a header, the opening state and the journal's entries. `docs/format.md` describes it."""

from dataclasses import replace
from operator import is_
from typing import Any

from pydantic_core import to_json

from companion.core.details import Values
from companion.core.journal import Journal
from companion.core.refusal import cannot
from companion.core.timeline import common_start
from companion.store.backend import MAX_BYTES, StoreError
from companion.store.copies import KEPT_DROPPED
from companion.store.copy import Copy
from companion.store.header import Header
from companion.store.older import details_in
from companion.store.record import Tables
from companion.store.rows import tables_of
from companion.store.shelf import Shelf

FULL = MAX_BYTES - 2_000_000
"""From this size a game takes no more moves. It has room left for a note, and for a backup around it."""


class SavedGame:
    """A game and its record. `copy` only ever shows what is safely stored."""

    def __init__(self, shelf: Shelf, tables: Tables, copy: Copy) -> None:
        self._shelf, self._tables, self.copy = shelf, tables, copy
        self._gone = False

    @property
    def header(self) -> Header:
        return self.copy.header

    @property
    def journal(self) -> Journal[Any]:
        return self.copy.journal

    async def save(self, journal: Journal[Any], at: float, **header_changes: Any) -> None:
        kept = common_start(self.journal.told, journal.told, is_)
        header = self.header.but(
            revision=journal.revision,
            cursor=journal.cursor,
            updated=at,
            clock=self._shelf.tick(at, self.header.clock),
            dropped=(*self.header.dropped, *(each.id for each in self.journal.told[kept:]))[-KEPT_DROPPED:],
            summary=journal.rules.summarize(journal.state),
            **header_changes,
        )
        growing = kept < len(journal.told)
        details = {} if growing else details_in(journal.timeline, self.copy)
        await self._store(self._amended(Copy(header, journal), details), growing=growing)

    async def amend(self, values: Values) -> None:
        """Change names, details or `deleted`. The old values are not kept. Raises Refused or StoreError."""
        if (copy := self._amended(self.copy, values)) is not self.copy:
            await self.become(copy)

    async def become(self, copy: Copy) -> None:
        """Store any game in this record, whatever it held."""
        await self._store(self._following(copy))

    def respell(self) -> None:
        """Show the names that the list of people now gives. Nothing is written."""
        if (copy := self.copy.respelled(self._shelf.roster.people)) is not self.copy:
            self.copy = self._following(copy)

    def forget(self) -> None:
        """Its record is gone, and a screen that still shows it must not write it again."""
        self._gone = True
        self.copy = self._following(self.copy.but(deleted=True))

    def _following(self, copy: Copy) -> Copy:
        revision = self.journal.revision + 1
        return Copy(copy.header.but(revision=revision), replace(copy.journal, revision=revision))

    async def _store(self, copy: Copy, *, growing: bool = False) -> None:
        if self._gone:
            raise StoreError("This game was deleted for good.")
        tables = tables_of(copy, self.journal, self._tables)
        content = to_json(tables)
        if growing and len(content) > FULL:
            raise StoreError("This game is as large as a saved game can be. It is kept as it was.")
        await self._shelf.backend.write(f"games/{self.header.id}", content)
        self._tables, self.copy = tables, copy

    def _amended(self, copy: Copy, values: Values) -> Copy:
        values = {field: value for field, value in values.items() if copy.values.get(field, value) != value}
        if not values:
            return copy
        people, typed = self._shelf.roster.people, [(copy.values | values)[seat] for seat in copy.people]
        seated = zip(copy.people, people.keys_of(typed), strict=True)
        keys = copy.people | {seat: key for seat, key in seated if seat in values}
        names = dict(zip(keys, people.names(list(keys.values()), typed), strict=True))
        values = {field: names.get(field, value) for field, value in values.items()}
        try:
            return copy.amended(values, self._shelf.new_version(), keys)
        except ValueError as error:
            raise cannot(str(error)) from None
