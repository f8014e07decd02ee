"""Oblivion, as the store and the live table take it."""

from pydantic import TypeAdapter

from companion.core.rules import Rules
from companion.oblivion.facts import AnyFact
from companion.oblivion.narration import narrate
from companion.oblivion.state import Game
from companion.oblivion.summary import summarize
from companion.oblivion.view import view

RULES = Rules(
    kind="oblivion",
    title="Eminent Domain: Oblivion",
    state=Game,
    facts=TypeAdapter(list[AnyFact]),
    view=view,
    narrate=narrate,
    summarize=summarize,
)
