"""The Rules tab, and the entry behind a refusal."""

import flet as ft

from companion.twilight.reference import entries
from companion.ui.reference import ReferenceList, show_entry
from companion.ui.shell import Shell
from companion.ui.twilight.tabs import TwilightScreen


def explain(shell: Shell, key: str) -> None:
    show_entry(shell, entries(), key)


class RulesScreen(TwilightScreen):
    async def load(self) -> None:
        self._list = ReferenceList(self, entries())

    def build(self) -> ft.Control:
        return self.tabbed("Rules", "rules", self._list.build())
