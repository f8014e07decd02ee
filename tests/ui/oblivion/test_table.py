import asyncio

import flet as ft
import pytest

from companion.live import table as live_table
from companion.oblivion.play.influence import AddInfluence
from companion.store.backend import StoreError
from companion.ui import home
from companion.ui.oblivion.table.screen import TableScreen
from tests.oblivion.looking import set_clout, set_stack, set_supply
from tests.oblivion.tables import ANN, BEN, CHO, Table, numbers
from tests.ui.games import at_table
from tests.ui.headless import ERRORS, Headless

UPCOMING = [27, 28, 29, 30]


async def test_opening_the_app_goes_to_the_unfinished_game_unless_it_is_old(monkeypatch):
    app = await at_table()
    assert (await Headless.open(app.venue)).shell.route == app.shell.route
    monkeypatch.setattr(live_table, "_now", lambda: home.time.time() - home.STALE_SECONDS - 1)
    await app.tap("Survey")
    later = await Headless.open(app.venue)
    assert all(map(later.has, ("Go on", "Score it", "New game")))


async def test_opening_the_app_does_not_go_to_the_sample_game():
    app = await Headless.open()
    await app.tap("Try a sample game")
    later = await Headless.open(app.venue)
    assert later.has("New game") and later.has("Sample game: round 9")


async def test_a_table_that_names_its_cards_is_asked_for_the_new_ones_until_it_puts_that_off():
    app = await at_table()
    await app.tap("Name them", "Most Fertile")
    assert "“Most Fertile” is in" in app.text
    await app.tap("Most Metallic (Agenda 28)", "Most Advanced", "+2 Survey")
    assert app.has("Upcoming, cost 4: Most Metallic") and app.has("Upcoming, cost 2: +2 Survey")
    await app.tap("Politics", "Upcoming, cost 5", "Activate")
    assert "slide the row right and deal 2" in app.text
    await app.tap("+2 Produce", "+1 Colonize")
    assert app.has("Upcoming, cost 5: +2 Produce") and app.has("Upcoming, cost 4: +1 Colonize")
    await app.tap("Undo", "Undo", "Undo", "Redo", "Politics", "End turn")
    assert app.shell.open_sheet is None


async def test_the_screen_says_who_leads_next():
    app = await at_table()
    assert "Ann leads next" in app.text
    await app.tap("Survey")
    assert "Ben leads next" in app.text
    await app.tap("End turn")
    assert "Ben leads next" in app.text


async def test_a_second_role_is_offered_on_the_table_only_to_someone_who_could_have_one():
    plain = await at_table(escalation=True)
    await plain.tap("Survey", "Warfare")
    assert not plain.has("Second role instead")
    app = await at_table(Table(escalation=True).give_tech(ANN, "Elevated Incentives"))
    await app.tap("Survey", "Colonize", "Second role instead")
    assert (app.game.turn.player, app.game.turn.roles, app.game.left("colonize")) == (ANN, ("survey", "colonize"), 13)


async def test_a_refusal_names_its_rule_and_can_be_overruled():
    app = await at_table(upcoming=UPCOMING, active=[17, None, None, None])
    await app.tap("Politics", "Upcoming, cost 2", "Boost 1", "Active, cost 5")
    assert "4 short" in app.text
    await app.tap("Rule", "Back", "Do it anyway", "Activate", "Do it anyway", "Close", "Log", "Turn 1")
    assert numbers(app.game.board.active)[:2] == [30, None]
    assert "Done anyway" in app.text


async def test_an_agenda_named_after_its_activation_asks_for_its_resource():
    app = await at_table()
    await app.tap("Politics", "Upcoming, cost 3", "Activate", "Survey", "Active, cost 5", "Trade role pays extra")
    await app.tap("Choose", "Iron")
    assert app.game.board.active[0].resource == "iron"


async def test_without_turns_there_are_no_roles_to_tap_but_politics_and_trade():
    app = await at_table(upcoming=UPCOMING, turns=False)
    assert not any(map(app.has, ("Survey", "End turn")))
    await app.tap("Politics", "Upcoming, cost 2", "Activate", "Later", "Politics", "Finish", "Later")
    assert numbers(app.game.board.upcoming) == [0, 0, 27, 28]


async def test_an_app_drawn_hand_shows_only_on_a_peek():
    app = await at_table(app_bag=True, clout_mix=(0, 0, 0, 0, 42, 0))
    await app.tap("Draw Clout: Ben", "Clout tab")
    assert not app.has("Trade token")
    await app.tap("Peek: Ben", "Trade token", "Spend as Trade", "Close")
    assert "Discards: 1 Trade" in app.text


async def test_politics_says_when_clout_must_be_spent_and_the_count_can_be_mended():
    app = await at_table(Table(4, upcoming=UPCOMING).play(set_clout(player=ANN, tokens=1)))
    await app.tap("Politics", "Upcoming, cost 5", "Ben follows with 2", "Boost 0")
    assert "3 symbols, needs 5. 1 short" in app.text
    assert "Politics symbols: role card 1 + Ben 2" in app.text
    assert app.has("End turn") and not app.has("Activate")
    await app.tap("Count Ann's Clout", "Ann holds 2 Clout")
    assert "Ann must spend 2 Clout" in app.text
    assert app.has("Activate") and not app.has("End turn")


async def test_the_screen_and_the_finish_agree_on_party_whip_when_clout_is_not_tracked():
    app = await at_table(Table(upcoming=UPCOMING).give_tech(ANN, "Party Whip"))
    await app.tap("Politics", "Upcoming, cost 3", "Boost 0", "Ben follows with 1")
    assert "Ann must spend 1 Clout, counting 1 from Party Whip" in app.text
    await app.tap("Activate")
    assert numbers(app.game.board.active)[0] == 29


async def test_the_boards_costs_are_checked_at_the_first_politics_role_only():
    app = await at_table()
    await app.tap("Politics")
    assert "Do your board's slots cost 5, 4, 3, 2?" in app.text
    await app.tap("Politics")
    assert "Do your board's" not in app.text


async def test_the_boards_costs_are_not_asked_about_once_a_proposal_is_being_paid_for():
    app = await at_table(Table(upcoming=UPCOMING))
    await app.tap("Politics")
    assert app.has("Yes: the board's costs")
    await app.tap("Upcoming, cost 3")
    assert not app.has("Yes: the board's costs")
    assert not app.has("1 more to know")


@pytest.mark.parametrize("size", [(390, 844), (390, 660), (320, 568)])
async def test_clout_is_spent_in_a_trade_role_and_one_tap_corrects_its_face(size):
    app = await at_table(Table().play(set_clout(player=BEN, tokens=1)), size=size)
    await app.tap("Trade", "Ben trades 2", "Spend Clout: Ben")
    assert [token.face for token in app.game.clout.discards] == ["trade"]
    await app.tap("It was a Research token")
    assert ([token.face for token in app.game.clout.discards], app.game.supply) == (["research"], 22)


async def test_peace_treaty_is_asked_about_once_unless_someone_has_it():
    app = await at_table(escalation=True)
    await app.tap("Warfare")
    assert app.has("Nobody: Who dissented with a Peace Treaty")
    await app.tap("Warfare")
    assert "Peace Treaty?" not in app.text
    app = await at_table(escalation=True)
    await app.tap("Warfare", "+1: Cho", "Warfare", "+1: Cho", "Warfare", "Nobody", "Warfare")
    assert (app.game.players[CHO].influence, "Peace Treaty?" in app.text) == (2, False)


async def test_all_that_changes_a_role_stands_in_one_line():
    app = await at_table(active=[2, 17, None, None])
    await app.tap("Colonize")
    assert "Everyone has +1 Colonize symbol. Settling takes 2 more Colonies" in app.text


async def test_a_cards_line_on_a_players_screen_shows_what_it_did():
    app = await at_table()
    await app.tap("Ann", "The whole Empire", "Draw a Clout token")
    assert "Ann draws 1 Clout" in app.text


async def test_five_players_prompts_do_not_hide_the_warning_of_the_end():
    table = Table(5, active=[27, 28, 29, 4]).play(set_supply(supply=3))
    app = await at_table(table)
    await app.tap("Trade")
    assert "3 Influence left" in app.text


async def test_a_face_down_planet_is_turned_over_and_not_added_twice():
    app = await at_table()
    await app.tap("Score tab", "Ben", "Another planet", "Drawde")
    await app.tap("Another planet", "Add a face-down planet", "Prestige", "Annex cost 4", "Add the planet")
    await app.tap("Another planet", "Prestige", "Clout slot", "Worth 3")
    assert [(each.label, each.up) for each in app.game.players[BEN].planets] == [
        ("Drawde", True),
        ("Prestige planet", True),
    ]
    assert (app.has("Ben, 5 points"), len(app.game.clout.held(BEN))) == (True, 1)


async def test_a_planet_saved_by_name_is_listed_in_later_games():
    app = await at_table()
    await app.tap("Score tab", "Ann", "Another planet", "Prestige", "Gold Politics", "Worth 4", "Prestige planet")
    await app.type("Name, to keep it in My box", "Senate")
    await app.tap("Save")
    later = await at_table(at=app.venue)
    await later.tap("Cho", "Another planet", "Prestige", "Senate")
    assert later.game.players[CHO].planets[-1].symbols == ("politics",)


async def test_a_planets_name_that_is_too_long_loses_nothing_of_its_form():
    app = await at_table()
    await app.tap("Score tab", "Ann", "Add planet: Fertile 3", "Fertile planet", "Influence 5")
    await app.type("Name, to keep it in My box", "Senate " * 10)
    assert ("characters at most" in app.text, app.has("Save")) == (True, False)
    await app.type("Name, to keep it in My box", "Senate")
    await app.tap("Save")
    assert ("Senate", 5) in [(each.name, each.influence) for each in app.game.players[ANN].planets]


async def test_a_game_in_progress_is_joined_on_one_screen():
    app = await Headless.open(route="/new")
    await app.tap(
        "Join a game", "Player 2 to play", "Set Round", "3", "Set Survey", "9", "Set Player 1's Influence", "4"
    )
    await app.tap("Active, cost 4", "Most Fertile", "More: Player 3's Clout", "Done")
    assert all(map(app.has, ("Round 3", "Survey, 9 left", "Active, cost 4: Most Fertile")))
    assert (app.game.supply, app.game.bag) == (20, 41)


async def test_the_end_is_announced_from_warning_to_last_turn():
    app = await at_table(Table(2).play(set_stack(stack="survey", cards=1)))
    assert "Survey has 1 card left: taking it starts the end" in app.text
    await app.tap("Survey")
    assert "The end is triggered: Survey ran out" in app.text
    assert "Turns left: Ann 1 turn, Ben 2 turns" in app.text
    await app.tap("Warfare", "Warfare")
    assert all(words in app.text for words in ("Final round", "Ben's last turn", "Ann 0 turns, Ben 1 turn"))
    await app.tap("Warfare")
    assert not app.has("Final score")
    await app.tap("End turn")
    assert app.has("Final score")


async def test_a_failed_save_is_shown_and_the_move_is_not_applied():
    app = await at_table()

    async def full(*_):
        raise StoreError("No space left.")

    app.venue.lobby.library.backend.write = full
    await app.tap("Survey")
    assert "could not be saved" in app.text
    await app.tap("Close")
    assert app.has("Survey, 14 left")


async def test_an_error_in_one_screen_is_logged_and_recoverable_and_disturbs_no_other():
    app = await at_table()
    other = await Headless.open(app.venue, app.shell.route)
    other.shell.screen.build = lambda: 1 / 0
    await app.session.dispatch_event(app.button("Survey")._i, "click", None)
    await asyncio.sleep(0.01)
    assert "ZeroDivisionError" in ERRORS.seen.pop()
    assert app.has("Survey, 13 left")
    await other.tap("Try again")
    assert isinstance(other.shell.screen, TableScreen)
    assert other.has("Survey, 13 left")


async def test_a_button_keeps_its_identity_so_quick_taps_all_count():
    app = await at_table()
    plus = app.button("Add Influence: Ann")
    for _ in range(3):
        await app.press(plus)
    assert app.game.players[ANN].influence == 3


async def test_one_point_is_singular_on_a_players_screen():
    app = await at_table(Table().play(AddInfluence(player=ANN)))
    await app.tap("Ann")
    assert "1 points" not in app.text


async def test_a_planets_typed_name_stays_in_its_field_when_the_form_changes_its_length():
    app = await at_table()
    await app.tap("Score tab", "Ann", "Add planet: Fertile 3", "Fertile planet")
    await app.type("Name, to keep it in My box", "Senate")
    await app.tap("Face up")
    assert [each.value for each in app.controls() if isinstance(each, ft.TextField)] == ["Senate"]


async def test_the_new_agenda_is_no_longer_asked_for_once_another_screen_has_taken_the_role_back():
    app = await at_table(upcoming=[27, 28, 29, 30])
    other = await Headless.open(app.venue, app.shell.route)
    await app.tap("Politics", "Upcoming, cost 5", "Activate")
    assert app.has("+2 Survey (Agenda")
    await other.tap("Undo")
    await app.settle()
    assert not app.has("+2 Survey (Agenda")


async def test_the_finishing_button_names_the_further_proposals():
    app = await at_table(upcoming=[27, 28, 29, 30], active=[20, None, None, None])
    await app.tap("Politics", "Upcoming, cost 2", "Boost 3", "Ben follows with 3", "Active, cost 5")
    await app.tap("Activate, then dismiss")
    assert [card.number for card in app.game.board.active if card] == [30]
