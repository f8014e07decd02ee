"""A game in a line, for lists and statistics."""

from collections import Counter

from companion.core.rules import Standing, Summary
from companion.oblivion.state import Game


def summarize(game: Game) -> Summary:
    return Summary(
        status="playing",
        progress="ready to score"
        if game.ending.over
        else f"round {game.turn.round}"
        if game.tracking.turns
        else "in play",
        players=tuple(Standing(name=player.name) for player in game.players),
        tags=tuple(option for option, on in game.options if on),
        counts=Counter(map(str, game.activated)),
    )
