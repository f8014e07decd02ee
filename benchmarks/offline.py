"""The offline app's start and download, beside a one-button Flet app put together as `flet publish` would."""

import gzip
import io
import statistics
import tempfile
import time
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import flet as ft
import flet_web
from playwright.sync_api import Playwright, sync_playwright

from benchmarks.browser import compared
from benchmarks.figure import Figure
from companion.host.offline import bytecode, site
from companion.host.offline.pack import pack
from companion.host.offline.sources import Runtime
from tests.browser.harness import WAKE
from tests.browser.offline import PATH, SAFARI, Host, OwnPhone, built

RUNS = 7
ONE_BUTTON = 'import flet as ft\nft.run(lambda page: page.add(ft.Button("New game")))\n'
LEAST = b"""
import flet as ft
from pydantic import BaseModel
from companion.host.offline import bytecode

class Label(BaseModel):
    text: str = "New game"

def run(worker):
    async def main(page):
        page.add(ft.Button(Label().text))
        worker.shown()
        await bytecode.keep(worker.keepBytecode, worker.idle)

    ft.run(main)
"""
"""In place of our app, on our site: the least that any app with pydantic could take there."""
HEAD = """<head>
<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'unsafe-inline' 'unsafe-eval' blob:">
<script>addEventListener("flutter-first-frame", () => navigator.serviceWorker.register("sw.js"))</script>"""
# Playwright's own waiting looks only twice a second.
SHOWN = f"""name => {{
    const tree = document.querySelector("flt-semantics-placeholder");
    if (tree) ({WAKE})(tree);
    const buttons = [...document.querySelectorAll("flt-semantics[role=button]")];
    return buttons.some(node => (node.getAttribute("aria-label") || node.textContent).startsWith(name));
}}"""
# So that both apps start from the browser's cache, with their hosts stopped.
KEEP_ALL = """addEventListener("fetch", (event) => event.respondWith(caches.open("all").then(async (cache) =>
    await cache.match(event.request) ?? cache.add(event.request).then(() => cache.match(event.request)))));"""


def _one_button_app() -> dict[str, bytes]:
    """Flet's own page, worker and Pyodide. Its libraries come unpacked, which spares it an install."""
    files = {path.relative_to(site.FLET).as_posix(): path.read_bytes() for path in site.FLET.rglob("*.*")}
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as app:
        app.writestr("main.py", ONE_BUTTON)
        for name, content in Runtime(site.FLET / "pyodide").libraries.items():
            if name.startswith(("flet/", "msgpack/", "repath.py", "six.py")):
                app.writestr(f"__pypackages__/{name}", content)
    with tempfile.TemporaryDirectory() as folder:
        page, fonts = Path(folder, "index.html"), Path(folder, "fonts.json")
        page.write_bytes(files["index.html"])
        fonts.write_bytes(files["assets/FontManifest.json"])
        flet_web.patch_index_html(
            str(page),
            PATH,
            pyodide=True,
            pyodide_script_path="main.py",
            app_package_url="app.zip",
            route_url_strategy=ft.RouteUrlStrategy.HASH,
            no_cdn=True,
        )
        flet_web.patch_font_manifest_json(str(fonts))
        index = page.read_text("utf-8").replace('"/pyodide/', f'"{PATH}pyodide/').replace("<head>", HEAD)
        files["index.html"], files["assets/FontManifest.json"] = index.encode(), fonts.read_bytes()
    # Flutter would put its own service worker, which keeps nothing, in the place of ours.
    bootstrap = files["flutter_bootstrap.js"].replace(b"    serviceWorkerSettings: {", b"    unused: {")
    return files | {"flutter_bootstrap.js": bootstrap, "app.zip": archive.getvalue(), "sw.js": KEEP_ALL.encode()}


def _least_app() -> dict[str, bytes]:
    app = Runtime(site.FLET / "pyodide").app() | {"companion/host/offline/app.py": LEAST}
    return site.seal(built().files | {"app.bin": gzip.compress(pack(app))}, built().common, built().fallback).files


def _seconds_to_start(phone: OwnPhone, host: Host, button: str = "New game", *, ours: bool = True) -> float:
    """In a browser that has just been opened, until the first button takes a tap."""
    began = time.perf_counter()
    phone.page.goto(host.url, wait_until="commit")
    phone.page.wait_for_function(SHOWN, arg=button, polling=20)
    seconds = time.perf_counter() - began
    if ours:
        phone.wait_for_snapshot()
    phone.switch_off_and_on()
    return seconds


def _starts(playwright: Playwright, folder: Path) -> Iterator[Figure]:
    with ExitStack() as stack:
        ours, least, plain = (stack.enter_context(Host(f)) for f in (built().files, _least_app(), _one_button_app()))
        phones = [stack.enter_context(OwnPhone(playwright, folder / str(number))) for number in range(4)]
        baseline = partial(_seconds_to_start, phones[0], plain, ours=False)
        starts = {
            "to the home screen": partial(_seconds_to_start, phones[1], ours),
            "into a game in progress": partial(_seconds_to_start, phones[2], ours, "End turn"),
            "of one button and pydantic on our site": partial(_seconds_to_start, phones[3], least),
        }
        first, plain_first = starts["to the home screen"](), baseline()
        yield _download("Chrome", ours, f"{plain.compressed_bytes() / 1e6:.1f} MB, one button")
        yield Figure("Offline app: first start", f"{first:.1f} s", baseline=f"{plain_first:.1f} s, one button")
        phones[2].open(ours.url).tap("New game", "Start")
        phones[2].wait_for_snapshot()
        phones[2].page.wait_for_timeout(1500 * bytecode.LOOK_SECONDS)
        phones[2].switch_off_and_on()
        for start in (baseline, *starts.values()):
            start()
        for host in (ours, least, plain):
            host.stop()
        # In turns, so that a busy moment slows them all alike.
        rounds = [[start() for start in (baseline, *starts.values())] for _ in range(RUNS)]
    plain_seconds, *medians = map(statistics.median, zip(*rounds, strict=True))
    for where, seconds in zip(starts, medians, strict=True):
        yield compared(f"Offline app: later start, {where}", seconds, plain_seconds, (".2f", "s"), 0.5)


def _download(browser: str, host: Host, baseline: str = "") -> Figure:
    size = host.compressed_bytes() / 1e6
    return Figure(f"Offline app: download with gzip, {browser}", f"{size:.1f} MB", "under 15 MB", size < 15, baseline)


def measure() -> Iterator[Figure]:
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        yield from _starts(playwright, Path(folder))
        with Host(built().files) as host, OwnPhone(playwright, Path(folder, "safari")) as phone:
            phone.context.add_init_script(SAFARI)
            phone.open(host.url).sees("New game")
            yield _download("the client that Safari and Firefox get", host)
