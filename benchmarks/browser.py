"""The app in Chromium at phone size, beside a Flet page with one button."""

import contextlib
import itertools
import random
import re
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
from companion.oblivion.model.words import ROLES
from companion.oblivion.play.corrections import SetClout, SetTurn
from tests.browser.harness import ROOT, Phone, Server, free_port, launch
from tests.browser.positions import save
from tests.browser.relay import Relay
from tests.browser.tasks import tasks
from tests.oblivion.tables import Table

LOADS, TAPS = 7, 21

# Asked at every frame. A locator is asked up to half a second apart.
_SHOWS = "words => document.querySelector('flt-semantics-host')?.innerHTML.includes(words)"

# From the tap until the new words are in the accessibility tree and the next frame has begun.
_TIME_A_TAP = """(button, words) => new Promise(done => {
    const began = performance.now();
    const watch = new MutationObserver(() => {
        if (!tree.innerHTML.includes(words)) return;
        watch.disconnect();
        requestAnimationFrame(() => done(performance.now() - began));
    });
    const tree = button.closest('flt-semantics-host');
    watch.observe(tree, {subtree: true, childList: true, attributes: true, characterData: true});
    button.click();
})"""


def _late_game():
    table = Table(5, upcoming=[21, 9, 25, 19], active=[17, 10, 27, 8], empires=True, stacks=(60,) * 6, supply=60)
    for player in range(5):
        table.play(SetClout(player=player, tokens=3))
        for kind in ("fertile", "metallic", "advanced", "prestige", "metallic", "advanced"):
            table.give_planet(player, type=kind, up=True, influence=3)
    return table.play(SetTurn(round=12, player=0)).game


@contextlib.contextmanager
def _one_button():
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


def _tap_ms(browser, url, steps):
    phone, times = Phone(browser).open(url), []
    for name, words in steps:
        phone.page.wait_for_timeout(1200)
        times.append(phone.button(name).evaluate(_TIME_A_TAP, words))
    phone.close()
    return statistics.median(times)


def _compared(name, ours, theirs, unit, most):
    ratio = ours / theirs
    return Figure(
        name,
        f"{ours:{unit[0]}} {unit[1]}, {ratio:.2f} times",
        f"at most {most} times",
        ratio <= most,
        f"{theirs:{unit[0]}} {unit[1]}",
    )


def _beside_one_button(browser, folder):
    save(folder, _late_game())
    with Server(folder) as app, _one_button() as plain:
        loads = [(*_first_load(browser, app, "End turn"), *_first_load(browser, plain, "Tapped")) for _ in range(LOADS)]
        seconds, size, plain_seconds, plain_size = map(statistics.median, zip(*loads, strict=True))
        yield _compared("First load of the table, time", seconds, plain_seconds, (".1f", "s"), 1.2)
        yield _compared("First load of the table, bytes", size, plain_size, (".1f", "MB"), 1.2)
        plain_tap = _tap_ms(browser, plain.url, [("Tapped", f"Tapped {n + 1}") for n in range(TAPS)])
        points = [("Add Influence: Ann", f"Ann, {n + 1} Influence") for n in range(TAPS)]
        roles = [("Survey", f"Survey, {59 - n} left") for n in range(TAPS)]
        for name, steps in (("+1 Influence", points), ("a role, passing the turn", roles)):
            ours = _tap_ms(browser, app.url, steps)
            yield _compared(f"Tap to updated table, five players: {name}", ours, plain_tap, (".0f", "ms"), 1.5)


def _five_screens(browser, folder):
    with Server(folder) as app:
        relay = Relay(app)
        phones = [Phone(browser).open(relay.through(app.url)) for _ in range(5)]
        for phone in phones:
            phone.tap("Add Influence: Ben")
        phones[0].sees("Ben, 5 Influence")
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


def _typical_game(phone, server):
    """Three players, Empires off: each role equally often, an Action's card in one turn of six, every Agenda named."""
    game, _ = save(server.data, Table(upcoming=[9, 10, 11, 12]).game)
    phone.page.evaluate("route => { location.hash = route }", f"/game/{game}")
    phone.sees("Round 1 · Ann's turn")
    rng, before, turns = random.Random(0), phone.taps, 0
    roles = itertools.cycle(rng.sample([role.title() for role in ROLES], len(ROLES)))

    def tap(*names):
        for name in names:
            phone.tap(name)
            phone.page.wait_for_timeout(250)

    while "finish the game" not in phone.outline():
        turns += 1
        if turns % 6 == 0:
            tap("Take a card", "Colonize")
        role = next(roles)
        tap(role)
        if role == "Trade":
            tap(*(f"{name} trades {rng.randint(1, 3)}" for name in rng.sample(["Ann", "Ben", "Cho"], 2)))
        elif role == "Politics":
            tap("Draw Clout: Ben", "Draw Clout: Cho", "Upcoming, cost 3", "Activate", re.compile("^Done$"))
            tap("Name all")
            while "Which Agenda?" in phone.outline():
                phone.touch(phone.page.get_by_role("button").nth(3 + rng.randrange(8)))
                phone.taps += 1
                phone.page.wait_for_timeout(400)
            tap("Spend Clout: Ben")
    tap("End turn")
    return (phone.taps - before) / turns, turns


def _taps(browser, folder):
    with Server(folder) as server:
        phone = Phone(browser).open(server.url)
        for task, taps, budget in tasks(phone, server):
            yield Figure(f"Taps: {task}", str(taps), f"at most {budget}", taps <= budget)
        average, turns = _typical_game(phone, server)
        phone.close()
    yield Figure(
        f"Taps a turn: a scripted game of {turns} turns, Empires off", f"{average:.1f}", "at most 3", average <= 3
    )


def measure():
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = launch(playwright)
        yield from _beside_one_button(browser, Path(folder, "late"))
        yield from _five_screens(browser, Path(folder, "late"))
        yield from _taps(browser, Path(folder, "taps"))
        browser.close()
