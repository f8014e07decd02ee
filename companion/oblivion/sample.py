"""A game near its end, for trying the app without a table."""

from companion.core.chance import Chance
from companion.core.journal import Journal
from companion.core.moves import Move
from companion.oblivion.looking.figures import Look, of
from companion.oblivion.model import cards
from companion.oblivion.model.settings import Tracking
from companion.oblivion.model.state import Agenda, Game, Planet
from companion.oblivion.model.words import STACKS
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.empires import AddTech, SetPlanet, from_card, tech_from_card
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.rules import RULES

TEMPTING = 27
"""Most Fertile would pay Ann, who needs both a follower and her own Clout to afford it."""
_PLAYERS = {
    "Ann": (6, 1, ("Drawde", "Styku", "New Texas", "Voson"), "Terraforming"),
    "Ben": (4, 3, ("Chrispen", "Idroyos", "Erkam-W"), "War Path"),
    "Cho": (5, 1, ("Pomerene", "Lyttle", "Zephan", "Mik-Mik"), "Free Trade Agreement"),
}


def sample_game() -> Game:
    setup = Setup(players=3, names=tuple(_PLAYERS), tracking=Tracking(app_bag=True, app_deck=True))
    moves: list[Move] = [Look(figures={"round": 9, **dict(zip(STACKS, (4, 9, 6, 5, 7, 10), strict=True))})]
    moves += [
        SetSlot(row="upcoming", slot=slot, card=Agenda(number=number))
        for slot, number in enumerate((TEMPTING, 14, 28, 8))
    ]
    moves += [SetSlot(row="active", slot=slot, card=Agenda(number=number)) for slot, number in ((0, 17), (2, 11))]
    for player, (influence, clout, planets, tech) in enumerate(_PLAYERS.values()):
        start, *others = (from_card(cards.planets()[name]) for name in planets)
        owned = (start.but(id=player + 1), *others, Planet(type="prestige", annex=4))
        moves += [SetPlanet(player=player, planet=planet) for planet in owned]
        moves += [
            AddTech(player=player, tech=tech_from_card(cards.techs()[cards.tech_key(tech)])),
            Look(figures={of("influence", player): influence, of("clout", player): clout}),
        ]
    journal = Journal.replay(RULES, "sample", open_game(setup, Chance("sample")))
    for move in moves:
        journal = journal.play(move)
    return journal.state.but(sample=True, activated=(), slips=0)
