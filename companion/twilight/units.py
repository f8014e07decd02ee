"""The units that fight, and forces written as text."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from companion.core.datafiles import read_data
from companion.core.errors import BadInput
from companion.core.text import count, listed

USUAL_TROOPS = 8
"""Landings of up to this many are offered at once."""
MOST_UNITS = 30

Force = Mapping[str, int]
"""How many there are of each unit."""


@dataclass(frozen=True)
class Unit:
    id: str
    name: str
    hits_on: int
    dice: int = 1
    cost: float = 0
    ship: bool = True
    sustains: bool = False
    razes: bool = False


UNITS = {row["id"]: Unit(**row) for row in read_data("twilight/units")["units"]}
SHIPS = {unit.id: unit for unit in UNITS.values() if unit.ship}


def lined_up(force: Force) -> list[Unit]:
    """Every unit of a force, the first to be lost first."""
    return [unit for unit in UNITS.values() for _ in range(force.get(unit.id, 0))]


def mustered(units: list[Unit]) -> dict[str, int]:
    return {unit.id: units.count(unit) for unit in units}


def worth(force: Force) -> float:
    return sum(unit.cost for unit in lined_up(force))


def described(force: Force) -> str:
    return listed(count(force[unit.id], unit.name) for unit in UNITS.values() if force.get(unit.id)) or "nothing"


def read_force(text: str, side: str) -> dict[str, int]:
    """Read "fighter=2,cruiser=1". `side` names it in a refusal."""
    force: dict[str, int] = {}
    for term in filter(None, map(str.strip, text.split(","))):
        name, _, number = (part.strip() for part in term.lower().partition("="))
        if name not in UNITS:
            raise BadInput(f"{side}: {name[:40]!r} is not a unit. The units are {listed(UNITS)}.")
        if name in force:
            raise BadInput(f"{side}: {name} is given twice.")
        if not re.fullmatch("[0-9]+", number):
            raise BadInput(f"{side}: {name} needs a whole number, as in {name}=2.")
        # A few digits are enough to be over the limit, and Python refuses to read thousands.
        force[name] = int(number.lstrip("0")[:4] or 0)
    if not any(force.values()):
        raise BadInput(f"{side}: give at least one unit, as in fighter=2.")
    if sum(force.values()) > MOST_UNITS:
        raise BadInput(f"{side}: a side holds {MOST_UNITS} units at most.")
    return {name: number for name, number in force.items() if number}
