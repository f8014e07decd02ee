"""The app in Chromium at phone size, beside a Flet page with one button."""

import contextlib
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

from playwright.sync_api import sync_playwright

from benchmarks.figure import Figure, megabytes
from companion.oblivion.model.state import Agenda
from companion.oblivion.play.agendas import SetSlot
from tests.browser.harness import ROOT, Phone, Server, free_port, launch
from tests.browser.positions import save
from tests.browser.relay import Relay
from tests.oblivion.looking import set_clout, set_turn
from tests.oblivion.tables import Table

LOADS = 7

# Asked at every frame. A locator is asked up to half a second apart.
_SHOWS = "words => document.querySelector('flt-semantics-host')?.innerHTML.includes(words)"


def late_game():
    """Five players with six planets each, and one Agenda still to be named."""
    table = Table(5, upcoming=[21, 9, 25, 19], active=[17, 10, 27, 8], stacks=(60,) * 6, supply=60)
    table.play(SetSlot(row="upcoming", slot=0, card=Agenda()))
    for player in range(5):
        table.play(set_clout(player=player, tokens=3))
        for kind in ("fertile", "metallic", "advanced", "prestige", "metallic", "advanced"):
            table.give_planet(player, type=kind, up=True, influence=3)
    return table.play(set_turn(round=12, player=0)).game


@contextlib.contextmanager
def one_button():
    port = free_port()
    with subprocess.Popen([sys.executable, "-m", "benchmarks._one_button", str(port)], cwd=ROOT) as process:
        try:
            for _ in range(300):
                with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.1)
            yield SimpleNamespace(port=port, url=f"http://127.0.0.1:{port}/")
        finally:
            process.terminate()


def _first_load(browser, server, words):
    phone, relay = Phone(browser), Relay(server)
    began = time.perf_counter()
    phone.open(relay.through(server.url)).page.wait_for_function(_SHOWS, arg=words)
    seconds = time.perf_counter() - began
    phone.close()
    relay.close()
    return seconds, relay.received / 1e6


def compared(name, ours, theirs, unit, most):
    ratio = ours / theirs
    return Figure(
        name,
        f"{ours:{unit[0]}} {unit[1]}, {ratio:.2f} times",
        f"at most {most} times",
        ratio <= most,
        f"{theirs:{unit[0]}} {unit[1]}",
    )


def _beside_one_button(browser, folder):
    save(folder, late_game())
    with Server(folder) as app, one_button() as plain:
        loads = [(*_first_load(browser, app, "End turn"), *_first_load(browser, plain, "Tapped")) for _ in range(LOADS)]
        seconds, size, plain_seconds, plain_size = map(statistics.median, zip(*loads, strict=True))
        yield compared("First load of the table, time", seconds, plain_seconds, (".1f", "s"), 1.2)
        yield compared("First load of the table, bytes", size, plain_size, (".1f", "MB"), 1.2)


def _five_screens(browser, folder):
    with Server(folder) as app:
        relay = Relay(app)
        phones = [Phone(browser).open(relay.through(app.url)) for _ in range(5)]
        for phone, name in zip(phones, ("Ann", "Ben", "Cho", "Dev", "Eli"), strict=True):
            phone.tap(f"Add Influence: {name}")
        phones[0].sees("Eli, 1 Influence")
        used = megabytes(app.process.pid)
        yield Figure("Server memory with one game and five screens", f"{used:.0f} MB", "under 200 MB", used < 200)
        for phone in phones[1:]:
            phone.close()
        waits = []
        for silently in (False, True) * 2:
            relay.cut(silently)
            phones[0].sees("Link lost")
            phones[0].page.wait_for_timeout(4000)
            relay.mend()
            began = time.perf_counter()
            phones[0].page.locator("#link").wait_for(state="hidden")
            phones[0].button("End turn").wait_for()
            waits.append(time.perf_counter() - began)
            phones[0].page.wait_for_timeout(1500)
        phones[0].close()
        relay.close()
        yield Figure("Back after the link returns, slowest of four", f"{max(waits):.1f} s", "under 5 s", max(waits) < 5)


def measure():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        yield from _beside_one_button(browser, Path(folder, "late"))
        yield from _five_screens(browser, Path(folder, "late"))
        browser.close()
