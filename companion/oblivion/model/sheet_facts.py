"""What can happen to the score sheet. As in `facts.py`, a kind or a field never changes its meaning."""

from typing import Literal

from companion.core.model import put
from companion.core.moves import Fact
from companion.oblivion.model.sheet import Result, ScoreLine, ScoreSheet
from companion.oblivion.model.state import Game


class SheetSet(Fact):
    kind: Literal["sheet_set"] = "sheet_set"
    sheet: ScoreSheet | None

    def apply(self, game: Game) -> Game:
        return game.but(sheet=self.sheet)


class PartEntered(Fact):
    kind: Literal["part_entered"] = "part_entered"
    player: int
    part: str
    line: ScoreLine
    """As it is afterwards."""

    def apply(self, game: Game) -> Game:
        sheet = game.sheet or ScoreSheet(lines=(ScoreLine(),) * len(game.players))
        return game.but(sheet=sheet.but(lines=put(sheet.lines, self.player, self.line)))


class ResultSet(Fact):
    """A recorded result follows a correction of its sheet."""

    kind: Literal["result_set"] = "result_set"
    result: Result
    named: tuple[int, ...] | None = None

    def apply(self, game: Game) -> Game:
        assert game.sheet is not None
        return game.but(sheet=game.sheet.but(result=self.result, named=self.named))


class ScoreLineSet(Fact):
    """Format 1's `PartEntered`."""

    kind: Literal["score_line_set"] = "score_line_set"
    player: int
    line: ScoreLine

    def apply(self, game: Game) -> Game:
        assert game.sheet is not None
        return game.but(sheet=game.sheet.but(lines=put(game.sheet.lines, self.player, self.line)))


SheetFact = SheetSet | PartEntered | ResultSet | ScoreLineSet
