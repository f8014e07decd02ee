"""The Rules tab."""

import flet as ft

from companion.twilight.reference import reference
from companion.ui.shared.question_box import QuestionBox
from companion.ui.shared.reference_list import ReferenceList
from companion.ui.twilight.pages import InGame
from companion.ui.twilight.tabs import TwilightScreen


class RulesScreen(TwilightScreen):
    async def load(self) -> None:
        self._box, self._list = QuestionBox(self.shell, reference()), ReferenceList(self, reference().articles)

    def build(self) -> ft.Control:
        found = self._box.above(self._list.build, [player.name for player in self.game.players])
        return self.tabbed("Rules", InGame.RULES, [self._box.field(), *found])
