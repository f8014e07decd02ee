import pytest

from companion.core.chance import Chance
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.rules import RULES
from companion.ui.app import device
from tests.ui.headless import Headless

POINT = AddInfluence(player=0)


async def at_home(url="https://games.example/", broken=(), **answers):
    """An app in a browser that notes each call in `calls`, fails at the `broken` ones and keeps a history."""
    app = await Headless.open(route="/home")
    app.session.apply_page_patch({"web": True})
    app.link.page_url, app.calls, app.history, app.answers = url, [], ["/home"], answers

    def answer(call):
        app.calls.append(call.name)
        if call.name == "push_route":
            app.history.append(call.args["route"])
            app.link.loop.create_task(arrive(app))
        error = "Not allowed" if call.name in broken else None
        app.session.handle_invoke_method_results(call.control_id, call.call_id, answers.get(call.name), error)

    app.link.answer = answer
    table = await app.venue.lobby.start(RULES, open_game(Setup(), Chance("setup")))
    app.table_route = f"/game/{table.id}"
    return app


async def at_the_table(*url, **options):
    app = await at_home(*url, **options)
    await go(app, app.table_route)
    return app


async def settle(app):
    for _ in range(4):
        await app.settle()


async def go(app, action):
    await app.go(action)
    await settle(app)


async def arrive(app):
    page = app.session.page
    app.session.apply_page_patch({"route": app.history[-1]})
    await app.session.dispatch_event(page._i, "route_change", {"route": app.history[-1]})


async def back(app):
    app.history.pop()
    await arrive(app)
    await settle(app)


async def becomes(app, state):
    await app.session.dispatch_event(app.session.page._i, "app_lifecycle_state_change", {"state": state})
    await settle(app)


def wake_lock(app):
    return [name for name in app.calls if name in ("enable", "disable")]


async def test_the_screen_stays_awake_during_a_game_and_not_afterwards():
    app = await at_home()
    assert wake_lock(app) == []
    await go(app, app.table_route)
    await go(app, POINT)
    await go(app, f"{app.table_route}/log")
    assert wake_lock(app) == ["enable"]
    await go(app, "/home")
    assert wake_lock(app) == ["enable", "disable"]


async def test_the_wake_lock_is_taken_again_after_a_resume_but_only_in_a_game():
    app = await at_the_table()
    await becomes(app, "hide")
    await becomes(app, "resume")
    assert wake_lock(app) == ["enable", "enable"]
    await go(app, "/home")
    await becomes(app, "resume")
    assert wake_lock(app) == ["enable", "enable", "disable"]


async def test_the_wake_lock_is_taken_again_after_a_reload():
    app = await at_the_table()
    await app.session.dispatch_connect_event()
    await settle(app)
    assert wake_lock(app) == ["enable", "enable"]


async def test_a_draw_that_changes_nothing_sends_nothing():
    app = await at_the_table()
    app.link.sent.clear()
    await go(app, lambda: None)
    await becomes(app, "hide")
    assert app.link.sent == []


async def test_a_move_gives_one_light_tap_and_looking_gives_none():
    app = await at_the_table()
    await go(app, f"{app.table_route}/log")
    assert "light_impact" not in app.calls
    await go(app, POINT)
    assert app.calls.count("light_impact") == 1


async def test_a_browser_without_these_services_plays_on():
    app = await at_the_table(broken=("enable", "light_impact"))
    await go(app, POINT)
    assert app.game.players[0].influence == 1
    assert app.shell.open_sheet is None


async def tap(app, name):
    await app.tap(name)
    await settle(app)


async def test_a_lock_refused_before_the_first_tap_is_asked_for_again_at_that_tap_and_then_left_alone():
    app = await at_the_table(is_enabled=False)
    app.answers["is_enabled"] = True
    await tap(app, "Survey")
    await tap(app, "Undo")
    assert wake_lock(app) == ["enable", "enable"]
    assert device.NO_WAKE_LOCK not in app.text


@pytest.mark.parametrize("url", ["ws://192.168.1.20:8550", "https://games.example/"])
async def test_where_a_tap_does_not_help_the_app_says_once_how_to_keep_the_screen_on(url):
    app = await at_the_table(url, is_enabled=False)
    assert device.NO_WAKE_LOCK not in app.text
    await tap(app, "Survey")
    assert device.NO_WAKE_LOCK in app.text
    await tap(app, "Warfare")
    assert device.NO_WAKE_LOCK not in app.text


async def test_back_leaves_a_game_only_when_pressed_twice():
    app = await at_the_table()
    await back(app)
    assert app.shell.route == app.history[-1] == app.table_route
    assert "Press Back again" in app.text
    await back(app)
    assert app.shell.route == app.history[-1] == "/home"


async def test_two_presses_far_apart_are_two_accidents(monkeypatch):
    monkeypatch.setattr("companion.ui.app.back.LEAVE_SECONDS", 0)
    app = await at_the_table()
    for _ in range(3):
        await back(app)
    assert app.shell.route == app.table_route
    assert app.history == ["/home", app.table_route]


async def test_back_closes_a_sheet_and_does_nothing_more():
    app = await at_the_table()
    await go(app, f"{app.table_route}/log")
    await go(app, lambda: app.shell.tell("A sheet", "Some words"))
    await back(app)
    assert app.shell.open_sheet is None
    assert app.shell.route == app.history[-1] == f"{app.table_route}/log"
    await back(app)
    assert app.shell.route == app.table_route
    assert "Press Back again" not in app.text


async def test_back_from_a_page_of_a_game_that_was_opened_directly_leads_to_its_table():
    app = await at_home()
    await go(app, f"{app.table_route}/log")
    await back(app)
    assert app.shell.route == app.history[-1] == app.table_route


async def test_outside_a_game_back_just_goes_back():
    app = await at_home()
    await go(app, "/reference")
    await back(app)
    assert app.shell.route == "/home"


async def test_an_address_that_is_typed_is_followed_even_from_a_game():
    app = await at_the_table()
    app.history.append("/reference")
    await arrive(app)
    assert app.shell.route == "/reference"
