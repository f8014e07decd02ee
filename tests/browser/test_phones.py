"""Several phones at one table."""

import json
import re
import shutil

import msgpack

from companion.oblivion.play.clout import DrawClout
from tests.browser.harness import Server
from tests.browser.positions import save
from tests.browser.relay import Relay
from tests.oblivion.tables import ANN, BEN, Table

LAN = ("--lan", "--host", "127.0.0.1")


def seated(phone, link, name):
    phone.open(link).tap(f"I am {name}", "Yes")
    phone.sees("End turn")
    return phone


def test_three_phones_play_politics_through_a_cut_link_and_a_restart(new_phone, tmp_path):
    table = Table(upcoming=[27, 28, 29, 30], app_bag=True, clout_mix=(0, 0, 0, 0, 42, 0))
    save(tmp_path / "data", table.game)
    with Server(tmp_path / "data", *LAN) as server:
        ann = new_phone().open(server.url)
        ann.tap("Phones and seats")
        ann.sees("?key=")
        link = re.search(r"http://\S+key=[\w-]+", ann.outline())[0]
        assert link != server.url
        ann.tap("I am Ann", "Yes")
        relay = Relay(server)
        ben, cho = seated(new_phone(), relay.through(link), "Ben"), seated(new_phone(), link, "Cho")

        ann.sees("Your turn")
        ann.tap("Politics")
        ann.sees("Politics, 13 left")
        ann.tap("Upcoming, cost 3")
        ann.sees("Waiting")
        ben.sees("Follow or dissent?")
        cho.sees("Follow or dissent?")
        ben.tap("Ben follows with 2")
        cho.tap("Cho dissents")
        ann.misses("Waiting")
        ann.sees("Pool 3 of 3")
        ann.tap("Activate", "Close")
        ben.sees("Ben, 0 Influence, 2 Clout, Trade, Trade")
        cho.sees("Ben, 0 Influence, 2 Clout")
        cho.misses("Trade, Trade")

        ben.tap("Action")
        ben.sees("take a card")
        relay.cut()
        ben.sees("Link lost")
        ann.tap("Add Influence: Cho")
        relay.mend()
        ben.misses("Link lost")
        ben.tap("Research, 14 left: take a card")
        ann.sees("Research, 13 left")
        ben.sees("Cho, 1 Influence")

        relay.cut(silently=True)
        ben.sees("Link lost")
        at = ben.button("Add Influence: Ben").bounding_box()
        ben.page.mouse.click(at["x"] + 9, at["y"] + 9)
        ann.tap("Add Influence: Cho")
        relay.mend()
        ben.misses("Link lost")
        ben.sees("Cho, 2 Influence", "Ben, 0 Influence")

        server.kill()
        cho.sees("Link lost")
        server.start()
        for phone in (ann, ben, cho):
            phone.misses("Link lost")
        ann.tap("End turn")
        ben.sees("Your turn", "Trade, Trade")
        ben.reload().sees("Your turn")

        ann.tap("Menu", "Phones and seats", "Renew the key")
        cho.sees("This table has a new key")
        cho.page.goto(link[:-3] + "bad")
        cho.sees("This table needs its key")
        assert cho.page.locator("flutter-view").count() == 0
        relay.close()
    assert "Traceback" not in server.errors


def decoded(frames):
    """The messages with control ids renumbered, and session ids, call ids, ports and times of day left out."""
    ids = {}

    def plain(value, key=None):
        if isinstance(value, dict):
            return {name: plain(each, name) for name, each in value.items()}
        if isinstance(value, list):
            return [plain(each) for each in value]
        if key in ("_i", "id", "control_id"):
            return ids.setdefault(value, len(ids))
        if key in ("call_id", "session_id", "uid"):
            return ""
        return re.sub(r"^\d\d:\d\d$|(?<=127.0.0.1):\d+", "", value) if isinstance(value, str) else value

    return [plain(msgpack.unpackb(frame[1:], strict_map_key=False)) for frame in frames if frame[0] == 0]


def bens_messages(new_phone, folder, key):
    with Server(folder, *LAN) as server:
        host, ben, frames = new_phone().open(server.url), new_phone(), []
        ben.page.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
        seated(ben, f"{server.url.partition('?')[0]}?key={key}", "Ben")
        script = [
            (host, "Draw Clout: Ann", "Ann, 0 Influence, 4 Clout"),
            (host, "Spend Clout: Ann", None),
            (host, "Discard any one", "Ann, 0 Influence, 3 Clout"),
            (ben, "Undo", "Take it back"),
            (ben, "Close", "End turn"),
            (ben, "Politics", "Politics, 13 left"),
            (ben, "Upcoming, cost 5", "Follow or dissent?"),
            (ben, "Ben follows with 2", "Pool 3 of 5"),
            (ben, "Odds for Ben", "Close"),
            (ben, "Close", "Table tab"),
            (ben, "Suggest", "Back"),
            (ben, "Back", "Table tab"),
            (ben, "Menu", "Dark or light"),
            (ben, "Log", "Ann draws 1 Clout"),
            (ben, "Back", "Table tab"),
            (ben, "Clout tab", "In the bag"),
            (ben, "Odds", "%"),
        ]
        for phone, button, result in script:
            phone.tap(button)
            if result:
                ben.sees(result)
        ben.page.wait_for_timeout(1000)
        host.close()
        ben.close()
    # Calls to the browser's services run beside the drawing, so their place in the stream varies.
    return sorted(decoded(frames), key=lambda message: message[0])


def test_a_seats_messages_are_the_same_whatever_another_seat_holds(new_phone, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "0")
    table = Table(upcoming=[27, 28, 29, 30], app_bag=True).play(
        DrawClout(player=ANN, count=3), DrawClout(player=BEN, count=2)
    )
    game, key = save(tmp_path / "one", table.game)
    shutil.copytree(tmp_path / "one", tmp_path / "other")
    path = tmp_path / "other" / "games" / f"{game}.json"
    saved = json.loads(path.read_text())
    saved["header"]["1"]["seed"] = "another"
    for token in saved["opening"]["1"]["clout"]["tokens"][:3]:
        token["face"] = "warfare" if token["face"] == "survey" else "survey"
    path.write_text(json.dumps(saved))

    one, other = (bens_messages(new_phone, tmp_path / name, key) for name in ("one", "other"))
    assert len(one) > 20
    assert one == other
