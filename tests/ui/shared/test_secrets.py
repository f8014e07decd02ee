"""What is sent to a seat's browser, message by message, tells nothing of another seat's hand."""

import re

import msgpack
import pytest

from companion.oblivion.play.clout import DrawClout
from companion.oblivion.rules import RULES
from companion.ui.oblivion.table import screen
from tests.oblivion.tables import ANN, BEN, Table
from tests.ui.games import guest, lan_venue
from tests.ui.headless import Headless


@pytest.fixture(autouse=True)
def never_idle(monkeypatch):
    """An idle screen draws its other tabs, at a moment that no two runs share."""
    monkeypatch.setattr(screen, "IDLE_SECONDS", 3600)


def decoded(sent):
    """The messages with control ids renumbered, and call ids, games' ids and times of day left out."""
    ids = {}

    def plain(value, key=None):
        if isinstance(value, dict):
            return {name: plain(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [plain(each) for each in value]
        if key in ("_i", "id", "control_id"):
            return ids.setdefault(value, len(ids))
        if key in ("call_id", "uid"):
            return ""
        return re.sub(r"\d\d:\d\d|(?<=/game/)[\w-]+", "", value) if isinstance(value, str) else value

    return [plain(msgpack.unpackb(message, strict_map_key=False)) for message in sent]


async def bens_messages(changed_hand, face):
    table = Table(upcoming=[27, 28, 29, 30], app_bag=True)
    game = table.play(DrawClout(player=ANN, count=3), DrawClout(player=BEN, count=2)).game
    tokens = tuple(each.but(face=face) if each.owner == changed_hand else each for each in game.clout.tokens)
    at = lan_venue()
    live = await at.lobby.start(RULES, game.but(clout=game.clout.but(tokens=tokens)))
    host = await Headless.open(at, f"/game/{live.id}")
    ben = await guest(host, "Ben")
    await host.tap("Draw Clout: Ann", "Spend Clout: Ann", "Discard any one")
    await ben.tap(
        "Undo", "Close", "Politics", "It is Ann's", "Upcoming, cost 5", "Ben follows with 2", "Odds for Ben", "Back"
    )
    await ben.tap("Suggest", "Back", "Menu", "Log", "Back", "Rules tab", "Score tab", "Clout tab", "Odds")
    return decoded(ben.link.sent)


async def test_a_seats_messages_are_the_same_whatever_another_seat_holds():
    one = await bens_messages(ANN, "survey")
    assert len(one) > 20
    assert one == await bens_messages(ANN, "warfare")


async def test_they_do_differ_with_the_seats_own_hand():
    assert await bens_messages(BEN, "survey") != await bens_messages(BEN, "warfare")
