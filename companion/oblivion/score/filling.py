"""Filling in the score sheet and recording the result.

Every move here changes one part of one line, or is the same when made twice, so all are relative:
several phones can fill in the sheet at once and no tap is turned away.
"""

from itertools import product
from typing import Any, Literal

from companion.core.moves import Move
from companion.oblivion.looking import figures
from companion.oblivion.model.facts import PartEntered, ResultSet, Seen, SettingsSet, SheetSet
from companion.oblivion.model.settings import Options
from companion.oblivion.model.sheet import ScoreLine, ScoreSheet
from companion.oblivion.model.state import Game
from companion.oblivion.play import empires, ending, in_force, influence
from companion.oblivion.play.moves import MOST_COUNTED, Correction, Play, check_count
from companion.oblivion.score import scoring

Counted = Literal["tokens", "resources", "fighters"]


def _rescored(sheet: ScoreSheet, lines: tuple[ScoreLine, ...]) -> ScoreSheet:
    """Whoever the table named stays the winner until a correction puts someone else in front."""
    stands = scoring.leaders(lines) in ((), scoring.leaders(sheet.lines))
    return sheet.but(lines=lines, named=sheet.named if stands else None)


def follow_the_score(play: Play, before: Game) -> None:
    """A recorded result follows whatever changes a score."""
    game = play.state
    if game.has_result and game.sheet is before.sheet and game.players is not before.players:
        was, lines = scoring.sheet_of(before), scoring.sheet_of(game).lines
        if lines != was.lines:
            sheet = _rescored(was, lines)
            play.record(ResultSet(result=scoring.decide(sheet), named=sheet.named))


class _SheetMove(Correction):
    relative = True


class _LineMove(_SheetMove):
    player: int

    def line(self, play: Play) -> ScoreLine:
        if self.player not in play.state.seats:
            play.impossible("", "There is no such player.")
        return empires.line_of(play.state, self.player)

    def enter(self, play: Play, part: str, value: Any) -> None:
        play.change(PartEntered(player=self.player, part=part, line=self.line(play).but(**{part: value})))


class SetCount(_LineMove):
    part: Counted
    count: int

    def play(self, play: Play) -> None:
        check_count(play, self.part.title(), self.count)
        if self.part != "tokens":
            self.enter(play, self.part, self.count)
        elif self.count != self.line(play).tokens:
            before = play.state
            influence.correct(play, self.player, self.count)
            if before.tracking.turns and not before.ending.over:
                ending.recheck(play, before)


class AddOther(_LineMove):
    by: int

    def play(self, play: Play) -> None:
        self.enter(play, "other", max(-MOST_COUNTED, min(MOST_COUNTED, self.line(play).other + self.by)))


class SetTotal(_LineMove):
    """A total without its parts. None goes back to the parts."""

    alone: int | Literal["unknown"] | None

    def play(self, play: Play) -> None:
        if isinstance(self.alone, int):
            check_count(play, "A total", abs(self.alone))
        self.enter(play, "alone", self.alone)


class Confirm(_LineMove):
    """The player has counted, and this is all that they have."""

    total: int

    def play(self, play: Play) -> None:
        if self.line(play).total != self.total:
            play.impossible("", f"{play.state.name(self.player)}'s total has just changed. Look at it again.")
        seen = {figures.of("total", self.player): self.total, figures.of("empire", self.player): 0}
        play.record(Seen(figures=seen))


def _record(play: Play, sheet: ScoreSheet) -> None:
    play.change(SheetSet(sheet=sheet.but(result=scoring.decide(sheet) if sheet.final else None).verdict))


class Finish(_SheetMove):
    """Record the result on points."""

    asked: tuple[int, ...] = ()
    """Who was asked for Resources and Fighters, so that no answer means none."""

    def play(self, play: Play) -> None:
        was = scoring.sheet_of(play.state)
        if not any(line.total or line.alone is not None for line in was.lines):
            play.impossible("scoring", "No score has been entered yet.")
        for player, part in product(self.asked, ("resources", "fighters")):
            SetCount(player=player, part=part, count=getattr(was.lines[player], part) or 0).play(play)
        lines = scoring.sheet_of(play.state).lines
        _record(play, _rescored(was, lines).but(outcome="points", winner=None, final=True))


class NameWinners(_SheetMove):
    """Who won on points, where the scores do not tell. None leaves it to them."""

    winners: tuple[int, ...] | None

    def play(self, play: Play) -> None:
        if not set(self.winners or ()) <= set(play.state.seats):
            play.impossible("", "There is no such player.")
        _record(play, scoring.won_by(ScoreSheet(lines=scoring.sheet_of(play.state).lines, final=True), self.winners))


class DeclareVictory(_LineMove):
    """An Alternate Victory. The table judges the card's condition."""

    def play(self, play: Play) -> None:
        self.line(play)
        if ban := in_force.banned_by(play.state, "alternate_victory"):
            play.refuse("alternate-victory", f"{ban.name} is active, so Alternate Victories have no effect.")
        _record(play, scoring.sheet_of(play.state).but(outcome="alternate", winner=self.player, final=True))


class Abandon(_SheetMove):
    def play(self, play: Play) -> None:
        _record(play, scoring.sheet_of(play.state).but(outcome="abandoned", winner=None, final=True))


class Reopen(_SheetMove):
    """Take the result back, and keep what was entered."""

    def play(self, play: Play) -> None:
        if play.state.sheet:
            sheet = scoring.sheet_of(play.state)
            _record(play, ScoreSheet(lines=sheet.lines, named=None if scoring.all_known(sheet.lines) else sheet.named))


class SetExpansions(Correction):
    """For the record only: the stacks and the supply stay as they were played."""

    options: Options

    def play(self, play: Play) -> None:
        play.change(SettingsSet(settings=play.state.settings, options=self.options))


MOVES: dict[str, type[Move]] = {
    "set_count": SetCount,
    "add_other": AddOther,
    "set_total": SetTotal,
    "confirm": Confirm,
    "finish": Finish,
    "name_winners": NameWinners,
    "set_expansions": SetExpansions,
    "declare_victory": DeclareVictory,
    "abandon": Abandon,
    "reopen": Reopen,
}
