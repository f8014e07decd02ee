"""The printed cards and tables, read from `data/oblivion` when first needed."""

import re
from collections.abc import Mapping
from functools import cache
from typing import Literal, TypeVar

from companion.core.datafiles import read_data
from companion.core.model import Frozen
from companion.core.text import count, listed
from companion.oblivion.model.effects import AnyEffect, Step
from companion.oblivion.model.settings import TechStack
from companion.oblivion.model.words import PlanetType, Resource, Role, title

E = TypeVar("E")
Ship = Literal["fighter", "destroyer", "battlecruiser"]
Slot = Literal[Resource, "any_resource"]
Symbol = Literal[Role, Ship, Slot, "exotic"]
BoxName = Literal["base", "oblivion", "promo", "escalation", "exotica"]
Motif = Literal["most", "symbols", "arrows", "crossed", "resources", "other"]
OtherTile = Literal["tile:improved-fleet", "tile:improved-mining"]

TRADITIONAL_VICTORY = 37
START_PLANET = 2
"""The Influence of every one that is known."""
PEACE_TREATY = "tech:peace-treaty"
FLEET = "tile:fleet"
IMPROVED_FLEET: OtherTile = "tile:improved-fleet"
IMPROVED_MINING: OtherTile = "tile:improved-mining"


class Card(Frozen):
    """Anything with effects. Its key is how facts and the reference name it."""

    key: str
    name: str
    text: str = ""
    unsure: str = ""
    """What no source gives, or gives only doubtfully."""
    effects: tuple[AnyEffect, ...] = ()

    def having(self, kind: type[E]) -> list[E]:
        return [effect for effect in self.effects if isinstance(effect, kind)]


class AgendaCard(Card):
    number: int
    label: str
    needs: Literal["escalation", "exotica", "traditional"] | None = None
    look: Motif
    bonus: tuple[Step, ...] = ()
    bonus_label: str = ""

    @property
    def picture(self) -> str:
        return f"agenda-{self.number}"

    @property
    def bonus_text(self) -> str:
        return " ".join(f"Bonus: {step.text}" for step in self.bonus)

    @property
    def carries_resource(self) -> bool:
        return any(step.do == "resource" for step in self.bonus)

    def label_with(self, resource: Resource | None = None) -> str:
        """What it does, short enough for a tile, naming the Resource that lies on it."""
        return self.label.format(resource=resource.title() if resource else "its Resource")


class Printing(Frozen):
    """One piece of cardboard that shows a technology."""

    box: BoxName
    stack: TechStack | None = None
    symbols: tuple[Symbol, ...] = ()
    ships: dict[Ship, int] = {}
    """A price that may be paid in place of the Research."""
    back: str | None = None


class TechCard(Card):
    cost: int | None = None
    influence: int | None = None
    planets: int = 1
    second_type: bool = False
    """It also needs a planet of any other type than its stack's."""
    permanent: bool = False
    printed: tuple[Printing, ...]

    @property
    def box(self) -> BoxName:
        return self.printed[0].box

    @property
    def stacks(self) -> tuple[TechStack, ...]:
        return tuple(dict.fromkeys(copy.stack for copy in self.printed if copy.stack))

    @property
    def back(self) -> str | None:
        return self.printed[0].back if len(self.printed) == 1 else None


class PlanetCard(Card):
    needs: Literal["escalation"] | None = None
    type: PlanetType
    influence: int
    warfare: int | Literal["Destroyer", "Battlecruiser"]
    colonize: int | None = None
    symbols: tuple[Role, ...] = ()
    slots: tuple[Slot, ...] = ()
    hand: int = 0
    treaty: bool = False
    start: bool = False
    label: Literal["bustling", "civilized", "hostile"] | None = None


class Scenario(Frozen):
    name: str
    box: Literal["base", "escalation", "exotica"]
    deck: tuple[int, ...]
    gives: str
    techs: tuple[str, ...] = ()
    planet: str | None = None
    battlecruiser: bool = False
    tiles: tuple[OtherTile, ...] = ()


class TableSize(Frozen):
    stacks: tuple[int, ...]
    supply: int
    empty_stacks: int


class SetupTables(Frozen):
    deck: tuple[int, ...]
    scenario: tuple[Scenario, ...]
    table: dict[str, TableSize]


def ship_price(ships: Mapping[Ship, int]) -> str:
    return listed(count(number, title(ship)) for ship, number in ships.items())


def tech_key(name: str) -> str:
    return "tech:" + re.sub(r"[^a-z]+", "-", name.lower())


@cache
def agendas() -> dict[int, AgendaCard]:
    rows = read_data("oblivion/agendas")["agenda"]
    return {row["number"]: AgendaCard(key=f"agenda:{row['number']}", **row) for row in rows}


@cache
def techs() -> dict[str, TechCard]:
    rows = read_data("oblivion/technologies")["tech"]
    return {tech_key(row["name"]): TechCard(key=tech_key(row["name"]), **row) for row in rows}


@cache
def tiles() -> dict[str, Card]:
    rows = read_data("oblivion/technologies")["tile"]
    return {f"tile:{side}": Card(key=f"tile:{side}", **row) for side, row in rows.items()}


def tile(improved: bool) -> Card:
    """The Political Influence tile."""
    return tiles()["tile:improved" if improved else "tile:plain"]


@cache
def planets() -> dict[str, PlanetCard]:
    rows = read_data("oblivion/planets")["planet"]
    return {row["name"]: PlanetCard(key=f"planet:{row['name']}", **row) for row in rows}


@cache
def by_key() -> dict[str, Card]:
    every = (*agendas().values(), *tiles().values(), *techs().values(), *planets().values())
    return {card.key: card for card in every}


@cache
def setup_tables() -> SetupTables:
    return SetupTables(**read_data("oblivion/setup"))


def scenarios() -> dict[str, Scenario]:
    return {scenario.name: scenario for scenario in setup_tables().scenario}
