"""Oblivion's reference as a page of its own."""

import flet as ft

from companion import remembered
from companion.oblivion.helper.reference import reference_for
from companion.ui.app.routes import HOME
from companion.ui.app.screen import Screen
from companion.ui.kit import kit
from companion.ui.shared.question_box import QuestionBox
from companion.ui.shared.reference_list import ReferenceList


class ReferencePage(Screen):
    async def load(self) -> None:
        reference = reference_for(await remembered.my_box(self.shell.lobby.preferences))
        self._box, self._list = QuestionBox(self.shell, reference), ReferenceList(self, reference.articles)

    def build(self) -> ft.Control:
        box, top = self._box, kit.column(kit.top_bar("Reference", HOME), self._box.field(), gap=0)
        return kit.frame(top, box.above(self._list.build), tag=(box.query, box.chosen))
