"""The exploration rules of Twilight Imperium, third edition, as the store and the live table take them."""

from pydantic import TypeAdapter

from companion.core.rules import Rules
from companion.twilight.facts import AnyFact
from companion.twilight.narration import narrate
from companion.twilight.state import Game
from companion.twilight.summary import summarize
from companion.twilight.view import view

RULES = Rules(
    kind="twilight",
    state=Game,
    facts=TypeAdapter(list[AnyFact]),
    view=view,
    narrate=narrate,
    summarize=summarize,
)
