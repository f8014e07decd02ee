"""`companion advise`: every legal way to finish a Politics role, best first."""

import json
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.files import read_up_to
from companion.cli.options import Json
from companion.core.errors import BadInput
from companion.core.text import count
from companion.oblivion.advice import position_file
from companion.oblivion.advice.advice import ranked_plans
from companion.oblivion.advice.outlook import Outlook
from companion.oblivion.advice.ranking import Ranked
from companion.oblivion.play.position import Position, describe, must_do_declared, price


def register(app: typer.Typer) -> None:
    app.command()(advise)


def advise(
    files: Annotated[list[Path], typer.Argument(metavar="POSITION.json...", help="One position in each file.")],
    as_json: Json = False,
) -> None:
    """Every legal way to finish a Politics role, ranked by a heuristic.

    \b
    {"costs": [5, 4, 3, 2], "upcoming": [27, 28, 29, 30], "active": [22, null, 17, null],
     "symbols": 6, "clout": 1, "planets": {"Capital": 4}, "declared": "activate 30"}

    Rows run left to right, by the Agendas' numbers in the rulebook. "symbols" is the pool without the Leader's
    "clout". "planets" are the Leader's face-down ones, with their printed Annex cost or null.
    Also: "active_costs", "improved" and, for the ranking, "turns", "rival_turns", "leading" and "rival_leading".
    """
    # All are read first, so that a bad file leaves no half of an answer.
    for at, (file, (position, outlook)) in enumerate([(file, _read(file)) for file in files]):
        ranked = ranked_plans(position, outlook)
        if as_json:
            print(json.dumps({"plans": [position_file.as_json(each) for each in ranked]}))
            continue
        if len(files) > 1:
            print(f"\n{file}" if at else file)
        _print(position, outlook, ranked)


def _read(file: Path) -> tuple[Position, Outlook]:
    content = read_up_to(file, position_file.MAX_BYTES)
    try:
        return position_file.read_position(content)
    except BadInput as error:
        raise BadInput(f"{file}: {' '.join(str(error).split())}") from None


def _print(position: Position, outlook: Outlook, ranked: list[Ranked]) -> None:
    declared = position.declared
    assert declared is not None
    outcome = "it must be done" if must_do_declared(position) else "it fails, so one other proposal may be done"
    print(f"Declared: {describe(position, declared)}, at {price(position, declared)}.")
    print(f"With {position.pool} in the pool and {position.tokens} Clout, {outcome}.")
    print(f"{count(len(ranked), 'plan')}, ranked by a heuristic for {count(outlook.sides[0].turns, 'turn')} left:")
    for place, each in enumerate(ranked, 1):
        proposals = ", ".join(position_file.written(at, offer.proposal) for at, offer in each.plan.steps)
        print(f"{place:>3}. {proposals or 'nothing'}")
        print(f"     {each.why}")
