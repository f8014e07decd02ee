"""A real browser notices a bad link, mends it, and says what came of its last tap."""

from tests.browser.positions import save
from tests.browser.relay import DOWN, Relay
from tests.oblivion.tables import opening

HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_tap_counts_once_through_stalls_cuts_a_reload_and_a_restart(new_phone, server):
    save(server.data, opening())
    relay = Relay(server)
    phone, beats = new_phone(), []
    phone.context.add_init_script("delete AbortSignal.timeout")  # As on iOS 15.
    phone.page.on("websocket", lambda link: link.on("framesent", lambda frame: beats.append(b'"beat"' in frame)))
    phone.open(relay.through(server.url)).sees("End turn")

    def beats_in(seconds, *, hidden):
        phone.page.evaluate(HIDE, hidden)
        phone.page.wait_for_timeout(300)
        beats.clear()
        phone.page.wait_for_timeout(1000 * seconds)
        return sum(beats)

    assert beats_in(1.2, hidden=True) == 0
    assert 1 <= beats_in(2, hidden=False) <= 4

    def tap_as(fault, name):
        """The fault begins just before the touch, so no cover is there yet to take it."""
        box = phone.button(name).bounding_box()
        phone.page.wait_for_timeout(400)
        fault()
        phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        phone.page.wait_for_timeout(300)

    tap_as(relay.stall, "Add Influence: Ann")
    phone.sees("Your last tap may not have arrived")
    relay.mend(late=True)
    phone.sees("Your last tap did not count")
    phone.tap("Add Influence: Ann")
    phone.misses("did not count")
    relay.deliver()

    tap_as(lambda: relay.stall(DOWN), "Survey")
    relay.mend(late=True)
    phone.sees("Your last tap counted: Ann leads Survey", "Ann, 1 Influence")

    tap_as(relay.stall, "Add Influence: Ann")
    phone.page.goto("about:blank")
    relay.cut()
    relay.mend()
    phone.open(relay.through(server.url)).sees("Your last tap did not count", "Ann, 1 Influence")

    relay.delay = 0.5
    phone.double_tap("Research")
    phone.sees("Research, 13 left")
    relay.delay = 0

    server.kill()
    phone.sees("Every move so far is saved")
    server.start()
    phone.misses("Link lost")
    phone.tap("Add Influence: Ben")
    phone.sees("Ben, 1 Influence", "Research, 13 left")
    relay.close()
