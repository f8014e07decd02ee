"""The Agendas' moves, the trigger and the result; the heading, the one notice and the centrepiece."""

import asyncio

import flet as ft
import pytest

from companion.oblivion.mending import lately
from companion.oblivion.model.state import Proposal
from companion.ui.oblivion.score import result
from companion.ui.oblivion.table import moving, screen
from tests.oblivion.looking import set_stack
from tests.oblivion.tables import Table
from tests.ui.games import at_table, guest, lan_venue
from tests.ui.headless import Headless

HERALD = "The end is triggered. Survey ran out. Finish this round, then play one more, if the app's count is right."


def drawn(control):
    """Everything on the page, also what a screen reader passes over."""
    if isinstance(control, ft.Container) and getattr(control, "scale", 1) == 0:
        return
    yield control
    for child in (getattr(control, "content", None), *(getattr(control, "controls", None) or ())):
        if isinstance(child, ft.Control):
            yield from drawn(child)


def gliding(app):
    return [each for each in drawn(app.session.page.controls[0]) if getattr(each, "animate_offset", None)]


def unrevealed(app):
    fading = (each for each in drawn(app.session.page.controls[0]) if getattr(each, "animate_opacity", None))
    return [not each.opacity for each in fading]


def test_each_card_goes_the_way_that_the_rulebook_moves_it():
    table = Table(upcoming=[1, 2, 3, 4], active=[17, 18, 19, 20]).enact(Proposal(kind="activate", slot=1))
    (journeys,) = lately.deals(table.journal.timeline).values()
    ways = [(each.card.number, *each.spots) for each in journeys]
    # At first; activated; slid; dealt.
    assert ways == [
        (1, (0, 0), (0, 0), (0, 2), (0, 2)),
        (2, (0, 1), (1, 0), (1, 0), (1, 0)),
        (3, (0, 2), (0, 2), (0, 3), (0, 3)),
        (4, (0, 3), (0, 3), None, None),
        (17, (1, 0), (1, 1), (1, 1), (1, 1)),
        (18, (1, 1), (1, 2), (1, 2), (1, 2)),
        (19, (1, 2), (1, 3), (1, 3), (1, 3)),
        (20, (1, 3), None, None, None),
        (None, None, None, None, (0, 0)),
        (None, None, None, None, (0, 1)),
    ]


@pytest.mark.parametrize("still", [False, True])
async def test_the_cards_move_on_every_screen_while_the_game_goes_on_unless_motion_is_unwanted(still, monkeypatch):
    monkeypatch.setattr(moving, "SECONDS", 0.01)
    host = await at_table(at=lan_venue(), upcoming=[27, 28, 29, 30])
    watcher = await guest(host)
    await watcher.tap("Just watch")
    host.shell.device.still = watcher.shell.device.still = still
    await host.tap("Politics", "Upcoming, cost 2", "Activate")
    assert (bool(gliding(host)), bool(gliding(watcher))) == (not still, not still)
    assert watcher.has("Active, cost 5: Most Prestige")
    await host.tap("+1 Politics")
    assert host.game.board.upcoming[0].number == 1
    while watcher.shell.screen.beats.playing:
        await asyncio.sleep(0.01)
    assert gliding(watcher) == []


async def test_the_trigger_takes_every_screen_once_and_no_tap():
    host = await at_table(Table().play(set_stack(stack="survey", cards=1)), lan_venue())
    ben = await guest(host, "Ben")
    await ben.tap("Clout tab")
    await host.tap("Survey")
    assert (HERALD in host.text, HERALD in ben.text) == (True, True)
    await ben.tap("Table tab", "Warfare")
    assert (HERALD in ben.text, ben.game.turn.roles) == (False, ("warfare",))
    assert all(words in ben.text for words in ("One more round", "Turns left: Ann 1 turn, Ben 1 turn, Cho 2 turns"))


async def test_a_trigger_by_the_last_role_of_a_round_announces_the_final_round():
    app = await at_table(Table(2).play(set_stack("survey", 1)).lead("warfare"))
    await app.tap("Survey")
    assert "Survey ran out. This is the final round, if the app's count is right." in app.text
    assert ("Final round, probably" in app.text, "One more round" in app.text) == (True, False)


async def test_the_result_is_revealed_from_last_place_to_first(monkeypatch):
    monkeypatch.setattr(result, "BEAT_SECONDS", 0.02)
    app = await at_table()
    await app.settle()  # The browser says that it wants no motion.
    app.shell.device.still = False
    await app.tap(
        "Add Influence: Cho", "Add Influence: Cho", "Add Influence: Ann", "Score tab", "End the game", *["Right"] * 3
    )
    assert "Cho wins" in app.text
    seen = [unrevealed(app)]
    while any(seen[-1]):
        await asyncio.sleep(0.002)
        seen += [unrevealed(app)] * (unrevealed(app) != seen[-1])
    # The winner's name, then first, second and third place.
    assert seen == [[True] * 4, [True] * 3 + [False], [True] * 2 + [False] * 2, [False] * 4]


async def test_the_heading_names_whom_the_table_waits_for():
    host = await at_table(at=lan_venue())
    cho = await guest(host, "Cho")
    await host.tap("Survey")
    assert ("Ben leads next" in host.text, "Ann's turn" in host.text) == (True, False)
    await host.tap("Politics", "Upcoming, cost 3")
    assert "Waiting for Cho" in host.text
    await cho.tap("Cho dissents")
    assert "Ben leads Politics" in host.text


@pytest.mark.parametrize(("players", "size"), [(2, (390, 844)), (5, (390, 844)), (3, (320, 568)), (5, (1024, 768))])
async def test_a_trader_can_earn_twenty(players, size):
    app = await at_table(players=players, size=size)
    await app.tap("Trade", "Ben trades more", "Ben trades 20")
    assert app.has("Ben, 20 Influence")


@pytest.mark.parametrize("size", [(1024, 768), (820, 1180), (1440, 900)])
@pytest.mark.parametrize("taps", [["Survey"], ["Trade", "Ann trades 2"], ["Politics", "Upcoming, cost 4", "Boost 1"]])
async def test_nothing_on_the_centrepiece_is_under_20_pixels_but_a_sheet_is_as_ever(size, taps):
    table = Table(5, upcoming=[9, 5, 18, 21], active=[17, 27, None, None], stacks=(1, 0, 9, 9, 9, 9))
    app = await at_table(table, lan_venue(), size)

    def sizes():
        return {each.size for each in drawn(app.session.page.controls[0]) if isinstance(each, ft.Text)}

    await app.tap(*taps)
    assert min(sizes()) == 20
    await app.tap("Menu")
    assert min(sizes()) < 20


async def test_the_other_tabs_are_drawn_unseen_while_the_table_is_idle(monkeypatch):
    monkeypatch.setattr(screen, "IDLE_SECONDS", 0)
    ready = await at_table()
    await ready.shell.screen._preparing
    assert "In the bag" not in ready.text
    monkeypatch.setattr(screen, "IDLE_SECONDS", 99)
    fresh = await Headless.open(ready.venue, ready.shell.route)
    sent = []
    for app in (ready, fresh):
        app.link.sent.clear()
        await app.tap("Clout tab")
        assert "In the bag: 42" in app.text
        sent.append(sum(map(len, app.link.sent)))
    assert sent[0] * 5 < sent[1]


async def test_a_tablet_that_is_turned_or_a_window_made_narrow_is_laid_out_as_if_opened_so():
    def stretched(app):
        return [each.expand for each in drawn(app.session.page.controls[0]) if isinstance(each, ft.Container)]

    app = await at_table(size=(1024, 768))
    for width, height in ((768, 1024), (390, 844), (1024, 768)):
        app.session.apply_page_patch({"width": width, "height": height})
        await app.shell.perform(lambda: None)
        assert stretched(app) == stretched(await at_table(size=(width, height)))
