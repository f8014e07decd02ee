"""`companion ask`: a rules question, in your own words."""

import json
from typing import Annotated

import typer

from companion.cli.options import Json
from companion.core.errors import BadInput
from companion.core.reference import SOURCES
from companion.core.search import LONGEST_QUERY
from companion.oblivion.helper.reference import reference_for
from companion.oblivion.model.box import Box
from companion.twilight.reference import reference


def ask(
    words: Annotated[list[str], typer.Argument(metavar="QUESTION", help='Such as "can I refuse to spend my clout".')],
    twilight: Annotated[bool, typer.Option("--twilight", help="About Twilight Imperium's counters.")] = False,
    as_json: Json = False,
) -> None:
    """The answer to a rules question, under the question that it matched, and then some near ones."""
    question = " ".join(words).strip()
    if not 0 < len(question) <= LONGEST_QUERY:
        raise BadInput(f"QUESTION must have 1 to {LONGEST_QUERY} characters.")
    answers = (reference() if twilight else reference_for(Box())).look_up(question).answers
    if as_json:
        fields = {"question", "answer", "rule", "source"}
        print(json.dumps({"answers": [each.model_dump(include=fields) for each in answers]}))
        return
    if not answers:
        print("No answer fits. Try other words, or some off a card.")
    for at, each in enumerate(answers):
        if at == 1:
            print("\nNear questions")
        print(f"{each.question}\n    {each.answer} ({SOURCES[each.source]})")
