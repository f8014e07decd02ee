"""Taps on five phones through slow, stalled and cut links, late deliveries and restarts of the server.

Each player has a counter and a role of their own, and believes their phone: a tap counted unless it says otherwise.
After every round, what they believe is compared with the saved game.
"""

import asyncio
import random
import re
import statistics
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.figure import Figure
from benchmarks.moves import endless_table
from companion.games import rules_for
from companion.store.files import FileBackend
from companion.store.library import Library
from tests.browser.harness import Phone, Server, launch
from tests.browser.positions import save
from tests.browser.relay import DOWN, UP, Relay
from tests.host.wire import WatchfulWire, Wire

TAPS, RESTART_EVERY, TARGET_SECONDS = 1000, 8, 2
ROLES = ("survey", "warfare", "colonize", "produce", "research")
"""In the order of their stacks."""
FAULTS = {
    "none": lambda relay: None,
    "stall": Relay.stall,
    "stall up": lambda relay: relay.stall(UP),
    "stall down": lambda relay: relay.stall(DOWN),
    "cut": Relay.cut,
    "silent cut": lambda relay: relay.cut(silently=True),
}
_SHOWS = "row => document.getElementById('link').hidden && document.body.innerHTML.includes(row)"


def _uncounted(screen, taps):
    """How many of the round's taps the screen says did not count."""
    if found := re.search(r"Only (\d+) of your last (\d+) taps counted", screen):
        return int(found[2]) - int(found[1])
    if found := re.search(r"Your last (\d*) ?taps? did not count", screen):
        return int(found[1] or 1)
    return taps if "was not counted" in screen else 0


def _figures(game):
    """What every screen must show."""
    rows = [f"{player.name}, {player.influence} Influence" for player in game.players]
    return rows + [f"{role.title()}, {game.stacks[seat]} left" for seat, role in enumerate(ROLES)]


def _tally(game, seat):
    return game.players[seat].influence - game.stacks[seat]


async def _saved(server, game):
    return (await Library(FileBackend(server.data), rules_for).load(game)).journal.state


async def _showing(phone, figures):
    await phone.until(lambda: phone.up and all(each in phone.page.text for each in figures))


async def _taps_through_a_fault(rng, relay, phone, buttons):
    """The fault begins before one of the taps, or just after the last. Returns how many were made."""
    relay.delay, fault = rng.choice([0, 0, 0.02, 0.1]), FAULTS[rng.choice(list(FAULTS))]
    begins, made = rng.randint(0, len(buttons)), 0
    for at, name in enumerate([*buttons, None]):
        if at == begins:
            fault(relay)
        if name and (phone.up or not made):  # The cover takes the rest.
            await phone.tap(name, 200 if made else 1000)
            made += 1
            await asyncio.sleep(rng.uniform(0, 0.03))
    return made


async def _rounds(server, game):
    rng, before, count, waits = random.Random(0), await _saved(server, game), Counter(), []
    relays = [Relay(server) for _ in ROLES]
    phones = [await WatchfulWire.open(relay, game) for relay in relays]
    watching = [asyncio.create_task(phone.watch()) for phone in phones]
    while count["taps"] < TAPS:
        count["rounds"] += 1
        plans = [
            [role.title()] if rng.random() < 0.2 else [f"Add Influence: {player.name}"] * rng.randint(2, 5)
            for role, player in zip(ROLES, before.players, strict=True)
        ]
        tapping = (_taps_through_a_fault(rng, *each) for each in zip(relays, phones, plans, strict=True))
        made = await asyncio.gather(*tapping)
        if count["rounds"] % RESTART_EVERY == 0:
            count["restarts"] += 1
            server.kill()
            await asyncio.to_thread(server.start)
        await asyncio.sleep(rng.choice([0, 0.2, 1]))
        returned = time.perf_counter()
        for relay in relays:
            relay.mend(late=rng.random() < 0.7)
        await asyncio.gather(*(phone.settled() for phone in phones))
        shown = _figures(await _saved(server, game))
        await asyncio.gather(*(_showing(phone, shown) for phone in phones))
        waits.append(time.perf_counter() - returned)
        uncounted = [_uncounted(phone.answer, taps) for phone, taps in zip(phones, made, strict=True)]
        for relay in relays:
            relay.deliver()
        await asyncio.gather(*(phone.proved() for phone in phones))
        after = await _saved(server, game)
        for seat, (taps, told) in enumerate(zip(made, uncounted, strict=True)):
            over = _tally(after, seat) - _tally(before, seat) - (taps - told)
            count.update(taps=taps, told=told, doubled=max(0, over), lost=max(0, -over))
        before = after
    for watch, phone, relay in zip(watching, phones, relays, strict=True):
        watch.cancel()
        phone.hang_up()
        relay.close()
    return count, waits


def _in_chromium(server, game):
    """For each fault, short and long: from the link's return until a move made meanwhile is on the screen."""

    async def move_elsewhere():
        other = await Wire.open(server, game)
        await other.tap("Add Influence: Ann")
        await other.settled()
        await other.close()
        return re.search(r"Ann, \d+ Influence", other.page.text)[0]

    with sync_playwright() as playwright, ThreadPoolExecutor(1) as pool:
        relay = Relay(server)
        phone = Phone(launch(playwright)).open(relay.through(server.url))
        phone.sees("End turn")
        phone.page.wait_for_timeout(6000)  # Until the server has closed the connections that loaded the page.
        for fault in ("stall", "cut", "silent cut"):
            for lasts_ms in (0, 4000):
                FAULTS[fault](relay)
                row = pool.submit(asyncio.run, move_elsewhere()).result()
                phone.page.wait_for_timeout(lasts_ms)
                returned = time.perf_counter()
                relay.mend(late=True)
                phone.page.wait_for_function(_SHOWS, arg=row)
                yield time.perf_counter() - returned
        relay.close()


def measure():
    with tempfile.TemporaryDirectory() as folder:
        game, _ = save(Path(folder, "data"), endless_table().game)
        with Server(Path(folder, "data")) as server:
            count, waits = asyncio.run(_rounds(server, game))
            browser = list(_in_chromium(server, game))
    taps = f"{count['taps']:,} taps on five phones, through {count['restarts']} restarts"
    yield Figure(f"Counted twice, of {taps}", str(count["doubled"]), "none", not count["doubled"])
    told = f"{count['told']} were said not to count"
    yield Figure("Lost without a word", str(count["lost"]), "none", not count["lost"], told)
    for name, times in ((f"all five screens, {len(waits)} times", waits), (f"Chromium, {len(browser)} times", browser)):
        slowest, usual = max(times), f"median {statistics.median(times):.1f} s"
        title = f"From the link's return to a right screen, at worst: {name}"
        yield Figure(title, f"{slowest:.1f} s", f"under {TARGET_SECONDS} s", slowest < TARGET_SECONDS, usual)
