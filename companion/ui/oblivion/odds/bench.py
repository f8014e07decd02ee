"""What the simulator's screens are working on: a question, and a bag with everything tried on it so far."""

from dataclasses import dataclass, replace
from random import Random

from companion.core.model import put
from companion.core.moves import Viewer
from companion.core.text import count
from companion.oblivion.model.state import Game, Token
from companion.oblivion.model.words import FACES, Face
from companion.oblivion.odds import tryout
from companion.oblivion.odds.prospects import NO_CARDS, Cards, Goal, Prospects, prospects_of


@dataclass(frozen=True)
class Trial:
    game: Game
    words: str = ""
    faces: tuple[Face | None, ...] = ()


class Bench:
    def __init__(self) -> None:
        self.goal, self.symbols, self.cards = Goal(), 3, NO_CARDS
        self.chance = Random()
        self.names: dict[int, Face] = {}
        """What the real tokens in hand are said to be, by their ids. No try and no Reset changes that."""
        self._more: tuple[Face, int] | None = None
        self.viewer: Viewer = tryout.ME
        self.player = tryout.ME
        self.start(tryout.by_hand((0,) * len(FACES)))

    def start(self, game: Game, viewer: Viewer = tryout.ME, player: int = tryout.ME) -> None:
        if player != self.player or (viewer is None and self.viewer is not None):
            self.names = {}
        self._unnamed, self.viewer, self.player = game, viewer, player
        self.steps = [Trial(tryout.named(game, player, self.names))]
        self._seat: tuple[Game, Cards, Prospects] | None = None
        if self._more:
            self.want_more(*self._more)

    @property
    def game(self) -> Game:
        return self.steps[-1].game

    @property
    def tried(self) -> bool:
        return len(self.steps) > 1

    @property
    def held(self) -> list[Token]:
        """Sorted by role, so that their order tells nothing."""
        return sorted(self.game.clout.held(self.player), key=lambda token: (*FACES, None).index(token.face))

    @property
    def seat(self) -> Prospects:
        if self._seat is None or self._seat[0] is not self.game or self._seat[1] != self.cards:
            self._seat = (self.game, self.cards, prospects_of(self.game, self.viewer, self.player, self.cards))
        return self._seat[2]

    @property
    def draws(self) -> int:
        return self.seat.gained(self.symbols)

    def want(self, face: Face, amount: int) -> None:
        self.goal, self._more = self.goal._replace(wanted=put(self.goal.wanted, FACES.index(face), amount)), None

    def want_more(self, face: Face, amount: int) -> None:
        """Ask about this role alone: so many on top of those held, whoever's knowledge says what is held."""
        self.goal = Goal()
        self.want(face, self.seat.hand[FACES.index(face)] + amount)
        self._more = face, amount

    def draw(self, tokens: int) -> None:
        faces = tryout.deal(self.game, self.viewer, tokens, self.chance)
        after = tryout.take(self.game, self.player, faces)
        reshuffled = ", with a reshuffle" if after.clout.shuffles > self.game.clout.shuffles else ""
        self.steps.append(Trial(after, f"Drew {count(len(faces), 'token')}{reshuffled}", tuple(faces)))

    def recon(self, face: Face) -> None:
        self.steps.append(Trial(tryout.recon(self.game, self.player, face), "Took by Recon", (face,)))

    def spend(self, token: Token) -> None:
        self.steps.append(Trial(tryout.spend(self.game, token), "Spent", (token.face,)))

    def put_back(self, token: Token) -> None:
        self.steps.append(Trial(tryout.put_back(self.game, token), "Returned to the bag", (token.face,)))

    def name(self, face: Face) -> None:
        if token := next((token for token in self.held if token.face is None), None):
            self.names[token.id] = face
            self.steps = [replace(step, game=tryout.named(step.game, self.player, self.names)) for step in self.steps]

    def forget_names(self) -> None:
        self.names = {}
        self.start(self._unnamed, self.viewer, self.player)

    def undo(self) -> None:
        del self.steps[max(1, len(self.steps) - 1) :]

    def reset(self) -> None:
        del self.steps[1:]
