import pytest

from companion.oblivion.play import empires
from tests.oblivion.tables import ANN, BEN, Table
from tests.ui.games import at_table
from tests.ui.headless import Headless


async def shopping(table):
    app = await at_table(table.lead("research"))
    await app.go(f"/game/{app.shell.table.id}/buy")
    return app


def bought(app, player):
    return [empires.tech_name(tech) for tech in app.game.players[player].techs]


def with_prestige(**choices):
    table = Table(**choices)
    for player in (ANN, ANN, BEN):
        table.give_planet(player, type="prestige", up=True)
    return table


async def test_the_leader_buys_in_one_tap_and_is_back_at_the_table():
    app = await shopping(with_prestige())
    assert "10 technologies within reach" in app.text
    await app.tap("Lobbyist, cost 5, 2 Influence")
    assert (bought(app, ANN), app.has("Survey")) == (["Lobbyist"], True)


async def test_a_follower_buys_with_their_own_planets_and_not_what_is_taken():
    app = await shopping(with_prestige().give_tech(ANN, "Campaign Trail"))
    await app.tap("For Ben")
    assert [app.has(name) for name in ("Lobbyist", "About Lobbyist", "Campaign Trail")] == [False, True, False]
    await app.tap("Targeted Lobbying")
    assert (bought(app, BEN), app.game.turn.player) == (["Targeted Lobbying"], ANN)


async def test_agenda_18_raises_every_price_the_tiles_too():
    app = await shopping(with_prestige(active=[18, None, None, None]))
    await app.tap("6 Research")
    assert [app.has(name) for name in ("Campaign Trail, cost 5", "Lobbyist", "About Lobbyist")] == [True, False, True]
    await app.tap("Improved Political Influence, cost 5")
    assert app.game.players[ANN].improved


async def test_planets_that_were_not_told_are_added_to_the_empire_there():
    app = await shopping(Table())
    assert "No technology within reach" in app.text
    await app.tap("Planets: none told", "Add planet: Metallic 3", "Add planet: Metallic 4", "Close", "War Path")
    assert (bought(app, ANN), app.has("Ann, 0 Influence, 0 Clout, 9 points")) == (["War Path"], True)


async def test_a_card_out_of_reach_can_still_be_entered():
    app = await shopping(Table())
    await app.tap("Another technology", "Metallic", "Logistics")
    assert (bought(app, ANN), app.has("Survey")) == (["Logistics"], True)


async def test_home_answers_without_a_game():
    app = await Headless.open(route="/home")
    await app.tap("What can I buy?", "More: Advanced", "3 Research")
    assert not app.has("Improved Trade")
    await app.tap("Expansions and Agendas", "Escalation", "Done")
    assert app.has("Improved Trade, cost 3")
    await app.tap("Clear")
    assert "No technology within reach" in app.text


async def test_the_research_that_was_told_stays_when_an_agenda_raises_the_prices():
    app = await Headless.open(route="/buy")
    await app.tap("More: Advanced", "More: Advanced", "3 Research", "Expansions and Agendas", "Research costs", "Done")
    assert "No technology within reach" in app.text and app.has("3 Research")


async def buy_in_turn(app, *names):
    for name in names:
        await app.go(f"/game/{app.shell.table.id}/buy")
        await app.tap(name)


@pytest.mark.parametrize("first", ["Lobbyist", "Improved Political Influence"])
async def test_a_second_purchase_in_one_role_is_a_question(first):
    app = await shopping(with_prestige())
    await buy_in_turn(app, first, "Campaign Trail")
    assert f"Ann has bought {first} in this role" in app.text and "Campaign Trail" not in bought(app, ANN)
    await app.tap("Do it anyway")
    assert "Campaign Trail" in bought(app, ANN)


async def test_scientific_method_lets_the_leader_buy_two_and_no_more():
    app = await shopping(with_prestige(escalation=True).give_tech(ANN, "Scientific Method"))
    await buy_in_turn(app, "Lobbyist", "Campaign Trail", "Executive Order")
    assert (bought(app, ANN)[1:], app.has("Do it anyway")) == (["Lobbyist", "Campaign Trail"], True)


async def test_a_technology_told_by_its_value_is_the_roles_purchase_too():
    app = await at_table(with_prestige().lead("research"))
    await app.tap("Add technology: 2")
    await buy_in_turn(app, "Lobbyist")
    assert (len(bought(app, ANN)), app.has("Do it anyway")) == (1, True)
