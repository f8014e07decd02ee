"""Oblivion's reference, as a screen and as the sheet that refusals and cards open."""

import flet as ft

from companion.core.errors import BadInput
from companion.oblivion.helper import reference
from companion.ui import kit
from companion.ui.reference import ReferenceList, show_entry
from companion.ui.screen import Screen
from companion.ui.shell import Shell


def explain(shell: Shell, key: str) -> None:
    entry = reference.find(key)
    if entry is None:
        raise BadInput("The reference has no entry for that.")
    show_entry(shell, reference.entries(), entry.key)


class Reference(Screen):
    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self._list = ReferenceList(self, reference.entries())

    def build(self) -> ft.Control:
        return kit.frame(kit.top_bar("Reference", "/home"), self._list.build())
