"""The realistic game for four, as the app would have it if all had been told."""

from companion.oblivion.model import cards
from companion.oblivion.model.state import Clout, Planet, Token, Turn
from companion.oblivion.play.empires import from_card, tech_from_card
from tests.evenings.notation import written
from tests.oblivion.tables import opening


def _planet(what):
    kind, value, *name = what.split(maxsplit=2)
    if name and name[0] in cards.planets():
        return from_card(cards.planets()[name[0]])
    return Planet(type=kind.lower(), influence=int(value), up=True)


def before_turn(number):
    turns = written("four").turns[: number - 1]
    table = turns[-1].table
    deeds = [deed for turn in turns for deed in turn.deeds]
    game = opening(4, table.upcoming, table.active)
    players = tuple(
        game.players[seat].but(
            influence=own.influence,
            improved=own.improved,
            planets=tuple(_planet(deed.what) for deed in deeds if (deed.player, deed.verb) == (seat, "flips")),
            techs=tuple(tech_from_card(cards.techs()[cards.tech_key(name)]) for name in own.techs),
            led=tuple(deed.what.lower() for deed in deeds if (deed.player, deed.verb) == (seat, "leads")),
        )
        for seat, own in enumerate(table.players)
    )
    owners = [seat for seat, own in enumerate(table.players) for _ in range(own.clout)]
    return game.but(
        players=players,
        stacks=tuple(table.stacks.values()),
        supply=table.supply,
        clout=Clout(tokens=tuple(Token(id=id, owner=owner) for id, owner in enumerate(owners, 1))),
        turn=Turn(round=(number - 1) // 4 + 1, player=(number - 1) % 4),
    )
