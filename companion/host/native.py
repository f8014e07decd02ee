"""The app inside a native Android or iOS package."""

import os
import sys
from pathlib import Path

import flet as ft

from companion.games import GAMES, rules_for
from companion.live.lobby import Lobby
from companion.store.files import FileBackend
from companion.ui.app.routes import HOME
from companion.ui.app.shell import Shell, Venue
from companion.ui.kit import art


def run() -> None:
    # Set by the native shell: the one folder that is private, backed up and kept through updates.
    folder = os.environ.get("FLET_APP_STORAGE_DATA")
    if not folder:
        sys.exit("main.py is for `flet build`. To run the app on this computer: python3 run.py")
    art.folder = str(Path(__file__).with_name("web") / "art")
    venue = Venue(Lobby(FileBackend(Path(folder)), rules_for), GAMES)

    async def main(page: ft.Page) -> None:
        shell, view = Shell(page, venue), page.views[0]

        async def back() -> None:
            """There is no browser history here, so Android's Back would close the app from any screen."""
            at_home = shell.route in ("/", HOME.address)
            handled = await shell.back.diverted(HOME.address)
            if not handled and not at_home:
                await shell.perform(HOME)
            await view.confirm_pop(at_home and not handled)

        view.can_pop, view.on_confirm_pop = False, back
        await shell.start()

    ft.run(main)
