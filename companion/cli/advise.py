"""`companion advise`: what to declare in a Politics role, or every legal way to finish it."""

import json
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.files import naming, read_up_to
from companion.cli.options import Json
from companion.core.text import count
from companion.oblivion.advice import position_file
from companion.oblivion.advice.position_file import Asked
from companion.oblivion.advice.reasons import in_sentences, reasons
from companion.oblivion.advice.search import ranked_plans
from companion.oblivion.advice.work import finish
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.position import describe, must_do_declared, price


def advise(
    files: Annotated[list[Path], typer.Argument(metavar="POSITION.json...", help="One position in each file.")],
    as_json: Json = False,
) -> None:
    """What to declare in a Politics role or, once that is declared, every legal way to finish it.

    \b
    {"costs": [5, 4, 3, 2], "upcoming": [27, 28, 29, 30], "active": [22, null, 17, null],
     "symbols": 6, "clout": 1, "planets": {"Capital": 4}, "declared": "activate 30"}

    Rows run left to right, by the Agendas' numbers in the rulebook. "symbols" is the pool without the Leader's
    "clout". "planets" are the Leader's face-down ones, with their printed Annex cost or null.

    Without "declared", "symbols" is the Leader's own, and "support" may give the chances that followers add
    0, 1, 2... symbols, such as [0.5, 0.3, 0.2]. Otherwise that is estimated for "players".

    Also: "active_costs", "improved", "victory", "victory_cost" and, for the ranking, "turns", "rival_turns",
    "leading" and "rival_leading".
    """
    # All are read first, so that a bad file leaves no half of an answer.
    for at, (file, asked) in enumerate([(file, _read(file)) for file in files]):
        if len(files) > 1 and not as_json:
            print(f"\n{file}" if at else file)
        if asked.position.declared is None:
            _print_declarations(asked, as_json)
        else:
            _print_plans(asked, asked.position.declared, as_json)


def _read(file: Path) -> Asked:
    content = read_up_to(file, position_file.MAX_BYTES)
    with naming(file):
        return position_file.read_position(content)


def _print_declarations(asked: Asked, as_json: bool) -> None:
    advice = asked.declarations()
    if as_json:
        listed = [position_file.declaration_json(each) for each in advice.choices]
        print(json.dumps({"declarations": listed, "answer": str(advice), "support": asked.support}))
        return
    levels = ", ".join(f"{symbols} ({chance:.0%})" for symbols, chance in enumerate(asked.support))
    print(advice)
    print(f"Assumed: {count(int(asked.sides[0].later) + 1, 'turn')} left. Symbols from followers: {levels}.")
    for place, each in enumerate(advice.choices, 1):
        print(f"{place:>3}. {position_file.in_writing(each.plan)[0]}: {each.terms}.")
        print(f"     {in_sentences(each.why)}")


def _print_plans(asked: Asked, declared: Proposal, as_json: bool) -> None:
    position, sides, _ = asked
    ranked = finish(ranked_plans(position, sides))
    if as_json:
        print(json.dumps({"plans": [position_file.plan_json(each) for each in ranked]}))
        return
    outcome = "it must be done" if must_do_declared(position) else "it fails, so one other proposal may be done"
    print(f"Declared: {describe(position, declared)}, at {price(position, declared)}.")
    print(f"With {position.pool} in the pool and {position.tokens} Clout, {outcome}.")
    print(f"{count(len(ranked), 'plan')}, ranked by an estimate for {count(int(sides[0].later) + 1, 'turn')} left:")
    for place, each in enumerate(ranked, 1):
        print(f"{place:>3}. {', '.join(position_file.in_writing(each.plan)) or 'nothing'}")
        print(f"     {in_sentences(reasons(each))}")
