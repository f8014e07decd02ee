"""A saved game: a header, the opening state and the journal's entries. `docs/format.md` describes it."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from operator import is_
from typing import Any

from pydantic_core import to_json

from companion.core.details import Values
from companion.core.journal import Journal
from companion.core.refusal import Refusal, Refused
from companion.core.timeline import common_start
from companion.store.backend import MAX_BYTES, StoreError
from companion.store.copies import KEPT_DROPPED
from companion.store.copy import Copy, amendment
from companion.store.header import Header
from companion.store.record import Tables
from companion.store.rows import tables_of
from companion.store.shelf import Shelf

FULL = MAX_BYTES - 2_000_000
"""From this size a game takes no more moves. It has room left for a note, and for a backup around it."""


class SavedGame:
    """A game and its record. `copy` only ever shows what is safely stored."""

    def __init__(self, shelf: Shelf, tables: Tables, copy: Copy, share: Callable[[Copy], Awaitable[None]]) -> None:
        """`share` is told whenever its details change."""
        self._shelf, self._tables, self.copy, self._share = shelf, tables, copy, share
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
        details = {} if growing else self._stepped_over(journal.cursor)
        await self._store(Copy(header, journal), growing=growing)
        await self.amend(details)

    async def amend(self, values: Values) -> None:
        """Change names, details or `deleted`. The old values are not kept. Raises Refused or StoreError."""
        copy, people = self.copy, self._shelf.roster.people
        if values := {field: value for field, value in values.items() if copy.values.get(field, value) != value}:
            typed = [(copy.values | values)[seat] for seat in copy.people]
            seated = zip(copy.people, people.keys_of(typed), strict=True)
            keys = copy.people | {seat: key for seat, key in seated if seat in values}
            names = dict(zip(keys, people.names(list(keys.values()), typed), strict=True))
            values = {field: names.get(field, value) for field, value in values.items()}
            try:
                await self.become(copy.amended(values, self._shelf.new_version(), keys))
            except ValueError as error:
                raise Refused(Refusal("", str(error), possible=False)) from None
            await self._share(self.copy)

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

    def _stepped_over(self, cursor: int) -> Values:
        """What Undo or Redo does to details that an earlier release changed by a move, unless they changed since."""
        was, shown = self.journal.cursor, self.copy.values
        for fact in filter(None, map(amendment, self.journal.told[min(was, cursor) : max(was, cursor)])):
            before, after = (fact.now, fact.was) if cursor < was else (fact.was, fact.now)
            return {field: after[field] for field in after if shown.get(field) == before.get(field, ...)}
        return {}
