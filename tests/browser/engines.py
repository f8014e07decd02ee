"""WebKit and Firefox on a virtual screen, driven by the same names as `harness.Phone`. Linux only."""

import contextlib
import json
import os
import queue
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.common.utils import is_connectable
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from companion.host.offline import site
from companion.ui.app.double_tap import DOUBLE_MS
from tests.browser.harness import PATIENCE, WAKE, WHERE, free_port, starting
from tests.browser.offline import PATH, Host, built

PROGRAMS = {
    "webkit": next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None),
    "firefox": shutil.which("firefox-esr") or shutil.which("firefox"),
}
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 Version/18.6 Mobile Safari/604.1"
_UNCOVERED = "!document.querySelector('.cover:not([hidden])')"
_FIND = f"""(pattern) => {_UNCOVERED} && Array.from(
    document.querySelectorAll("flt-semantics[role=button]:not([aria-disabled=true])"),
).find((node) => new RegExp(pattern).test((node.ariaLabel || node.textContent).trim()))"""
_WATCH_THE_POINTER = """addEventListener("pointermove", ({clientX: x, clientY: y, screenX, screenY}) => {
    window.pointer = {x, y, corner: [screenX - x, screenY - y]};
}, true)"""
_WORDS = """() => [
    document.body.innerText, ...Array.from(document.querySelectorAll("[aria-label]"), (node) => node.ariaLabel),
].join(" | ").replaceAll("\\n", " | ")"""
_OBEY = """(async () => {
    for (let done = null; ;) {
        const asking = fetch("/job", {method: "POST", body: JSON.stringify(done)});
        const job = await asking.then((answer) => answer.json()).catch(() => null);
        done = job && [job[0], await (async () => eval(job[1]))().catch((error) => ({failed: String(error)})) ?? null];
    }
})();"""


def until(look, what):
    end = time.monotonic() + PATIENCE / 1000
    while not (found := look()):
        assert time.monotonic() < end, f"Never came: {what() if callable(what) else what}"
        time.sleep(0.1)
    return found


class Desk(contextlib.ExitStack):
    """A screen and a home folder for one browser, and the programs started there.

    The browser's proxy is a loopback port that nothing listens on, so it reaches 127.0.0.1 and nothing else.
    """

    def __init__(self, engine, home):
        super().__init__()
        self.engine, self.program, self.profile = engine, str(PROGRAMS[engine]), home / "profile"
        self.profile.mkdir(parents=True)
        closed = self.enter_context(socket.socket())
        closed.bind(("127.0.0.1", 0))
        self.flags = (self._webkit if engine == "webkit" else self._firefox)(closed.getsockname()[1])
        # In the language "C", Flutter cannot start.
        language = dict.fromkeys(("LANG", "LC_ALL", "LANGUAGE"), "en_US")
        self.env = {"PATH": os.environ["PATH"], "HOME": str(home), "NO_AT_BRIDGE": "1", **language}
        self._log = self.enter_context((home / "log").open("a"))
        size = ("-screen", 0, "500x1000x24")
        screen = self.start("Xvfb", "-displayfd", 1, "-nolisten", "tcp", "-noreset", *size, stdout=subprocess.PIPE)
        self.env["DISPLAY"] = f":{int(screen.stdout.readline())}"

    def _webkit(self, proxy):
        contained = [f"--proxy=http://127.0.0.1:{proxy}", "--ignore-host=127.0.0.1"]
        return [*contained, f"--user-agent={IPHONE}"]

    def _firefox(self, proxy):
        settings = {
            "network.proxy.type": 1,
            **dict.fromkeys(("network.proxy.http", "network.proxy.ssl"), "127.0.0.1"),
            **dict.fromkeys(("network.proxy.http_port", "network.proxy.ssl_port"), proxy),
            **dict.fromkeys(("network.proxy.failover_direct", "network.proxy.allow_bypass"), False),
            "network.dns.disabled": True,
            # Nothing of the browser's own may lie over the page.
            "browser.preonboarding.enabled": False,
            "browser.aboutwelcome.enabled": False,
            "browser.download.alwaysOpenPanel": False,
            "browser.sessionstore.resume_from_crash": False,
            "datareporting.policy.dataSubmissionEnabled": False,
            "toolkit.startup.max_resumed_crashes": -1,
        }
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in settings.items())
        (self.profile / "user.js").write_text("".join(lines))
        return ["--profile", str(self.profile)]

    def start(self, *command, stdout=None):
        output = {"stdout": stdout or self._log, "stderr": self._log}
        process = subprocess.Popen([*map(str, command)], env=self.env, start_new_session=True, **output)
        self.callback(self.end, process, signal.SIGTERM)
        return process

    def end(self, process, how=signal.SIGKILL):
        """With all that it started."""
        if process.returncode is None:
            with process:
                os.killpg(process.pid, how)

    def xdotool(self, *steps):
        subprocess.run(["xdotool", *map(str, steps)], env=self.env, check=True, stdout=self._log)


class OtherPhone:
    """Finds controls in the accessibility tree, and presses them with the screen's own pointer."""

    def __init__(self, desk):
        self.desk = desk
        self._touched, self._corner = 0, (0, 100)

    def run(self, function, *arguments):
        raise NotImplementedError

    def wait_until(self, script):
        return until(lambda: self.run(f"async () => {script}"), lambda: f"{script} in {self.words()}")

    def wake(self):
        switch = "document.querySelector('flt-semantics-placeholder')"
        self.wait_until(f"!window.leaving && {_UNCOVERED} && Boolean({switch})")
        self.run(f"() => {{ {_WATCH_THE_POINTER} }}")
        self.run(f"() => ({WAKE})({switch})")
        return self

    def reload(self):
        self.run("() => { window.leaving = setTimeout(() => location.reload(), 200); }")
        return self.wake()

    def tap(self, *names):
        for name in names:
            time.sleep(max(0, self._touched - time.monotonic() + DOUBLE_MS / 1000 + 0.03))
            where = self._reach(name)
            self._point(where["x"], where["y"], "click", 1)
            self._touched = time.monotonic()

    def _fit_window(self):
        """As narrow as it goes, and before the app starts: a later resize moves a button from under the pointer."""
        self.run("() => true")  # The browser is up, and has given the window its own size.
        window = ("search", "--sync", "--onlyvisible", "--class", "MiniBrowser|firefox")
        self.desk.xdotool(*window, "windowmove", 0, 0, "windowsize", 450, 1000)
        self.wait_until("innerWidth <= 500")

    def _point(self, x, y, *then):
        """Where the page begins on the screen is learnt from where it sees the pointer."""

        def arrived():
            self.desk.xdotool("mousemove", int(x + self._corner[0]), int(y + self._corner[1]))
            if not (seen := self.run("() => window.pointer")):
                self.desk.xdotool("mousemove", 210, 410)
                return False
            self._corner = seen["corner"]
            return abs(seen["x"] - x) < 3 and abs(seen["y"] - y) < 3

        until(arrived, f"the pointer at {x}, {y}")
        self.desk.xdotool(*then)

    def _reach(self, name):
        last = None

        def at_rest():
            nonlocal last
            find = f"(pattern) => [({_FIND})(pattern)].filter(Boolean).map({WHERE})[0]"
            before, last = last, self.run(find, starting(name).pattern)
            if last and last == before and last["drag"]:
                x, y, _, down = last["drag"]
                return self._point(x, y, "click", "--repeat", 2, 5 if down < 0 else 4)  # The wheel.
            return last == before and last

        return until(at_rest, lambda: f"{name} in {self.words()}")

    def words(self):
        return self.run(_WORDS)

    def sees(self, *texts):
        until(lambda: all(words in self.words() for words in texts), lambda: f"{texts} in {self.words()}")


class Guest(OtherPhone):
    """A browser under WebDriver, for the served app."""

    def __init__(self, desk):
        super().__init__(desk)
        port = free_port()
        if desk.engine == "webkit":
            options, command = webdriver.WebKitGTKOptions(), ["WebKitWebDriver"]
            options.add_argument("--automation")
        else:
            options, command = webdriver.FirefoxOptions(), ["geckodriver", f"--websocket-port={free_port()}"]
        options.binary_location = desk.program
        options.arguments.extend(desk.flags)
        desk.start(*command, "--host=127.0.0.1", f"--port={port}")
        until(lambda: is_connectable(port, "127.0.0.1"), command[0])
        direct = ClientConfig(f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": "DIRECT"}))
        self.driver = webdriver.Remote(RemoteConnection(client_config=direct), options=options)
        desk.callback(self.driver.quit)
        self._fit_window()

    def run(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def open(self, url):
        self.driver.get(url)
        return self.wake()


class Owner(OtherPhone):
    """The offline app in an ordinary browser, since under WebDriver WebKit keeps nothing on disk.

    One script is added to the site. It runs `preamble`, then asks the host for scripts to run.
    """

    def __init__(self, desk, preamble):
        super().__init__(desk)
        page = built().files["index.html"].decode().replace('<base href="./">', f'<base href="{PATH}">')
        page = page.replace("</title>", f"</title><script>{preamble};{_OBEY}</script>")
        self.site = site.seal(built().files | {"index.html": page.encode()}, built().common, {})
        self.host = desk.enter_context(Host(self.site.files))
        self.host.posted = self._exchange
        self._job, self._answers, self._browser = None, queue.Queue(), None

    def _exchange(self, body):
        if done := json.loads(body):
            self._answers.put(done)
        for _ in range(100):
            if (job := self._job) and not (done and done[0] == job[0]):
                return json.dumps(job).encode()
            time.sleep(0.01)
        return b"null"

    def run(self, function, *arguments):
        self._job = job = (time.monotonic(), f"({function})(...{json.dumps(arguments)})")
        while (done := self._answers.get(timeout=PATIENCE / 1000))[0] != job[0]:
            pass
        self._job = None
        assert not (isinstance(done[1], dict) and "failed" in done[1]), done[1]
        return done[1]

    def restart(self):
        """Without a goodbye, as when a phone swipes the app away."""
        if self._browser is not None:
            self.desk.end(self._browser)
        self._browser = self.desk.start(self.desk.program, *self.desk.flags, self.host.url)
        self._fit_window()
        return self.wake()

    def lose_storage_process(self):
        """As iOS does to a suspended app. Only this browser's own process is ended."""
        own = subprocess.check_output(["pgrep", "-g", str(self._browser.pid), "WebKitNetworkPr"], text=True)
        os.kill(int(own), signal.SIGKILL)
