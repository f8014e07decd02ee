"""A saved game: a header, the opening state and the journal's entries. `docs/format.md` describes it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from tinydb.table import Document

from companion.core.journal import Journal
from companion.store.backend import StoreError
from companion.store.header import Header
from companion.store.record import Damaged, Record
from companion.store.rows import RulesFor, changed_rows, read_journal, tables_of

KEPT_DROPPED = 500


def header_for(game_id: str, journal: Journal[Any], at: float) -> Header:
    """Of a game that has no moves yet."""
    rules = journal.rules
    summary = rules.summarize(journal.state)
    return Header(
        kind=rules.kind, id=game_id, seed=journal.seed, revision=0, cursor=0, started=at, updated=at, summary=summary
    )


@contextmanager
def _only_if_readable() -> Iterator[None]:
    try:
        yield
    except Damaged as error:
        raise StoreError(f"That was not saved, because {error}. The game is as it was.") from error


class SavedGame:
    """A game and its record. `header` and `journal` only ever show what is safely stored."""

    def __init__(self, record: Record, header: Header, journal: Journal[Any]) -> None:
        self.record = record
        self.header = header
        self.journal = journal

    @classmethod
    def read(cls, record: Record, header: Header, rules_for: RulesFor) -> "SavedGame":
        """Raises Damaged."""
        journal = read_journal(record, header, rules_for)
        return cls(record, header.but(summary=journal.rules.summarize(journal.state)), journal)

    async def save(self, journal: Journal[Any], at: float, **header_changes: Any) -> None:
        stored, told = self.journal.told, journal.told
        with _only_if_readable():
            changes = changed_rows(journal, self.journal)
        kept = changes["entries"][0]
        still = {each.id for each in told[kept:]}
        dropped = [each.id for each in stored[kept:] if each.id not in still]
        header = self.header.but(
            revision=journal.revision,
            cursor=journal.cursor,
            updated=at,
            dropped=(*self.header.dropped, *dropped)[-KEPT_DROPPED:],
            summary=journal.rules.summarize(journal.state),
            **header_changes,
        )
        if journal.states[0] is not self.journal.states[0]:
            self.record.set_only("opening", journal.states[0].model_dump(mode="json"))
        for name, (staying, rows) in changes.items():
            table = self.record.db.table(name)
            if staying < len(table):
                table.remove(doc_ids=range(staying + 1, len(table) + 1))
            if rows:
                table.insert_multiple(Document(row, number) for number, row in enumerate(rows, staying + 1))
        self.record.set_only("header", header.model_dump(mode="json"))
        await self.record.flush()
        self.header, self.journal = header, journal

    async def write(self, header: Header, journal: Journal[Any]) -> None:
        """Store a whole game in this record, whatever it held."""
        with _only_if_readable():
            self.record.replace(tables_of(header, journal))
        await self.record.flush()
        self.header, self.journal = header, journal

    async def become(self, copy: "SavedGame") -> None:
        """Take over another copy of this game. It stays deleted or not, and its revision still rises."""
        revision = max(self.header.revision + 1, copy.header.revision)
        dropped = tuple(dict.fromkeys((*self.header.dropped, *copy.header.dropped)))[-KEPT_DROPPED:]
        header = copy.header.but(revision=revision, dropped=dropped, deleted=self.header.deleted)
        await self.write(header, replace(copy.journal, revision=revision))
