"""A result as text for other people."""

from companion.oblivion.model.settings import Options
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import OPTION_NAMES, TITLE
from companion.oblivion.score import scoring, telling


def option_names(options: Options) -> list[str]:
    return [name for option, name in OPTION_NAMES.items() if getattr(options, option)]


def made_of(line: ScoreLine) -> str:
    return ", ".join(f"{scoring.LABELS[part]} {points}" for part, points in line.parts.items() if points)


def as_text(game: Game, when: str) -> str:
    sheet = scoring.sheet_of(game)
    result = scoring.result_of(sheet)
    told = [", ".join((TITLE, *option_names(game.options), when)), telling.verdict(game, sheet)]
    if all(total is None for total in result.totals):
        told.append(f"Players: {', '.join(game.names)}")
    else:
        for player in scoring.best_first(sheet):
            rank, total, parts = result.ranks[player], result.totals[player], made_of(sheet.lines[player]).lower()
            placed, detail = f"{rank}. " if rank else "", f" ({parts})" if parts else ""
            told.append(f"{placed}{game.name(player)} {'?' if total is None else total}{detail}")
    return "\n".join(filter(None, (*told, game.details.note)))
