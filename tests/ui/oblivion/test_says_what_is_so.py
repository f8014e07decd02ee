"""The table's words and figures claim what is so, and no more."""

import re

from companion import remembered
from companion.oblivion.model.state import Planet
from companion.oblivion.play.agendas import SetResource
from companion.oblivion.play.clout import DiscardClout, DrawClout, SetTile
from companion.oblivion.play.influence import AddInfluence
from tests.oblivion.tables import ANN, CHO, Table
from tests.ui.games import at_table
from tests.ui.headless import Headless

NO_TURNS = {"turns": False}


async def test_a_boost_is_the_cards_played_and_the_gold_symbol_comes_on_top():
    app = await at_table(Table().play(SetTile(player=ANN, improved=True)))
    await app.tap("Politics", "Upcoming, cost 3", "Boost 1")
    assert "3 symbols, needs 3" in app.text
    await app.tap("Boost 2", "Boost one more")
    assert "5 symbols, needs 3" in app.text


async def test_a_bonus_is_a_numbered_step_before_the_slide():
    app = await at_table(upcoming=[27, 28, 2, 30])
    await app.tap("Politics", "Upcoming, cost 3", "Activate")
    assert re.search(r"1\. Move .*\n2\. Ann: settle a planet.*\n3\. .*slide", app.text)


async def test_what_a_trader_earned_has_the_agendas_influence_in_it():
    app = await at_table(Table(active=[4, None, None, None]).play(SetResource(slot=0, resource="water")))
    await app.tap("Trade", "Ann trades 3")
    assert "Count in +1 for whoever traded Water" in app.text
    assert not app.has("+1")
    assert app.game.players[ANN].influence == 3


async def test_the_bag_is_not_called_rich_in_what_may_have_been_discarded_unseen():
    table = Table().play(DrawClout(player=ANN, count=7), DiscardClout(player=ANN), DiscardClout(player=ANN))
    table.play(
        *(DiscardClout(player=ANN, face=face) for face in ("survey", "colonize", "produce", "trade", "research"))
    )
    app = await at_table(table)
    await app.tap("Clout")
    assert "richest" not in app.text
    assert "An estimate, with 2 tokens drawn but unseen" in app.text


async def test_without_turns_the_log_has_a_row_for_each_role_and_no_round():
    app = await at_table(**NO_TURNS)
    for _ in range(3):
        await app.tap("Politics", "Upcoming, cost 2", "Activate")
    await app.tap("Menu", "The end was triggered")
    assert "round 1" not in app.text.lower()
    await app.go(f"/game/{app.shell.table.id}/log")
    rows = [name for name, _ in app.buttons() if name.startswith("Turn ")]
    assert [row.count("activates") for row in rows] == [1, 1, 1]
    assert "round 1" not in app.text.lower()


async def test_without_turns_the_steps_list_forced_clout_and_name_who_takes_the_bonus():
    app = await at_table(upcoming=[27, 28, 2, 30], **NO_TURNS)
    await app.tap("Politics", "Leader: Ben", "Upcoming, cost 3", "Boost 0")
    await app.tap("Count Ben's Clout", "Ben holds 2 Clout", "Activate")
    assert ". Ben: discard 2 Clout" in app.text
    assert "Ben: settle a planet" in app.text


async def test_influence_that_goes_back_is_returned_not_taken():
    app = await at_table(Table(escalation=True).play(AddInfluence(player=CHO, amount=2)))
    await app.tap("Action", "A technology", "Opponents return 1 Influence")
    assert "Cho: return 1 Influence" in app.text


async def test_slot_costs_that_were_confirmed_are_not_asked_about_in_the_next_game():
    app = await at_table()
    await app.tap("Politics", "Yes: the board's costs")
    assert not app.has("Yes: the board's costs")
    for players, asked in ((3, False), (4, True)):
        again = await Headless.open(app.venue, "/home")
        await again.tap("New game", f"{players} players", "Start", "Politics")
        assert again.has("Yes: the board's costs") == asked


async def test_a_planet_named_as_one_in_my_box_replaces_it_only_when_asked_to():
    app = await at_table(Table().give_planet(ANN, type="fertile", influence=2, up=True))
    preferences = app.venue.lobby.preferences
    await remembered.change_box(
        preferences, lambda box: box.with_planet(Planet(name="Home", type="prestige", influence=5))
    )
    await app.tap("Score tab", "Ann")
    for planet, answer, worth in (("Fertile start planet", "Keep My box's", 5), ("home", "Replace it", 2)):
        await app.tap(planet)
        await app.type("Name, to keep it in My box", "home")
        await app.tap("Save", answer)
        assert [each.influence for each in (await remembered.my_box(preferences)).planets] == [worth]


async def test_three_cards_dealt_at_once_are_offered_for_naming():
    app = await at_table(upcoming=[27, None, 29, 30])
    await app.tap("Politics", "Upcoming, cost 5", "Activate")
    assert "Which Agenda? Upcoming, cost 5" in app.text
