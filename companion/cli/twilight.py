"""`companion twilight`: commands for the Twilight Imperium 3 table."""

import json
import sys
from fractions import Fraction
from typing import Annotated

import typer

from companion.cli.options import Json
from companion.core.errors import BadInput
from companion.twilight.battle import CASUALTY_ORDER, Odds, odds
from companion.twilight.units import UNITS, described, read_force

MOST_EXACT = 6
"""Above this many units a side, the fractions grow unwieldy."""

_FORCE = f'Such as "fighter=2,cruiser=1". The units are {", ".join(UNITS)}.'


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Twilight Imperium, third edition.", rich_markup_mode=None)
    group.command()(battle)
    app.add_typer(group, name="twilight")


def battle(
    attacker: Annotated[list[str], typer.Option(metavar="UNITS", help=_FORCE)],
    defender: Annotated[list[str], typer.Option(metavar="UNITS", help="Written the same way.")],
    as_json: Json = False,
) -> None:
    """The odds of a battle to the last unit, with no barrage, bombardment or retreat."""
    ours, theirs = read_force(",".join(attacker), "--attacker"), read_force(",".join(defender), "--defender")
    if len({UNITS[name].ship for name in (*ours, *theirs)}) > 1:
        raise BadInput("--attacker and --defender: ground cannot be in a battle with ships.")
    exact = max(sum(ours.values()), sum(theirs.values())) <= MOST_EXACT
    result: Odds[Fraction] | Odds[float] = odds(ours, theirs, Fraction(1)) if exact else odds(ours, theirs, 1.0)
    chances = {"attacker": result.attacker, "draw": result.draw, "defender": result.defender}
    # Six large ships a side give fractions longer than Python prints by default.
    sys.set_int_max_str_digits(0)
    if as_json:
        written = {name: str(chance) if exact else f"{chance:.12f}" for name, chance in chances.items()}
        print(json.dumps({**written, "exact": exact}))
        return
    print(f"{described(ours)} against {described(theirs)}")
    for label, chance in zip(("Attacker wins", "Both destroyed", "Defender wins"), chances.values(), strict=True):
        fraction = f"  {chance}" if exact and len(str(chance)) <= 40 else ""
        print(f"  {label:<15}{float(chance):>11.5%}{fraction}")
    if "ground" not in ours:
        print(CASUALTY_ORDER)
