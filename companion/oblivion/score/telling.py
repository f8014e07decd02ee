"""The result in words, and the score sheet's lines in the Log."""

from collections.abc import Sequence

from companion.core.moves import Fact
from companion.core.rules import Line
from companion.core.text import listed
from companion.oblivion.model.facts import PartEntered, ResultSet, SheetSet
from companion.oblivion.model.sheet import ScoreLine, ScoreSheet
from companion.oblivion.model.state import Game
from companion.oblivion.play.empires import line_of
from companion.oblivion.score.scoring import LABELS, result_of, sheet_of, tie_break, uncounted

RECORDED = "recorded"


def headline(names: Sequence[str], sheet: ScoreSheet) -> str:
    result = result_of(sheet)
    winners = [names[seat] for seat in result.winners]
    if winners:
        return f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} share the win"
    if level := [names[seat] for seat in result.waiting if result.ranks[seat] is None]:
        return f"{listed(level)} are level"
    return "Nobody wins" if sheet.outcome == "abandoned" else "No winner was recorded"


def reason(names: Sequence[str], sheet: ScoreSheet) -> str:
    """Why the winner won."""
    if sheet.outcome != "points":
        return "By an Alternate Victory." if sheet.outcome == "alternate" else "The game was abandoned."
    result = result_of(sheet)
    totals = {seat: total for seat, total in enumerate(result.totals) if total is not None}
    if len(totals) < len(names):
        return "Not every score was kept." if totals else "The scores were not kept."
    first, *others = sorted(totals, key=lambda seat: (result.ranks[seat] or 0, -totals[seat]))
    best = totals[first]
    if sheet.named is not None:
        return f"As the table recorded it, on {best} Influence." if sheet.named else f"The top score was {best}."
    if level := [seat for seat in others if totals[seat] == best]:
        return _tie(names, sheet.lines, [first, *level], shared=len(result.winners) != 1)
    if not others:
        return f"{best} Influence."
    next_best = [seat for seat in others if totals[seat] == totals[others[0]]]
    lead = f"{best} Influence, {best - totals[others[0]]} ahead of {listed(names[seat] for seat in next_best)}."
    own, theirs = sheet.lines[first].parts, sheet.lines[others[0]].parts
    if not (own and theirs):
        return lead
    part = max(own, key=lambda part: own[part] - theirs[part])
    return f"{lead} {LABELS[part]} made the most difference: {own[part]} against {theirs[part]}."


def _tie(names: Sequence[str], lines: Sequence[ScoreLine], level: Sequence[int], *, shared: bool) -> str:
    first, *others = level
    best, held = lines[first].total, [tie_break(lines[seat]) for seat in level]
    if first in uncounted(lines):
        return f"Level on {best} Influence. Resources and Fighters have not been counted."
    if len(set(held)) == 1:
        return f"Level on {best} Influence, and on Resources plus Fighters with {held[0]} each."
    if shared:
        counts = listed(f"{names[seat]} {count}" for seat, count in zip(level, held, strict=True))
        return f"Level on {best} Influence. Resources plus Fighters: {counts}."
    against = f"{held[0]} to {listed(map(str, held[1:]))}"
    rivals = listed(names[seat] for seat in others)
    return f"Level with {rivals} on {best} Influence, but more Resources plus Fighters: {against}."


def verdict(game: Game, sheet: ScoreSheet) -> str:
    return f"{headline(game.names, sheet)}. {reason(game.names, sheet)}"


def result_change(before: Game, after: Game) -> str:
    """What an edit in the Log does to a recorded result, or nothing."""
    if not before.has_result:
        return ""
    if not after.has_result:
        return "The result is taken back"
    was, now = result_of(sheet_of(before)), result_of(sheet_of(after))
    totals = zip(after.players, was.totals, now.totals, strict=True)
    winners = [f"The result changes: {headline(after.names, sheet_of(after))}"] if was.winners != now.winners else []
    scores = [
        f"{player.name} scores {new}, not {old}" for player, old, new in totals if None not in (old, new) and old != new
    ]
    return "; ".join(winners + scores)


def sheet_line(game: Game, fact: Fact) -> Line | None:
    names = game.names
    match fact:
        case SheetSet(sheet=None):
            return Line("The score sheet is put away")
        case SheetSet(sheet=sheet) if sheet and sheet.final:
            return Line(f"The result is recorded: {headline(names, sheet_of(fact.apply(game)))}", mark=RECORDED)
        case SheetSet():
            return Line("The result is taken back" if game.sheet else "Scoring begins")
        case PartEntered(player=player, part=""):
            changes = fact.line != line_of(game, player)
            return Line(f"{names[player]}'s score changes", minor=True) if changes else None
        case PartEntered(player=player, part=part, line=line):
            return Line(f"{names[player]}'s {_part(part, line)}")
        case ResultSet() if game.sheet and fact.result.winners != result_of(sheet_of(game)).winners:
            return Line(f"Now {headline(names, sheet_of(fact.apply(game)))}")
    return None


def _part(part: str, line: ScoreLine) -> str:
    match part:
        case "resources" | "fighters":
            return f"{part.title()}: {getattr(line, part)}"
        case "alone":
            return f"total: {'not known' if line.score is None else line.score}"
        case "planets" | "techs":
            told = f"{LABELS[part].lower()}: {' + '.join(map(str, getattr(line, part))) or 'none'}"
        case "battlecruiser":
            told = f"Battlecruiser: {'yes' if line.battlecruiser else 'no'}"
        case _:
            told = f"{'other points' if part == 'other' else part}: {getattr(line, part)}"
    return f"{told}, for {line.total} in all"
