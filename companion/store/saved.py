"""A saved game: a header, the opening state and the journal's entries. `docs/format.md` describes it."""

from dataclasses import replace
from operator import is_
from typing import Any, Protocol

from companion.core.details import Values
from companion.core.journal import Journal
from companion.core.refusal import Refusal, Refused
from companion.core.timeline import common_start
from companion.store.copies import KEPT_DROPPED
from companion.store.copy import Copy, amendment
from companion.store.header import Header
from companion.store.record import Record
from companion.store.roster import Roster
from companion.store.rows import changed_rows


class Shelf(Protocol):
    """What a game needs of the library that it is in."""

    roster: Roster

    def tick(self, at: float, after: int = 0) -> int: ...

    def new_version(self) -> str: ...

    async def share(self, copy: Copy) -> None: ...


class SavedGame:
    """A game and its record. `copy` only ever shows what is safely stored."""

    def __init__(self, library: Shelf, record: Record, copy: Copy) -> None:
        self._library, self._record, self.copy = library, record, copy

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
            clock=self._library.tick(at, self.header.clock),
            dropped=(*self.header.dropped, *(each.id for each in self.journal.told[kept:]))[-KEPT_DROPPED:],
            summary=journal.rules.summarize(journal.state),
            **header_changes,
        )
        growing = kept < len(journal.told)
        if not growing and (values := self._stepped_over(journal.cursor)):
            await self._amend(Copy(header, journal), values)
        else:
            await self._store(Copy(header, journal), growing=growing)

    async def amend(self, values: Values) -> None:
        """Change names, details or `deleted`. The old values are not kept. Raises Refused or StoreError."""
        if values := {field: value for field, value in values.items() if self.copy.values.get(field, value) != value}:
            await self._amend(self.copy, values)

    async def become(self, copy: Copy) -> None:
        """Store any game in this record, whatever it held."""
        await self._store(self._following(copy))

    def respell(self) -> None:
        """Show the names that the list of people now gives. Nothing is written."""
        copy = self.copy.respelled(self._library.roster.people)
        if copy.journal is not self.journal:
            self.copy = self._following(copy)

    def forget(self) -> None:
        """Its record is gone, and a screen that still shows it must not write it again."""
        self._record.gone = True
        self.copy = self._following(self.copy.but(deleted=True))

    def _following(self, copy: Copy) -> Copy:
        revision = self.journal.revision + 1
        return Copy(copy.header.but(revision=revision), replace(copy.journal, revision=revision))

    async def _store(self, copy: Copy, *, growing: bool = False) -> None:
        for table, (staying, rows) in changed_rows(copy, self.journal).items():
            self._record.put(table, rows, staying)
        await self._record.flush(growing=growing)
        self.copy = copy

    async def _amend(self, copy: Copy, values: Values) -> None:
        people, seats = self._library.roster.people, list(copy.people)
        typed = [(copy.values | values)[field] for field in seats]
        keys = copy.people | {
            seat: key for seat, key in zip(seats, people.keys_of(typed), strict=True) if seat in values
        }
        names = dict(zip(seats, people.names(list(keys.values()), typed), strict=True))
        values = {field: names.get(field, value) for field, value in values.items()}
        try:
            copy = copy.amended(values, self._library.new_version(), keys)
        except ValueError as error:
            raise Refused(Refusal("", str(error), possible=False)) from None
        await self.become(copy)
        await self._library.share(copy)

    def _stepped_over(self, cursor: int) -> Values:
        """What Undo or Redo does to details that an earlier release changed by a move, unless they changed since."""
        was, shown = self.journal.cursor, self.copy.values
        for fact in filter(None, map(amendment, self.journal.told[min(was, cursor) : max(was, cursor)])):
            before, after = (fact.now, fact.was) if cursor < was else (fact.was, fact.now)
            return {field: after[field] for field in after if shown.get(field) == before.get(field, ...)}
        return {}
