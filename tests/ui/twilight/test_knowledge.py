"""A screen that is passed around uses what the exploring player knows, and nothing that anyone else does."""

import pytest

from companion.core.moves import Move
from companion.twilight.activation import Activate, Deactivate, Probe
from companion.twilight.rules import RULES
from tests.twilight.tables import ANN, BEN, CHO, Table
from tests.ui.headless import Headless, venue
from tests.ui.twilight.test_screens import probe, table

SKIPPED = ("Back", "Undo", "Menu", "Details of", "Nobody holds", "Ann holds", "Ben holds", "Cho holds")
"""A player's details hold their private look, which is for whoever asks for it."""
PAGES = ("", "/galaxy", "/odds", "/log", "/system/1", "/system/2")


def probed(*faces):
    """Ann has probed two planets and Cho a third, and nobody has seen the fourth."""
    table = Table(dealt=True).go(ANN, 2, fighter=1).play(Probe()).go(CHO, fighter=1).play(Probe()).go(BEN)
    game = table.play(Deactivate()).game
    placed = zip(game.counters, faces, strict=True)
    return game.but(counters=tuple(each.but(face=face, face_up=False, gone=False) for each, face in placed))


async def every_screen(game, seat, explorer, size, pages=PAGES):
    """The text of each page of the host's screen, and of all that one tap there opens without making a move."""
    at = venue()
    live = await at.lobby.start(RULES, game)
    app, seen = await Headless.open(at, f"/game/{live.id}", size=size), []
    if seat is not None:
        await at.lobby.seats.take(live.id, app.shell.visitor.device, seat)
    if explorer is not None:
        await app.shell.perform(Activate(player=explorer, system=1))
    for page in pages:
        route = f"/game/{live.id}{page}"
        await app.go(route)
        seen.append(app.text)
        for name, control in app.buttons():
            own = explorer is None and name.startswith("Private odds")
            if not (own or name.startswith(SKIPPED) or name.endswith(" tab") or isinstance(control.data.action, Move)):
                await app.press(dict(app.buttons())[name])
                seen.append(app.text)
                await (app.tap("Close") if app.has("Close") else app.go(route))
    return seen


@pytest.mark.parametrize(
    ("seat", "explorer", "size"), [(ANN, BEN, (390, 844)), (ANN, None, (1024, 768)), (None, BEN, (1024, 768))]
)
async def test_swapping_the_counters_that_the_explorer_has_not_seen_changes_no_screen(seat, explorer, size):
    games = probed("radiation", "wealth-4", "locals-3", "lazax"), probed("peaceful", "ambush-3", "hostage", "settlers")
    one, other = [await every_screen(game, seat, explorer, size) for game in games]
    assert len(one) > 25
    assert one == other


async def test_swapping_a_counter_that_the_explorer_has_seen_does_change_the_odds():
    games = probed("radiation", "wealth-4", "locals-3", "lazax"), probed("peaceful", "wealth-4", "locals-3", "lazax")
    one, other = [await every_screen(game, CHO, ANN, (390, 844), [""]) for game in games]
    assert one[0] == other[0]
    assert "Land 8 Ground Forces: 0%" in "".join(one) and "Land 8 Ground Forces: 0%" not in "".join(other)


async def test_a_shared_phone_uses_your_note_where_you_have_probed():
    app = await table()
    await probe(app)
    await app.tap("Private look", "Note Planet 1", "Radiation", "Hide it", "End activation")
    await app.tap("Ben explores", "Planet 1", "Odds at Planet 1")
    assert "Radiation: 6%" in app.text
    await app.tap("Close", "End activation", "Ann explores", "Planet 1")
    assert "Radiation" not in app.text
    await app.tap("Odds at Planet 1")
    assert "Radiation: 100%" in app.text
    await app.tap("Close", "Land on Planet 1", "Land 2 Ground Forces: 0%", "As noted: Radiation")
    assert "Remove 2 Ground Forces" in app.text
