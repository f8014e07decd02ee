"""Oblivion, as the store and the live table take it."""

from pydantic import TypeAdapter

from companion.core.rules import Rules
from companion.oblivion.model.facts import AnyFact
from companion.oblivion.model.state import Game
from companion.oblivion.model.view import view
from companion.oblivion.narration import narrate
from companion.oblivion.play.corrections import SetNames
from companion.oblivion.summary import summarize

RULES = Rules(
    kind="oblivion",
    state=Game,
    facts=TypeAdapter(list[AnyFact]),
    view=view,
    narrate=narrate,
    summarize=summarize,
    renaming=lambda names: SetNames(names=names),
)
