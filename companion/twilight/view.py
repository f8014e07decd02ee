"""A game as one viewer may know it. Screens, odds and advice are given nothing else."""

from companion.core.moves import Viewer
from companion.twilight.state import Game


def view(game: Game, viewer: Viewer) -> Game:
    return game.but(
        counters=tuple(
            each if each.face_up or each.face is None or viewer in each.seen_by else each.but(face=None)
            for each in game.counters
        )
    )
