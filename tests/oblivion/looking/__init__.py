"""One figure of a look at the table at a time."""

from companion.oblivion.looking.figures import Look, of
from companion.oblivion.model.state import Planet, Tech
from companion.oblivion.play.empires import AddTech, SetPlanet


def set_stack(stack, cards):
    return Look(figures={stack: cards})


def set_supply(supply):
    return Look(figures={"supply": supply})


def set_influence(player, influence):
    return Look(figures={of("influence", player): influence})


def set_clout(player, tokens):
    return Look(figures={"discards" if player is None else of("clout", player): tokens})


def set_turn(round, player):
    return Look(figures={"round": round, "turn": player})


def add_planet(player, influence, type=None):
    return SetPlanet(player=player, planet=Planet(type=type, influence=influence, up=True))


def add_tech(player, influence):
    return AddTech(player=player, tech=Tech(influence=influence))


def leads(player, what="fertile", count=1):
    return Look(figures={of(what, player): count})
