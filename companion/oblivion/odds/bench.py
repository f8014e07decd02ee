"""What the simulator is working on: a question, and a view with everything that was tried on it so far."""

from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from companion.core.model import put
from companion.core.moves import Viewer
from companion.core.text import count
from companion.oblivion.model.facts import Reshuffled, TokensChanged, TokensReturned
from companion.oblivion.model.state import Game, Token
from companion.oblivion.model.words import FACES, Face
from companion.oblivion.odds.prospects import NO_CARDS, NO_GOAL, Cards, Goal, Prospects, prospects_of
from companion.oblivion.odds.tryout import ME, take


class Try(NamedTuple):
    after: Game
    words: str
    faces: list[Face | None]


@dataclass
class Bench:
    start: Game
    player: int = ME
    viewer: Viewer = ME
    symbols: int = 3
    goal: Goal = NO_GOAL
    cards: Cards = NO_CARDS
    tries: list[Try] = field(default_factory=list)
    names: dict[int, Face] = field(default_factory=dict)
    """What the real tokens in hand are said to be, by their ids. No try and no Reset changes that."""

    @property
    def game(self) -> Game:
        game = self.tries[-1].after if self.tries else self.start
        held = game.clout.held(self.player)
        named = tuple(token.but(face=token.face or self.names[token.id]) for token in held if token.id in self.names)
        return TokensChanged(player=self.player, tokens=named, how="named").apply(game)

    @property
    def held(self) -> list[Token]:
        """Sorted by role, so that their order tells nothing."""
        return sorted(self.game.clout.held(self.player), key=lambda token: (*FACES, None).index(token.face))

    @property
    def seat(self) -> Prospects:
        return prospects_of(self.game, self.viewer, self.player, self.cards)

    def want(self, face: Face, amount: int) -> None:
        self.goal = self.goal._replace(wanted=put(self.goal.wanted, FACES.index(face), amount))

    def draw(self, tokens: int, chance: Random) -> None:
        """As likely as the viewer's odds say. It has nothing to do with what the real bag will give."""
        belief = self.seat.known.belief
        faces: list[Face | None] = [FACES[kind] for kind in belief.dealer(chance)(tokens)]
        words = f"Drew {count(len(faces), 'token')}{', with a reshuffle' if len(faces) > belief.size else ''}"
        self.tries.append(Try(take(self.game, self.player, faces), words, faces))

    def recon(self, face: Face) -> None:
        game = Reshuffled().apply(self.game) if self.game.clout.discards else self.game
        self.tries.append(Try(take(game, self.player, [face], searched=True), "Took by Recon", [face]))

    def spend(self, token: Token) -> None:
        spent = token.but(place="discards", face_up=token.face is not None)
        game = TokensChanged(player=self.player, tokens=(spent,), how="discarded").apply(self.game)
        self.tries.append(Try(game, "Spent", [token.face]))

    def put_back(self, token: Token) -> None:
        """As if it had never been drawn. One from an earlier filling joins what the bag was refilled with."""
        game = TokensReturned(ids=(token.id,)).apply(self.game)
        if token.shuffle not in (game.clout.shuffles, None):
            game = game.but(clout=game.clout.but(refill=(*game.clout.refill, token)))
        self.tries.append(Try(game, "Returned to the bag", [token.face]))

    def forget_names(self) -> None:
        """The tries go too, since they were made with those names."""
        self.names, self.tries = {}, []
