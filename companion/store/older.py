"""All that the store knows of formats 1 and 2.

Their games are translated as they are read. Two habits of theirs outlast that, since no record could drop them without
loss: details that were changed by moves, and copies that were kept as two games.
"""

import re
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from typing import Any
from uuid import UUID

from pydantic_core import to_json

from companion.core.changes import who
from companion.core.details import TEXTS, Amended, Values, seat
from companion.core.people import key_of
from companion.core.rules import Rules
from companion.core.summary import Details
from companion.core.timeline import Timeline
from companion.store.copy import Copy, sources_of
from companion.store.header import FORMAT, Header, Label, Versions
from companion.store.record import Row, Tables

DetailsThen = tuple[Values, Versions, int]
"""With how many entries are in force."""
Load = Callable[[str], Awaitable[Copy]]
RETIRED = {"renamings"}
"""Subjects of the preferences."""


def translated(tables: Tables, header: Header, rules: Rules[Any]) -> Tables:
    """The same game as this version would have saved it. The tables are fresh from JSON, and may be changed."""
    rows = [row for _, row in sorted(tables.get("entries", {}).items(), key=lambda pair: int(pair[0]))]
    (opening,) = tables["opening"].values()
    rules.translate(opening, [each for row in rows for each in row.get("then", [row]) if isinstance(each, dict)])
    history = _lift_details(opening, rows)
    values, versions, in_force = history[min(header.cursor, len(rows))]
    opening["details"] = {field: values[field] for field in Details.model_fields}
    words = {then[field]: "…" for then, *_ in history for field in TEXTS if then[field]}
    for number, player in enumerate(opening["players"]):
        player["name"] = values[seat(number)]
        words |= {then[seat(number)]: who(number) for then, *_ in history}
    _drop_moves(rows, words | {player["name"]: who(number) for number, player in enumerate(opening["players"])})
    tables["facts"] = {str(number + 1): {} for number in range(in_force)}
    people = () if header.summary.sample else tuple(key_of(player["name"]) for player in opening["players"])
    versions = versions | ({"deleted": ("0",)} if header.deleted else {})
    # A renaming raised the revision and left the time as it was.
    clock = int(header.updated * 1000) + min(header.revision, 999)
    sources = sources_of(header.id, header.summary) if header.seed == header.id else ()
    header = header.but(format=FORMAT, clock=clock, people=people, versions=versions, sources=sources)
    tables["header"] = {"1": header.model_dump(mode="json")}
    return tables


async def kept_both(games: Sequence[Label], load: Load) -> AsyncIterator[Copy]:
    """Each game that "Keep both" made, as a copy of its first."""
    firsts = [game for game in games if not (game.root or _is_second(game))]
    for second in (game for game in games if _is_second(game) and not game.deleted):
        copy = await load(second.id)
        for first in (game for game in firsts if game.started == second.started):
            # One that was set aside and brought back is a game of its own.
            if (await load(first.id)).header.seed == copy.header.seed and not copy.seen("deleted"):
                yield copy.but(root=first.id)
                break


def _is_second(game: Label) -> bool:
    """Only an id made from the first's marked it."""
    return UUID(game.id).version == 5 and not (game.root or game.sources)


def details_in(timeline: Timeline[Any], copy: Copy) -> Values:
    """What Undo or Redo to this timeline does to the details that moves had set, unless they were changed since."""
    before, after = (
        [fact for entry in each.entries[: each.reach] for fact in entry.facts if isinstance(fact, Amended)]
        for each in (copy.journal.timeline, timeline)
    )
    first = [fact.was for fact in reversed(before + after)]
    then, now = (
        {field: value for told in (*first, *(fact.now for fact in facts)) for field, value in told.items()}
        for facts in (before, after)
    )
    return {field: value for field, value in now.items() if copy.values.get(field) == then.get(field, ...)}


async def without_erased(game_id: str, tables: Tables, load: Load) -> bytes:
    """A game for a backup. Undo in a translated game can bring back a note or a name, which stays on this device."""
    if b'"amended"' not in (content := to_json(tables, inf_nan_mode="null")):
        return content
    standing = (await load(game_id)).values
    entries = [each for row in tables.get("entries", {}).values() for each in (row, *row.get("then", ()))]
    for fact in (fact for each in entries if isinstance(each, dict) for fact in each.get("facts", ())):
        for side in fact.keys() & {"was", "now"} if fact["kind"] == "amended" else ():
            told = fact[side].items()
            fact[side] = {
                key: each for key, each in told if not isinstance(each, str) or each in ("", standing.get(key))
            }
    return to_json(tables)


def _drop_moves(rows: list[Row], words: dict[str, str]) -> None:
    """Entries stay as facts alone, so no move of theirs is ever decided again.

    `words` has what to put for each name and text that a description may quote.
    """
    quoted = "|".join(rf"(?<!\w){re.escape(each)}(?!\w)" for each in sorted(words, key=len, reverse=True))
    for row in rows:
        entries = [each for each in row.get("then", ()) if isinstance(each, dict)]
        for part in (row, *entries):
            for field in ("move", "pins", "effect", "todo", *(() if part is row else ("draws",))):
                part.pop(field, None)
            for field in {"says", "misfit"} & part.keys():
                part[field] = re.sub(quoted, lambda found: words[found[0]], part[field])
        if "then" in row:
            row["then"] = [each if isinstance(each, dict) else [each, each + 1] for each in row["then"]]


def _lift_details(opening: Row, rows: list[Row]) -> list[DetailsThen]:
    """Names and details were changed by moves, which now change nothing. Returns how they stood after each row."""
    first = Details.model_validate(opening.get("details", {})).model_dump(mode="json")
    history: list[DetailsThen] = [
        (first | {seat(at): each["name"] for at, each in enumerate(opening["players"])}, {}, 0)
    ]
    entries: list[tuple[str, Values]] = []
    for row in rows:
        if "then" in row:
            then = [entries[one] if isinstance(one, int) else _lift(one, history[-1][0]) for one in row["then"]]
            entries[row["keep"] :] = then
            history.append(_folded(history[0], entries))
        else:
            entries.append(_lift(row, history[-1][0]))
            history.append(_folded(history[-1], entries[-1:]))
    return history


def _lift(entry: Row, before: Values) -> tuple[str, Values]:
    """Its id, and the values that it sets."""
    sets = Values()
    for place, fact in enumerate(entry["facts"]):
        if fact["kind"] == "details_set":
            sets = Details.model_validate(fact["details"]).model_dump(mode="json")
            now = {field: value for field, value in sets.items() if value != before[field]}
        elif fact["kind"] == "names_set":
            now = sets = {seat(number): name for number, name in enumerate(fact["names"])}
        elif fact["kind"] == "renamed" and fact["what"] == "player":
            now = sets = {seat(fact["index"]): fact["name"]}
        else:
            continue
        entry["facts"][place] = {"kind": "amended", "was": {field: before[field] for field in now}, "now": now}
    return entry["id"], sets


def _folded(start: DetailsThen, entries: list[tuple[str, Values]]) -> DetailsThen:
    values, versions, in_force = start
    for entry_id, sets in entries:
        if changed := [field for field, value in sets.items() if value != values[field]]:
            values, versions = values | sets, versions | {each: (*versions.get(each, ()), entry_id) for each in changed}
    return values, versions, in_force + len(entries)
