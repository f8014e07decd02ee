"""Many screens on one game, through a real server and its websocket."""

import asyncio
import random
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.figure import Figure, megabytes
from benchmarks.moves import endless_table
from companion.games import rules_for
from companion.host.server import SESSION_SECONDS
from companion.store.files import FileBackend
from companion.store.library import Library
from tests.browser.harness import Server
from tests.browser.positions import save
from tests.host.wire import Wire
from tests.oblivion.tables import NAMES

SCREENS, MOVES, RECONNECTS = 8, 2000, 200
A_GAME = 300
"""Moves in a long real game. A save rewrites the whole file, so later ones cost more."""
QUIET_SECONDS = 0.1
ROLES = ("Survey", "Warfare", "Colonize")
"""Each screen has a role or a player of its own, since the same tap on two screens counts once."""


async def _last_drawn(screens, since):
    """When the last change arrived, once every screen has had one and all have been quiet for a while."""
    async with asyncio.timeout(30):
        while True:
            await asyncio.sleep(0.02)
            times = [screen.drawn_at for screen in screens]
            answered = not any(screen.unanswered for screen in screens)
            if answered and min(times) > since and time.perf_counter() - max(times) > QUIET_SECONDS:
                return max(times)


async def _moves(server, game):
    """Each round, a role on one screen or a +1 on two at once. Returns how long until every screen was drawn."""
    rng, waits, roles, points = random.Random(0), [], 0, 0
    screens = [await Wire.open(server, game) for _ in range(SCREENS)]
    while roles + points < MOVES:
        began = time.perf_counter()
        if rng.random() < 0.5 or roles + points == MOVES - 1:
            screen, role = rng.choice(list(zip(screens, ROLES, strict=False)))
            await screen.tap(role)
            roles += 1
        else:
            for screen, name in rng.sample(list(zip(screens[len(ROLES) :], NAMES, strict=True)), 2):
                await screen.tap(f"Add Influence: {name}")
            points += 2
        waits.append(1000 * (await _last_drawn(screens, began) - began))
    await asyncio.sleep(0.5)
    for screen in screens:
        await screen.close()
    journal = (await Library(FileBackend(server.data), rules_for).load(game)).journal
    return waits, journal.cursor


async def _reconnects(server, game):
    """Every other time as the same session, like a phone that slept; else as a new one, like a new tab."""
    session = ""
    for number in range(RECONNECTS):
        screen = await Wire.open(server, game, session if number % 2 else "")
        session = screen.session
        await screen.close()
        await asyncio.sleep(0.02)
    await asyncio.sleep(SESSION_SECONDS + 11)
    return megabytes(server.process.pid)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        game, _ = save(Path(folder, "data"), endless_table().game)
        with Server(Path(folder, "data")) as server:
            waits, made = asyncio.run(_moves(server, game))
            before, after = (asyncio.run(_reconnects(server, game)) for _ in range(2))
    yield Figure(
        f"Moves saved of {MOVES:,} made on {SCREENS} screens", f"{made:,}", "none lost or doubled", made == MOVES
    )
    for when, taken in (("over all of them", waits), (f"in the first {A_GAME}", waits[: len(waits) * A_GAME // MOVES])):
        slow, usual = statistics.quantiles(taken, n=20)[-1], f"median {statistics.median(taken):.0f} ms"
        name = f"A move to the last of those screens, 95th percentile {when}"
        yield Figure(name, f"{slow:.0f} ms", "under 100 ms", slow < 100, usual)
    flat = after - before < 5
    yield Figure(
        f"Server memory after {RECONNECTS} more reconnects",
        f"{after:.0f} MB",
        "flat",
        flat,
        f"{before:.0f} MB after the first {RECONNECTS}",
    )
