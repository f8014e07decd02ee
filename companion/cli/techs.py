"""`companion techs`: the technologies within reach."""

import asyncio
import json
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.cli.files import read_up_to
from companion.cli.options import DataFolder, Json
from companion.core.errors import BadInput
from companion.core.text import listed, read_counts
from companion.host.folder import data_folder
from companion.oblivion.helper import box_file, buying
from companion.oblivion.helper.buying import Offer
from companion.oblivion.model import cards
from companion.oblivion.model.box import Box
from companion.oblivion.model.cards import TechCard
from companion.oblivion.model.settings import Options, Settings
from companion.oblivion.model.words import PLANET_TYPES, PlanetType
from companion.remembered import my_box
from companion.store.backend import StoreError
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
    """The technologies within reach, dearest first, then those that one more symbol or planet would open."""
    face_up = _planets(",".join(planets or ()))
    settings = _box(box, data).applied_to(Settings())
    game = buying.imagined(Options(escalation=escalation, exotica=exotica), settings, agenda or ())
    ships: buying.Ships = {"fighter": fighters, "destroyer": destroyers, "battlecruiser": int(battlecruiser)}
    found = buying.reach(game, 0, research, face_up, ships)
    if as_json:
        print(json.dumps({field: [*map(_as_json, offers)] for field, offers in vars(found).items()}))
        return
    if not found.technologies:
        print("No technology is within reach.")
    for offer in (*found.technologies, *found.upgrades):
        ship_price = f" or {cards.ship_price(offer.ships)}" if offer.ships else ""
        worth = f"{offer.influence} Influence" if isinstance(offer.card, TechCard) else "in place of a technology"
        print(f"{offer.card.name}: {offer.cost} Research{ship_price}, {worth}\n    {offer.card.text}")
    further = {"For ships": found.for_ships, "With 1 more Research": found.one_symbol_away}
    for offer in found.one_planet_away:
        further.setdefault(f"With {offer.lacks.more}", []).append(offer)
    for heading, offers in further.items():
        if offers:
            print(f"\n{heading}: {listed(offer.card.name for offer in offers)}")


def _box(file: Path | None, data: Path | None) -> Box:
    if file is not None:
        return box_file.read_box(str(file), read_up_to(file, box_file.MAX_BYTES), Box())
    try:
        return asyncio.run(my_box(Preferences(FileBackend(data_folder(data)))))
    except StoreError as error:
        raise BadInput(str(error)) from None


def _planets(terms: str) -> Counter[PlanetType]:
    counts = read_counts(terms, PLANET_TYPES, "planet type", "--planets")
    if max(counts.values(), default=0) > 999:
        raise BadInput("--planets: a count goes from 0 to 999.")
    return Counter({kind: counts[kind] for kind in PLANET_TYPES if kind in counts})


def _as_json(offer: Offer) -> dict[str, Any]:
    card = offer.card
    fields = {"name": card.name, "cost": offer.cost, "influence": offer.influence, "text": card.text}
    more: dict[str, Any] = {"ships": offer.ships}
    if isinstance(card, TechCard):
        more |= {"printed_cost": card.cost, "stacks": card.stacks, "permanent": card.permanent, "unsure": card.unsure}
    if offer.lacks.number:
        more["lacks"] = offer.lacks.words
    return fields | more
