"""The score sheet's lines in the Log."""

from companion.core.moves import Fact
from companion.core.rules import Line
from companion.oblivion.model.sheet_facts import ScoreLineSet, SheetSet
from companion.oblivion.model.state import Game


def sheet_line(game: Game, fact: Fact) -> Line | None:
    match fact:
        case SheetSet(sheet=None):
            return Line("The score sheet is put away")
        case SheetSet(sheet=sheet) if sheet and sheet.final:
            return Line("The result is recorded")
        case SheetSet():
            return Line("The score sheet changes" if game.sheet else "Scoring begins")
        case ScoreLineSet(player=player):
            return Line(f"{game.name(player)}'s score changes")
    return None
