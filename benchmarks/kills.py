"""Killing the server at random moments while moves are being made, and a process that is editing the past."""

import asyncio
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.figure import Figure
from tests.browser.harness import Server
from tests.browser.positions import save
from tests.host.wire import kill_in_mid_play
from tests.oblivion.tables import opening
from tests.store.kills import kill_in_mid_edit

KILLS, EDIT_KILLS, PER_GAME = 200, 100, 10


def _losses(name, kills, data, kill):
    lost = made = 0
    for first in range(0, kills, PER_GAME):
        game, _ = save(data, opening())
        results = [asyncio.run(kill(game, seed)) for seed in range(first, first + PER_GAME)]
        lost += sum(max(0, shown - saved) for shown, saved in results)
        made += results[-1][1]
    return Figure(name, f"{lost} of {made:,}", "none", lost == 0)


def measure():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder, "data"))
        playing, editing = partial(kill_in_mid_play, server), partial(kill_in_mid_edit, server.data)
        yield _losses(f"Shown moves lost in {KILLS} kills of the server", KILLS, server.data, playing)
        yield _losses(f"Shown edits of the past lost in {EDIT_KILLS} kills", EDIT_KILLS, server.data, editing)
