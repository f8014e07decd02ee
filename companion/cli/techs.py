"""`companion techs`: the technologies within reach."""

import asyncio
import json
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.cli.files import read_up_to
from companion.cli.options import DataFolder, Json
from companion.core.errors import BadInput
from companion.core.text import listed, read_counts
from companion.host.folder import data_folder
from companion.oblivion.helper import box_file, buying
from companion.oblivion.helper.buying import Purchase
from companion.oblivion.model import cards
from companion.oblivion.model.box import Box
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.settings import Options, Settings
from companion.oblivion.model.words import PLANET_TYPES, PlanetType
from companion.remembered import my_box
from companion.store.files import FileBackend
from companion.store.preferences import Preferences


def techs(
    research: Annotated[int, typer.Option(min=0, max=999, metavar="N", help="Your Research symbols.")],
    planets: Annotated[
        list[str] | None, typer.Option(metavar="TYPE=N,...", help='Face-up planets, such as "advanced=1,fertile=2".')
    ] = None,
    escalation: Annotated[bool, typer.Option("--escalation", help="With Escalation and the two OE promos.")] = False,
    exotica: Annotated[bool, typer.Option("--exotica", help="With the Exotica cards that are known.")] = False,
    agenda: Annotated[
        list[int] | None,
        typer.Option(min=1, max=cards.TRADITIONAL_VICTORY, metavar="N", help="An Active Agenda. May be repeated."),
    ] = None,
    fighters: Annotated[int, typer.Option(min=0, metavar="N", help="Fighters that you would spend.")] = 0,
    destroyers: Annotated[int, typer.Option(min=0, metavar="N", help="Destroyers that you would spend.")] = 0,
    battlecruiser: Annotated[bool, typer.Option("--battlecruiser", help="You would spend a Battlecruiser.")] = False,
    box: Annotated[Path | None, typer.Option(metavar="FILE", help="A My box file, in place of the app's own.")] = None,
    data: DataFolder = None,
    as_json: Json = False,
) -> None:
    """The technologies within reach, dearest first, then those that two more symbols or one more planet would open."""
    face_up, settings = _planets(",".join(planets or ())), _box(box, data).applied_to(Settings())
    game = buying.imagined(Options(escalation=escalation, exotica=exotica), settings, agenda or (), face_up)
    found = buying.reach(game, 0, research, fighter=fighters, destroyer=destroyers, battlecruiser=battlecruiser)
    if as_json:
        print(json.dumps({field: [*map(_as_json, purchases)] for field, purchases in vars(found).items()}))
        return
    if not found.technologies:
        print("No technology is within reach.")
    for purchase in (*found.technologies, *found.upgrades):
        ship_price = f" or {cards.ship_price(purchase.ships)}" if purchase.ships else ""
        worth = f"{purchase.influence} Influence" if isinstance(purchase.card, TechCard) else "in place of a technology"
        print(f"{purchase.card.name}: {purchase.cost} Research{ship_price}, {worth}\n    {purchase.card.text}")
    for heading, purchases in ({"For ships": found.for_ships} | found.further).items():
        if purchases:
            print(f"\n{heading}: {listed(purchase.card.name for purchase in purchases)}")


def _box(file: Path | None, data: Path | None) -> Box:
    if file is not None:
        return box_file.read_box(str(file), read_up_to(file, box_file.MAX_BYTES), Box())
    return asyncio.run(my_box(Preferences(FileBackend(data_folder(data)))))


def _planets(terms: str) -> dict[PlanetType, int]:
    counts = read_counts(terms, PLANET_TYPES, "planet type", "--planets")
    if max(counts.values(), default=0) > 999:
        raise BadInput("--planets: a count goes from 0 to 999.")
    return {kind: counts.get(kind, 0) for kind in PLANET_TYPES}


def _as_json(purchase: Purchase) -> dict[str, Any]:
    card = purchase.card
    fields: dict[str, Any] = {
        "name": card.name,
        "cost": purchase.cost,
        "influence": purchase.influence,
        "text": card.text,
        "ships": purchase.ships,
    }
    if isinstance(card, TechCard):
        fields |= {"printed_cost": card.cost, "stacks": card.stacks, "permanent": card.permanent, "unsure": card.unsure}
    if purchase.lacks.number:
        fields["lacks"] = purchase.lacks.words("face-up")
    return fields
