"""A static host for the offline app, and a phone whose browser can be closed and opened again."""

import gzip
import mimetypes
import re
import textwrap
import threading
from contextlib import contextmanager
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from companion.host.offline import site
from companion.host.offline.pack import pack
from companion.host.offline.site import CLIENTS
from companion.host.offline.sources import Runtime
from companion.ui.kit.theme import APP_NAME
from tests.browser.harness import CHROMIUM, FLAGS, PATIENCE, Phone, free_port

PATH = "/games/oblivion/"
FIRST, SECOND = APP_NAME, "Oblivion Build Two"
"""The titles of the two builds."""
TROUBLE = re.compile(r"Traceback|The snapshot is dropped(?!.*another build)")
QUOTA = 70_000_000
# Makes IndexedDB look at its quota again.
_ASK_FOR_TOO_MUCH = """size => new Promise((refused, accepted) => {
    const opening = indexedDB.open("filler");
    opening.onupgradeneeded = () => opening.result.createObjectStore("all").put(new Blob([new Uint8Array(size)]), 0);
    [opening.onerror, opening.onsuccess] = [() => refused(), accepted];
})"""
SAFARI = """
    Object.defineProperty(navigator, "vendor", {value: "Apple Computer, Inc."});
    delete window.ImageDecoder;
    delete Intl.v8BreakIterator;
"""
"""Makes Chromium look enough like Safari to be given its client."""
built = cache(site.assemble)


@cache
def second_build():
    """One Python file differs, and not in length, so bytecode left over from the first build would show."""
    app, theme = Runtime(site.FLET / "pyodide").app(), "companion/ui/kit/theme.py"
    app[theme] = app[theme].replace(FIRST.encode(), SECOND.encode())
    return site.seal(built().files | {"app.bin": gzip.compress(pack(app))}, built().common, built().fallback)


class Host:
    """Serves `files` under a sub-path on loopback, and notes each file that it sent."""

    def __init__(self, files, path=PATH):
        self.files, self.path, self.port = dict(files), path, free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.url = self.origin + path
        self.sent, self.missed = [], []
        self._server = None

    def start(self):
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if host.files is None:  # Hangs up, as good as gone.
                    return None
                name = self.path.partition("?")[0].removeprefix(host.path) or "index.html"
                content = host.files.get(name)
                if content is None:
                    host.missed.append(name)
                    return self.send_error(404)
                # As real hosts do, so that the browser can ask whether its copy is still good.
                tag = f'"{hash(content)}"'
                fresh = self.headers["if-none-match"] == tag
                self.send_response(304 if fresh else 200)
                self.send_header("etag", tag)
                self.send_header("content-type", mimetypes.guess_type(name)[0] or "application/octet-stream")
                self.send_header("content-length", str(len(content)))
                self.end_headers()
                if not fresh:
                    host.sent.append(name)
                    self.wfile.write(content)
                return None

            def do_POST(self):
                answer = host.posted(self.rfile.read(int(self.headers["content-length"])))
                self.send_response(200)
                self.end_headers()
                self.wfile.write(answer)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), Handler)
        self._server.handle_error = lambda *_: None  # A browser may hang up at any time.
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def stop(self):
        if self._server is not None:
            self._server.shutdown()
            self._server.server_close()
            self._server = None

    def compressed_bytes(self):
        """What was sent so far would weigh with gzip, as hosts send it."""
        return sum(min(len(self.files[name]), len(gzip.compress(self.files[name], 6))) for name in self.sent)

    __enter__ = start

    def __exit__(self, *_):
        self.stop()


class OwnPhone(Phone):
    """A phone with a profile on disk. `errors` collects Python's tracebacks and the page's."""

    def __init__(self, playwright, profile, **options):
        self._launch = lambda: playwright.chromium.launch_persistent_context(
            profile,
            executable_path=CHROMIUM,
            args=FLAGS,
            viewport={"width": 390, "height": 844},
            has_touch=True,
            is_mobile=True,
            locale="en-US",
            **options,
        )
        self.errors = []
        self._switch_on()

    def _switch_on(self):
        super().__init__(None, context=self._launch())
        self._tools = None
        self.context.on("console", lambda line: TROUBLE.search(line.text) and self.errors.append(line.text))
        self.context.on("weberror", lambda error: self.errors.append(error.error.message))

    def switch_off_and_on(self):
        self.close()
        self._switch_on()

    def restart(self, url):
        self.switch_off_and_on()
        return self.open(url)

    def wait_until(self, script):
        """Playwright's own waiting does not await a promise."""
        for _ in range(PATIENCE // 100):
            if self.page.evaluate(script):
                return
            self.page.wait_for_timeout(100)
        raise AssertionError(f"Never true: {script}")

    def wait_for_update(self):
        self.wait_until("import('./updates.js').then(updates => updates.updateWaits())")

    def wait_for_bytecode(self):
        self.wait_until("caches.match('bytecode').then(Boolean)")

    def wait_for_snapshot(self):
        self.wait_until("caches.match('snapshot').then(Boolean)")

    def limit_storage(self, host, size=QUOTA):
        """Sets the browser's own quota. Call it before opening the app: IndexedDB remembers how much room it had."""
        self._tools = self._tools or self.context.new_cdp_session(self.page)
        self._tools.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": size})
        return self

    @contextmanager
    def storage_full(self, host):
        self.limit_storage(host, 1)
        self.page.evaluate(_ASK_FOR_TOO_MUCH, QUOTA)
        yield
        self.limit_storage(host)

    def close(self):
        super().close()
        assert self.foreign == []

    def __enter__(self):
        return self

    def __exit__(self, failure, *_):
        if failure:
            print(self.errors, self.outline())
        self.close()
        assert failure or not self.errors, "\n".join(self.errors)


class BrowserPython:
    """The site's Python and storage in an empty page, with no screens."""

    def __init__(self, playwright, profile):
        self.host = Host(built().files | {"index.html": b"<!DOCTYPE html>"}).start()
        self.phone = OwnPhone(playwright, profile).limit_storage(self.host)
        self.page = self.phone.page

    def run(self, code):
        """The value of the last expression. What Python raises is raised here."""
        return self.page.evaluate("code => python.runPythonAsync(code)", textwrap.dedent(code))

    def delete_database(self):
        self.page.evaluate("new Promise(done => indexedDB.deleteDatabase('oblivion-companion').onsuccess = done)")

    def __enter__(self):
        self.page.goto(self.host.url)
        self.page.evaluate("""async () => {
            window.python = await (await import("./python.js")).startPython();
            python.globals.set("Records", (await import("./records.js")).Records);
        }""")
        return self

    def __exit__(self, *_):
        self.phone.close()
        self.host.stop()


def kept_by(site, client):
    """The files that a browser with this client keeps for use offline."""
    return (*site.common, *CLIENTS[client])
