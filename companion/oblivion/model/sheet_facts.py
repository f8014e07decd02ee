"""What can happen to the score sheet. As in `facts.py`, a kind or a field never changes its meaning."""

from typing import Literal

from companion.core.model import put
from companion.core.moves import Fact
from companion.oblivion.model.sheet import ScoreLine, ScoreSheet
from companion.oblivion.model.state import Game


class SheetSet(Fact):
    kind: Literal["sheet_set"] = "sheet_set"
    sheet: ScoreSheet | None

    def apply(self, game: Game) -> Game:
        return game.but(sheet=self.sheet)


class ScoreLineSet(Fact):
    kind: Literal["score_line_set"] = "score_line_set"
    player: int
    line: ScoreLine

    def apply(self, game: Game) -> Game:
        assert game.sheet is not None
        return game.but(sheet=game.sheet.but(lines=put(game.sheet.lines, self.player, self.line)))


SheetFact = SheetSet | ScoreLineSet
