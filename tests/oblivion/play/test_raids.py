import pytest

from companion.core.refusal import Refused
from companion.oblivion.play import empires, research
from companion.oblivion.play.abilities import UseAbility
from companion.oblivion.play.empires import SetBattlecruiser
from companion.oblivion.play.raids import Raid
from tests.oblivion.holding import holding
from tests.oblivion.tables import ANN, BEN, CHO, Table, use


def strike(table, key, target=None):
    return table.play(UseAbility(player=ANN, source=key), Raid(player=ANN, victim=BEN, target=target))


def totals(table):
    return [empires.running_total(table.game, player) for player in (ANN, BEN)]


def test_annex_takes_a_face_down_planet_and_flips_it():
    table = holding("tech:annex").give_planet(BEN, influence=4)
    assert totals(strike(table, "tech:annex", table.planet(BEN))) == [2 + 4, 2]


def test_military_campaign_spends_the_battlecruiser_on_a_face_up_planet():
    table = holding("tech:military-campaign").give_planet(BEN, influence=5, up=True)
    planet = table.planet(BEN)
    table.play(UseAbility(player=ANN, source="tech:military-campaign"))
    table.play(SetBattlecruiser(player=ANN, held=True), Raid(player=ANN, victim=BEN, target=planet))
    assert totals(table) == [2 + 5, 2]


def test_natural_order_takes_a_technology_out_of_the_game_for_good():
    table = holding("tech:natural-order").give_tech(BEN, "Logistics")
    strike(table, "tech:natural-order", table.game.players[BEN].techs[0].id)
    assert totals(table) == [3, 2]
    assert research.copies_left(table.game, research.tech_in_game(table.game, "tech:productivity")) == []


@pytest.mark.parametrize(("active", "paid"), [(None, 2), (35, 3)])
def test_reparations_are_paid_without_empires_too(active, paid):
    table = Table(escalation=True, active=[active, None, None, None])
    assert strike(table, "tech:annex").influence() == [0, paid, 0]


def test_one_play_of_the_card_strikes_once():
    with pytest.raises(Refused, match="Play the card first"):
        strike(Table(escalation=True), "tech:annex").play(Raid(player=ANN, victim=CHO))


def test_a_planet_that_was_never_entered_joins_the_raiders_empire_face_up():
    table = strike(strike(Table(escalation=True), "tech:annex"), "tech:military-campaign")
    assert [[planet.up for planet in player.planets] for player in table.game.players[:2]] == [
        [False, True, True],
        [False],
    ]
    assert table.play(use(ANN, "Natural Order"), Raid(player=ANN, victim=BEN)).influence() == [0, 6, 0]
    assert len(table.game.players[ANN].planets) == 3


@pytest.mark.parametrize(("key", "up"), [("tech:annex", True), ("tech:military-campaign", False)])
def test_each_card_strikes_only_its_own_side_of_an_opponents_planet(key, up):
    table = Table(escalation=True).give_planet(BEN, up=up, influence=4).play(use(ANN, key))
    assert table.impossible(Raid(player=ANN, victim=BEN, target=table.planet(BEN))) == key
    assert table.impossible(Raid(player=ANN, victim=ANN)) == "reparations"


def test_natural_order_strikes_any_permanent_technology_ones_own_too():
    table = Table(escalation=True).give_tech(ANN, "War Path", "Lobbyist").play(use(ANN, "Natural Order"))
    played, permanent = (Raid(player=ANN, victim=ANN, target=tech.id) for tech in table.game.players[ANN].techs[:2])
    assert table.impossible(played) == "tech:natural-order"
    war_path, natural_order, reparations = 2, 3, 2
    assert totals(table.play(permanent)) == [war_path + natural_order + reparations, 0]


@pytest.mark.parametrize(("key", "up", "tokens"), [("tech:annex", False, 1), ("tech:military-campaign", True, 0)])
def test_a_taken_planets_slot_is_filled_only_if_it_is_flipped(key, up, tokens):
    table = Table(escalation=True).give_planet(BEN, up=up, clout_slots=1).play(SetBattlecruiser(player=ANN, held=True))
    strike(table, key, table.planet(BEN))
    assert (table.held(ANN), table.game.players[ANN].battlecruiser) == (tokens, not up)
