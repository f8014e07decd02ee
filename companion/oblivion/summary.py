"""A game in a line, for lists and statistics."""

from collections import Counter

from companion.core.summary import Standing, Summary
from companion.oblivion.model.state import Game
from companion.oblivion.score import scoring

_ENDINGS = {"points": "won on points", "alternate": "Alternate Victory", "abandoned": "abandoned"}


def summarize(game: Game) -> Summary:
    summary = Summary(
        status="playing",
        progress=_progress(game),
        players=tuple(Standing(name=player.name) for player in game.players),
        tags=tuple(option for option, on in game.options if on),
        counts=Counter(map(str, game.activated)),
        sample=game.sample,
        details=game.details.but(order=scoring.turn_order(game)),
    )
    if not game.has_result:
        return summary
    sheet = scoring.sheet_of(game)
    result = scoring.result_of(sheet)
    standings = tuple(
        Standing(name=player.name, score=total, rank=rank, parts={} if total is None else line.parts)
        for player, line, total, rank in zip(game.players, sheet.lines, result.totals, result.ranks, strict=True)
    )
    if sheet.outcome == "points" and not result.winners:
        progress = "tie-break to count" if result.waiting else "no winner recorded"
    elif sheet.outcome == "points" and all(total is None for total in result.totals):
        progress = "no scores kept"
    else:
        progress = _ENDINGS[sheet.outcome]
    status = "abandoned" if sheet.outcome == "abandoned" else "finished"
    return summary.but(status=status, progress=progress, players=standings)


def _progress(game: Game) -> str:
    if game.scored_only:
        return "being scored"
    if game.ending.over:
        return "ready to score"
    return f"round {game.turn.round}" if game.tracking.turns else "in play"
