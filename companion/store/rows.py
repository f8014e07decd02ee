"""A game as the rows of its record, and back. Every game that is read is checked here for possible values."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from operator import is_
from typing import Any, TypeVar

from pydantic import Field, ValidationError

from companion.core.details import has_details
from companion.core.journal import MAX_ENDING_MOVES, MAX_MOVES, Journal, Told, in_force
from companion.core.model import Frozen, Time
from companion.core.rules import Rules
from companion.core.text import tidy
from companion.core.timeline import Entry, Timeline, common_start
from companion.pace import no_collecting
from companion.store.backend import StoreError
from companion.store.copy import Copy
from companion.store.header import FORMAT, Header, Natural
from companion.store.older import translated
from companion.store.record import Damaged, Row, Tables

MOST_FACTS = 1000
"""Of one entry."""
_MISSING = "some of its moves are missing"

RulesFor = Callable[[str], Rules[Any] | None]
Seats = set[int | None]
Tagged = TypeVar("Tagged", bound=Frozen)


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
    facts: list[Row] = Field(default_factory=list, max_length=MOST_FACTS)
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
    row = tables.get("header", {}).get("1", {})
    if not isinstance(row.get("format"), int):
        raise Damaged("it is not a saved game")
    if row["format"] > FORMAT:
        raise Newer(f"format {row['format']}")
    with _checking("its header"):
        header = Header.model_validate(row)
        if sorted(header.summary.details.order) not in ([], [*range(len(header.summary.players))]):
            raise ValueError("the seat order is not of its players")
    return header


def up_to_date(tables: Tables, rules_for: RulesFor) -> tuple[Tables, Header, Rules[Any]]:
    """A game's tables in today's format, whichever it was saved in."""
    header = read_header(tables)
    rules = rules_for(header.kind)
    if rules is None:
        raise Newer(f"it is a game of {header.kind}")
    if header.format < FORMAT:
        with _checking("the game"):
            tables = translated(tables, header, rules)
        header = read_header(tables)
    return tables, header, rules


@no_collecting()
def replayed(tables: Tables, header: Header, rules: Rules[Any]) -> Copy:
    found = _in_order(tables, "entries")
    if len(found) > MAX_MOVES + MAX_ENDING_MOVES:
        raise Damaged(f"it has over {MAX_MOVES + MAX_ENDING_MOVES:,} moves")
    if header.cursor > len(found):
        raise Damaged(_MISSING)
    with _checking("its opening"):
        opening = rules.state.model_validate(tables.get("opening", {}).get("1"))
        rules.check(opening)
        seats = _seats(rules, opening)
    with _checking("the game"):
        told = _read_told(rules, found, seats, 1)
        entries = _with_facts(rules, in_force(told[: header.cursor]), _in_order(tables, "facts"), seats)
        timeline = Timeline.folded(opening, entries, rules.judge)
        journal = Journal(rules, header.seed, timeline, tuple(told), header.cursor, header.revision)
        # What could be redone must be possible too.
        ahead = journal.at(len(told)).states if header.cursor < len(told) else ()
        for state in (*journal.states[1:], *ahead):
            rules.check(state)
        rules.summarize(rules.view(journal.state, None))
        summary = rules.summarize(journal.state)
    if header.people and (len(header.people) != len(summary.players) or not has_details(rules.state)):
        raise Damaged("its people are not its players")
    return Copy(header.but(summary=summary), journal)


def changed_rows(copy: Copy, stored: Journal[Any] | None = None) -> dict[str, tuple[int, list[Row]]]:
    """For each table, how many stored rows stay, and those that follow.

    They are read back first, so that nothing is saved that could not be opened.
    """
    journal, rules, opening = copy.journal, copy.journal.rules, copy.journal.states[0]
    told = common_start(stored.told if stored else (), journal.told, is_)
    entries = common_start(stored.entries if stored else (), journal.entries, is_)
    openings = [] if stored and stored.states[0] is opening else [opening.model_dump(mode="json")]
    header = copy.header.model_dump(mode="json")
    told_rows = [_told_row(rules, each) for each in journal.told[told:]]
    facts_rows = [_facts_row(rules, each) if each.move is not None else {} for each in journal.entries[entries:]]
    try:
        with _checking("the game"):
            read_header({"header": {"1": header}})
            seats = _seats(rules, opening)
            _read_told(rules, told_rows, seats, told + 1)
            _with_facts(rules, journal.entries[entries:], facts_rows, seats)
            for state in (*map(rules.state.model_validate, openings), *journal.states[entries + 1 :]):
                rules.check(state)
    except Damaged as error:
        raise StoreError(f"That was not saved, because {error}. The game is as it was.") from error
    return {
        "opening": (0 if openings else 1, openings),
        "header": (0, [header]),
        "entries": (told, told_rows),
        "facts": (entries, facts_rows),
    }


def tables_of(copy: Copy) -> Tables:
    return {
        table: {str(number): row for number, row in enumerate(rows, 1)}
        for table, (_, rows) in changed_rows(copy).items()
    }


def _in_order(tables: Tables, name: str) -> list[Row]:
    table = tables.get(name, {})
    try:
        return [table[str(number + 1)] for number in range(len(table))]
    except KeyError:
        raise Damaged(_MISSING) from None


@contextmanager
def _checking(part: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]
        if problem["type"] == "extra_forbidden":
            raise Newer(f"{part} has {problem['loc'][-1]}") from error
        field = next((tidy(name)[:40] for name in reversed(problem["loc"]) if isinstance(name, str)), "")
        fault = "has no value" if problem["type"] == "missing" else "has an impossible value"
        raise Damaged(f'{part} {fault} for "{field}"' if field else f"{part} {fault}") from error
    except ValueError as error:
        raise Damaged(f"{part} is impossible: {error}") from error
    except (LookupError, TypeError, AttributeError, ArithmeticError, AssertionError) as error:
        raise Damaged(f"{part} does not fit together") from error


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


def _tagged(kinds: Mapping[str, type[Tagged]], row: Row, key: str, what: str) -> Tagged:
    fields = dict(row)
    if (tag := fields.pop(key)) not in kinds and isinstance(tag, str):
        raise Newer(f"a {what} is called {tag}")
    return kinds[tag].model_validate(fields)


def _entry(rules: Rules[Any], row: _EntryRow, seats: Seats) -> Entry:
    move = None if row.move is None else _tagged(rules.moves, row.move, "tag", "move")
    _check_seats(seats, row.actor, getattr(move, "player", None))
    return Entry(row.id, row.at, row.actor, _facts(rules, row, seats), row.overruled, move, row.pins, row.misfit)


def _with_facts(rules: Rules[Any], entries: Sequence[Entry], rows: Sequence[Row], seats: Seats) -> list[Entry]:
    if len(rows) != len(entries):
        raise Damaged(_MISSING)
    whole = []
    for number, (entry, stored) in enumerate(zip(entries, rows, strict=True), 1):
        with _checking(f"move {number}"):
            row = _FactsRow.model_validate(stored)
            facts = _facts(rules, row, seats)
        whole.append(entry if entry.move is None else replace(entry, facts=facts, overruled=row.overruled))
    return whole


def _facts(rules: Rules[Any], row: _FactsRow, seats: Seats) -> tuple[Any, ...]:
    facts = tuple(_tagged(rules.facts, fact, "kind", "fact") for fact in row.facts)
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
        return row | _facts_row(rules, entry)
    return row | {"move": {"tag": rules.tags[type(entry.move)], **entry.move.model_dump(mode="json")}}


def _facts_row(rules: Rules[Any], entry: Entry) -> Row:
    facts = [{"kind": rules.tags[type(fact)], **fact.model_dump(mode="json")} for fact in entry.facts]
    return {"facts": facts, **_given(overruled=list(entry.overruled))}


def _given(**fields: object) -> Row:
    return {name: value for name, value in fields.items() if value}
