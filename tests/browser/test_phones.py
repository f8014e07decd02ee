"""What a guest's browser keeps: its key and its seat. `tests/ui/shared/test_seats.py` has the rest."""

import re

from tests.browser.harness import Server
from tests.browser.positions import save
from tests.oblivion.tables import Table


def test_a_guest_keeps_a_seat_through_a_restart_and_a_reload_until_the_key_is_renewed(new_phone, tmp_path):
    save(tmp_path / "data", Table(app_bag=True, clout_mix=(0, 0, 0, 0, 42, 0)).game)
    with Server(tmp_path / "data", "--lan", "--host", "127.0.0.1") as server:
        host = new_phone().open(server.url)
        host.tap("Draw Clout: Ben", "Phones and seats")
        host.sees("?key=")
        link = re.search(r"http://\S+key=[\w-]+", host.outline())[0]
        assert link != server.url
        ben = new_phone().open(link)
        ben.tap("I am Ben", "Yes")
        host.tap("Yes, seat Ben")
        ben.tap("To the table")
        ben.sees("Ben, 0 Influence, 1 Clout, 0 points, Trade")

        server.kill()
        ben.sees("Link lost")
        server.start()
        ben.misses("Link lost")
        ben.tap("End turn")
        ben.sees("Your turn")
        ben.reload().sees("Your turn", "Ben, 0 Influence, 1 Clout, 0 points, Trade")

        host.misses("Link lost")
        host.tap("Renew the key")
        ben.sees("This table has a new key")
        ben.page.goto(link[:-3] + "bad")
        ben.sees("This table needs its key")
        assert ben.page.locator("flutter-view").count() == 0
    assert "Traceback" not in server.errors
