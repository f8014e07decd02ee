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
