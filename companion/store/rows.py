"""A game as the rows of its record, and back. Every game that is read is checked here for possible values."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic import Field, ValidationError

from companion.core.journal import MAX_ENDING_MOVES, MAX_MOVES, Journal, Told, in_force
from companion.core.model import Frozen, Time
from companion.core.rules import Rules
from companion.core.text import tidy
from companion.core.timeline import Entry, Timeline
from companion.pace import no_collecting
from companion.store.header import FORMAT, Header, Natural
from companion.store.older import translated
from companion.store.record import Damaged, Record, Tables

MOST_FACTS = 1000
"""Of one entry."""

RulesFor = Callable[[str], Rules[Any] | None]
Row = dict[str, Any]
Seats = set[int | None]


class Newer(Damaged):
    """Perhaps sound, but not for this version to read or replace."""

    def __init__(self, sign: str) -> None:
        super().__init__(f"it was saved by a newer version ({tidy(sign)[:80]}). Update the app to open it")


Pins = dict[str, str | Natural]


class _Stamped(Frozen):
    id: str
    at: Time
    actor: int | None = None


class _FactsRow(Frozen):
    facts: list[Any] = Field(default_factory=list, max_length=MOST_FACTS)
    overruled: tuple[str, ...] = ()


class _EntryRow(_Stamped, _FactsRow):
    move: dict[str, Any] | None = None
    pins: Pins = Field(default_factory=dict)
    misfit: str = ""


class _PlainRow(_EntryRow):
    draws: Natural = 0
    spare: Pins = Field(default_factory=dict)


class _EditRow(_Stamped):
    keep: Natural
    then: list[tuple[Natural, Natural] | _EntryRow]
    seats: dict[int, tuple[Natural, ...]] = Field(default_factory=dict)
    says: str
    draws: Natural = 0
    spare: Pins = Field(default_factory=dict)


def read_header(tables: Tables) -> Header:
    row: dict[str, Any] = next(iter(tables.get("header", {}).values()), {})
    if not isinstance(row.get("format"), int):
        raise Damaged("it is not a saved game")
    if row["format"] > FORMAT:
        raise Newer(f"format {row['format']}")
    with _checking("its header"):
        header = Header.model_validate(row)
        if sorted(header.summary.details.order) not in ([], [*range(len(header.summary.players))]):
            raise ValueError("the seat order is not of its players")
    return header


def up_to_date(tables: Tables, rules_for: RulesFor) -> tuple[Tables, Header]:
    """A game's tables in today's format, whichever it was saved in."""
    header = read_header(tables)
    rules = known_rules(header, rules_for)
    if header.format == FORMAT:
        return tables, header
    with _checking("the game"):
        tables = translated(tables, header, rules)
    return tables, read_header(tables)


def known_rules(header: Header, rules_for: RulesFor) -> Rules[Any]:
    rules = rules_for(header.kind)
    if rules is None:
        raise Newer(f"it is a game of {header.kind}")
    return rules


@no_collecting()
def read_journal(record: Record, header: Header, rules_for: RulesFor) -> Journal[Any]:
    rules = known_rules(header, rules_for)
    found = sorted(record.db.table("entries"), key=lambda row: row.doc_id)
    if len(found) > MAX_MOVES + MAX_ENDING_MOVES:
        raise Damaged(f"it has over {MAX_MOVES + MAX_ENDING_MOVES:,} moves")
    if [row.doc_id for row in found] != list(range(1, len(found) + 1)) or header.cursor > len(found):
        raise Damaged("some of its moves are missing")
    with _checking("its opening"):
        opening = rules.state.model_validate(record.only("opening"))
        rules.check(opening)
        seats = _seats(rules, opening)
    told = _read_told(rules, found, seats, 1)
    with _checking("the game"):
        entries = in_force(told[: header.cursor])
    entries = _with_facts(rules, entries, sorted(record.db.table("facts"), key=lambda row: row.doc_id), seats)
    with _checking("the game"):
        timeline = Timeline.folded(opening, entries, rules.judge)
        journal = Journal(rules, header.seed, timeline, tuple(told), header.cursor, header.revision)
        # What could be redone must be possible too.
        ahead = journal.at(len(told)).states if header.cursor < len(told) else ()
        _check_states(rules, (*journal.states[1:], *ahead))
        rules.summarize(rules.view(journal.state, None))
    return journal


def changed_rows(journal: Journal[Any], stored: Journal[Any] | None = None) -> dict[str, tuple[int, list[Row]]]:
    """For each table, how many stored rows stay, and those that follow.

    They are read back first, so that nothing is saved that could not be opened.
    """
    rules = journal.rules
    seats = _seats(rules, journal.states[0])
    told, entries = (_shared(stored.told, journal.told), _shared(stored.entries, journal.entries)) if stored else (0, 0)
    told_rows = [_told_row(rules, each) for each in journal.told[told:]]
    facts_rows = [_facts_row(each) if each.move is not None else {} for each in journal.entries[entries:]]
    _read_told(rules, told_rows, seats, told + 1)
    _with_facts(rules, journal.entries[entries:], facts_rows, seats)
    with _checking("the game"):
        _check_states(rules, journal.states[entries + bool(stored) :])
    return {"entries": (told, told_rows), "facts": (entries, facts_rows)}


def _shared(stored: Sequence[object], now: Sequence[object]) -> int:
    pairs = enumerate(zip(stored, now, strict=False))
    return next((place for place, (was, each) in pairs if was is not each), min(len(stored), len(now)))


def tables_of(header: Header, journal: Journal[Any]) -> Tables:
    opening = journal.states[0].model_dump(mode="json")
    with _checking("its opening"):
        journal.rules.state.model_validate(opening)
    return {
        "opening": {"1": opening},
        "header": {"1": header.model_dump(mode="json")},
        **{
            table: {str(number): row for number, row in enumerate(rows, 1)}
            for table, (_, rows) in changed_rows(journal).items()
        },
    }


@contextmanager
def _checking(part: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["type"] in ("extra_forbidden", "union_tag_invalid"):
            raise Newer(f"{part} has {problem.get('ctx', {}).get('tag', problem['loc'][-1])}") from error
        field = next((tidy(name)[:40] for name in reversed(problem["loc"]) if isinstance(name, str)), "")
        fault = "has no value" if problem["type"] == "missing" else "has an impossible value"
        raise Damaged(f'{part} {fault} for "{field}"' if field else f"{part} {fault}") from error
    except ValueError as error:
        raise Damaged(f"{part} is impossible: {error}") from error
    except (LookupError, TypeError, AttributeError, ArithmeticError, AssertionError) as error:
        raise Damaged(f"{part} does not fit together") from error


def _check_states(rules: Rules[Any], states: Iterable[Frozen]) -> None:
    for state in states:
        rules.check(state)


def _seats(rules: Rules[Any], opening: Frozen) -> Seats:
    return {None, *range(len(rules.summarize(opening).players))}


def _read_told(rules: Rules[Any], rows: Iterable[Row], seats: Seats, first: int) -> list[Told]:
    told = []
    for number, row in enumerate(rows, first):
        with _checking(f"move {number}"):
            if "then" in row:
                edit = _EditRow.model_validate(row)
                _check_seats(seats, edit.actor, *edit.seats)
                then = (range(*each) if isinstance(each, tuple) else _entry(rules, each, seats) for each in edit.then)
                told.append(Told(**{**vars(edit), "then": tuple(then)}))
            else:
                tap = _PlainRow.model_validate(row)
                told.append(
                    Told(tap.id, tap.at, tap.actor, (_entry(rules, tap, seats),), None, {}, "", tap.draws, tap.spare)
                )
    return told


def _entry(rules: Rules[Any], row: _EntryRow, seats: Seats) -> Entry:
    move = None
    if row.move is not None:
        fields = dict(row.move)
        if (tag := fields.pop("tag")) not in rules.moves and isinstance(tag, str):
            raise Newer(f"a move is called {tag}")
        move = rules.moves[tag].model_validate(fields)
    _check_seats(seats, row.actor, getattr(move, "player", None))
    return Entry(row.id, row.at, row.actor, _facts(rules, row, seats), row.overruled, move, row.pins, row.misfit)


def _with_facts(rules: Rules[Any], entries: Sequence[Entry], rows: Sequence[Row], seats: Seats) -> list[Entry]:
    if len(rows) != len(entries):
        raise Damaged("some of its moves are missing")
    whole = []
    for number, (entry, stored) in enumerate(zip(entries, rows, strict=True), 1):
        with _checking(f"move {number}"):
            row = _FactsRow.model_validate(stored)
            facts = _facts(rules, row, seats)
        whole.append(entry if entry.move is None else replace(entry, facts=facts, overruled=row.overruled))
    return whole


def _facts(rules: Rules[Any], row: _FactsRow, seats: Seats) -> tuple[Any, ...]:
    facts = tuple(rules.facts.validate_python(row.facts)) if row.facts else ()
    _check_seats(seats, *[vars(fact).get("player") for fact in facts])
    return facts


def _check_seats(seats: Seats, *named: int | None) -> None:
    """Every game's moves and facts call their seat `player`."""
    if not seats.issuperset(named):
        raise ValueError("it names a player who is not in the game")


def _told_row(rules: Rules[Any], told: Told) -> Row:
    then = [[part.start, part.stop] if isinstance(part, range) else _entry_row(rules, part) for part in told.then]
    chance = _given(draws=told.draws, spare=dict(told.spare))
    if told.keep is None:
        return {**dict(*then), **chance}
    seats = _given(seats={str(player): list(places) for player, places in told.seats.items()})
    stamp = {"id": told.id, "at": told.at, "actor": told.actor}
    return {**stamp, "keep": told.keep, "then": then, "says": told.says, **seats, **chance}


def _entry_row(rules: Rules[Any], entry: Entry) -> Row:
    row = {"id": entry.id, "at": entry.at, "actor": entry.actor, **_given(pins=dict(entry.pins), misfit=entry.misfit)}
    if entry.move is None:
        return row | _facts_row(entry)
    return row | {"move": {"tag": rules.tags[type(entry.move)], **entry.move.model_dump(mode="json")}}


def _facts_row(entry: Entry) -> Row:
    return {"facts": [fact.model_dump(mode="json") for fact in entry.facts], **_given(overruled=list(entry.overruled))}


def _given(**fields: object) -> Row:
    return {name: value for name, value in fields.items() if value}
