"""A saved game: a header, the opening state and the journal's entries. `docs/format.md` describes it."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError
from tinydb.table import Document

from companion.core.journal import MAX_MOVES, Entry, Journal
from companion.core.model import Frozen, first_problem
from companion.core.rules import Rules, Summary
from companion.store.pace import no_collecting
from companion.store.record import Damaged, Record

FORMAT = 1
GAME_ID = r"^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$"

RulesFor = Callable[[str], Rules[Any] | None]
Time = Annotated[float, Field(ge=0, lt=2**35)]


class Header(Frozen):
    format: int = FORMAT
    kind: str
    id: str = Field(pattern=GAME_ID)
    seed: str
    revision: int = Field(ge=0)
    cursor: int = Field(ge=0)
    started: Time
    updated: Time
    deleted: bool = False
    summary: Summary


class _Row(Frozen):
    id: str
    at: Time
    actor: int | None
    facts: list[Any]
    draws: int = 0
    overruled: tuple[str, ...] = ()


_ROWS = TypeAdapter(list[_Row])


def read_header(record: Record) -> Header:
    row = record.only("header")
    if row is None or not isinstance(row.get("format"), int):
        raise Damaged("it is not a saved game")
    if row["format"] > FORMAT:
        raise Damaged(f"it was saved by a newer version of the app (format {row['format']})")
    try:
        return Header.model_validate(row)
    except ValidationError as error:
        raise Damaged(f"its header is wrong at {first_problem(error)}") from error


def known_rules(header: Header, rules_for: RulesFor) -> Rules[Any]:
    rules = rules_for(header.kind)
    if rules is None:
        raise Damaged(f"it is of a game that this version does not know ({header.kind})")
    return rules


@no_collecting()
def read_journal(record: Record, header: Header, rules_for: RulesFor) -> Journal[Any]:
    rules = known_rules(header, rules_for)
    found = sorted(record.db.table("entries"), key=lambda row: row.doc_id)
    if [row.doc_id for row in found] != list(range(1, len(found) + 1)) or header.cursor > len(found):
        raise Damaged("some of its moves are missing")
    if len(found) > MAX_MOVES:
        raise Damaged(f"it has over {MAX_MOVES:,} moves")
    try:
        opening = rules.state.model_validate(record.only("opening"))
        entries = [
            Entry(row.id, row.at, row.actor, tuple(rules.facts.validate_python(row.facts)), row.draws, row.overruled)
            for row in _ROWS.validate_python(found)
        ]
        journal = Journal.replay(rules, header.seed, opening, entries, header.cursor, header.revision)
        rules.summarize(rules.view(journal.state, None))
    except ValidationError as error:
        raise Damaged(f"a move is wrong at {first_problem(error)}") from error
    except (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, AssertionError) as error:
        raise Damaged("its moves do not fit together") from error
    return journal


class SavedGame:
    """A game and its record. `header` and `journal` only ever show what is safely stored."""

    def __init__(self, record: Record, header: Header, journal: Journal[Any]) -> None:
        self.record = record
        self.header = header
        self.journal = journal

    async def save(self, journal: Journal[Any], at: float, **header_changes: Any) -> None:
        header = self.header.but(
            revision=journal.revision,
            cursor=journal.cursor,
            updated=at,
            summary=journal.rules.summarize(journal.state),
            **header_changes,
        )
        self._write_entries(journal.entries)
        self.record.set_only("header", header.model_dump(mode="json"))
        await self.record.flush()
        self.header, self.journal = header, journal

    def _write_entries(self, entries: tuple[Entry, ...]) -> None:
        stored = self.journal.entries
        kept = min(len(stored), len(entries))
        while kept and stored[kept - 1] is not entries[kept - 1]:
            kept -= 1
        table = self.record.db.table("entries")
        if kept < len(stored):
            table.remove(doc_ids=range(kept + 1, len(stored) + 1))
        if kept < len(entries):
            table.insert_multiple(Document(_row(entry), place) for place, entry in enumerate(entries[kept:], kept + 1))


def _row(entry: Entry) -> dict[str, Any]:
    return {**vars(entry), "facts": [fact.model_dump(mode="json") for fact in entry.facts]}
