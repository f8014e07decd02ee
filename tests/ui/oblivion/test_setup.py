import pytest

from companion.oblivion.model.settings import Tracking
from tests.store.past_games import finished
from tests.ui.games import at_table
from tests.ui.headless import Headless, venue


def chosen(app, name):
    return app.button(name).content.selected


async def test_the_same_group_is_playing_again_in_two_taps():
    app = await Headless.open()
    await app.tap("New game", "4 players")
    await app.type("Name 2", "  Zoë ")
    await app.tap("Without turns", "Exotica", "First: Zoë", "Start")
    first = app.game
    assert (first.name(1), first.turn.player, first.options.exotica, first.tracking.turns) == ("Zoë", 1, True, False)
    again = await Headless.open(app.venue, "/home")
    await again.tap("New game", "Start")
    assert again.shell.table.id != app.shell.table.id
    assert again.game == first


@pytest.mark.parametrize(("name", "message"), [("", "Seat 2 needs a name"), ("player 1", "Two players are called")])
async def test_a_bad_name_gets_a_message_and_the_setup_is_kept(name, message):
    app = await Headless.open(route="/new")
    await app.tap("5 players")
    await app.type("Name 2", name)
    await app.tap("Start")
    assert message in app.text
    await app.tap("OK")
    await app.type("Name 2", "Ben")
    await app.tap("Start")
    assert (len(app.game.players), app.game.options.escalation) == (5, True)


@pytest.mark.parametrize(
    ("taps", "tracking"),
    [
        ([], Tracking()),
        (["Without turns"], Tracking(turns=False)),
        (["Without turns", "With turns", "With turns"], Tracking()),
        (["Totals, bag and deck", "The app deals", "Close", "Without turns"], Tracking(turns=False, app_deck=True)),
    ],
)
async def test_a_way_to_play_sets_what_is_tracked(taps, tracking):
    app = await Headless.open(route="/new")
    await app.tap(*taps, "Start")
    assert app.game.tracking == tracking


async def test_the_way_to_play_changes_in_mid_game():
    app = await at_table()
    await app.tap("Menu", "Settings", "With turns")
    assert app.shell.table.moves == 0
    await app.tap("Without turns")
    assert not app.game.tracking.turns


async def test_the_escalation_that_five_players_need_does_not_stay_on_for_four():
    app = await Headless.open(route="/new")
    await app.tap("5 players", "Exotica", "4 players", "Start")
    assert (app.game.options.escalation, app.game.options.exotica) == (False, True)


async def test_a_choice_takes_the_tick_off_the_jobs_that_it_changes():
    app = await Headless.open(route="/new")
    await app.tap("Setup checklist", "Six role stacks", "Technology piles", "Close", "Escalation", "Setup checklist")
    assert chosen(app, "Six role stacks") and not chosen(app, "Technology piles")
    await app.tap("Start")
    assert app.game.options.escalation


async def test_the_checklist_names_each_stack_and_is_still_there_after_start():
    app = await Headless.open(route="/new")
    await app.tap("2 players", "Start", "Menu", "Settings", "Setup checklist")
    assert app.has("Six role stacks: 16 Survey, 14 Warfare, 16 Colonize, 12 Produce/Trade, 16 Research and 20 Politics")


async def test_slot_costs_change_in_mid_game_and_are_kept_for_the_next():
    app = await at_table()
    await app.tap("Menu", "Settings", "Slot costs", "More: Upcoming slots", "Done")
    assert app.has("Slot costs. Upcoming 6, 5, 4, 3, 2; Active 5, 4, 3, 2")
    await app.go("/new")
    await app.tap("Start")
    assert app.game.costs.upcoming == (6, 5, 4, 3, 2)


async def test_a_bad_name_in_mid_game_keeps_what_was_typed_and_good_ones_reach_the_next_game():
    app = await at_table()
    await app.tap("Menu", "Settings", "Names")
    await app.type("Name 1", "Zoe")
    await app.type("Name 2", "zoe")
    await app.tap("Save")
    assert "Two players are called zoe" in app.text
    await app.type("Name 2", "Yan")
    await app.tap("Save")
    assert app.game.names == ("Zoe", "Yan", "Cho")
    assert (await Headless.open(app.venue, "/new")).has("First: Yan")


async def test_a_regular_is_offered_once_however_the_name_was_typed():
    at = venue()
    await finished(at.lobby, {"Ben": 3, "Ann": 2})
    await finished(at.lobby, {"ben": 3, "player 2": 2})
    app = await Headless.open(at, "/new")
    await app.tap("Pick seat 1")
    assert sorted(name.casefold() for name, _ in app.buttons()) == ["ann", "ben", "close"]


async def test_picking_someone_who_has_a_seat_moves_them():
    at = venue()
    await finished(at.lobby, {"Ben": 3, "Ann": 2})
    app = await Headless.open(at, "/new")
    await app.type("Name 1", "ben")
    await app.tap("Pick seat 3", "Ben", "Start")
    assert [player.name for player in app.game.players] == ["Player 1", "Player 2", "Ben"]


async def test_a_visit_to_my_box_keeps_the_setup_and_brings_its_figures():
    app = await Headless.open(route="/new")
    await app.type("Name 1", "Zoë")
    await app.tap("2 players", "My box", "Clout tokens", "More: Survey tokens", "Done", "Back", "Start")
    assert [player.name for player in app.game.players] == ["Zoë", "Player 2"]
    assert app.game.settings.clout_mix == (8, 7, 7, 7, 7, 7)


async def test_a_change_in_an_older_game_leaves_the_rest_of_the_next_setup_alone():
    app = await at_table()
    older = app.shell.route
    await app.go("/new")
    await app.tap("Exotica", "My box", "Other figures", "Errata Logistics")
    await app.go(older)
    await app.tap("Menu", "Settings", "Tokens and cards", "More: Trade tokens")
    assert app.game.settings.clout_mix == (7, 7, 7, 7, 8, 7)
    await app.go("/new")
    await app.tap("Start")
    game = app.game
    assert (game.settings.clout_mix[4], game.settings.logistics_errata, game.options.exotica) == (8, False, True)
