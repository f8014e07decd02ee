import asyncio
import re

import pytest

from tests.oblivion.tables import ANN, BEN, numbers
from tests.ui.games import at_table, guest, lan_venue
from tests.ui.headless import Headless


async def table_of_three(**choices):
    host = await at_table(at=lan_venue(), upcoming=[27, 28, 29, 30], **choices)
    return host, await guest(host, "Ann"), await guest(host, "Ben")


async def test_a_seats_phone_shows_its_own_faces_and_nobody_else_can_peek():
    host, ann, ben = await table_of_three(app_bag=True, clout_mix=(0, 0, 0, 0, 42, 0))
    await ben.tap("Draw Clout: Ann")
    assert "Round 1 · Your turn" in ann.text
    assert ann.has("Ann, 0 Influence, 1 Clout, 0 points, Trade")
    for other, may in ((ben, ["Ben"]), (host, ["Cho"])):
        assert not other.has("Ann, 0 Influence, 1 Clout, 0 points, Trade")
        await other.tap("Clout tab")
        assert [name.removeprefix("Peek: ") for name, _ in other.buttons() if name.startswith("Peek")] == may


async def test_an_open_peek_goes_blank_when_the_seat_is_taken():
    host = await at_table(at=lan_venue(), app_bag=True, clout_mix=(0, 0, 0, 0, 42, 0))
    await host.tap("Draw Clout: Ann", "Clout tab", "Peek: Ann")
    assert host.has("Trade token")
    await guest(host, "Ann")
    assert not host.has("Trade token")


async def test_a_seated_hosts_phone_shows_its_hand_only_on_peek_while_it_is_handed_round():
    host = await at_table(at=lan_venue(), app_bag=True, clout_mix=(0, 0, 0, 0, 42, 0))
    await host.tap("Menu", "Phones and seats", "I am Ann", "Yes", "Draw Clout: Ann")
    for way in ((), ("Clout tab",), ("Odds",), ("Back", "Table tab", "Menu", "Log", "Turn 1")):
        await host.tap(*way)
        assert not re.search("points, Trade|holds Trade|draws.*Trade|what Ann has seen", host.text)
    await host.go(f"/game/{host.shell.table.id}")
    await host.tap("Clout tab", "Peek: Ann")
    assert host.has("Trade token")
    await host.tap("Close", "Table tab")
    others = [await guest(host, name) for name in ("Ben", "Cho")]
    assert [each.has("Ann, 0 Influence, 1 Clout, 0 points, Trade") for each in (host, *others)] == [True, False, False]


@pytest.mark.parametrize(
    ("peek", "secret"), [(("Odds", "As Ann"), "From what Ann has seen"), (("Peek: Ann",), "Trade token")]
)
async def test_a_reload_covers_a_hand_again(peek, secret):
    host = await at_table(app_bag=True, clout_mix=(0, 0, 0, 0, 42, 0))
    await host.tap("Draw Clout: Ann", "Clout tab", *peek)
    assert secret in host.text
    for event in ("disconnect", "connect"):
        await host.session.dispatch_event(host.session.page._i, event, None)
    await host.settle()
    assert host.text and secret not in host.text


async def test_a_follower_is_asked_and_the_log_says_who_entered_what():
    host, ann, ben = await table_of_three()
    await ann.tap("Politics", "Upcoming, cost 3")
    assert host.has("Ben, 0 Influence, 0 Clout, 0 points, Waiting")
    assert ["Follow or dissent?" in each.text for each in (host, ann, ben)] == [False, False, True]
    await ben.tap("Ben follows with 2")
    await host.tap("Activate", "Close", "Menu", "Log", "Turn 1")
    assert numbers(host.game.board.active)[0] == 29
    assert host.has("Ben follows with 2. Entered by Ben")


@pytest.mark.parametrize("route", ["/home", "/new", "/history", "/score", "/game/{other}", "/game/{own}/settings"])
async def test_a_guests_key_opens_that_game_only(route):
    host, ann, _ = await table_of_three()
    other = await at_table(at=host.venue)
    await ann.go(route.format(own=host.shell.table.id, other=other.shell.table.id))
    assert ann.shell.route == host.shell.route
    await ann.tap("Menu")
    assert not ann.has("Settings")
    assert not ann.has("Home")


async def test_the_host_frees_a_seat_and_renews_the_key():
    host, ann, ben = await table_of_three()
    await host.tap("Menu", "Phones and seats", "Free Ann's seat")
    assert (ann.shell.viewer, ben.shell.viewer) == (None, BEN)
    survey = ben.button("Survey")
    await host.tap("Renew the key")
    await ben.press(survey)
    assert "new key" in ben.text
    assert host.shell.table.moves == 0
    assert (await guest(host, None)).has("I am Ann")


async def test_a_tap_on_a_stale_screen_is_refused_kindly_but_a_plus_one_counts():
    _, ann, ben = await table_of_three()
    ben.link.held = []
    await ann.tap("End turn")
    await ben.tap("Add Influence: Ben", "Survey")
    assert (ben.game.turn.roles, ben.game.players[BEN].influence) == ((), 1)
    assert "Ann was quicker" in ben.text
    ben.link.release()
    await ben.settle()
    await ben.tap("Survey")
    assert ben.game.turn.roles == ("survey",)


async def test_end_turn_tapped_at_once_on_two_phones_or_twice_on_one_ends_one_turn():
    _, ann, ben = await table_of_three()
    await asyncio.gather(ann.tap("End turn"), ben.tap("End turn"))
    assert ann.game.turn.player == BEN
    await asyncio.gather(ann.tap("End turn"), ann.press(ann.button("End turn"), after_ms=150))
    assert ann.game.turn.player == BEN + 1


async def test_undo_names_someone_elses_move_before_taking_it_back():
    _, ann, ben = await table_of_three()
    await ann.tap("Survey")
    await ben.tap("Undo")
    assert "Ann leads Survey\nAnn entered this." in ben.text
    assert ben.game.turn.roles == ("survey",)
    await ben.tap("Take it back")
    assert (ben.game.turn.player, ben.game.turn.roles) == (ANN, ())


async def test_a_closed_screen_is_released():
    host, ann, _ = await table_of_three()
    ann.session.close()
    await ann.settle()
    assert len(host.shell.table._listeners) == 2


async def test_a_wrong_name_shows_no_secret_and_the_host_agrees_before_a_seat_with_secrets_is_taken():
    host = await at_table(at=lan_venue(), app_bag=True, clout_mix=(0, 0, 0, 0, 42, 0))
    await host.tap("Draw Clout: Ann")
    phone = await guest(host)
    await phone.tap("I am Ann")
    assert (phone.shell.viewer, "Are you Ann?" in phone.text) == (None, True)
    await phone.tap("No", "I am Cho", "Yes")
    assert not any(b"1 Clout, 0 points, Trade" in message for message in phone.link.sent)
    await phone.tap("Menu", "Phones and seats", "Leave Cho's seat", "I am Ann", "Yes")
    await host.tap("Answer", "No, that is not Ann")
    await phone.tap("Just watch")
    assert not any(b"1 Clout, 0 points, Trade" in message for message in phone.link.sent)
    await phone.tap("Menu", "Phones and seats", "I am Ann", "Yes")
    assert (phone.shell.viewer, "the host is asked first" in phone.text) == (None, True)
    await host.tap("Yes, seat Ann")
    await phone.tap("To the table")
    assert phone.has("Ann, 0 Influence, 1 Clout, 0 points, Trade")
    assert host.venue.lobby.seats.taken(host.shell.table.id) == {ANN}


async def test_a_guest_whose_seat_is_freed_is_told_even_if_the_phone_was_asleep():
    host, ann, ben = await table_of_three()
    ben.session.close()
    await host.tap("Menu", "Phones and seats", "Free Ann's seat", "Free Ben's seat")
    ben = await Headless.open(host.venue, "/", ben.shell.visitor)
    for phone in (ann, ben):
        assert "The host has freed your seat" in phone.text
    await ann.tap("Just watch")
    await ben.tap("Choose a seat", "I am Cho", "Yes")
    assert (ann.has("Survey"), ann.shell.viewer, ben.has("Survey"), ben.shell.viewer) == (True, None, True, BEN + 1)


async def test_nobody_plays_on_in_a_deleted_game_and_it_returns_when_brought_back():
    host, ann, ben = await table_of_three()
    table, survey = host.shell.table, ann.button("Survey")
    await table.set_deleted(True)
    await ann.press(survey)
    await ben.go("/")
    assert table.moves == 0
    for phone in (ann, ben):
        assert "The host has deleted this game" in phone.text
    await host.tap("Bring it back")
    await ann.tap("Survey")
    assert (table.moves, host.has("End turn"), ben.has("End turn")) == (1, True, True)
