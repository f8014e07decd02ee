"""The pieces of the base game and Oblivion. Only their printed figures are read from `data/`."""

import tomllib
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

FACES = ("survey", "warfare", "colonize", "produce", "trade", "research")
ROLES = (*FACES, "politics")
STACKS = ("survey", "warfare", "colonize", "produce_trade", "research", "politics")
STACK_OF = {role: "produce_trade" if role in ("produce", "trade") else role for role in ROLES}
RESOURCES = ("food", "water", "iron", "silicon")
AGENDAS = range(1, 32)
STARTING_DECK = (2, 1, 2, 2, 2, 2)
TABLES = {
    # The stacks before decks are dealt, the Influence supply, and the empty stacks that end the game.
    2: ((16, 14, 16, 12, 16, 20), 24, 1),
    3: ((20, 16, 20, 16, 20, 20), 24, 1),
    4: ((20, 16, 20, 16, 20, 20), 24, 2),
    5: ((24, 20, 24, 20, 24, 24), 32, 2),
}
# The rulebook gives none of these three. They are the app's default settings.
SLOT_COSTS = (5, 4, 3, 2)
TOKENS_OF_EACH = 7
OBLIVION_INFLUENCE = {3: 0, 5: 2}


@dataclass(frozen=True, slots=True, eq=False)
class Card:
    """A role card, named after its stack, or one side of a technology card."""

    name: str
    symbols: dict[str, int]
    cost: int = 0
    influence: int = 0
    stack: str = ""
    planets: int = 0
    permanent: bool = False
    piece: str = ""
    """The two sides of a card have the same."""

    def __repr__(self) -> str:
        return self.name


@dataclass(frozen=True, slots=True, eq=False)
class Planet:
    name: str
    type: str
    influence: int
    warfare: int
    colonize: int
    annex: int | None = None
    symbols: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()
    hand: int = 0
    start: bool = False
    clout_slot: bool = False
    action: str = ""
    stand_in: bool = False
    """Invented, in place of one of Oblivion's."""

    def __repr__(self) -> str:
        return self.name


ROLE_CARDS = {stack: Card(stack, {role: 1 for role in ROLES if STACK_OF[role] == stack}) for stack in STACKS}


def _rows(file: str, table: str) -> list[dict[str, Any]]:
    path = Path(__file__).parents[2] / "data" / "oblivion" / f"{file}.toml"
    rows: list[dict[str, Any]] = tomllib.loads(path.read_text(encoding="utf-8"))[table]
    return rows


@cache
def technologies() -> tuple[Card, ...]:
    return tuple(
        Card(
            row["name"],
            dict(Counter(copy.get("symbols", ()))),
            row["cost"],
            row["influence"] if "influence" in row else OBLIVION_INFLUENCE[row["cost"]],
            copy["stack"],
            row["planets"],
            row.get("permanent", False),
            f"{min(row['name'], copy.get('back', row['name']))} {number}",
        )
        for row in _rows("technologies", "tech")
        for number, copy in enumerate(row["printed"])
        if copy["box"] in ("base", "oblivion")
    )


@cache
def base_planets() -> tuple[Planet, ...]:
    return tuple(
        Planet(**{**row, "symbols": tuple(row.get("symbols", ())), "slots": tuple(row.get("slots", ()))})
        for row in _rows("planets", "planet")
        if "needs" not in row and "unsure" not in row
    )


def stand_ins(rng: Random) -> list[Planet]:
    """INVENTED figures for Oblivion's 14 planets and 2 start planets, of which no list is known. Never show them."""
    planets: list[Planet] = []

    def add(kind: str, influence: int, warfare: int, colonize: int, **more: Any) -> None:
        planets.append(
            Planet(f"Stand-in {len(planets) + 1}", kind, influence, warfare, colonize, stand_in=True, **more)
        )

    for kind, slot in (("advanced", "silicon"), ("fertile", rng.choice(RESOURCES[:2])), ("metallic", "iron")):
        add(kind, rng.randint(2, 3), rng.randint(4, 6), rng.randint(3, 5), symbols=("politics",), slots=(slot,))
    for number in range(11):
        gifts: list[dict[str, Any]] = [{"action": each} for each in ("clout", "draw 2", "fighters 2", "produce 2")]
        gift = {"clout_slot": True} if number < 2 else rng.choice([*gifts, {"symbols": ("politics",)}])
        annex = rng.choice((3, 4, 4, 4, 5))
        add("prestige", rng.randint(2, 5), rng.randint(5, 7), rng.randint(4, 6), annex=annex, **gift)
    for _ in range(2):
        add("prestige", 2, 2, 2, annex=rng.randint(2, 3), start=True)
    return planets
