"""A game's Rules tab: In force now, May I? and the reference."""

from functools import partial

import flet as ft

from companion.oblivion.helper import reference
from companion.oblivion.model.box import Box, printed_part
from companion.oblivion.model.state import Game
from companion.ui.app.screen import GameScreen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.box import kept
from companion.ui.oblivion.helper import parts
from companion.ui.oblivion.helper.in_force import in_force
from companion.ui.oblivion.helper.may_i import MayI
from companion.ui.oblivion.pages import InGame
from companion.ui.oblivion.tabs import game_tabs
from companion.ui.shared.question_box import QuestionBox
from companion.ui.shared.reference_list import ReferenceList

SECTIONS = {"force": "In force", "may": "May I?", "reference": "Reference"}


class RulesScreen(GameScreen[Game]):
    """`/rules[/<section>][/<player>]`"""

    _box: Box
    """My box's planets, with the figures that this game is played with."""

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        game, named = self.game, parts.seat_in(args, self.game)
        current = game.politics.leader if game.politics else game.turn.player
        self._section = next((arg for arg in args if arg in SECTIONS), "force")
        self.is_tab = self._section != "reference"
        self._player = next(seat for seat in (named, shell.viewer, current) if seat is not None)
        self._answers: parts.Answers = {}
        self._may_i = MayI(self, self._player)
        self._reference: ReferenceList | None = None

    async def load(self) -> None:
        box = await kept.my_box(self.shell.lobby.preferences)
        self._box = box.but(**printed_part(self.game.settings))
        self._questions = QuestionBox(self.shell, reference.reference_for(self._box))

    def build(self) -> ft.Control:
        sections = [
            parts.segment(label, partial(setattr, self, "_section", section), section == self._section)
            for section, label in SECTIONS.items()
        ]
        suggestions = kit.icon_button("Suggestions", ft.Icons.TIPS_AND_UPDATES_OUTLINED, self.at(InGame.ADVICE), "gold")
        top = kit.row(ft.Container(kit.even(sections, t.TIGHT), expand=True), suggestions, gap=t.TIGHT)
        body, verdict = self._body()
        # Each section and each form starts at its own top.
        return kit.frame(top, body, verdict, game_tabs(self, InGame.RULES), tag=(self._section, self._may_i.matter))

    def _body(self) -> tuple[list[ft.Control | None], ft.Control | None]:
        if self._section == "reference":
            self._reference = self._reference or ReferenceList(self, reference.articles_for(self._box))
            return [
                self._questions.field(),
                *(self._questions.found(self.game.names) or [self._reference.build()]),
            ], None
        players = parts.players(self.game, self._player, self._choose)
        if self._section == "may":
            body, verdict = self._may_i.build()
            return [None if self._may_i.matter else players, *body], verdict
        return [players, in_force(self, self._player, self._answers)], None

    def _choose(self, player: int) -> None:
        if player != self._player:
            self._player, self._answers = player, {}
            self._may_i = MayI(self, player)
