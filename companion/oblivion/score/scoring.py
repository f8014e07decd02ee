"""The final score: what counts, who ranks where, and why."""

from collections.abc import Sequence

from companion.core.text import count, listed
from companion.oblivion.model.sheet import ScoreLine, ScoreSheet
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import PARTS, Part
from companion.oblivion.play.empires import tracked, tracked_parts

LABELS: dict[Part, str] = {
    "tokens": "Tokens",
    "planets": "Planets",
    "techs": "Technologies",
    "battlecruiser": "Battlecruiser",
    "other": "Anything else",
}


def tie_break(line: ScoreLine) -> int | None:
    """Resources plus Fighters, or None while nobody has counted them."""
    if line.resources is None and line.fighters is None:
        return None
    return (line.resources or 0) + (line.fighters or 0)


def ties(lines: Sequence[ScoreLine]) -> list[list[int]]:
    """Each group of players on the same total, highest first."""
    totals = [line.total for line in lines]
    groups = ([player for player, own in enumerate(totals) if own == level] for level in sorted(set(totals))[::-1])
    return [group for group in groups if len(group) > 1]


def uncounted(lines: Sequence[ScoreLine]) -> list[int]:
    """The players in a tie that cannot be broken yet, because one of them has not counted."""
    open_ties = (group for group in ties(lines) if any(tie_break(lines[player]) is None for player in group))
    return [player for group in open_ties for player in group]


def ranks(lines: Sequence[ScoreLine]) -> list[int]:
    """Players who are still level share a rank: 1, 1, 3."""
    waiting = uncounted(lines)
    merits = [(line.total, 0 if player in waiting else tie_break(line) or 0) for player, line in enumerate(lines)]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def places(sheet: ScoreSheet) -> list[int] | None:
    """An Alternate Victory names a winner and ranks nobody else. An abandoned game ranks nobody."""
    if sheet.outcome == "alternate":
        return [1 if player == sheet.winner else 2 for player in range(len(sheet.lines))]
    return ranks(sheet.lines) if sheet.outcome == "points" else None


def headline(names: Sequence[str], sheet: ScoreSheet) -> str:
    winners = [name for name, place in zip(names, places(sheet) or (), strict=False) if place == 1]
    if not winners:
        return "Nobody wins"
    return f"{winners[0]} wins" if len(winners) == 1 else f"{listed(winners)} share the win"


def reason(names: Sequence[str], sheet: ScoreSheet) -> str:
    """Why the winner won."""
    if sheet.outcome != "points":
        return "By an Alternate Victory." if sheet.outcome == "alternate" else "The game was abandoned."
    lines, placed = sheet.lines, ranks(sheet.lines)
    first, *others = sorted(range(len(lines)), key=placed.__getitem__)
    best = lines[first].total
    if not others:
        return f"{best} Influence."
    second = others[0]
    if lead := best - lines[second].total:
        own, theirs = lines[first].parts, lines[second].parts
        part = max(PARTS, key=lambda part: own[part] - theirs[part])
        edge = f"{LABELS[part].lower()}, {own[part]} to {theirs[part]}"
        return f"{best} Influence, {lead} ahead of {names[second]}. The widest gap: {edge}."
    if first in uncounted(lines):
        return f"Level on {best} Influence. Resources and Fighters have not been counted."
    held, against = tie_break(lines[first]), tie_break(lines[second])
    if held == against:
        return f"Level on {best} Influence, and on Resources plus Fighters with {held} each."
    return f"Level with {names[second]} on {best} Influence, but more Resources plus Fighters: {held} to {against}."


def sheet_of(game: Game) -> ScoreSheet:
    """The sheet as it stands. Until it is final, whatever nobody has set by hand follows the game."""
    sheet = game.sheet or ScoreSheet(lines=(ScoreLine(),) * len(game.players))
    if sheet.final:
        return sheet
    lines = []
    for player, line in zip(game.seats, sheet.lines, strict=True):
        known = tracked(game, player)
        lines.append(line.but(**{p: getattr(known, p) for p in tracked_parts(game) if p not in line.entered}))
    return sheet.but(lines=tuple(lines))


def differences(game: Game, player: int) -> dict[Part, int]:
    """The tracked value of each part in which the sheet disagrees with it."""
    written, known = sheet_of(game).lines[player].parts, tracked(game, player).parts
    return {part: known[part] for part in tracked_parts(game) if written[part] != known[part]}


def gap(game: Game, player: int) -> str | None:
    """What a tracked Empire leaves the sheet short of."""
    unvalued = sum(planet.up and planet.influence is None for planet in game.players[player].planets)
    if not (game.tracking.empires and unvalued) or "planets" in sheet_of(game).lines[player].entered:
        return None
    return f"{count(unvalued, 'face-up planet')} had no Influence recorded. Add {'it' if unvalued == 1 else 'them'}."


def is_complete(game: Game) -> bool:
    """Whether tracking has filled in the whole sheet, with nothing to ask or point out but a tie."""
    whole = game.tracking.influence and game.tracking.empires
    return whole and not any(gap(game, player) or differences(game, player) for player in game.seats)
