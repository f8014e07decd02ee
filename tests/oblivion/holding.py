"""A table at which one card works for Ann."""

from companion.oblivion.model import cards
from companion.oblivion.play.clout import SetTile
from companion.oblivion.play.empires import SetOtherTile, SetPlanet, from_card
from tests.oblivion.tables import ANN, Table


def holding(key, **choices):
    card = cards.by_key()[key]
    if isinstance(card, cards.AgendaCard):
        choices["active"] = [card.number, None, None, None]
    table = Table(escalation=True, exotica=True, **choices)
    if isinstance(card, cards.TechCard):
        table.give_tech(ANN, card.name)
    elif isinstance(card, cards.PlanetCard):
        table.play(SetPlanet(player=ANN, planet=from_card(card)))
    elif key == "tile:improved":
        table.play(SetTile(player=ANN, improved=True))
    elif key in (cards.IMPROVED_FLEET, cards.IMPROVED_MINING):
        table.play(SetOtherTile(player=ANN, tile=key))
    return table
