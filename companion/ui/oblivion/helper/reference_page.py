"""Oblivion's reference as a page of its own."""

import flet as ft

from companion.oblivion.helper import reference
from companion.ui.app.routes import HOME
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.shared.reference_list import ReferenceList


class Reference(Screen):
    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self._list = ReferenceList(self, reference.articles())

    def build(self) -> ft.Control:
        return kit.frame(kit.top_bar("Reference", HOME), self._list.build())
