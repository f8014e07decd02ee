import pytest

from companion.oblivion.helper.overview import working_cards
from companion.oblivion.helper.sums import cost_now, hand_size, symbols
from companion.oblivion.helper.verdicts import unnamed_agendas
from companion.oblivion.model import cards
from companion.oblivion.model.state import Agenda
from companion.oblivion.model.words import ROLES
from companion.oblivion.play import in_force
from tests.oblivion.holding import holding
from tests.oblivion.tables import ANN, BEN, Table

SYMBOLS = {
    "agenda:1": {"politics": 1},
    "agenda:2": {"colonize": 1},
    "agenda:13": {"produce": 2},
    "agenda:14": {"survey": 2},
    "agenda:21": {"survey": -2},
    "tile:improved": {"politics": 1},
    "tech:lobbyist": {"politics": 1},
    "tech:fertile-ground": {"colonize": 1, "produce": 1, "research": 1},
    "tech:imperialism": {"survey": 1, "trade": 1, "warfare": 1},
    "tech:freedom-of-trade": {"trade": 2},
    "tech:scientific-method": {"research": 1},
    "tech:perception-filter": {"survey": 1},
}
TRANSLATORS = {
    "agenda:9": ("politics", {"warfare", "produce"}),
    "agenda:10": ("politics", {"trade", "warfare"}),
    "agenda:11": ("politics", {"survey", "trade"}),
    "agenda:12": ("politics", {"produce", "survey"}),
    "tech:grassroots-movement": ("colonize", {"politics"}),
    "tech:trade-deal": ("trade", {"politics"}),
    "tech:freedom-of-trade": ("produce", {"trade"}),
}
COSTS = {
    "agenda:15": {"attack": -2},
    "agenda:17": {"colonize": 2},
    "agenda:18": {"research": 2},
    "agenda:20": {"attack": 2},
    "agenda:22": {"annex": 1},
    "tech:scorched-earth-policy": {"attack": -2},
}


@pytest.mark.parametrize("key", SYMBOLS)
def test_the_symbols_that_a_card_gives(key):
    game = holding(key).game
    assert {role: number for role in ROLES for _, number in in_force.symbols(game, ANN, role)} == SYMBOLS[key]


@pytest.mark.parametrize("key", TRANSLATORS)
def test_the_roles_that_a_translator_lets_a_symbol_serve(key):
    source, into = TRANSLATORS[key]
    game = holding(key).give_planet(ANN, name="Farm", up=True, symbols=(source,)).game
    parts = {role: dict(symbols(game, ANN, role, leading=False).parts) for role in ROLES}
    assert {role for role in ROLES if f"Farm, by {cards.by_key()[key].name}" in parts[role]} == into


@pytest.mark.parametrize("key", COSTS)
def test_the_costs_that_a_card_changes(key):
    game = holding(key).game
    changes = {of: cost_now(game, ANN, of, 5).total - 5 for of in ("colonize", "attack", "research", "annex")}
    assert {of: by for of, by in changes.items() if by} == COSTS[key]


def test_each_symbol_has_its_source_and_a_face_down_planet_has_none():
    table = Table(active=[17, 2, 9, None]).give_planet(ANN, name="Farm", up=True, symbols=("colonize",))
    table.give_planet(ANN, name="Hidden", symbols=("colonize",))
    assert in_force.symbols(table.game, ANN, "colonize") == [("Agenda: +1 Colonize", 1), ("Farm", 1)]


def test_oversight_committee_raises_the_hand_size():
    assert hand_size(holding("tech:oversight-committee").game, ANN).total == 6


def test_every_permanent_technology_is_listed_for_its_owner_alone():
    for card in (card for card in cards.techs().values() if card.permanent):
        game = Table().give_tech(ANN, card.name).game
        assert [card in working_cards(game, seat) for seat in (ANN, BEN)] == [True, False]


@pytest.mark.parametrize("key", ["planet:Terra Prime", "planet:Hades", "tile:improved-mining", "tech:survey-team"])
def test_a_planet_a_tile_or_a_card_in_hand_that_does_something_is_listed(key):
    assert cards.by_key()[key] in working_cards(holding(key).game, ANN)


@pytest.mark.parametrize(("active", "size"), [([], 6), ([16], 9), ([24], 4), ([16, 24], 6)])
def test_hand_size_counts_planets_and_permanent_technologies(active, size):
    table = Table(active=[*active, None, None, None, None][:4]).give_planet(ANN, up=True, hand=1)
    table.give_tech(ANN, "Lobbyist", "Filibuster", "Productivity", "Executive Order")
    assert hand_size(table.game, ANN).total == size


def test_an_unnamed_active_agenda_is_owned_up_to():
    game = Table().game
    assert unnamed_agendas(game) == []
    assert "1 Active Agenda not named" in unnamed_agendas(game.but(board=game.board.but(active=(Agenda(), None))))[0]
