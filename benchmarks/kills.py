"""Killing the server at random moments while moves are being made."""

import asyncio
import tempfile
from pathlib import Path

from benchmarks.figure import Figure
from tests.browser.harness import Server
from tests.browser.positions import save
from tests.host.wire import kill_in_mid_play
from tests.oblivion.tables import opening

KILLS, PER_GAME = 200, 10


def measure():
    lost = moves = 0
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "data"))
        for first in range(0, KILLS, PER_GAME):
            game, _ = save(server.data, opening())
            results = [asyncio.run(kill_in_mid_play(server, game, seed)) for seed in range(first, first + PER_GAME)]
            lost += sum(max(0, shown - saved) for shown, saved in results)
            moves += results[-1][1]
    yield Figure(f"Shown moves lost in {KILLS} kills of the server", f"{lost} of {moves:,}", "none", lost == 0)
