"""The game's own words."""

from typing import Literal, get_args

TITLE = "Eminent Domain: Oblivion"
FEWEST_PLAYERS, MOST_PLAYERS = 2, 5
OPTION_NAMES = {
    "base_game": "Without Oblivion",
    "escalation": "Escalation",
    "exotica": "Exotica",
    "extended": "Extended game",
    "traditional": "Traditional Victory",
}

Face = Literal["survey", "warfare", "colonize", "produce", "trade", "research"]
"""The role on a Clout token. Its other side is always Politics."""
Role = Literal[Face, "politics"]
Stack = Literal["survey", "warfare", "colonize", "produce_trade", "research", "politics"]
PlanetType = Literal["advanced", "fertile", "metallic", "prestige", "utopian", "exotic", "asteroid"]
Resource = Literal["food", "water", "iron", "silicon", "crystal"]
Part = Literal["tokens", "planets", "techs", "battlecruiser", "other"]
"""Of a score."""
RowName = Literal["upcoming", "active"]

FACES: tuple[Face, ...] = get_args(Face)
ROLES: tuple[Role, ...] = get_args(Role)
STACKS: tuple[Stack, ...] = get_args(Stack)
PLANET_TYPES: tuple[PlanetType, ...] = get_args(PlanetType)
RESOURCES: tuple[Resource, ...] = get_args(Resource)
PARTS: tuple[Part, ...] = get_args(Part)
ROWS: tuple[RowName, ...] = get_args(RowName)


def stack_of(role: Role) -> Stack:
    return "produce_trade" if role in ("produce", "trade") else role


def title(word: str) -> str:
    return word.replace("_", "/").title()
