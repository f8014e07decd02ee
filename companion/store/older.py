"""Games of formats 1 and 2, translated as they are read. Nothing else knows of those formats."""

from typing import Any

from companion.core.rules import Rules
from companion.store.header import FORMAT, Header
from companion.store.record import Tables


def translated(tables: Tables, header: Header, rules: Rules[Any]) -> Tables:
    """The same game as this version would have saved it. The tables are fresh from JSON, and may be changed."""
    tables["header"] = {"1": header.but(format=FORMAT).model_dump(mode="json")}
    return tables
