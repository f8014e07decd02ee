"""A saved game: a header, the opening state and the journal's entries. `docs/format.md` describes it."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import Field, ValidationError
from tinydb.table import Document

from companion.core.journal import MAX_MOVES, Edit, Journal, Told
from companion.core.model import Frozen, first_problem
from companion.core.rules import Rules, Summary
from companion.core.timeline import Entry
from companion.store.pace import no_collecting
from companion.store.record import Damaged, Record

FORMAT = 2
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
    steps: tuple[str, ...] = ()
    """The latest taps of Undo and Redo."""
    summary: Summary


class _Stamped(Frozen):
    id: str
    at: Time
    actor: int | None
    draws: int = 0


class _EntryRow(_Stamped):
    facts: list[Any]
    overruled: tuple[str, ...] = ()
    move: dict[str, Any] | None = None
    pins: dict[str, str | int] = Field(default_factory=dict)
    misfit: str = ""


class _EditRow(_Stamped):
    keep: int = Field(ge=0)
    then: list[Annotated[int, Field(ge=0)] | _EntryRow]
    says: str
    effect: str = ""
    todo: str = ""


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
        told = [_edit(rules, _EditRow(**row)) if "then" in row else _entry(rules, _EntryRow(**row)) for row in found]
        journal = Journal.replay(rules, header.seed, opening, told, header.cursor, header.revision)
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
            format=FORMAT,
            revision=journal.revision,
            cursor=journal.cursor,
            updated=at,
            summary=journal.rules.summarize(journal.state),
            **header_changes,
        )
        if journal.states[0] is not self.journal.states[0]:
            self.record.set_only("opening", journal.states[0].model_dump(mode="json"))
        self._write_entries(journal)
        self.record.set_only("header", header.model_dump(mode="json"))
        await self.record.flush()
        self.header, self.journal = header, journal

    def _write_entries(self, journal: Journal[Any]) -> None:
        stored, told = self.journal.told, journal.told
        pairs = enumerate(zip(stored, told, strict=False))
        kept = next((at for at, (was, now) in pairs if was is not now), min(len(stored), len(told)))
        table = self.record.db.table("entries")
        if kept < len(stored):
            table.remove(doc_ids=range(kept + 1, len(stored) + 1))
        if kept < len(told):
            table.insert_multiple(
                Document(_row(journal.rules, each), at) for at, each in enumerate(told[kept:], kept + 1)
            )


def _entry(rules: Rules[Any], row: _EntryRow) -> Entry:
    move = None
    if row.move is not None:
        fields = dict(row.move)
        move = rules.moves[fields.pop("tag")].model_validate(fields)
    return Entry(**{**vars(row), "facts": tuple(rules.facts.validate_python(row.facts)), "move": move})


def _edit(rules: Rules[Any], row: _EditRow) -> Edit:
    then = tuple(each if isinstance(each, int) else _entry(rules, each) for each in row.then)
    return Edit(**{**vars(row), "then": then})


def _row(rules: Rules[Any], told: Told) -> dict[str, Any]:
    if isinstance(told, Edit):
        return {**vars(told), "then": [each if isinstance(each, int) else _row(rules, each) for each in told.then]}
    row = {name: value for name, value in vars(told).items() if value or name in ("id", "at", "actor")}
    row["facts"] = [fact.model_dump(mode="json") for fact in told.facts]
    if told.move is not None:
        row["move"] = {"tag": rules.tags[type(told.move)], **told.move.model_dump(mode="json")}
    return row
