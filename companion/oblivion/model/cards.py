"""The printed cards and tables, read from `data/oblivion` when first needed."""

import re
from functools import cache
from typing import Literal, TypeVar

from companion.core.datafiles import read_data
from companion.core.model import Frozen
from companion.oblivion.model.effects import Effect, Step
from companion.oblivion.model.words import PlanetType, Resource, Role

E = TypeVar("E")

TRADITIONAL_VICTORY = 37
PEACE_TREATY = "tech:peace-treaty"


class Card(Frozen):
    """Anything with effects. Its key is how facts and the reference name it."""

    key: str
    name: str
    text: str = ""
    effects: tuple[Effect, ...] = ()

    def having(self, kind: type[E]) -> list[E]:
        return [effect for effect in self.effects if isinstance(effect, kind)]


class AgendaCard(Card):
    number: int
    label: str
    needs: Literal["escalation", "exotica", "traditional"] | None = None
    look: Literal["most", "symbols", "arrows", "crossed", "resources", "other"]
    icon: str
    roles: tuple[Role, ...] = ()
    bonus: tuple[Step, ...] = ()

    @property
    def carries_resource(self) -> bool:
        return any(step.do == "resource" for step in self.bonus)

    def label_with(self, resource: Resource | None = None) -> str:
        """What it does, short enough for a tile, naming the Resource that lies on it."""
        return self.label.format(resource=resource.title() if resource else "its Resource")


class TechCard(Card):
    box: Literal["base", "oblivion", "promo", "escalation", "exotica"]
    cost: Literal[3, 5, 7]
    influence: int | None = None
    stacks: tuple[PlanetType, ...] = ()
    permanent: bool = False
    back: str | None = None
    copies: int = 1
    symbols: tuple[Role, ...] = ()

    @property
    def planets_needed(self) -> int:
        return self.cost // 2


class PlanetCard(Frozen):
    name: str
    needs: Literal["escalation"] | None = None
    type: PlanetType
    influence: int
    warfare: int | Literal["Destroyer", "Battlecruiser"]
    colonize: int | None = None
    symbols: tuple[Role, ...] = ()
    hand: int = 0
    treaty: bool = False
    start: bool = False


class Scenario(Frozen):
    name: str
    box: Literal["base", "escalation", "exotica"]
    deck: tuple[int, ...]
    gives: str
    techs: tuple[str, ...] = ()
    planet: str | None = None
    battlecruiser: bool = False


class TableSize(Frozen):
    stacks: tuple[int, ...]
    supply: int
    empty_stacks: int


class SetupTables(Frozen):
    deck: tuple[int, ...]
    scenario: tuple[Scenario, ...]
    table: dict[str, TableSize]


def tech_key(name: str) -> str:
    return "tech:" + re.sub(r"[^a-z]+", "-", name.lower())


@cache
def agendas() -> dict[int, AgendaCard]:
    rows = read_data("oblivion/agendas")["agenda"]
    return {row["number"]: AgendaCard(key=f"agenda:{row['number']}", **row) for row in rows}


@cache
def _technologies() -> tuple[dict[str, Card], dict[str, TechCard]]:
    data = read_data("oblivion/technologies")
    tiles = {f"tile:{side}": Card(key=f"tile:{side}", **row) for side, row in data["tile"].items()}
    return tiles, {tech_key(row["name"]): TechCard(key=tech_key(row["name"]), **row) for row in data["tech"]}


def techs() -> dict[str, TechCard]:
    return _technologies()[1]


def tile(improved: bool) -> Card:
    return _technologies()[0]["tile:improved" if improved else "tile:plain"]


@cache
def by_key() -> dict[str, Card]:
    return {**{agenda.key: agenda for agenda in agendas().values()}, **_technologies()[0], **techs()}


@cache
def planets() -> dict[str, PlanetCard]:
    return {row["name"]: PlanetCard(**row) for row in read_data("oblivion/planets")["planet"]}


@cache
def setup_tables() -> SetupTables:
    return SetupTables(**read_data("oblivion/setup"))


def scenarios() -> dict[str, Scenario]:
    return {scenario.name: scenario for scenario in setup_tables().scenario}
