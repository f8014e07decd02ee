"""The offline app's start and download, beside a one-button Flet app put together as `flet publish` would."""

import gzip
import io
import statistics
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

import flet as ft
import flet_web
from playwright.sync_api import Playwright, sync_playwright

from benchmarks.browser import compared
from benchmarks.figure import Figure
from companion.host.offline import bytecode, site
from companion.host.offline.pack import pack
from companion.host.offline.sources import Runtime
from tests.browser.offline import PATH, SAFARI, Host, OwnPhone, built

RUNS = 3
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


def _seconds_to_start(phone: OwnPhone, host: Host, button: str = "New game") -> float:
    """In a browser that has just been opened, until the first button takes a tap."""
    phone.switch_off_and_on()
    began = time.perf_counter()
    phone.open(host.url).button(button).wait_for()
    return time.perf_counter() - began


def _starts(playwright: Playwright, folder: Path) -> Iterator[Figure]:
    with (
        Host(built().files) as host,
        Host(_one_button_app()) as plain_host,
        OwnPhone(playwright, folder / "ours") as phone,
        OwnPhone(playwright, folder / "plain") as plain_phone,
    ):

        def both() -> tuple[float, float]:
            plain = _seconds_to_start(plain_phone, plain_host)
            plain_phone.switch_off_and_on()
            ours = _seconds_to_start(phone, host)
            phone.wait_for_snapshot()
            phone.switch_off_and_on()
            return ours, plain

        ours, plain = both()
        yield _download("Chrome", host, f"{plain_host.compressed_bytes() / 1e6:.1f} MB, one button")
        yield Figure("Offline app: first start", f"{ours:.1f} s", "none", True, f"{plain:.1f} s, one button")
        both()
        host.stop()
        plain_host.stop()
        ours, plain = map(statistics.median, zip(*(both() for _ in range(RUNS)), strict=True))
        yield _later_start("to the home screen", ours, plain)

        phone.open(host.url).tap("New game", "Start")
        phone.sees("End turn")
        phone.page.wait_for_timeout(1500 * bytecode.LOOK_SECONDS)
        ours = statistics.median(_seconds_to_start(phone, host, "End turn") for _ in range(RUNS))
        yield _later_start("into a game in progress", ours, plain)

    with Host(_least_app()) as host, OwnPhone(playwright, folder / "least") as phone:
        phone.open(host.url).wait_for_snapshot()
        least = statistics.median(_seconds_to_start(phone, host) for _ in range(RUNS))
        yield _later_start("of one button and pydantic on our site", least, plain)


def _later_start(where: str, ours: float, plain: float) -> Figure:
    return compared(f"Offline app: later start, {where}", ours, plain, (".1f", "s"), 0.5)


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
