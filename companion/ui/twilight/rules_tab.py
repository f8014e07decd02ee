"""The Rules tab."""

import flet as ft

from companion.twilight.reference import articles
from companion.ui.shared.reference_list import ReferenceList
from companion.ui.twilight.pages import InGame
from companion.ui.twilight.tabs import TwilightScreen


class RulesScreen(TwilightScreen):
    async def load(self) -> None:
        self._list = ReferenceList(self, articles())

    def build(self) -> ft.Control:
        return self.tabbed("Rules", InGame.RULES, self._list.build())
