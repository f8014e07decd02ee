"""A game as the rows of its record, and back. Every game that is read is checked here for possible values."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from operator import is_
from typing import Any

from pydantic import ConfigDict, TypeAdapter, ValidationError

from companion.core.details import has_details
from companion.core.journal import MAX_ENDING_MOVES, MAX_MOVES, Journal, Told, in_force
from companion.core.model import Frozen, Natural
from companion.core.rules import Rules
from companion.core.summary import Summary
from companion.core.text import tidy
from companion.core.timeline import Entry, Timeline, common_start
from companion.store.backend import StoreError
from companion.store.copy import Copy
from companion.store.header import FORMAT, Header
from companion.store.older import translated
from companion.store.record import Damaged, Row, Tables, with_rows

_MISSING = "some of its moves are missing"

RulesFor = Callable[[str], Rules[Any] | None]
_STRICT = ConfigDict(extra="forbid", arbitrary_types_allowed=True, defer_build=True)
_ENTRIES = TypeAdapter(list[Entry], config=_STRICT)
_TOLD = TypeAdapter(list[Told], config=_STRICT)
_SPAN: TypeAdapter[tuple[int, int]] = TypeAdapter(tuple[Natural, Natural], config=_STRICT)
_CHANCE = {"draws", "spare"}


class Newer(Damaged):
    """Perhaps sound, but not for this version to read or replace."""

    def __init__(self, sign: str) -> None:
        super().__init__(f"it was saved by a newer version ({tidy(sign)[:80]}). Update the app to open it")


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


def replayed(tables: Tables, header: Header, rules: Rules[Any]) -> Copy:
    found = _in_order(tables, "entries")
    if len(found) > MAX_MOVES + MAX_ENDING_MOVES:
        raise Damaged(f"it has over {MAX_MOVES + MAX_ENDING_MOVES:,} moves")
    if header.cursor > len(found):
        raise Damaged(_MISSING)
    with _checking("its opening"):
        opening = rules.state.model_validate(tables.get("opening", {}).get("1"))
        rules.check(opening)
    with _checking("the game"):
        reader = _Reader(rules, rules.summarize(opening))
        told = reader.told(found)
        entries = reader.with_facts(in_force(told[: header.cursor]), _in_order(tables, "facts"))
        timeline = Timeline.folded(opening, entries, rules)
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


def tables_of(copy: Copy, stored: Journal[Any] | None = None, tables: Tables | None = None) -> Tables:
    """Given the tables of the journal that is stored, only the rows that differ are made.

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
            reader = _Reader(rules, read_header({"header": {"1": header}}).summary)
            reader.told(told_rows, told + 1)
            reader.with_facts(journal.entries[entries:], facts_rows)
            for state in (*map(rules.state.model_validate, openings), *journal.states[entries + 1 :]):
                rules.check(state)
    except Damaged as error:
        raise StoreError(f"That was not saved, because {error}. The game is as it was.") from error
    changes = {
        "opening": (0 if openings else 1, openings),
        "header": (0, [header]),
        "entries": (told, told_rows),
        "facts": (entries, facts_rows),
    }
    return with_rows(tables or {}, changes)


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
        if problem["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
            raise Newer(f"{part} has {problem['loc'][-1]}") from error
        field = next((tidy(name)[:40] for name in reversed(problem["loc"]) if isinstance(name, str)), "")
        fault = "has no value" if problem["type"] == "missing" else "has an impossible value"
        raise Damaged(f'{part} {fault} for "{field}"' if field else f"{part} {fault}") from error
    except ValueError as error:
        raise Damaged(f"{part} is impossible: {error}") from error
    except (LookupError, TypeError, AttributeError, ArithmeticError, AssertionError) as error:
        raise Damaged(f"{part} does not fit together") from error


@dataclass
class _Reader:
    rules: Rules[Any]
    game: Summary

    def told(self, rows: Iterable[Row], first: int = 1) -> list[Told]:
        told = []
        for number, row in enumerate(rows, first):
            with _checking(f"move {number}"):
                if row.get("keep") is None:
                    then: list[Entry | range] = [self._entry({field: row[field] for field in row.keys() - _CHANCE})]
                    row = {field: row[field] for field in row.keys() & {"id", "at", "actor", *_CHANCE}}
                else:
                    then = [
                        self._entry(part) if isinstance(part, dict) else range(*_SPAN.validate_python(part))
                        for part in row["then"]
                    ]
                told += _TOLD.validate_python([{"actor": None, **row, "then": then}])
                self._check_seats(told[-1].actor, *told[-1].seats)
        return told

    def with_facts(self, entries: Sequence[Entry], rows: Sequence[Row]) -> list[Entry]:
        if len(rows) != len(entries):
            raise Damaged(_MISSING)
        whole = []
        for number, (entry, row) in enumerate(zip(entries, rows, strict=True), 1):
            with _checking(f"move {number}"):
                read = self._entry({"id": entry.id, "at": entry.at, **row})
            whole.append(entry if entry.move is None else replace(entry, facts=read.facts, overruled=read.overruled))
        return whole

    def _entry(self, row: Row) -> Entry:
        move = None if row.get("move") is None else _tagged(self.rules.moves, row["move"], "tag", "move")
        facts = [_tagged(self.rules.facts, fact, "kind", "fact") for fact in row.get("facts", ())]
        (entry,) = _ENTRIES.validate_python([{**row, "move": move, "facts": facts}])
        self._check_seats(entry.actor, getattr(move, "player", None), *[vars(fact).get("player") for fact in facts])
        return entry

    def _check_seats(self, *named: int | None) -> None:
        """Every game's moves and facts call their seat `player`."""
        if not {None, *range(len(self.game.players))}.issuperset(named):
            raise ValueError("it names a player who is not in the game")


def _tagged(kinds: Mapping[str, type[Frozen]], row: Row, key: str, what: str) -> Frozen:
    fields = dict(row)
    if (tag := fields.pop(key)) not in kinds and isinstance(tag, str):
        raise Newer(f"a {what} is called {tag}")
    return kinds[tag].model_validate(fields)


def _told_row(rules: Rules[Any], told: Told) -> Row:
    """A plain tap is stored as its entry."""
    then = [[part.start, part.stop] if isinstance(part, range) else _entry_row(rules, part) for part in told.then]
    if told.keep is None:
        return dict(*then) | _filled({"draws": told.draws, "spare": told.spare})
    return _filled(vars(told)) | {"keep": told.keep, "then": then}


def _entry_row(rules: Rules[Any], entry: Entry) -> Row:
    move = entry.move and {"tag": rules.tags[type(entry.move)], **entry.move.model_dump(mode="json")}
    return _filled(vars(entry) | {"move": move} | _facts_row(rules, entry))


def _facts_row(rules: Rules[Any], entry: Entry) -> Row:
    facts = [{"kind": rules.tags[type(fact)], **fact.model_dump(mode="json")} for fact in entry.facts]
    return _filled({"facts": facts, "overruled": entry.overruled})


def _filled(row: Row) -> Row:
    return {field: value for field, value in row.items() if value or field in ("id", "at", "actor")}
