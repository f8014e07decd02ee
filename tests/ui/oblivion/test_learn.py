import pytest

from companion.ui.oblivion.learn.lessons import LESSONS
from tests.ui.games import at_table, guest, lan_venue
from tests.ui.headless import Headless

TO_THE_LAST = ["Next"] * 5


async def swipe(app, speed):
    card = next(each for each in app.controls() if getattr(each, "on_horizontal_drag_end", None))
    place = {"x": 0, "y": 0}
    await app.session.dispatch_event(card._i, "horizontal_drag_end", {"l": place, "g": place, "v": place, "pv": speed})
    await app.settle()


async def test_home_leads_through_six_cards_each_with_its_rule():
    app = await Headless.open()
    await app.tap("How to play")
    for title in ("Clout", "Your tile", "Agendas", "The Politics role", "Annex", "The last round"):
        assert title in app.text.splitlines()
        await app.tap("The rule in full")
        assert "That did not work" not in app.text
        await app.tap("Close", "Next" if app.shell.screen.place + 1 < len(LESSONS) else "Try a Politics role")
    assert app.game.sample


@pytest.mark.parametrize(("speeds", "card"), [([-900, -900, 900], 2), ([900], 1), ([-50], 1), ([-900] * 7, 6)])
async def test_a_swipe_turns_one_card_and_stops_at_either_end(speeds, card):
    app = await Headless.open(route="/learn")
    for speed in speeds:
        await swipe(app, speed)
    assert f"Card {card} of 6" in app.text


async def test_a_guest_reads_the_cards_and_returns_to_the_game():
    host = await at_table(at=lan_venue())
    ben = await guest(host, "Ben")
    await ben.tap("Menu", "How to play", *TO_THE_LAST)
    assert not ben.has("Try a Politics role")
    await ben.tap("To the game")
    assert ben.shell.route == host.shell.route


async def test_samples_do_not_push_a_real_game_off_home():
    app = await at_table()
    for _ in range(4):
        await app.go("/learn")
        await app.tap(*TO_THE_LAST, "Try a Politics role")
    await app.go("/home")
    games = [name.partition(":")[0] for name, _ in app.buttons() if name.startswith(("Go on", "Sample game"))]
    assert games == ["Go on", "Sample game"]


async def sample():
    app = await Headless.open()
    await app.tap("Try a sample game")
    return app


def coaching(app):
    return next((line for line in app.text.splitlines() if line.startswith(("Step ", "Done. "))), "")


async def test_doing_as_the_coach_says_activates_an_agenda_with_a_follower_and_forced_clout():
    app = await sample()
    for said, button in [
        ("Tap Politics", "Politics"),
        ("Tap Most Fertile", "Upcoming, cost 5"),
        ("Tap 2 in Ann's row", "Boost 2"),
        ("Tap 1 in Ben's row", "Ben follows with 1"),
        ("1 Clout token, and so must. Tap Activate", "Activate"),
    ]:
        assert said in coaching(app)
        await app.tap(button)
    assert app.game.board.active[0].number == 27
    assert [len(app.game.clout.held(player)) for player in range(3)] == [1 - 1, 3 + 1, 1]
    assert coaching(app).startswith("Done") and app.has("New game")
    await app.tap("Survey")
    assert not coaching(app)


@pytest.mark.parametrize(
    ("taps", "said"),
    [
        (["Survey"], "Step 1 of 5. Ben wants"),
        (["Politics", "Undo"], "Step 1 of 5. Ann wants"),
        (["Survey", "Politics", "Upcoming, cost 5"], "Tap 2 in Ben's row"),
        (["Politics", "Active, cost 3", "Boost 2"], "The pool pays for it. Anyone left waiting dissents. Tap Dismiss"),
        (["Politics", "Upcoming, cost 5", "Boost 0", "Ben follows with 1"], "Tap 1 in Cho's row"),
        (["Politics", "Upcoming, cost 5", "Boost 0", "Upcoming, cost 2"], "It fails, so Ann does one cheaper"),
        (["Politics", "Upcoming, cost 5", "Activate", "Undo"], "Step 3 of 5"),
    ],
)
async def test_the_coach_follows_whatever_is_tapped(taps, said):
    app = await sample()
    await app.tap(*taps)
    assert said in coaching(app)


async def test_a_real_game_has_no_coach():
    assert not coaching(await at_table())
