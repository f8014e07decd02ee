"""The Galaxy tab: every system that has been named."""

from functools import partial

import flet as ft

from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.twilight.naming import open_charting
from companion.ui.twilight.pages import InGame
from companion.ui.twilight.pieces import system_item
from companion.ui.twilight.tabs import TwilightScreen


class GalaxyScreen(TwilightScreen):
    def build(self) -> ft.Control:
        game = self.game

        def systems() -> ft.Control:
            latest_first = reversed(range(len(game.systems)))
            return kit.column(*(system_item(game, at, self.at(InGame.SYSTEM, at)) for at in latest_first), gap=t.TIGHT)

        body: kit.Parts = [
            kit.note(
                "A system appears here when someone first goes there. Tap one to correct it or hand a planet over."
            ),
            self.region("systems", (game.players, game.systems, game.planets, game.counters), systems),
        ]
        add = kit.button("Name a system", partial(open_charting, self), symbol=ft.Icons.ADD)
        return self.tabbed("Galaxy", InGame.GALAXY, body, add)
