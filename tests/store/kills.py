"""Killing a process that is editing a game's past. Run as a module, this is that process."""

import asyncio
import random
import secrets
import subprocess
import sys
import time
from pathlib import Path

from companion.core.changes import Change
from companion.games import rules_for
from companion.live.echoes import Tap
from companion.live.lobby import Lobby
from companion.oblivion.play.influence import AddInfluence
from companion.store.files import FileBackend


async def kill_in_mid_edit(folder, game, seed):
    """Returns Ann's Influence as last shown, and as saved. Each edit gives her 1, before all other entries."""
    command = [sys.executable, "-m", __name__, folder, game]
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, text=True) as editor:
        first = editor.stdout.readline()
        time.sleep(random.Random(seed).uniform(0, 0.05))
        editor.kill()
        shown = int((first + editor.stdout.read()).split()[-1])
    return shown, (await Lobby(FileBackend(folder), rules_for).open(game)).view(None).players[0].influence


async def _edit(folder, game):
    table = await Lobby(FileBackend(Path(folder)), rules_for).open(game)
    table.subscribe(lambda _: print(table.view(None).players[0].influence, flush=True))
    for _ in range(500):
        change = Change({0: (AddInfluence(player=0),)})
        await table.submit(change, Tap(secrets.token_hex(6), table.revision), anyway=True)


if __name__ == "__main__":
    asyncio.run(_edit(*sys.argv[1:]))
