"""How many symbols the followers may give: an estimate from what the whole table can see."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import exp

from companion.oblivion.fitted.weights import Figures, weighed, weights
from companion.oblivion.model.effects import Symbols
from companion.oblivion.model.state import Game, Politics, Row
from companion.oblivion.play import in_force
from companion.oblivion.play.position import standing_symbols

Chances = tuple[float, ...]
"""Of 0 symbols, of 1, and so on."""
Stakes = Callable[[int], float]
"""What the proposal's passing would do to the lead of the player in this seat."""

USUAL_PLAYERS = 3
MOST_GIVEN = 12
TAIL = 0.01
"""Support less likely than this, all told, is counted as the level below."""


@dataclass(frozen=True)
class Follower:
    seat: int
    opponents: int
    gold: int = 0
    clout: int = 0
    answers: tuple[int, ...] = ()
    """The symbols that they gave in earlier Politics roles. 0 is a dissent."""

    def figures(self, stake: float) -> Figures:
        habit = (2 * sum(map(bool, self.answers)) - len(self.answers)) / (len(self.answers) + 2)
        figures = {"one": 1, "gold": self.gold > 0, "clout": min(3, self.clout), "habit": habit}
        return {**figures, "alone": 1 / self.opponents, "stake": max(-3, min(3, stake))}

    def chances(self, stake: float) -> Chances:
        fitted = weights()["support"]
        follows = 1 / (1 + exp(-weighed(fitted["follows"], self.figures(stake))))
        chances = [1 - follows, *[0.0] * MOST_GIVEN]
        for symbols, chance in enumerate(fitted["adds" if self.gold else "gives"], self.gold):
            chances[min(symbols, MOST_GIVEN)] += follows * chance
        return tuple(chances)


def follower(game: Game, seat: int) -> Follower:
    answers = tuple(given for earlier in game.supports if (given := earlier[seat]) is not None)
    gold, clout = standing_symbols(game, seat), len(game.clout.held(seat))
    return Follower(seat, len(game.players) - 1, gold, clout, answers)


def yet_to_answer(game: Game, role: Politics, but: int | None = None) -> list[Follower]:
    return [follower(game, seat) for seat in game.opponents(role.leader) if seat != but and role.support[seat] is None]


def unknown_followers(players: int, active: Row) -> list[Follower]:
    """For a position without a game: each is as the rival, with only what the Active Agendas give everyone."""
    gold = sum(
        each.count for card in in_force.named(active) for each in card.having(Symbols) if each.role == "politics"
    )
    return [Follower(1, players - 1, gold)] * (players - 1)


def estimate(followers: Iterable[Follower], stakes: Stakes = lambda seat: 0) -> Chances:
    """For all of them together, each deciding alone."""
    chances = [1.0]
    for each in followers:
        own = [(more, chance) for more, chance in enumerate(each.chances(stakes(each.seat))) if chance]
        before, chances = chances, [0.0] * (len(chances) + own[-1][0])
        for so_far, chance in enumerate(before):
            for more, its_chance in own:
                chances[so_far + more] += chance * its_chance
    last = next(level for level, so_far in enumerate(accumulate(chances)) if so_far >= 1 - TAIL)
    return (*chances[:last], max(0, 1 - sum(chances[:last])))


def average(chances: Chances, values: Sequence[float]) -> float:
    return sum(chance * value for chance, value in zip(chances, values, strict=False))
