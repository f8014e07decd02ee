"""A game as one viewer may know it. Screens, odds and advice are given nothing else."""

from companion.core.moves import Viewer
from companion.oblivion.model.state import Game, Token


def view(game: Game, viewer: Viewer) -> Game:
    def seen(tokens: tuple[Token, ...]) -> tuple[Token, ...]:
        return tuple(token if token.owner == viewer else _from_outside(token) for token in tokens)

    return game.but(clout=game.clout.but(tokens=seen(game.clout.tokens), refill=seen(game.clout.refill)))


def _from_outside(token: Token) -> Token:
    if not token.recorded and not token.mixed:
        return token
    return token.but(face=token.face if token.face_up else None, shuffle=None if token.mixed else token.shuffle)
