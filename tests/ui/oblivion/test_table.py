import asyncio

from companion.live import table as live_table
from companion.oblivion.play.corrections import SetClout, SetStack
from companion.store.backend import StoreError
from companion.ui import home
from companion.ui.oblivion.table.screen import TableScreen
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


async def test_the_new_cards_are_named_one_after_another():
    app = await at_table()
    await app.tap("Name all", "Most Fertile")
    assert "Most Fertile is in. Next: the card that costs 4" in app.text
    await app.tap("Most Metallic", "Most Advanced", "+2 Survey")
    assert app.has("Upcoming, cost 4: Most Metallic") and app.has("Upcoming, cost 2: +2 Survey")
    await app.tap("Politics", "Upcoming, cost 5", "Activate", "Done", "Name all", "+2 Produce", "+1 Colonize")
    assert app.has("Upcoming, cost 5: +2 Produce") and app.has("Upcoming, cost 4: +1 Colonize")
    assert not app.has("Name all")


async def test_a_second_role_instead_takes_back_the_passing_of_the_turn():
    app = await at_table(active=[27, None, None, None])
    await app.tap("Survey", "Warfare", "Second role instead")
    assert (app.game.turn.player, app.game.turn.roles, app.game.chores) == (ANN, ("survey", "warfare"), ())
    assert app.game.left("warfare") == 12


async def test_a_forgotten_turn_is_mended_in_two_taps():
    app = await at_table()
    await app.tap("Round 1", "Cho")
    assert app.has("Round 1 · Cho's turn")


async def test_an_action_belongs_to_the_next_turn_only_for_a_group_that_skips_end_turn():
    app = await at_table()
    await app.tap("Survey", "Take a card", "Research")
    assert app.game.turn.player == ANN
    await app.tap("Survey", "Take a card", "Research")
    assert (app.game.turn.player, app.game.left("research")) == (CHO, 12)


async def test_a_refusal_names_its_rule_and_can_be_overruled():
    app = await at_table(upcoming=UPCOMING)
    await app.tap("Politics", "Upcoming, cost 5", "Activate", "Upcoming, cost 4", "Activate")
    assert "can activate only once" in app.text
    await app.tap("Rule", "Back", "Do it anyway", "Menu", "Log", "Turn 1")
    assert numbers(app.game.board.active)[:2] == [28, 27]
    assert "Done anyway" in app.text


async def test_an_agenda_can_be_activated_before_it_is_named():
    app = await at_table()
    await app.tap(
        "Politics",
        "Upcoming, cost 3",
        "Activate",
        "Done",
        "Active, cost 5",
        "Trade role pays extra",
        "Active, cost 5",
        "Iron",
    )
    assert app.has("Active, cost 5: Trade role pays extra: Iron")


async def test_the_agenda_board_alone_shows_nothing_else():
    app = await at_table(upcoming=UPCOMING, turns=False, influence=False, clout=False)
    assert not any(map(app.has, ("Survey", "End turn", "Ann", "Clout tab")))
    await app.tap("Politics", "Upcoming, cost 2", "Activate", "Done", "Politics", "Done")
    assert numbers(app.game.board.upcoming) == [0, 0, 27, 28]
    assert "Ann" not in app.text


async def test_an_app_drawn_hand_shows_only_on_a_peek():
    app = await at_table(app_bag=True, clout_mix=(0, 0, 0, 0, 42, 0))
    await app.tap("Draw Clout: Ben", "Clout tab")
    assert "Trade" not in app.text
    await app.tap("Peek: Ben", "Trade token", "Spend as Trade", "Close")
    assert "Discarded: 1 Trade" in app.text


async def test_the_guide_says_when_clout_must_be_spent_and_one_tap_mends_the_count():
    app = await at_table(Table(4, upcoming=UPCOMING).play(SetClout(player=ANN, tokens=1)))
    await app.tap("Politics", "Upcoming, cost 5", "Declare", "Ben follows with 2")
    assert "Pool 3 of 5" in app.text
    assert "1 short" in app.text
    await app.tap("Ann holds 2 Clout")
    assert "Ann must spend 2 Clout" in app.text
    await app.tap("Ann holds 1 Clout", "Spend")
    offered = [name for name, _ in app.buttons() if "Costs" in name]
    assert offered == [
        "Activate Most Metallic. Costs 4, taking 1 Clout",
        "Activate Most Advanced. Costs 3",
        "Activate Most Prestige. Costs 2",
        "Annex a planet marked Annex 4. Costs 4, taking 1 Clout",
    ]


async def test_a_face_down_planet_is_turned_over_and_not_added_twice():
    app = await at_table(empires=True)
    await app.tap("Ben", "Flip a planet", "Fertile", "Drawde")
    await app.tap("Add a face-down planet", "Prestige", "Annex cost 4", "Add the planet")
    await app.tap("Flip a planet", "Prestige", "Clout slot", "Worth 3")
    assert [(each.label, each.up) for each in app.game.players[BEN].planets] == [
        ("Drawde", True),
        ("Prestige planet", True),
    ]
    assert ("Ben · 5 points" in app.text, len(app.game.clout.held(BEN))) == (True, 1)


async def test_a_planet_saved_by_name_is_listed_in_later_games():
    app = await at_table(empires=True)
    await app.tap("Ann", "Flip a planet", "Prestige", "Gold Politics", "Worth 4", "Prestige planet")
    await app.type("Name, to list it in later games", "Senate")
    await app.tap("Save")
    later = await at_table(at=app.venue, empires=True)
    await later.tap("Cho", "Flip a planet", "Prestige", "Senate")
    assert later.game.players[CHO].planets[-1].symbols == ("politics",)


async def test_a_game_in_progress_is_joined_on_one_screen():
    app = await Headless.open(route="/new")
    await app.tap(
        "Join a game", "Player 2 to play", "Set Round", "3", "Set Survey", "9", "Set Player 1's Influence", "4"
    )
    await app.tap("Active, cost 4", "Most Fertile", "More: Player 3's Clout", "Done")
    assert all(map(app.has, ("Round 3 · Player 2's turn", "Survey, 9 left", "Active, cost 4: Most Fertile")))
    assert (app.game.supply, app.game.bag) == (20, 41)


async def test_the_end_is_announced_from_warning_to_last_turn():
    app = await at_table(Table(2).play(SetStack(stack="survey", cards=1)))
    assert "Survey has 1 card left: taking it starts the end" in app.text
    await app.tap("Survey")
    assert "The end is triggered: Survey ran out" in app.text
    assert app.has("Ben, 0 Influence, 0 Clout, 2 turns to go")
    await app.tap("Warfare", "Warfare")
    assert "Ann, this is your last turn" in app.text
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
