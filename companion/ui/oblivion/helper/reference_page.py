"""Oblivion's reference as a page of its own."""

import flet as ft

from companion.oblivion.helper import reference
from companion.ui.app.routes import HOME
from companion.ui.app.screen import Screen
from companion.ui.kit import kit
from companion.ui.oblivion.box import kept
from companion.ui.shared.reference_list import ReferenceList


class Reference(Screen):
    _list: ReferenceList

    async def load(self) -> None:
        self._list = ReferenceList(self, reference.articles_for(await kept.my_box(self.shell.lobby.preferences)))

    def build(self) -> ft.Control:
        return kit.frame(kit.top_bar("Reference", HOME), self._list.build())
