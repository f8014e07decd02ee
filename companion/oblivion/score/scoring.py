"""The final score: what counts, who ranks where, and why."""

from collections.abc import Callable, Iterable, Sequence

from companion.oblivion.model.sheet import Result, ScoreLine, ScoreSheet
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import Part
from companion.oblivion.play.empires import line_of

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
    scores = [line.score for line in lines]
    levels = sorted({score for score in scores if score is not None}, reverse=True)
    groups = ([player for player, own in enumerate(scores) if own == level] for level in levels)
    return [group for group in groups if len(group) > 1]


def tied(lines: Sequence[ScoreLine], lacking: Callable[[ScoreLine], bool] = lambda line: True) -> tuple[int, ...]:
    """The players in all ties, or only in those in which someone's line is `lacking`."""
    return tuple(player for group in ties(lines) if any(lacking(lines[each]) for each in group) for player in group)


def uncounted(lines: Sequence[ScoreLine]) -> tuple[int, ...]:
    """The players in a tie that cannot be broken yet, because one of them has not counted."""
    return tied(lines, lambda line: tie_break(line) is None)


def ranks(lines: Sequence[ScoreLine]) -> list[int]:
    """Players who are still level share a rank: 1, 1, 3."""
    level = uncounted(lines)
    merits = [(line.total, 0 if player in level else tie_break(line) or 0) for player, line in enumerate(lines)]
    return [1 + sum(other > merit for other in merits) for merit in merits]


def all_known(lines: Sequence[ScoreLine]) -> bool:
    return all(line.score is not None for line in lines)


def leaders(lines: Sequence[ScoreLine]) -> tuple[int, ...]:
    """Who is first by the scores. Nobody, while one of them is unknown."""
    return tuple(player for player, rank in enumerate(ranks(lines)) if rank == 1) if all_known(lines) else ()


def won_by(sheet: ScoreSheet, winners: Iterable[int] | None) -> ScoreSheet:
    """Winners are named only where the scores say otherwise, so that a corrected score can change the rest."""
    named = None if winners is None else tuple(sorted(winners))
    return sheet.but(named=None if named == leaders(sheet.lines) else named)


def decide(sheet: ScoreSheet, *, ask: bool = True) -> Result:
    """The result by today's scoring. Without `ask`, a tie that nobody has counted is shared."""
    lines, seats = sheet.lines, range(len(sheet.lines))
    nothing = (None,) * len(lines)
    # A game that was cut short has no score to put in an average.
    if sheet.outcome == "abandoned":
        return Result(totals=nothing, ranks=nothing)
    if sheet.outcome == "alternate":
        return Result(totals=nothing, ranks=tuple(1 if seat == sheet.winner else 2 for seat in seats))
    totals, named = tuple(line.score for line in lines), sheet.named or ()
    placed: dict[int, int] = dict.fromkeys(named, 1)
    if all_known(lines) and sheet.named != ():
        rest = [seat for seat in seats if seat not in named]
        placed |= {
            seat: len(named) + rank for seat, rank in zip(rest, ranks([lines[seat] for seat in rest]), strict=True)
        }
    asking = ask and sheet.named is None and all_known(lines)
    waiting = tied(lines, lambda line: None in (line.resources, line.fighters)) if asking else ()
    top = max(line.total for line in lines)
    placed = {seat: rank for seat, rank in placed.items() if seat not in waiting or totals[seat] != top}
    return Result(totals=totals, ranks=tuple(map(placed.get, seats)), waiting=waiting)


def result_of(sheet: ScoreSheet) -> Result:
    """As it was recorded or, until then, as the sheet stands."""
    return sheet.result if sheet.final and sheet.result else decide(sheet, ask=False)


def best_first(sheet: ScoreSheet) -> list[int]:
    ranks = result_of(sheet).ranks
    return sorted(range(len(ranks)), key=lambda seat: (ranks[seat] != 1, -sheet.lines[seat].total, ranks[seat] or 0))


def turn_order(game: Game) -> tuple[int, ...]:
    """From the start player on. Empty if nobody said."""
    if game.details.order or game.scored_only:
        return game.details.order
    return (game.first, *game.opponents(game.first))


def sheet_of(game: Game) -> ScoreSheet:
    """The Empires as a score sheet."""
    lines = tuple(line_of(game, player) for player in game.seats)
    return ScoreSheet.model_construct(lines=lines, **dict(game.sheet or ()))
