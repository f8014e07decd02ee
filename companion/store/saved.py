"""A saved game: a header, the opening state and the journal's entries. `docs/format.md` describes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Protocol

from tinydb.table import Document

from companion.core.details import Values
from companion.core.journal import Journal
from companion.core.refusal import Refusal, Refused
from companion.store.backend import StoreError
from companion.store.copies import KEPT_DROPPED
from companion.store.copy import Copy, amendment
from companion.store.header import Header
from companion.store.record import Damaged, Record
from companion.store.roster import Roster
from companion.store.rows import changed_rows, read_header, tables_of


class Shelf(Protocol):
    """What a game needs of the library that it is in."""

    roster: Roster

    def tick(self, at: float, after: int = 0) -> int: ...

    def new_version(self) -> str: ...

    async def share(self, copy: Copy) -> None: ...


@contextmanager
def only_if_readable() -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        raise StoreError(f"That was not saved, because {error}. The game is as it was.") from error


class SavedGame:
    """A game and its record. `header` and `journal` only ever show what is safely stored."""

    def __init__(self, library: Shelf, record: Record, copy: Copy) -> None:
        self._library, self._record = library, record
        self.header: Header = copy.header
        self.journal: Journal[Any] = copy.journal

    @property
    def copy(self) -> Copy:
        return Copy(self.header, self.journal)

    async def save(self, journal: Journal[Any], at: float, **header_changes: Any) -> None:
        with only_if_readable():
            changes = changed_rows(journal, self.journal)
        kept, added = changes["entries"]
        header = self.header.but(
            revision=journal.revision,
            cursor=journal.cursor,
            updated=at,
            clock=self._library.tick(at, self.header.clock),
            dropped=(*self.header.dropped, *(each.id for each in self.journal.told[kept:]))[-KEPT_DROPPED:],
            summary=journal.rules.summarize(journal.state),
            **header_changes,
        )
        if not added and (values := self._stepped_over(journal.cursor)):
            await self._amend(Copy(header, journal), values)
            return
        with only_if_readable():
            read_header({"header": {"1": (head := header.model_dump(mode="json"))}})
        for name, (staying, rows) in changes.items():
            table = self._record.db.table(name)
            if staying < len(table):
                table.remove(doc_ids=range(staying + 1, len(table) + 1))
            if rows:
                table.insert_multiple(Document(row, number) for number, row in enumerate(rows, staying + 1))
        self._record.set_only("header", head)
        await self._record.flush(growing=bool(added))
        self.header, self.journal = header, journal

    async def amend(self, values: Values) -> None:
        """Change names, details or `deleted`. The old values are not kept. Raises Refused or StoreError."""
        copy = self.copy
        if values := {field: value for field, value in values.items() if copy.values.get(field, value) != value}:
            await self._amend(copy, values)

    async def become(self, copy: Copy) -> None:
        """Store a whole game in this record, whatever it held. Its revision still rises."""
        revision = self.journal.revision + 1
        copy = Copy(copy.header.but(revision=revision), replace(copy.journal, revision=revision))
        with only_if_readable():
            self._record.replace(tables_of(copy.header, copy.journal))
        await self._record.flush()
        self.header, self.journal = copy.header, copy.journal

    def respell(self) -> None:
        """Show the names that the list of people now gives. Nothing is written."""
        copy = self.copy.respelled(self._library.roster.people)
        if copy.journal is not self.journal:
            self.header, self.journal = copy.header, replace(copy.journal, revision=self.journal.revision + 1)
            self._record.set_only("opening", self.journal.states[0].model_dump(mode="json"))

    def forget(self) -> None:
        """Its record is gone, and a screen that still shows it must not write it again."""
        self._record.gone = True
        self.header = self.header.but(deleted=True)
        self.journal = replace(self.journal, revision=self.journal.revision + 1)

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
