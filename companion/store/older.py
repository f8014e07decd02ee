"""Games of formats 1 and 2, translated as they are read. Nothing else knows of those formats."""

import re
from typing import Any

from companion.core.changes import who
from companion.core.journal import MAX_ENDING_MOVES, MAX_MOVES
from companion.core.rules import Rules
from companion.store.header import FORMAT, Header
from companion.store.record import Tables


def translated(tables: Tables, header: Header, rules: Rules[Any]) -> Tables:
    """The same game as this version would have saved it. The tables are fresh from JSON, and may be changed."""
    _without_moves(tables, header)
    tables["header"] = {"1": header.but(format=FORMAT).model_dump(mode="json")}
    return tables


def _without_moves(tables: Tables, header: Header) -> None:
    """Their entries stay as facts alone, so no move of theirs is ever decided again."""
    names = {player.name: who(seat) for seat, player in enumerate(header.summary.players)}
    named = re.compile("|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(names, key=len, reverse=True)))
    in_force = 0
    for number, row in sorted(tables.get("entries", {}).items(), key=lambda pair: int(pair[0])):
        entries = [each for each in row.get("then", ()) if isinstance(each, dict)]
        for part in (row, *entries):
            for field in ("move", "pins", "effect", "todo", *(() if part is row else ("draws",))):
                part.pop(field, None)
            for field in {"says", "misfit"} & part.keys():
                part[field] = named.sub(lambda name: names[name[0]], part[field])
        if "then" in row:
            row["then"] = [each if isinstance(each, dict) else [each, each + 1] for each in row["then"]]
        if int(number) <= header.cursor:
            in_force = row["keep"] + len(row["then"]) if "then" in row else in_force + 1
    tables["facts"] = {str(number + 1): {} for number in range(min(in_force, MAX_MOVES + MAX_ENDING_MOVES))}
