"""A game as the rows of its record, and back. Every game that is read is checked here for possible values."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from pydantic import Field, ValidationError

from companion.core.journal import MAX_ENDING_MOVES, MAX_MOVES, Edit, Journal, Told
from companion.core.model import Frozen, Time
from companion.core.rules import Rules
from companion.core.text import tidy
from companion.core.timeline import Entry
from companion.store.header import FORMAT, Header, Natural
from companion.store.older import translated
from companion.store.pace import no_collecting
from companion.store.record import Damaged, Record, Tables

MOST_FACTS = 1000
"""Of one entry."""

RulesFor = Callable[[str], Rules[Any] | None]
Seats = set[int | None]


class Newer(Damaged):
    """Perhaps sound, but not for this version to read or replace."""

    def __init__(self, sign: str) -> None:
        super().__init__(f"it was saved by a newer version ({tidy(sign)[:80]}). Update the app to open it")


class _Stamped(Frozen):
    id: str
    at: Time
    actor: int | None
    draws: Natural = 0


class _EntryRow(_Stamped):
    facts: list[Any] = Field(max_length=MOST_FACTS)
    overruled: tuple[str, ...] = ()
    move: dict[str, Any] | None = None
    pins: dict[str, str | Natural] = Field(default_factory=dict)
    misfit: str = ""


class _EditRow(_Stamped):
    keep: Natural
    then: list[Any]
    says: str
    effect: str = ""
    todo: str = ""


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
        # To the end first, so that what could be redone is known to be possible too.
        whole = Journal.replay(rules, header.seed, opening, told, len(told), header.revision)
        journal = whole.at(header.cursor)
        _check_states(rules, whole.states[1:] if journal is whole else (*whole.states, *journal.states))
        rules.summarize(rules.view(journal.state, None))
    return journal


def checked_rows(journal: Journal[Any], start: int, known: Sequence[Frozen] = ()) -> list[dict[str, Any]]:
    """Those from a place on. They are read back first, so that nothing is saved that could not be opened."""
    rows = [_row(journal.rules, told) for told in journal.told[start:]]
    if rows:
        _read_told(journal.rules, rows, _seats(journal.rules, journal.states[0]), start + 1)
    fresh = len(journal.states)
    while fresh and not (fresh <= len(known) and journal.states[fresh - 1] is known[fresh - 1]):
        fresh -= 1
    with _checking("the game"):
        _check_states(journal.rules, journal.states[fresh:])
    return rows


def tables_of(header: Header, journal: Journal[Any]) -> Tables:
    opening = journal.states[0].model_dump(mode="json")
    with _checking("its opening"):
        journal.rules.state.model_validate(opening)
    return {
        "opening": {"1": opening},
        "header": {"1": header.model_dump(mode="json")},
        "entries": {str(number): row for number, row in enumerate(checked_rows(journal, 0), 1)},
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


def _read_told(rules: Rules[Any], rows: Iterable[dict[str, Any]], seats: Seats, first: int) -> list[Told]:
    told: list[Told] = []
    for number, row in enumerate(rows, first):
        with _checking(f"move {number}"):
            told.append(_edit(rules, row, seats) if "then" in row else _entry(rules, row, seats))
    return told


def _entry(rules: Rules[Any], stored: object, seats: Seats) -> Entry:
    row = _EntryRow.model_validate(stored)
    facts, move = tuple(rules.facts.validate_python(row.facts)), None
    if row.move is not None:
        fields = dict(row.move)
        if (tag := fields.pop("tag")) not in rules.moves and isinstance(tag, str):
            raise Newer(f"a move is called {tag}")
        move = rules.moves[tag].model_validate(fields)
    _check_seats(seats, row.actor, *[vars(part).get("player") for part in (*facts, move) if part is not None])
    return Entry(**{**vars(row), "facts": facts, "move": move})


def _edit(rules: Rules[Any], stored: object, seats: Seats) -> Edit:
    row = _EditRow.model_validate(stored)
    _check_seats(seats, row.actor)
    then = tuple(each if type(each) is int and each >= 0 else _entry(rules, each, seats) for each in row.then)
    return Edit(**{**vars(row), "then": then})


def _check_seats(seats: Seats, *named: int | None) -> None:
    """Every game's moves and facts call their seat `player`."""
    if not seats.issuperset(named):
        raise ValueError("it names a player who is not in the game")


def _row(rules: Rules[Any], told: Told) -> dict[str, Any]:
    if isinstance(told, Edit):
        return {**vars(told), "then": [each if isinstance(each, int) else _row(rules, each) for each in told.then]}
    row = {name: value for name, value in vars(told).items() if value or name in ("id", "at", "actor")}
    row["facts"] = [fact.model_dump(mode="json") for fact in told.facts]
    if told.move is not None:
        row["move"] = {"tag": rules.tags[type(told.move)], **told.move.model_dump(mode="json")}
    return row
