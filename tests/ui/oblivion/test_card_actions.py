from companion.oblivion.play.influence import AddInfluence
from tests.oblivion.holding import holding
from tests.oblivion.tables import ANN, BEN, Table
from tests.ui.games import at_table


def influence(app):
    return [player.influence for player in app.game.players]


async def test_industrial_espionage_is_played_without_tracked_empires():
    app = await at_table(Table(escalation=True).play(AddInfluence(player=BEN, amount=2)))
    await app.tap("Action", "A technology", "Opponents return 1 Influence")
    assert influence(app) == [1, 1, 0]


async def test_diverse_markets_asks_how_many_kinds():
    app = await at_table(holding("tech:diverse-markets"))
    await app.tap("Action", "Influence for each kind traded", "3")
    assert influence(app) == [3, 0, 0]


async def test_natural_order_asks_which_technology_and_pays_its_owner():
    app = await at_table(holding("tech:natural-order").give_tech(BEN, "Lobbyist"))
    await app.tap("Action", "Remove a Permanent Technology", "Choose", "Ben: Lobbyist")
    assert (influence(app), app.game.players[BEN].techs) == ([0, 2, 0], ())


async def test_a_follower_with_bureaucracy_settles_in_the_leaders_turn():
    app = await at_table(Table().give_tech(BEN, "Bureaucracy"))
    await app.tap("Colonize", "Flipped which? Ben", "Add planet: Fertile 3")
    assert (app.game.turn.player, app.game.players[BEN].planets[-1].type) == (ANN, "fertile")


async def test_the_fleet_is_upgraded_in_two_taps_after_research():
    app = await at_table(escalation=True)
    await app.tap("Research", "What can I buy?", "Improved Fleet")
    assert app.game.players[ANN].tiles == ("tile:improved-fleet",)
