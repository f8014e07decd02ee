"""How many symbols the followers may give: an estimate from what the whole table can see."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate

from companion.core.text import count
from companion.oblivion.model.effects import Symbols
from companion.oblivion.model.state import Game, Politics, Row
from companion.oblivion.play import in_force
from companion.oblivion.play.position import standing_symbols

Chances = tuple[float, ...]
"""Of 0 symbols, of 1, and so on."""

USUAL_PLAYERS = 3
WILLING = 0.6
"""That a player with a symbol to give follows, before they have shown their habits."""
IN_HAND: Chances = (0.4, 0.45, 0.15)
"""Politics cards in a hand. Every deck starts with two."""
TOKEN_GIVEN = 0.2
TOKENS_COUNTED = 3
GUESS_COUNTS_AS = 3
"""The guess weighs as much as this many answers that the player has really given."""
MOST_GIVEN = 12
TAIL = 0.01
"""Support less likely than this, all told, is counted as the level below."""


@dataclass(frozen=True)
class Follower:
    name: str
    gold: int = 0
    clout: int = 0
    answers: tuple[int, ...] = ()
    """The symbols that they gave in earlier Politics roles. 0 is a dissent."""

    @property
    def chances(self) -> Chances:
        tokens = [(1 - TOKEN_GIVEN, TOKEN_GIVEN)] * min(self.clout, TOKENS_COUNTED)
        weights = [0.0] * (MOST_GIVEN + 1)
        weights[0] = GUESS_COUNTS_AS * (1 - WILLING)
        for symbols, chance in enumerate(_added([IN_HAND, *tokens]), self.gold):
            weights[min(symbols, MOST_GIVEN)] += GUESS_COUNTS_AS * WILLING * chance
        for symbols in self.answers:
            weights[min(symbols, MOST_GIVEN)] += 1
        return tuple(weight / sum(weights) for weight in weights)

    @property
    def grounds(self) -> str:
        """What the estimate for this player rests on."""
        followed = sum(map(bool, self.answers))
        habit = f"followed in {followed} of {count(len(self.answers), 'role')}" if self.answers else "no record yet"
        return f"{self.name}: {self.gold} gold, {self.clout} Clout, {habit}"


def yet_to_answer(game: Game, role: Politics, but: int | None = None) -> list[Follower]:
    return [
        Follower(
            game.name(seat),
            standing_symbols(game, seat),
            len(game.clout.held(seat)),
            tuple(given for earlier in game.supports if (given := earlier[seat]) is not None),
        )
        for seat in game.opponents(role.leader)
        if seat != but and role.support[seat] is None
    ]


def unknown_followers(players: int, active: Row) -> list[Follower]:
    """For a position without a game: they have only what the Active Agendas give everyone."""
    gold = sum(
        each.count for card in in_force.named(active) for each in card.having(Symbols) if each.role == "politics"
    )
    return [Follower("Each opponent", gold)] * (players - 1)


def estimate(followers: Iterable[Follower]) -> Chances:
    """For all of them together, each deciding alone."""
    chances = _added(follower.chances for follower in followers)
    last = next(level for level, so_far in enumerate(accumulate(chances)) if so_far >= 1 - TAIL)
    return (*chances[:last], sum(chances[last:]))


def average(chances: Chances, values: Sequence[float]) -> float:
    return sum(chance * value for chance, value in zip(chances, values, strict=True))


def said(chances: Chances) -> str:
    levels = ", ".join(f"{symbols} ({chance:.0%})" for symbols, chance in enumerate(chances))
    return f"Symbols from followers: {levels}."


def _added(many: Iterable[Chances]) -> Chances:
    total = [1.0]
    for chances in many:
        before, total = total, [0.0] * (len(total) + len(chances) - 1)
        for so_far, chance in enumerate(before):
            for more, its_chance in enumerate(chances):
                total[so_far + more] += chance * its_chance
    return tuple(total)
