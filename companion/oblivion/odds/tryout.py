"""Trying things out on a copy of a view. Nothing here is a move, so nothing reaches the real game."""

from collections.abc import Mapping, Sequence
from random import Random

from companion.core.model import put
from companion.core.moves import Viewer
from companion.oblivion.model.facts import Reshuffled, TokensChanged, TokensDrawn, TokensReturned
from companion.oblivion.model.settings import Settings, Tracking
from companion.oblivion.model.state import Board, Clout, Game, Player, Token
from companion.oblivion.model.words import FACES, Face
from companion.oblivion.odds.knowledge import NONE, knowledge
from companion.oblivion.play import clout
from companion.oblivion.play.resolution import draws_at_close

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


def deal(game: Game, viewer: Viewer, count: int, chance: Random) -> list[Face]:
    """A draw as likely as the viewer's odds say. It has nothing to do with what the real bag will give."""
    return [FACES[kind] for kind in knowledge(game, viewer).belief.dealer(chance)(count)]


def recon(game: Game, player: int, face: Face) -> Game:
    return take(Reshuffled().apply(game) if game.clout.discards else game, player, [face], searched=True)


def _changed(game: Game, token: Token) -> Game:
    return TokensChanged(player=token.owner, tokens=(token,), how="kept").apply(game)


def spend(game: Game, token: Token) -> Game:
    return _changed(game, token.but(place="discards", face_up=token.face is not None))


def named(game: Game, player: int, names: Mapping[int, Face]) -> Game:
    """With these faces, by their ids, on the tokens in a hand that show none."""
    for token in game.clout.held(player):
        if token.face is None and token.id in names:
            game = _changed(game, token.but(face=names[token.id]))
    return game


def put_back(game: Game, token: Token) -> Game:
    """As if it had never been drawn. One from an earlier filling joins what the bag was refilled with."""
    game = TokensReturned(ids=(token.id,)).apply(game)
    if token.shuffle in (game.clout.shuffles, None):
        return game
    return game.but(clout=game.clout.but(refill=(*game.clout.refill, token)))


def following(game: Game, player: int, symbols: int) -> tuple[Game, int, int]:
    """If a follower gives this many symbols: the view when their turn to draw comes, the tokens that others will
    have drawn by then, and the tokens that they are owed. Whoever has not answered yet is taken to dissent.
    """
    role, queue = game.politics, [(player, symbols)]
    if role is not None and player != role.leader:
        role = role.but(support=put(role.support, player, symbols))
        closing = draws_at_close(game, role)
        queue = [(drawer, 1) for drawer, _ in closing]
        queue += [(follower, role.support[follower] or 0) for follower in game.opponents(role.leader)]
    draws = [(drawer, count and count + clout.extra_draws(game, drawer)) for drawer, count in queue]
    ahead = 0
    for drawer, count in draws:
        if drawer == player:
            break
        game, ahead = take(game, drawer, [None] * count), ahead + count
    return game, ahead, sum(count for drawer, count in draws if drawer == player)
