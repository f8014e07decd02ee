"""A tap counts exactly once on any link, and the phone is told. A real server, and phones without a browser."""

import asyncio

import pytest

from companion.twilight.rules import RULES as TWILIGHT
from companion.twilight.setup import Setup
from companion.twilight.setup import opening as twilight_opening
from tests.browser.harness import Server
from tests.browser.positions import save
from tests.browser.relay import DOWN, UP, Relay
from tests.host.wire import Wire
from tests.oblivion.tables import opening

PLUS = "Add Influence: Ann"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("link") / "data") as running:
        yield running
    assert "Traceback" not in running.errors


@pytest.fixture
def relay(server):
    between = Relay(server)
    yield between
    between.close()


async def two_phones(server, relay):
    """One behind the relay, and one on a sound link."""
    game, _ = save(server.data, opening())
    return await Wire.open(relay, game), await Wire.open(server, game)


async def shows(phone, words):
    await phone.until(lambda: words in phone.page.text)


async def test_a_tap_held_up_in_a_stalled_link_is_said_not_to_count_and_never_does(server, relay):
    phone, _ = await two_phones(server, relay)
    relay.stall()
    await phone.tap(PLUS)
    relay.mend(late=True)
    await phone.redial()
    assert "Your last tap did not count" in phone.page.text
    await phone.tap(PLUS)
    relay.deliver()
    await asyncio.sleep(0.2)
    await phone.redial()
    assert "Ann, 1 Influence" in phone.page.text
    assert "did not count" not in phone.page.text


async def test_a_tap_whose_answer_was_lost_is_said_to_count(server, relay):
    phone, onlooker = await two_phones(server, relay)
    relay.stall(DOWN)
    await phone.tap("Survey")
    await shows(onlooker, "Survey, 13 left")
    relay.mend(late=True)
    await phone.redial()
    assert "Your last tap counted: Ann leads Survey." in phone.page.text


async def test_of_several_taps_the_phone_is_told_how_many_counted(server, relay):
    phone, onlooker = await two_phones(server, relay)
    relay.stall(DOWN)
    await phone.tap(PLUS)
    await shows(onlooker, "Ann, 1 Influence")
    relay.cut(silently=True)
    await phone.tap(PLUS)
    await phone.tap(PLUS)
    relay.mend(late=True)
    await phone.redial()
    assert "Only 1 of your last 3 taps counted" in phone.page.text


async def test_an_open_sheet_outlives_a_link_that_the_server_took_for_sound(server, relay):
    phone, _ = await two_phones(server, relay)
    await phone.tap("Menu")
    await phone.settled()
    relay.cut(silently=True)
    relay.mend()
    await phone.redial()
    assert phone.page.button("Log")
    assert "last tap" not in phone.page.text


async def test_an_undo_is_known_to_have_counted_after_a_restart(server, relay):
    phone, onlooker = await two_phones(server, relay)
    await phone.tap(PLUS)
    await shows(onlooker, "Ann, 1 Influence")
    await phone.settled()
    relay.stall(DOWN)
    await phone.tap("Undo")
    await shows(onlooker, "Ann, 0 Influence")
    button = phone.page.button("End turn")
    server.kill()
    server.start()
    relay.mend(late=True)
    await phone.redial()
    assert "Your last tap counted" in phone.page.text
    assert phone.page.button("End turn") != button


@pytest.mark.parametrize(("after_ms", "told"), [(150, False), (900, True), (9000, True)])
async def test_a_second_tap_before_the_first_is_answered_is_one_tap(server, relay, after_ms, told):
    phone, _ = await two_phones(server, relay)
    relay.stall(UP)
    await phone.tap("Survey")
    await phone.tap(PLUS, after_ms // 2)
    await phone.tap("Survey", after_ms // 2)
    relay.mend()
    await phone.settled()
    assert "Survey, 13 left" in phone.page.text and "Ann, 1 Influence" in phone.page.text
    assert ("Your first tap got through" in phone.page.text) == told


async def test_a_tap_after_the_answer_counts_on_a_slow_link(server, relay):
    phone, _ = await two_phones(server, relay)
    relay.delay = 0.1
    for _ in range(2):
        await phone.tap("Survey", 400)
        await phone.settled()
    assert "Survey, 12 left" in phone.page.text


async def test_taps_on_a_stepper_that_arrive_in_a_bunch_all_count(server, relay):
    game, _ = save(server.data, twilight_opening(Setup()), TWILIGHT)
    phone = await Wire.open(relay, game)
    await phone.tap("Details of Player 1")
    await phone.settled()
    relay.stall()
    for after_ms in (1000, 100, 100):
        await phone.tap("More: Points", after_ms)
    relay.mend()
    await phone.settled()
    assert "Points: 3" in phone.page.text
    await phone.close()


async def test_a_tap_on_a_button_that_has_just_gone_is_not_lost_in_silence(server, relay):
    phone, onlooker = await two_phones(server, relay)
    await onlooker.tap(PLUS)
    await onlooker.settled()
    await phone.until(lambda: phone.page.button("Undo"))
    relay.stall(DOWN)
    await onlooker.tap("Undo")
    await onlooker.settled()
    await phone.tap("Undo")
    relay.mend()
    await phone.settled()
    assert "that tap was not counted" in phone.page.text
    assert "Ann, 0 Influence" in phone.page.text
