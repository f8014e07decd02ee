"""A game in a line, for lists and statistics."""

from collections import Counter

from companion.core.rules import Standing, Summary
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
    )
    sheet = scoring.sheet_of(game) if game.sheet else None
    if sheet is None or not sheet.final:
        return summary
    places = scoring.places(sheet)
    standings = []
    for seat, line in zip(game.seats, sheet.lines, strict=True):
        standing = Standing(name=game.name(seat), rank=places[seat] if places else None)
        # A game that was cut short has no score to put in an average.
        if sheet.outcome == "points":
            standing = standing.but(score=line.total, parts=line.parts)
        standings.append(standing)
    status = "finished" if places else "abandoned"
    return summary.but(status=status, progress=_ENDINGS[sheet.outcome], players=tuple(standings))


def _progress(game: Game) -> str:
    if game.scored_only:
        return "being scored"
    if game.ending.over:
        return "ready to score"
    return f"round {game.turn.round}" if game.tracking.turns else "in play"
