"""A bag as one person knows it, when other people draw from it unseen and its discards go back in.

Tokens are counted by kind. The bag was last filled with the `refill`, whose faces are known, and with `hidden` tokens
taken at random from the `pool`. The rest of the pool stayed out. Before any reshuffle the refill is all there is.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, chain, product
from math import ceil, comb, perm
from random import Random

from companion.core.odds.needs import Clause, Need

Counts = tuple[int, ...]
State = tuple[int, int, int]
STRIDE = 16


def _times(first: Sequence[int], second: Sequence[int], most: int) -> list[int]:
    """The product of two polynomials, up to a power."""
    result = [0] * min(most + 1, len(first) + len(second) - 1)
    for (here, one), (there, other) in product(enumerate(first), enumerate(second)):
        if here + there <= most:
            result[here + there] += one * other
    return result


@dataclass(frozen=True)
class Belief:
    size: int
    """Of the bag now."""
    refill: Counts
    pool: Counts
    hidden: int
    seen: Counts
    """Drawn at random since the bag was filled. They are evidence of what the hidden tokens were."""
    chosen: Counts
    """Picked out of this filling on purpose, which shows only that there was one."""
    discards: Counts
    """Those whose faces are known."""
    new_discards: int = 0
    """Unseen, and drawn from this filling."""
    old_discards: int = 0
    """Unseen, and from the part of the pool that stayed out."""

    @property
    def reach(self) -> int:
        """The most tokens that a draw can get, with a reshuffle on the way."""
        return self.size + sum(self.discards) + self.new_discards + self.old_discards

    def rest(self, kinds: Sequence[int]) -> int:
        """How many of these kinds the filling has left unseen, apart from the hidden tokens."""
        return sum(self.refill[kind] - self.seen[kind] - self.chosen[kind] for kind in kinds)

    def weights(self, kinds: Sequence[int]) -> list[int]:
        """How well it fits what was seen that none of the hidden tokens are of these kinds, that one is, and so on."""
        weights = [1]
        for kind in kinds:
            weights = _times(weights, self._fits[kind], self.hidden)
        return weights

    @cached_property
    def _fits(self) -> list[list[int]]:
        return [
            [
                comb(pool, hidden) * perm(there, seen) if (there := refill + hidden - chosen) >= 0 else 0
                for hidden in range(min(pool, self.hidden) + 1)
            ]
            for refill, pool, seen, chosen in zip(self.refill, self.pool, self.seen, self.chosen, strict=True)
        ]

    @cached_property
    def evidence(self) -> int:
        """The weight of all the histories that fit. 0 if what was seen cannot have happened."""
        return sum(self.weights(range(len(self.pool)))[self.hidden :])

    def dealer(self, luck: Random) -> Callable[[int], list[int]]:
        """A function that makes one draw of so many tokens, from hidden faces that it guesses anew each time."""
        kinds = range(len(self.pool))
        later = [self.weights(kinds[kind + 1 :]) for kind in kinds]
        rests = [self.rest([kind]) for kind in kinds]

        @lru_cache(None)
        def options(kind: int, hidden: int) -> tuple[list[int], list[float]]:
            amounts = [each for each in range(len(self._fits[kind])) if 0 <= hidden - each < len(later[kind])]
            sums = list(accumulate(self._fits[kind][each] * later[kind][hidden - each] for each in amounts))
            return amounts, [part / sums[-1] for part in sums]

        def deal(draws: int) -> list[int]:
            hidden, taken = self.hidden, []
            for kind in kinds:
                amounts, shares = options(kind, hidden)
                taken.append(luck.choices(amounts, cum_weights=shares)[0] if len(amounts) > 1 else amounts[0])
                hidden -= taken[-1]
            unseen = _listed([rest + more for rest, more in zip(rests, taken, strict=True)])
            if draws <= self.size:
                return luck.sample(unseen, draws)
            new = luck.sample(unseen, self.size + self.new_discards)
            outside = _listed([pool - gone for pool, gone in zip(self.pool, taken, strict=True)])
            pile = new[self.size :] + luck.sample(outside, self.old_discards) + _listed(self.discards)
            return new[: self.size] + luck.sample(pile, min(draws, self.reach) - self.size)

        return deal


def _listed(counts: Sequence[int]) -> list[int]:
    return list(chain.from_iterable([kind] * copies for kind, copies in enumerate(counts)))


def _groups(belief: Belief, need: Need) -> list[tuple[Counts, Clause | None]]:
    named = [kind for term in need.terms for kind in term.kinds]
    assert len(named) == len(set(named)), "no two terms may share a kind"
    others = tuple(kind for kind in range(len(belief.pool)) if kind not in named)
    return [*((term.kinds, term) for term in need.terms), (others, None)]


def _pile_choices(belief: Belief, kinds: Sequence[int], outside: int, past: int) -> list[tuple[int, int, int]]:
    """How many old and known discards of these kinds a draw may take, and in how many ways."""
    known = sum(belief.discards[kind] for kind in kinds)
    return [
        (old, shown, comb(outside, old) * comb(known, shown))
        for old in range(min(outside, belief.old_discards, past) + 1)
        for shown in range(min(known, past - old) + 1)
    ]


def work(belief: Belief, draws: int, need: Need) -> int:
    """About how many multiplications `chance` needs."""
    past, states, steps = max(0, draws - belief.size), 1, 0
    piles = len(_pile_choices(belief, range(len(belief.pool)), belief.old_discards, past))
    for kinds, term in _groups(belief, need):
        pool = sum(belief.pool[kind] for kind in kinds)
        hidden, choices = min(pool, belief.hidden) + 1, len(_pile_choices(belief, kinds, pool, past))
        steps += choices * (states * (hidden if term else 1) + hidden * min(draws, belief.rest(kinds) + hidden))
        states = min(states * hidden * choices, (belief.hidden + 1) * piles)
    return steps


def chance(belief: Belief, draws: int, need: Need) -> Fraction:
    """For a draw that is within reach. It touches the discards only once the whole bag is drawn."""
    past = max(0, draws - belief.size)
    unseen, outside = belief.rest(range(len(belief.pool))) + belief.hidden, sum(belief.pool) - belief.hidden
    # One count serves every smaller draw from the bag, so that a curve takes only a few.
    most = draws if past else min(belief.size, STRIDE * ceil(draws / STRIDE))
    states, width = _hands(belief, most, need, unseen, outside)
    counted = Fraction(0)
    for (_, old, shown), value in states.items():
        new = draws - old - shown
        if count := (value >> (width * new)) % (1 << width):
            splits = comb(belief.new_discards, past - old - shown) * comb(belief.old_discards, old)
            counted += Fraction(count * splits, comb(unseen, new) * comb(outside, old))
    share = counted / (belief.evidence * comb(belief.reach - belief.size, past))
    return 1 - share if need.any_one else share


@lru_cache(16)
def _hands(belief: Belief, draws: int, need: Need, unseen: int, outside: int) -> tuple[dict[State, int], int]:
    """The hands of up to so many tokens, and the width of their coefficients.

    A state is (hidden tokens placed, old discards drawn, known discards drawn). Its value is a polynomial, packed as
    in `exact`, in the number drawn of this filling's unseen tokens. With one term enough, failures are counted.
    """
    past, known = max(0, draws - belief.size), sum(belief.discards)
    new_most = min(draws, belief.size + belief.new_discards)
    sources = ((unseen, new_most), (outside, min(past, belief.old_discards)), (known, past))
    width = belief.evidence.bit_length() + sum(comb(of, min(up, of // 2)).bit_length() for of, up in sources)
    keep = (1 << (width * (new_most + 1))) - 1
    states = {(0, 0, 0): 1}
    for kinds, term in _groups(belief, need):
        after: dict[State, int] = {}
        pool, rest = sum(belief.pool[kind] for kind in kinds), belief.rest(kinds)
        for hidden, weight in enumerate(belief.weights(kinds)):
            # The last group takes all the hidden tokens that are left.
            room = belief.hidden - hidden
            before = [each for each in states.items() if each[0][0] == room or (term and each[0][0] < room)]
            if not weight or not before:
                continue
            hands = [comb(rest + hidden, new) << (width * new) for new in range(min(rest + hidden, new_most) + 1)]
            for old, shown, ways in _pile_choices(belief, kinds, pool - hidden, past):
                fitting = (h for got, h in enumerate(hands, old + shown) if not term or term.holds(got) != need.any_one)
                factor = weight * ways * sum(fitting)
                for (placed, olds, showns), value in before:
                    if olds + old <= belief.old_discards and olds + old + showns + shown <= past:
                        key = (placed + hidden, olds + old, showns + shown)
                        after[key] = after.get(key, 0) + (value * factor & keep)
        states = after
    return states, width
