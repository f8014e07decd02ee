"""A look at the table, and the race that rests on one Empire."""

import re

from companion.oblivion.looking.figures import Look
from companion.oblivion.model.state import Ending, Trigger, Turn
from companion.oblivion.play.clout import DrawClout, SetTile
from tests.oblivion.looking import add_planet, leads, set_clout
from tests.oblivion.tables import ANN, BEN, CHO, Table
from tests.ui.games import at_table

CHECK, ROUND = "Check the table", ("Warfare", "Colonize", "Research")
LOW = {"stacks": (2, 13, 14, 10, 14, 14)}


def trigger(app):
    return app.game.ending.trigger and app.game.ending.trigger.round


def influence(app):
    return [player.influence for player in app.game.players]


async def test_nothing_is_asked_while_the_end_is_far_off():
    app = await at_table()
    for role in (*ROUND, "Survey", "Produce", "Warfare"):
        await app.tap(role)
        assert not app.has(CHECK)


async def test_a_stack_that_may_be_empty_is_asked_about_as_the_round_ends_and_one_tap_answers():
    app = await at_table(**LOW)
    await app.tap(ROUND[0])
    assert not app.has(CHECK)
    await app.tap(*ROUND[1:])
    assert "Survey 2 left, and Ann is next?" in app.text
    await app.tap("Right")
    assert (app.has(CHECK), trigger(app)) == (False, None)


async def test_cards_that_nobody_mentioned_trigger_the_end_in_the_round_that_took_them():
    for late in ((), ("End turn",), ("Warfare",)):
        app = await at_table(**LOW)
        await app.tap(*ROUND, *late, CHECK, "Less: Survey", "Less: Survey", "Done")
        assert (trigger(app), app.has(CHECK)) == (1, False)


async def test_a_look_that_is_ignored_blocks_nothing_and_the_end_is_only_probable():
    app = await at_table(**LOW)
    await app.tap("Survey", "Survey", "Warfare")
    assert "Final round, probably" in app.text
    await app.tap(*ROUND, "End turn")
    assert app.has("Final score")


async def test_a_look_takes_back_a_trigger_that_a_wrong_tap_made():
    app = await at_table(**LOW)
    await app.tap("Survey", "Survey", "Warfare", CHECK, "More: Survey", "Done")
    assert trigger(app) is None


async def test_a_missed_turn_moves_the_trigger_into_the_round_of_the_player_who_took_the_card():
    app = await at_table(stacks=(1, 13, 14, 10, 14, 14))
    await app.tap("Warfare", "Colonize", "Survey", CHECK, "Ben is next", "Done")
    assert (trigger(app), "Ben leads next" in app.text, app.game.turn.round) == (2, True, 2)


async def test_a_table_that_has_slipped_is_asked_whether_the_game_is_already_over():
    ending = Ending(trigger=Trigger(cause="declared", round=2, player=ANN))
    app = await at_table(ending=ending, turn=Turn(round=3), slips=1)
    await app.tap("Survey", "Right", "Survey", CHECK, "Nobody", "Done")
    assert app.has("Final score")


async def test_trade_roles_without_amounts_make_the_supply_doubtful_and_it_is_not_taken_twice():
    app = await at_table()
    await app.tap(*["Trade"] * 6, CHECK, "Set Supply", "3", "Done")
    await app.tap("Score tab", "Ann", "12 tokens", "Ben", "9 tokens")
    assert (app.game.supply, trigger(app)) == (3, None)


async def test_a_most_asks_for_its_counts_as_it_comes_and_its_reminder_shows_them():
    app = await at_table(upcoming=[2, 17, 20, 27])
    await app.tap("Politics", "Upcoming, cost 2", "Activate", "Later")
    assert "For the most Fertile: Ann 0, Ben 0, Cho 0?" in app.text
    await app.tap(
        CHECK, "More: Ben's Fertile", "More: Ben's Fertile", "More: Cho's Fertile", "Done", "Survey", "Survey"
    )
    assert "Ben: take 1 Influence for the most Fertile (Ann 0, Ben 2, Cho 1)" in app.text
    await app.tap("Correct the counts", *["More: Cho's Fertile"] * 2, "Less: Ben's Influence", "Done", "Survey")
    assert influence(app) == [0, 0, 1]


async def test_a_most_that_was_dismissed_untold_is_taken_off_in_its_look_and_pays_no_more():
    app = await at_table(upcoming=[2, 17, 20, 27])
    await app.tap("Politics", "Upcoming, cost 2", "Activate", "Later", CHECK, "More: Ben's Fertile")
    await app.tap("Most Fertile is no longer Active", "Done", "Survey", "Survey", "Survey")
    assert (app.game.board.active, influence(app)) == ((None,) * 4, [0, 0, 0])


async def test_counts_that_are_not_being_told_are_asked_for_again_two_rounds_on():
    app = await at_table(
        Table(active=[27, None, None, None]).play(leads(ANN, count=2), leads(BEN, count=0), leads(CHO, count=0))
    )
    await app.tap(*ROUND, *ROUND[:2])
    assert not app.has(CHECK)
    await app.tap("Survey")
    assert app.has(CHECK)


async def test_a_table_that_taps_no_clout_is_asked_only_when_a_proposal_hangs_on_it():
    app = await at_table(Table(upcoming=[2, 17, 20, 9]).play(set_clout(ANN, 3)))
    await app.tap("Politics", "Upcoming, cost 3", "Boost 2")
    assert not app.has(CHECK)
    await app.tap("Boost 0", CHECK, "Less: Ann's Clout", "Less: Ann's Clout", "Done")
    assert ("1 short" in app.text, app.has(CHECK)) == (True, False)
    told = await at_table(Table(upcoming=[2, 17, 20, 9]).play(DrawClout(player=ANN, count=3)))
    await told.tap("Politics", "Upcoming, cost 3", "Boost 0")
    assert not told.has(CHECK)


async def test_the_odds_say_that_they_lack_the_clout_that_was_not_told():
    app = await at_table(Table().lead(*["survey"] * 4))
    await app.tap("Clout tab", "Odds")
    assert "Nobody has entered drawing or spending Clout lately" in app.text


async def test_a_card_is_one_tap_after_its_role_and_two_from_the_table():
    app = await at_table()
    await app.tap("Colonize", "Add planet: Fertile 3", "Research", "Add technology: 2")
    await app.tap("Cho, 0 Influence", "Add technology: Party Whip", "Cho, 0 Influence", "Add planet: Metallic 5")
    assert [
        app.has(f"{name}, 0 Influence, 0 Clout, {n} points") for name, n in (("Ann", 3), ("Ben", 2), ("Cho", 7))
    ] == [True] * 3
    await app.tap("Politics", "Upcoming, cost 2", "Ann follows with 1", "Activate")
    assert len(app.game.clout.held(CHO)) == 1


async def test_the_race_is_one_tap_away_and_says_what_it_lacks_and_who_could_end_the_game():
    table = Table(**LOW).lead("warfare", "warfare", "warfare").play(add_planet(BEN, 4), add_planet(BEN, 3))
    app = await at_table(table.lead("colonize", "colonize", "colonize", "warfare", "research"))
    await app.tap("Score tab")
    assert [name for name, _ in app.buttons() if re.match(r"\w+, \d+ points", name)] == [
        "Ben, 7 points",
        "Ann, 0 points, no planets entered",
        "Cho, 0 points, no planets entered",
    ]
    assert (
        "Cho could start the end in round 3 by taking the last of Survey. Turns from now would be: Ann 1, Ben 1, Cho 2."
        in app.text
    )
    assert "Ann or Ben could start the end in round 4" in app.text


async def test_hidden_totals_stay_off_the_table():
    app = await at_table(Table(totals=False).play(add_planet(BEN, 4)))
    assert "point" not in app.text


async def test_the_end_is_asked_about_as_soon_as_it_is_triggered_and_then_no_more():
    app = await at_table(stacks=(1, 13, 14, 10, 14, 14))
    await app.tap("Survey")
    assert "Survey 0 left, and Ben is next?" in app.text
    await app.tap("Right", "Warfare", "Colonize")
    assert (app.has(CHECK), trigger(app)) == (False, 1)


async def test_logistics_that_nobody_entered_is_asked_for_before_the_last_turn():
    ending = Ending(trigger=Trigger(cause="declared", round=1, player=ANN))
    app = await at_table(ending=ending, turn=Turn(round=2, player=BEN))
    await app.tap("Survey", CHECK, "Ann has Logistics", "Done", "Warfare")
    assert "Ann leads next" in app.text


async def test_a_technology_entered_by_value_may_be_permanent_so_the_count_is_asked_for_again():
    table = Table(active=[25, None, None, None]).play(*(add_planet(seat, 2) for seat in (ANN, BEN, CHO)))
    app = await at_table(table.play(*(leads(seat, "permanents", 0) for seat in (ANN, BEN, CHO))))
    await app.tap("Research", "Add technology: 2", "Survey", "Warfare")
    assert "For the most Permanent tech" in app.text


async def test_the_look_that_finds_a_permanent_can_mend_what_it_was_paid():
    """Ann's technology made her the leader, so she took 1 Influence as her turn ended."""
    table = Table(active=[25, None, None, None]).play(*(add_planet(seat, 2) for seat in (ANN, BEN, CHO)))
    app = await at_table(table.play(*(leads(seat, "permanents", 0) for seat in (ANN, BEN, CHO))))
    await app.tap("Research", "Add technology: 2", "Survey", "Warfare", CHECK)
    await app.tap("More: Ann's Permanent Technologies", "More: Ann's Influence", "Done", "Colonize", "Survey")
    assert (influence(app), app.game.supply) == ([2, 0, 0], 22)


async def test_a_planet_annexed_by_the_improved_tile_may_be_of_any_type():
    app = await at_table(Table().play(SetTile(player=ANN, improved=True)))
    await app.tap("Politics", "Annex a planet", re.compile("^Annex$"), "Annexed which?", "Add planet: Metallic 4")
    assert [(each.type, each.influence) for each in app.game.players[ANN].planets if each.up] == [("metallic", 4)]


async def test_a_technology_worth_five_that_was_not_named_may_be_logistics():
    ending = Ending(trigger=Trigger(cause="declared", round=9, player=ANN))
    table = Table(ending=ending, turn=Turn(round=10, player=BEN))
    app = await at_table(
        table.play(*(add_planet(seat, 2) for seat in (ANN, BEN, CHO) * 3), Look(figures={"next": BEN}))
    )
    await app.tap("Research")
    assert not app.has(CHECK)
    await app.tap("Add technology: 5")
    assert "nobody has Logistics?" in app.text


async def test_only_a_slip_that_the_app_had_to_ask_about_makes_it_ask_more():
    app = await at_table(**LOW)
    await app.tap("Menu", "Match the table", "Less: Warfare", "Done")
    assert app.game.slips == 0
    await app.tap(*ROUND, CHECK, "Less: Survey", "Done")
    assert app.game.slips == 1


async def test_a_huge_stack_or_a_trigger_that_was_switched_off_asks_nothing():
    app = await at_table(stacks=(999, 13, 14, 10, 14, 14))
    await app.tap(*ROUND)
    assert not app.has(CHECK)
    app = await at_table(stacks=(1, 13, 14, 10, 14, 14))
    await app.tap("Survey", "Right", "Menu", "Match the table", "The end was triggered", "Done", *ROUND[:2])
    assert not app.has(CHECK)


async def test_a_turn_that_ended_before_the_counts_were_checked_can_still_be_paid():
    app = await at_table(upcoming=[2, 17, 20, 27])
    await app.tap("Politics", "Upcoming, cost 2", "Activate", "Later", "End turn")
    await app.tap(CHECK, "More: Ann's Fertile", "More: Ann's Influence", "Done")
    assert (influence(app), app.game.supply) == ([1, 0, 0], 23)


async def test_an_entry_that_no_longer_fits_hides_no_look():
    app = await at_table(**LOW)
    await app.tap("Trade", "Ben trades 2", "Warfare", "Log", "Turn 1", "Produce", "Apply", "Colonize")
    assert app.has(CHECK)
    await app.tap("Right")
    assert len(app.shell.table.misfits) == 1


async def test_logistics_that_is_bought_in_the_very_last_turn_is_asked_for_even_after_an_earlier_no():
    ending = Ending(trigger=Trigger(cause="declared", round=9, player=ANN))
    table = Table(ending=ending, turn=Turn(round=10, player=CHO))
    app = await at_table(table.play(Look(figures={"logistics": -1, "next": CHO})))
    await app.tap("Research", "Add technology: 5", CHECK, "Cho has Logistics", "Done")
    assert ("Cho leads next" in app.text, app.has("Final score")) == (True, False)


async def test_logistics_is_still_asked_for_after_the_last_end_turn_and_a_most_pays_once_a_turn():
    ending = Ending(trigger=Trigger(cause="declared", round=9, player=ANN))
    table = Table(active=[27, None, None, None], ending=ending, turn=Turn(round=10, player=CHO))
    app = await at_table(table.play(add_planet(CHO, 2, "fertile")))
    await app.tap("Research", "Add technology: 5", "End turn", CHECK, "Cho has Logistics", "Done")
    assert ("Cho leads next" in app.text, app.has("Final score")) == (True, False)
    await app.tap("Survey", "End turn")
    assert (app.game.players[CHO].influence, app.has(CHECK), app.has("Final score")) == (2, False, True)


async def test_a_stack_that_was_one_short_ran_out_with_the_card_that_was_told_last():
    app = await at_table(Table(5, stacks=(2, 0, 14, 10, 14, 14), turn=Turn(player=4)))
    await app.tap("Colonize", "Survey", "Colonize", "Menu", "Match the table", "Less: Survey", "Done")
    assert trigger(app) == 2


def test_fewer_planet_types_spare_the_type_that_the_same_look_counts():
    table = Table().play(add_planet(BEN, 2, "fertile"), add_planet(BEN, 3, "advanced"))
    table.play(Look(figures={"prestige 1": 1, "types 1": 2}))
    kinds = [each.type for each in table.game.players[BEN].planets if each.up]
    assert (kinds.count("prestige"), len(set(kinds))) == (1, 2)


async def test_a_turn_that_is_set_back_to_before_a_look_asks_nothing():
    app = await at_table(Table(turn=Turn(round=4)).play(Look(figures={"next": ANN}), Look(figures={"round": 2})))
    await app.tap("Survey")
    assert not app.has(CHECK)
