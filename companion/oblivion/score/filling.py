"""Filling in the score sheet and recording the result.

Every move here changes one part of one line, or is the same when made twice, so all are relative:
several phones can fill in the sheet at once and no tap is turned away.
"""

from typing import Any, Literal

from companion.core.model import put
from companion.core.moves import Move
from companion.oblivion.model.facts import SettingsSet
from companion.oblivion.model.settings import Options
from companion.oblivion.model.sheet import ScoreLine, ScoreSheet
from companion.oblivion.model.sheet_facts import PartEntered, ResultSet, SheetSet
from companion.oblivion.model.words import Part
from companion.oblivion.play import empires, in_force
from companion.oblivion.play.corrections import Correction
from companion.oblivion.play.empires import MOST_OWNED
from companion.oblivion.play.moves import MOST, Play, check_count
from companion.oblivion.score import scoring

Cards = Literal["planets", "techs"]
Counted = Literal["tokens", "resources", "fighters"]


def _rescored(sheet: ScoreSheet, lines: tuple[ScoreLine, ...]) -> ScoreSheet:
    """Whoever the table named stays the winner until a correction puts someone else in front."""
    stands = scoring.leaders(lines) in ((), scoring.leaders(sheet.lines))
    return sheet.but(lines=lines, named=sheet.named if stands else None)


class _LineMove(Correction):
    relative = True
    player: int

    def line(self, play: Play) -> ScoreLine:
        if self.player not in play.state.seats:
            play.impossible("", "There is no such player.")
        return scoring.sheet_of(play.state).lines[self.player]

    def enter(self, play: Play, part: str, value: Any) -> None:
        line = self.line(play)
        if getattr(line, part) != value:
            self.write(play, part, line.but(**{part: value}, entered=tuple(dict.fromkeys((*line.entered, part)))))

    def write(self, play: Play, part: str, line: ScoreLine) -> None:
        was = scoring.sheet_of(play.state)
        play.record(PartEntered(player=self.player, part=part, line=line))
        if was.final:
            sheet = _rescored(was, put(was.lines, self.player, line))
            play.record(ResultSet(result=scoring.decide(sheet), named=sheet.named))


class SetCount(_LineMove):
    part: Counted
    count: int

    def play(self, play: Play) -> None:
        check_count(play, self.part.title(), self.count)
        self.enter(play, self.part, self.count)


class AddCard(_LineMove):
    part: Cards
    influence: int

    def play(self, play: Play) -> None:
        check_count(play, "Influence", self.influence)
        cards = getattr(self.line(play), self.part)
        if len(cards) >= MOST_OWNED:
            play.impossible("", f"An Empire holds {MOST_OWNED} {scoring.LABELS[self.part].lower()} at most.")
        self.enter(play, self.part, (*cards, self.influence))


class RemoveCard(_LineMove):
    """The latest card of this value goes."""

    part: Cards
    influence: int

    def play(self, play: Play) -> None:
        cards = list(reversed(getattr(self.line(play), self.part)))
        if self.influence in cards:
            cards.remove(self.influence)
            self.enter(play, self.part, tuple(reversed(cards)))


class ScoreBattlecruiser(_LineMove):
    held: bool

    def play(self, play: Play) -> None:
        self.enter(play, "battlecruiser", self.held)


class AddOther(_LineMove):
    by: int

    def play(self, play: Play) -> None:
        self.enter(play, "other", max(-MOST, min(MOST, self.line(play).other + self.by)))


class SetTotal(_LineMove):
    """A total without its parts. None goes back to the parts."""

    alone: int | Literal["unknown"] | None

    def play(self, play: Play) -> None:
        if isinstance(self.alone, int):
            check_count(play, "A total", abs(self.alone))
        self.enter(play, "alone", self.alone)


class UseTracked(_LineMove):
    part: Part

    def play(self, play: Play) -> None:
        line = self.line(play)
        if self.part in scoring.differences(play.state, self.player):
            value = getattr(empires.tracked(play.state, self.player), self.part)
            entered = tuple(part for part in line.entered if part != self.part)
            self.write(play, self.part, line.but(**{self.part: value}, entered=entered))


def _record(play: Play, sheet: ScoreSheet) -> None:
    sheet = sheet.but(result=scoring.decide(sheet) if sheet.final else None)
    if sheet != play.state.sheet:
        play.record(SheetSet(sheet=sheet))


class Finish(Correction):
    """Record the result on points."""

    relative = True
    asked: tuple[int, ...] = ()
    """Who was asked for Resources and Fighters, so that no answer means none."""

    def play(self, play: Play) -> None:
        sheet = scoring.sheet_of(play.state)
        lines = tuple(
            line.but(resources=line.resources or 0, fighters=line.fighters or 0) if player in self.asked else line
            for player, line in enumerate(sheet.lines)
        )
        _record(play, _rescored(sheet, lines).but(outcome="points", winner=None, final=True))


class NameWinners(Correction):
    """Who won on points, where the scores do not tell. None leaves it to them."""

    relative = True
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


class Abandon(Correction):
    relative = True

    def play(self, play: Play) -> None:
        _record(play, scoring.sheet_of(play.state).but(outcome="abandoned", winner=None, final=True))


class Reopen(Correction):
    """Take the result back, and keep what was entered."""

    relative = True

    def play(self, play: Play) -> None:
        if sheet := play.state.sheet:
            _record(play, ScoreSheet(lines=sheet.lines, named=None if scoring.all_known(sheet.lines) else sheet.named))


class SetExpansions(Correction):
    """For the record only: the stacks and the supply stay as they were played."""

    options: Options

    def play(self, play: Play) -> None:
        if self.options != play.state.options:
            play.record(SettingsSet(settings=play.state.settings, options=self.options))


MOVES: dict[str, type[Move]] = {
    "set_count": SetCount,
    "add_card": AddCard,
    "remove_card": RemoveCard,
    "score_battlecruiser": ScoreBattlecruiser,
    "add_other": AddOther,
    "use_tracked": UseTracked,
    "set_total": SetTotal,
    "finish": Finish,
    "name_winners": NameWinners,
    "set_expansions": SetExpansions,
    "declare_victory": DeclareVictory,
    "abandon": Abandon,
    "reopen": Reopen,
}
