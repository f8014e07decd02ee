"""Drives the real app in Chromium by accessible names. Everything stays on loopback."""

import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlparse

from playwright.sync_api import expect

from companion.ui.app.double_tap import DOUBLE_MS

ROOT = Path(__file__).resolve().parents[2]
CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE = 60_000

# Where a control is and, if a list hides that place, the drag that brings it nearer.
WHERE = """node => {
    const centre = (box) => [box.x + box.width / 2, box.y + box.height / 2];
    let [x, y] = centre(node.getBoundingClientRect()), drag = null;
    for (let list = node.parentElement; list?.tagName === "FLT-SEMANTICS"; list = list.parentElement) {
        const box = list.getBoundingClientRect(), [, midY] = centre(box);
        const pull = (far, size) => Math.max(-0.45 * size, Math.min(0.45 * size, far));
        if (!list.style.overflowX && !list.style.overflowY || list.style.overflowX === "visible") continue;
        // At the edge, since on a desktop's user agent a text field would take the drag.
        if (y < box.top + 4 || y > box.bottom - 4) drag = [box.left + 12, midY, 0, pull(midY - y, box.height)];
    }
    return {x, y, drag};
}"""
WAKE = """node => {
    const box = node.getBoundingClientRect();
    const centre = {clientX: box.x + box.width / 2, clientY: box.y + box.height / 2};
    node.dispatchEvent(new MouseEvent('click', {bubbles: true, ...centre}));
}"""


def launch(playwright):
    return playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)


def is_local(url):
    parts = urlparse(url)
    return parts.scheme in ("blob", "data") or parts.hostname == "127.0.0.1"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`companion serve` as a process of its own."""

    def __init__(self, data, *flags):
        self.data = Path(data)
        self.port = 0
        """Any free one at first, and the same one after a restart."""
        self.flags = flags
        self.log = self.data.with_name(f"{self.data.name}-{secrets.token_hex(4)}.log")

    def start(self):
        command = [sys.executable, "-m", "companion", "--no-browser", "--port", str(self.port), "--data", self.data]
        self.log.parent.mkdir(parents=True, exist_ok=True)
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*command, *self.flags], cwd=ROOT, stdout=subprocess.PIPE, stderr=log, encoding="utf-8"
            )
        self.url = next((line.strip() for line in self.process.stdout if line.startswith("http://")), None)
        assert self.url, self.errors
        self.port = urlparse(self.url).port
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    @property
    def errors(self):
        return self.log.read_text()

    __enter__ = start

    def __exit__(self, *_):
        self.kill()


def starting(name):
    """Matches an accessible name that begins with these words."""
    return name if isinstance(name, re.Pattern) else re.compile(rf"^{re.escape(name).replace('/', '.')}(?!\w)")


class Phone:
    """One browser profile at phone size. It counts its taps and notes any request to another host.

    It finds controls in the accessibility tree, and then really touches the screen. A click on the tree would go
    straight to its button, past any layer that lies in a finger's way.
    """

    def __init__(self, browser, width=390, height=844, context=None, **options):
        self.context = context or browser.new_context(
            viewport={"width": width, "height": height}, has_touch=True, is_mobile=True, locale="en-US", **options
        )
        self.context.set_default_timeout(PATIENCE)
        self.context.grant_permissions(["screen-wake-lock"])
        self.foreign = []
        self.context.route(lambda url: not is_local(url), self._abort)
        self.page = self.context.new_page()
        self.taps = self._touched = 0

    def _abort(self, route):
        self.foreign.append(route.request.url)
        route.abort()

    def open(self, url):
        self.page.goto(url)
        return self.wake()

    def reload(self):
        self.page.reload()
        return self.wake()

    def wake(self):
        """Flutter builds its accessibility tree only when asked, and counts only a click at the very centre."""
        switch = self.page.locator("flt-semantics-placeholder")
        switch.wait_for(state="attached")
        switch.evaluate(WAKE)
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=starting(name)).first

    def tap(self, *names):
        for name in names:
            self.touch(self.page.get_by_role("button", name=starting(name), disabled=False).first)
            self.taps += 1

    def touch(self, control):
        last = None
        for _ in range(200):
            where = control.evaluate(WHERE)
            if where != last:  # Still moving.
                last = where
                self.page.wait_for_timeout(80)
            elif where["drag"]:
                last = None
                self.drag(*where["drag"])
            elif (early := 1000 * (self._touched - time.monotonic()) + DOUBLE_MS + 30) > 0:
                self.page.wait_for_timeout(early)  # Then look again: the last tap's answer may have moved it.
            else:
                self.page.touchscreen.tap(where["x"], where["y"])
                self._touched = time.monotonic()
                return
        raise AssertionError(f"Scrolling does not bring {control} into view")

    def spot(self, name):
        """Where a finger would aim for a button that is in view."""
        control = self.page.get_by_role("button", name=starting(name), disabled=False).first
        control.wait_for()
        self.page.wait_for_timeout(DOUBLE_MS + 200)
        where = control.evaluate(WHERE)
        return where["x"], where["y"]

    def double_tap(self, name, apart_ms=150):
        """Two real touches on one spot. They carry their own times, so a busy machine does not spread them out."""
        (x, y), screen, began = self.spot(name), self.context.new_cdp_session(self.page), time.time()
        for at in (began, began + apart_ms / 1000):
            time.sleep(max(0, at - time.time()))
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
        screen.detach()
        self._touched = time.monotonic()

    def drag(self, x, y, right, down):
        screen = self.context.new_cdp_session(self.page)
        for step in range(7):
            points = [{"x": x + right * step / 6, "y": y + down * step / 6}]
            screen.send(
                "Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points}
            )
        self.page.wait_for_timeout(150)  # So that the list does not fly on.
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        screen.detach()

    def type(self, label, words):
        box = self.page.get_by_role("textbox", name=label)
        self.touch(box)
        expect(box).to_be_focused(timeout=PATIENCE)
        self.page.wait_for_timeout(300)  # Text put in before Flutter has taken the focus is lost.
        box.fill(words)

    def _showing(self, words):
        return self.page.get_by_text(words).or_(self.page.get_by_label(words)).filter(visible=True)

    def sees(self, *texts):
        for words in texts:
            expect(self._showing(words).first).to_be_attached(timeout=PATIENCE)

    def misses(self, words):
        expect(self._showing(words)).to_have_count(0, timeout=PATIENCE)

    def outline(self):
        """The accessibility tree as text."""
        return self.page.locator("body").aria_snapshot()

    def shot(self, path):
        self.page.wait_for_timeout(500)
        self.page.screenshot(path=path)

    def close(self):
        self.context.close()


def both_tap(first, second, name, apart_ms):
    """Both aim before either touches, so the second finger lands on whatever is there by then."""
    aims = [(phone, phone.spot(name)) for phone in (first, second)]
    began = time.monotonic()
    for (phone, spot), at in zip(aims, (began, began + apart_ms / 1000), strict=True):
        time.sleep(max(0, at - time.monotonic()))
        phone.page.touchscreen.tap(*spot)
        phone._touched = time.monotonic()
