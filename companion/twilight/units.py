"""The units that fight, and forces written as text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from companion.core.datafiles import read_data
from companion.core.errors import BadInput
from companion.core.text import count, listed, read_counts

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


def mustered(units: Sequence[Unit]) -> dict[str, int]:
    return {unit.id: units.count(unit) for unit in units}


def worth(force: Force) -> float:
    return sum(unit.cost for unit in lined_up(force))


def described(force: Force) -> str:
    return listed(count(force[unit.id], unit.name) for unit in UNITS.values() if force.get(unit.id)) or "nothing"


def read_force(text: str, side: str) -> dict[str, int]:
    """Read "fighter=2,cruiser=1". `side` names it in a refusal."""
    force = read_counts(text, UNITS, "unit", side)
    if not any(force.values()):
        raise BadInput(f"{side}: give at least one unit, as in fighter=2.")
    if sum(force.values()) > MOST_UNITS:
        raise BadInput(f"{side}: a side holds {MOST_UNITS} units at most.")
    return {name: number for name, number in force.items() if number}
