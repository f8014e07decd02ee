"""Trying things out on a copy of a view. Nothing here is a move, so nothing reaches the real game."""

from collections.abc import Sequence
from itertools import takewhile

from companion.core.model import put
from companion.oblivion.model.facts import Reshuffled, TokensDrawn
from companion.oblivion.model.settings import Settings, Tracking
from companion.oblivion.model.state import Board, Clout, Game, Player, Token
from companion.oblivion.model.words import FACES, Face
from companion.oblivion.odds.knowledge import NONE
from companion.oblivion.play.resolution import draws

ME, OTHERS = 0, 1
"""The seats at a bag set up by hand."""


def by_hand(bag: Sequence[int], hand: Sequence[int] = NONE, discards: Sequence[int] = NONE, others: int = 0) -> Game:
    """A view with only Clout in it. Opponents have drawn `others` of the `bag`, unseen."""
    tokens = [Token(id=0, owner=OTHERS)] * others
    for face, held, spent in zip(FACES, hand, discards, strict=True):
        token = Token(id=0, owner=ME, face=face)
        tokens += [token] * held + [token.but(place="discards", face_up=True)] * spent
    return Game(
        players=(Player(name="You"), Player(name="Opponents")),
        settings=Settings().but(clout_mix=tuple(map(sum, zip(bag, hand, discards, strict=True)))),
        tracking=Tracking(app_bag=True),
        stacks=(0, 0, 0, 0, 0, 0),
        supply=0,
        board=Board(upcoming=(), active=()),
        clout=Clout(tokens=tuple(token.but(id=id) for id, token in enumerate(tokens)), next_id=len(tokens)),
    )


def take(game: Game, player: int, drawn: Sequence[Face | None], searched: bool = False) -> Game:
    """These come out of the bag in order, with a reshuffle when it runs out."""
    for face in drawn:
        if not game.bag and game.clout.discards:
            game = Reshuffled().apply(game)
        if game.bag:
            token = Token(
                id=game.clout.next_id, owner=player, face=face, shuffle=game.clout.shuffles, searched=searched
            )
            game = TokensDrawn(player=player, tokens=(token,)).apply(game)
    return game


def following(game: Game, player: int, symbols: int) -> tuple[Game, int]:
    """If a follower gives this many symbols: the view when their turn to draw comes, and how many tokens others will
    have drawn by then. Whoever has not answered yet is taken to dissent.
    """
    role = game.politics
    if role is None or player == role.leader:
        return game, 0
    queue = draws(game, role.but(support=put(role.support, player, symbols)))
    earlier = list(takewhile(lambda draw: draw[0] != player, queue))
    for drawer, count in earlier:
        game = take(game, drawer, [None] * count)
    return game, sum(count for _, count in earlier)
