"""What Python runs in the browser. `web/worker.js` calls `run`."""

import asyncio
import gc
from typing import Any

import flet as ft

from companion.games import GAMES, rules_for
from companion.host.offline import bytecode
from companion.live.lobby import Lobby
from companion.store.browser import BrowserBackend
from companion.ui.app.device import Installation, InstallJob
from companion.ui.app.routes import AnyGame
from companion.ui.app.shell import Shell, Venue


def run(worker: Any) -> None:
    lobby = Lobby(BrowserBackend(worker.records), rules_for)

    async def installer(job: InstallJob) -> Installation:
        return Installation(**(await worker.ask("installer", job)).to_py())

    venue = Venue(lobby, GAMES, installer=installer)

    async def main(page: ft.Page) -> None:
        shell = Shell(page, venue)
        await shell.start()
        worker.shown()
        # `worker.js` stopped the collector: a start makes many objects, and they all stay.
        gc.freeze()
        gc.set_threshold(20_000)  # As for the commands.
        gc.enable()
        await asyncio.gather(_get_ready(worker), _pass_on_news(worker, shell))

    ft.run(main)


async def _get_ready(worker: Any) -> None:
    """While the player looks at the first screen, do what the next taps would otherwise wait for."""
    game = GAMES[0]
    await asyncio.sleep(0.3)
    game.page(game.setup.address.strip("/"))
    await asyncio.sleep(0.3)
    game.game_page(AnyGame.TABLE)
    await bytecode.keep(worker.keepBytecode, worker.idle)


async def _pass_on_news(worker: Any, shell: Shell) -> None:
    while True:
        shell.say(await worker.news())
