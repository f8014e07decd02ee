import pytest

from companion.oblivion.play.empires import AddTech, running_total, tech_worth
from companion.oblivion.play.influence import AddInfluence
from tests.oblivion.holding import holding
from tests.oblivion.tables import ANN, BEN, Table, use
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


@pytest.mark.parametrize(("told", "total"), [([], 5), ([2], 5), ([5], 10), ([2, 2], 7)])
async def test_a_technology_that_is_played_scores_once_however_it_was_told(told, total):
    """Diverse Markets is worth 2, and earns 1 and then 2."""
    app = await at_table(Table().play(*(AddTech(player=ANN, tech=tech_worth(each)) for each in told)))
    await app.tap("Action", "A technology", "Influence for each kind traded", "1", "Survey", "Survey", "Survey")
    await app.tap("Action", "Influence for each kind traded", "2")
    assert running_total(app.game, ANN) == total


async def test_a_technology_that_another_player_has_is_not_scored_for_who_is_said_to_play_it():
    app = await at_table(Table(escalation=True).give_tech(BEN, "Military Campaign"))
    await app.tap("Action", "A technology", "Attack an opponent's face-up planet")
    assert [running_total(app.game, player) for player in (ANN, BEN)] == [0, 2]


async def test_a_choice_that_a_card_leaves_comes_before_the_roles_offer_until_the_round_is_over():
    table = Table(escalation=True).give_tech(ANN, "Military Campaign").lead("warfare")
    app = await at_table(table.play(use(ANN, "Military Campaign")), size=(360, 640))
    assert (app.has("Choose"), app.has("Flipped which?")) == (True, False)
    await app.tap("Survey", "Survey", "Warfare")
    assert (app.has("Choose"), app.has("Flipped which?")) == (False, True)


async def test_a_flip_is_no_longer_offered_once_it_has_been_told():
    app = await at_table(Table().give_tech(BEN, "Bureaucracy"))
    await app.tap("Colonize", "Flipped which? Ben", "Add planet: Fertile 3")
    assert not app.has("Flipped which? Ben")


async def test_a_targets_value_tells_two_planets_of_a_type_apart():
    table = holding("tech:military-campaign")
    for value in (2, 4):
        table.give_planet(BEN, type="fertile", up=True, influence=value)
    app = await at_table(table)
    await app.tap("Action", "Attack an opponent's face-up planet", "Choose", "Ben: Fertile planet, worth 4")
    assert [each.influence for each in app.game.players[BEN].planets if each.up] == [2]


@pytest.mark.parametrize(
    ("first", "offer", "second"), [("Prestige 5", "Record", "Fertile 3"), ("Fertile 3", "Annexed which?", "Prestige 5")]
)
async def test_an_annexed_planet_and_one_attacked_for_the_bonus_are_two_whichever_is_told_first(first, offer, second):
    app = await at_table(Table(upcoming=[None, None, None, 17]))
    await app.tap("Politics", "Annex a planet", "Upcoming, cost 2", "Annex, then activate")
    await app.tap("Record", f"Add planet: {first}", offer, f"Add planet: {second}")
    planets = [(each.type, each.influence) for each in app.game.players[ANN].planets if each.up]
    assert (planets, app.has("Record"), app.has("Annexed which?")) == ([("prestige", 5), ("fertile", 3)], False, False)


@pytest.mark.parametrize("app_bag", [False, True])
async def test_a_table_may_insist_on_a_card_that_takes_clout_which_it_drew_without_telling(app_bag):
    app = await at_table(Table(app_bag=app_bag).give_tech(ANN, "Free Trade Agreement"))
    bag = app.game.bag
    await app.tap("Action", "Discard a Clout token for 1 Influence")
    assert app.has("Do it anyway") != app_bag
    if not app_bag:
        await app.tap("Do it anyway")
        game = app.game
        assert (game.players[ANN].influence, len(game.clout.held(ANN)), bag - game.bag) == (1, 0, 1)
