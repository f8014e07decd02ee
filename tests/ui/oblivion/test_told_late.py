"""What is told late or out of order, and mends that must have no side effects."""

import pytest

from companion.oblivion.model.state import Proposal
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.turns import EndTurn
from tests.evenings.screens import agenda
from tests.oblivion.looking import add_planet, leads, set_stack, set_supply
from tests.oblivion.tables import ANN, BEN, CHO, Table, numbers
from tests.ui.games import at_table

MOST_FERTILE = [27, None, None, None]
ROUND = ("survey", "colonize", "research")


def influence(app):
    return [player.influence for player in app.game.players]


def clout(app):
    return [len(app.game.clout.held(player)) for player in app.game.seats]


def trigger(app):
    found = app.game.ending.trigger
    return found and (found.round, found.player)


async def test_an_action_that_takes_the_last_influence_before_its_role_triggers_the_end_in_that_turn():
    app = await at_table(Table().play(set_supply(supply=1)).lead(*ROUND))
    await app.tap("Add Influence: Ann", "Survey")
    assert trigger(app) == (2, ANN)
    assert (app.game.ending.trigger.round, "One more round" in app.text) == (2, True)


async def test_a_resource_still_to_choose_does_not_hide_that_a_flip_began_a_turn():
    table = Table(upcoming=[3, 2, 17, 20], active=MOST_FERTILE)
    table.give_planet(CHO, type="fertile", up=True, influence=2).enact(Proposal(kind="activate", slot=0))
    app = await at_table(table.lead("survey", "survey"))
    await app.tap("Action", "Add planet: Fertile 3", "Survey")
    assert influence(app) == [0, 0, 1]


async def test_a_most_is_paid_before_the_next_players_action_ties_it():
    table = Table(active=MOST_FERTILE).give_planet(ANN, type="fertile", up=True, influence=2)
    app = await at_table(table.lead("survey"))
    await app.tap("Action", "Add planet: Fertile 3", "Survey")
    assert influence(app) == [1, 0, 0]
    await app.tap("Survey", "Survey", "Survey")
    assert influence(app) == [1, 0, 0]


async def activated_unnamed(**choices):
    app = await at_table(**choices)
    await app.tap("Politics", "Upcoming, cost 2", "Activate", "Survey", "Survey")
    return app


async def test_an_agenda_named_two_turns_late_gives_its_bonus_to_whoever_activated_it():
    app = await activated_unnamed()
    await app.tap("Active, cost 5", agenda(8))
    assert clout(app) == [2, 0, 0]
    await app.tap("Active, cost 5", "Wrong card", agenda(1))
    assert (clout(app), app.game.bag, [each.improved for each in app.game.players]) == (
        [0, 0, 0],
        42,
        [True, False, False],
    )
    await app.tap("Undo")
    assert (clout(app), app.game.players[ANN].improved) == ([2, 0, 0], False)


@pytest.mark.parametrize(("answer", "tokens"), [("Yes, it is entered", 2), ("No, count it", 4)])
async def test_a_bonus_that_may_have_been_entered_by_hand_is_asked_about(answer, tokens):
    app = await activated_unnamed()
    await app.tap("Draw Clout: Ann", "Draw Clout: Ann", "Active, cost 5", agenda(8), answer)
    assert (clout(app), numbers(app.game.board.active)) == ([tokens, 0, 0], [8, None, None, None])


async def test_a_most_named_late_pays_every_turn_since():
    app = await activated_unnamed(table=Table().play(leads(ANN)))
    await app.tap("Survey", "Survey", "Active, cost 5", agenda(27))
    assert influence(app) == [2, 0, 0]


async def test_a_most_named_late_that_was_paid_by_hand_is_not_paid_twice():
    app = await at_table(Table().play(leads(ANN)))
    await app.tap("Politics", "Upcoming, cost 2", "Activate", "Add Influence: Ann", "End turn", "Survey")
    await app.tap("Active, cost 5", agenda(27), "Yes, it is entered")
    assert influence(app) == [1, 0, 0]


@pytest.mark.parametrize(
    ("taps", "after_her_turn"),
    [
        ([], 1),
        (["More: Ann's Influence"], 2),
        (["More: Ann's Influence", "Less: Ann's Influence"], 1),
        (["More: Ben's Influence", "Less: Ben's Influence"], 1),
    ],
)
async def test_a_most_that_the_table_paid_before_the_app_saw_the_turn_end_is_paid_once(taps, after_her_turn):
    app = await at_table(Table(active=MOST_FERTILE).play(leads(ANN)))
    await app.tap("Survey", "Menu", "Match the table", *taps, "Done", "Survey")
    assert influence(app) == [after_her_turn, 0, 0]


async def test_a_role_booked_to_a_forgotten_turn_is_handed_to_its_leader():
    app = await at_table(Table().lead("survey", "survey"))
    await app.tap("Warfare", "Round 2", "Ann", "Colonize")
    assert (app.game.turn.round, app.game.turn.player, app.game.turn.roles) == (2, BEN, ("colonize",))


async def test_a_player_who_is_skipped_is_paid_for_their_most():
    app = await at_table(Table(4, active=MOST_FERTILE).play(leads(BEN)).lead("survey"))
    await app.tap("Round 1", "Dev")
    assert influence(app) == [0, 1, 0, 0]


@pytest.mark.parametrize(
    "before", [["Survey"], ["Round 1", "Ben"], ["Politics", "Upcoming, cost 2", "Activate", "Later", "Skip"]]
)
async def test_a_card_taken_between_two_roles_is_the_next_players(before):
    app = await at_table(upcoming=[27, 28, 29, 9])
    await app.tap(*before, "Action", "Warfare")
    assert "Ben takes 1 Warfare card" in app.text


async def test_tapping_the_present_player_under_the_heading_changes_nothing():
    app = await at_table(Table().lead("survey"))
    before = app.game
    await app.tap("Round 1", "Ann")
    assert app.game == before


def ran_out_last_round(what):
    """In round 1, and it is now Ann's turn in round 2."""
    if what == "supply":
        return Table().play(AddInfluence(player=CHO, amount=24)).lead(*ROUND, "survey")
    return Table().play(set_stack(stack="research", cards=1)).lead(*ROUND, "survey")


@pytest.mark.parametrize("over", [False, True])
@pytest.mark.parametrize(
    ("what", "taps"),
    [
        ("supply", ["Less: Cho's Influence", "More: Ann's Influence"]),
        ("supply", ["More: Ann's Influence", "Less: Cho's Influence"]),
        ("stacks", ["More: Research", "Less: Research"]),
    ],
)
async def test_a_mend_that_leaves_the_cause_in_place_leaves_the_end_in_place(what, taps, over):
    table = ran_out_last_round(what)
    app = await at_table(table.lead("survey", "survey").play(EndTurn()) if over else table)
    await app.tap("Menu", "Match the table", *taps, "Done")
    assert (trigger(app)[0], app.game.ending.over, "In which round" in app.text) == (1, over, False)


async def test_a_mistaken_last_influence_is_taken_back_on_the_players_screen():
    app = await at_table(Table().play(set_supply(supply=1)).lead(*ROUND))
    await app.tap("Add Influence: Cho", "Score tab", "Cho", "0 tokens", "Table tab")
    assert (trigger(app), app.game.supply, "ran out" in app.text) == (None, 1, False)


async def test_correcting_the_round_keeps_the_role_that_was_led():
    app = await at_table(Table().lead("survey"))
    await app.tap("Menu", "Match the table", "More: Round", "Done")
    assert (app.game.turn.round, app.game.turn.roles, "Ben leads next" in app.text) == (2, ("survey",), True)


@pytest.mark.parametrize(
    ("taps", "player"),
    [
        (["Survey", "End turn", "Warfare"], "Cho"),
        (["Survey", "End turn", "Survey", "End turn", "Tile: Cho", "Warfare"], "Ann"),
        (["Survey", "End turn", "Survey", "End turn", "Warfare"], "Cho"),
    ],
)
async def test_an_action_after_a_role_is_the_next_players_unless_a_table_that_ends_its_turns_left_one_out(taps, player):
    app = await at_table()
    await app.tap(*taps)
    assert app.has(f"Tile: {player}")


@pytest.mark.parametrize("taps", [["Add planet: Fertile 3"], ["Another planet", "Fertile", "Worth 3"]])
async def test_a_planet_flipped_as_an_action_begins_that_players_turn_however_it_is_entered(taps):
    app = await at_table(Table().lead("survey"))
    await app.tap("Action", *taps)
    assert (app.game.turn.player, app.game.players[BEN].planets[-1].influence) == (BEN, 3)


async def test_an_action_out_of_turn_brings_a_look_at_who_is_next_where_a_most_depends_on_it():
    app = await at_table(Table(4, active=MOST_FERTILE).play(*(add_planet(seat, 2) for seat in range(4)), leads(ANN)))
    await app.tap("Right", "Survey", "Colonize", "Research", "Survey", "Survey")
    assert not app.has("Check the table")
    await app.tap("Action", "Cho's Action", "Warfare")
    assert ("Cho takes 1 Warfare card" in app.text, "Is Ben next?" in app.text) == (True, True)
    await app.tap("Right")
    assert not app.has("Check the table")


@pytest.mark.parametrize(("in_her_turn", "late"), [("Warfare", "Discard Food"), ("Discard Food", "Warfare")])
async def test_what_is_used_beside_the_action_does_not_make_a_late_entry_skip_a_round(in_her_turn, late):
    app = await at_table(Table(4, active=[32, None, None, None]))
    await app.tap("Action", in_her_turn, "Survey", "End turn", "Action", "Ann's Action", late)
    assert (app.game.turn.round, app.game.turn.player) == (1, BEN)
    assert (influence(app), app.game.left("warfare")) == ([1, 0, 0, 0], Table(4).game.left("warfare") - 1)


async def test_a_second_action_for_a_past_turn_is_that_players_next():
    app = await at_table(Table(4).lead("survey", "survey"))
    await app.tap("Action", "Warfare", "Survey", "Survey", "Survey", "Action", "Cho's Action", "Colonize")
    assert (app.game.turn.round, app.game.turn.player) == (2, CHO)
    await app.tap("Menu", "Log")
    assert "Cho takes 1 Colonize card" in app.text
