"""A game in a line, for lists and statistics."""

from companion.core.summary import Standing, Summary
from companion.core.text import count
from companion.twilight.state import Game


def summarize(game: Game) -> Summary:
    status = game.ended or ("playing" if game.winner is None else "finished")
    # The station can win the game for a player who is level on points, or behind.
    merits = [(seat == game.winner, game.score(seat)) for seat in game.seats]
    players = tuple(
        Standing(
            name=player.name,
            score=merit[1],
            rank=1 + sum(other > merit for other in merits) if status == "finished" else None,
        )
        for player, merit in zip(game.players, merits, strict=True)
    )
    explored = sum(each.gone or each.face_up for each in game.counters if each.pile not in ("custodian", "artifact"))
    return Summary(status=status, progress=f"{count(explored, 'counter')} met", players=players, details=game.details)
