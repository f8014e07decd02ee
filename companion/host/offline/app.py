"""What Python runs in the browser. `web/worker.js` calls `run`."""

import asyncio
from typing import Any

import flet as ft

from companion.games import rules_for
from companion.host.offline import bytecode
from companion.live.lobby import Lobby
from companion.store.browser import BrowserBackend
from companion.ui.shell import Shell, Venue


def run(worker: Any) -> None:
    venue = Venue(Lobby(BrowserBackend(worker.records), rules_for))

    async def main(page: ft.Page) -> None:
        shell = Shell(page, venue)
        await shell.start()
        worker.shown()
        await asyncio.gather(bytecode.keep(worker.keepBytecode), _pass_on_news(worker, shell))

    ft.run(main)


async def _pass_on_news(worker: Any, shell: Shell) -> None:
    while True:
        shell.toast(await worker.news())
        shell.draw()
