import re

import pytest

from companion.oblivion.model.state import Agenda
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.corrections import SetTrigger
from tests.oblivion.looking import leads, set_stack, set_turn
from tests.oblivion.tables import ANN, BEN, CHO, Table, numbers
from tests.ui.games import at_table, guest, lan_venue

DONE = re.compile("^Done$")


def led(app):
    """Each turn's player and role, oldest first, as the Log lists them."""
    return re.findall(r"^Turn \d+\. Round \d+ · (\w+: \w+)", app.text, re.MULTILINE)[::-1]


async def test_a_changed_role_says_what_follows_before_it_is_applied_and_one_undo_takes_it_back():
    app = await at_table(Table().play(set_stack(stack="warfare", cards=1)))
    await app.tap(*["Survey"] * 4)
    before = app.game
    await app.tap("Log", "Turn 1", "Warfare")
    assert "The game now ends after round 2; Survey has 1 more; Warfare has 1 fewer." in app.text
    assert "Check the real table for 11 Survey in the stack and 0 Warfare in the stack" in app.text
    assert app.game == before
    await app.tap("Apply")
    assert (app.game.stacks[:2], app.game.ending.trigger.round) == ((11, 0), 1)
    await app.tap("Undo")
    assert app.game == before
    await app.tap("Redo")
    assert app.game.stacks[:2] == (11, 0)


async def test_a_turn_is_inserted_and_the_later_roles_go_to_the_right_players():
    app = await at_table()
    await app.tap("Survey", "Colonize", "Research")
    await app.tap("Log", "Turn 2", "Insert a turn before it", "Warfare", "Apply", "Log")
    assert led(app) == ["Ann: Survey", "Ben: Warfare", "Cho: Colonize", "Ann: Research"]


@pytest.mark.parametrize("ending", [[], ["End turn"]])
async def test_a_turn_entered_twice_is_removed(ending):
    app = await at_table()
    await app.tap("Survey", *ending, "Warfare", *ending, "Warfare", *ending, "Colonize")
    await app.tap("Log", "Turn 3", "Remove this turn", "Apply", "Log")
    assert (led(app), app.game.left("warfare")) == (["Ann: Survey", "Ben: Warfare", "Cho: Colonize"], 12)


async def test_a_role_turns_out_to_be_a_second_one():
    app = await at_table()
    await app.tap("Survey", "Warfare", "Colonize")
    await app.tap("Log", "Turn 2", "Second role instead", "Apply", "Log")
    assert ("Ann: Survey and Warfare" in app.text, led(app)[-1]) == (True, "Ben: Colonize")


async def test_a_forgotten_trade_is_added_to_its_turn_and_moves_the_end_there():
    app = await at_table(supply=2)
    await app.tap("Trade", "Survey", "Survey", "Survey")
    await app.tap("Log", "Turn 1", "Add something forgotten", "Ben trades 2")
    assert "The game now ends after round 2; Ben takes 2 Influence" in app.text
    await app.tap(DONE)
    assert (app.game.players[BEN].influence, "Round 2 · Ben's last turn" in app.text) == (2, True)


async def test_a_trade_forgotten_in_the_very_last_turn_is_added_after_the_game_is_over():
    app = await at_table(Table(2).play(SetTrigger(round=1), set_turn(round=2, player=BEN)))
    await app.tap("Trade", "End turn", "Log", "Turn 1", "Add something forgotten", "Ann trades 2", DONE)
    assert (app.game.players[ANN].influence, app.has("Final score")) == (2, True)


async def test_an_entry_is_given_to_another_player_or_removed():
    app = await at_table()
    await app.tap("Trade", "Ben trades 2", "Survey", "Survey", "Log", "Turn 1", "Ben trades", "It was Cho", "Apply")
    assert [player.influence for player in app.game.players] == [0, 0, 2]
    await app.tap("Log", "Turn 1", "Cho trades", "Remove", "Apply")
    assert app.game.supply == 24


async def test_a_later_entry_that_no_longer_fits_is_shown_and_counts_again_once_it_does():
    app = await at_table()
    await app.tap("Trade", "Ben trades 2", "Survey", "Log", "Turn 1", "Produce")
    assert "1 later entry no longer fits" in app.text
    await app.tap("Apply", "Show")
    assert "Ben trades: +2 Influence. No Trade role is under way." in app.text
    assert app.game.supply == 24
    await app.tap("Turn 1", "Trade", "Apply")
    assert (app.game.supply, "no longer fit" in app.text) == (22, False)


@pytest.mark.parametrize(("since", "whose"), [([], ["Ann's Action"]), (["Survey"], [])])
async def test_a_forgotten_draw_goes_before_the_spending_that_needed_it(since, whose):
    app = await at_table()
    await app.tap("Tile: Ann", "Survey", "Survey", "Survey", "Survey", "Spend Clout: Ann", *since)
    await app.tap("Log", "Turn 1", "Add something forgotten", "Spend Clout: Ann", DONE)
    assert "1 entry no longer fits" in app.text
    await app.tap("Log", "Turn 4", "Add something forgotten", "Action", *whose, "Draw a Clout")
    assert (app.shell.table.misfits, app.game.clout.held(ANN), app.game.bag) == ((), [], 40)


async def test_a_new_politics_role_does_not_take_up_the_proposal_of_one_that_was_changed():
    app = await at_table(Table(upcoming=[2, 27, 17, 20]))
    await app.tap("Politics", "Upcoming, cost 5", "Activate", "Later", "Log", "Turn 1", "Survey", "Apply", "Politics")
    assert (app.game.turn.player, numbers(app.game.board.active)) == (BEN, [None] * 4)


async def test_a_finished_politics_role_is_changed_and_the_rows_and_payouts_follow():
    table = Table(upcoming=[2, 27, 17, 20]).play(leads(CHO))
    app = await at_table(table)
    await app.tap("Politics", "Upcoming, cost 5", "Activate", "Later", "Survey", "Survey", "Survey")
    await app.tap("Log", "Turn 1", "Change the Politics role", "Upcoming, cost 4", "Ben follows with 2", DONE)
    assert (numbers(app.game.board.active), numbers(app.game.board.upcoming)) == ([27, None, None, None], [0, 0, 2, 17])
    assert (len(app.game.clout.held(BEN)), app.game.players[CHO].influence) == (2, 1)


async def test_a_wrong_card_put_there_at_a_join_pays_as_the_right_one_would_have():
    table = Table().play(SetSlot(row="active", slot=0, card=Agenda(number=27)), leads(BEN), leads(CHO, "metallic"))
    app = await at_table()
    for entry in table.journal.entries:
        await app.shell.moves.play(entry.move)
    await app.tap(*["Survey"] * 7, "Active, cost 5", "Wrong card", re.compile(r"\(Agenda 28\)"))
    assert [player.influence for player in app.game.players] == [0, 0, 2]


async def test_a_guest_edits_the_past_and_no_token_that_was_seen_changes_or_shows():
    table = Table(app_bag=True)
    host = await at_table(table, lan_venue())
    ben = await guest(host, "Ben")
    await host.tap("Survey", "Survey", "Draw Clout: Cho", "Draw Clout: Cho", "Survey")
    live = host.shell.table
    seen = live.view(CHO).clout.held(CHO)
    await ben.tap("Log", "Turn 1", "Add something forgotten", "Draw Clout: Ann", DONE, "Log", "Turn 2")
    assert (len(host.game.clout.held(ANN)), live.view(CHO).clout.held(CHO)) == (1, seen)
    assert "Cho draws 1 Clout" in ben.text
    assert all(token.face is None for token in ben.game.clout.tokens)


async def test_an_edit_that_another_phone_has_overtaken_is_not_applied():
    host = await at_table(Table(), lan_venue())
    ben = await guest(host, "Ben")
    await host.tap("Survey", "Survey", "Log", "Turn 1", "Warfare")
    await ben.tap("Add Influence: Ben")
    assert ("The game has just changed" in host.text, host.has("Apply")) == (True, False)


def test_faces_that_were_seen_stay_when_a_draw_is_put_before_them():
    table = Table(app_bag=True).lead("survey").play(DrawClout(player=BEN, count=20))
    seen = table.game.clout.held(BEN)
    journal = table.journal.play(DrawClout(player=ANN, count=22), at=1)
    assert journal.state.clout.held(BEN) == seen
    faces = [token.face for token in journal.state.clout.tokens]
    assert {faces.count(face) for face in faces} == {7}
