"""Many real draws from a bag, made in short batches so that the caller can show progress or stop."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from random import Random

from companion.core.odds.needs import Need

MOST_TRIALS = 100_000_000
BATCH = 12_000
"""Tokens drawn between two reports: a few milliseconds."""
_BITS = 16


class Tally:
    """The results so far. Its size does not grow with the number of trials.

    A hand is the sum of its tokens' `values`, which holds the amount for each term in a field of its own.
    """

    def __init__(self, need: Need, kinds: int) -> None:
        self.need = need
        self.trials = self.hits = 0
        self.histograms: list[Counter[int]] = [Counter() for _ in need.terms]
        """For each term, how many trials drew each amount."""
        self.values = [
            sum(1 << (_BITS * at) for at, term in enumerate(need.terms) if kind in term.kinds) for kind in range(kinds)
        ]

    def add(self, hands: list[int]) -> None:
        self.trials += len(hands)
        shifts, field = range(0, _BITS * len(self.histograms), _BITS), (1 << _BITS) - 1
        for hand, times in Counter(hands).items():
            amounts = [(hand >> shift) & field for shift in shifts]
            self.hits += times * self.need.met(amounts)
            for histogram, amount in zip(self.histograms, amounts, strict=True):
                histogram[amount] += times

    @property
    def share(self) -> float:
        return self.hits / self.trials

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays honest when there are no hits."""
        pull = 1.96**2 / self.trials
        half = sqrt(pull * self.share * (1 - self.share) + pull**2 / 4)
        low, high = ((self.share + pull / 2 + side) / (1 + pull) for side in (-half, half))
        return (low if self.hits else 0.0), (high if self.hits < self.trials else 1.0)


def run(tally: Tally, deal: Callable[[int], list[int]], trials: int, batch: int) -> Iterator[Tally]:
    """Yield the tally after each batch. `deal` makes that many hands."""
    while tally.trials < trials:
        tally.add(deal(min(batch, trials - tally.trials)))
        yield tally


def simulate(bag: Sequence[int], draws: int, need: Need, trials: int, chance: Random) -> Iterator[Tally]:
    size, tally = sum(bag), Tally(need, len(bag))
    tokens = [value for value, copies in zip(tally.values, bag, strict=True) for _ in range(copies)]
    # When most of the bag is drawn, it is quicker to pick the tokens that stay.
    picks = min(draws, size - draws)
    steps = [(float(size - done), size - done - 1) for done in range(picks)]
    everything, random = sum(tokens), chance.random

    def deal(count: int) -> list[int]:
        hands = []
        for _ in range(count):
            hand = 0
            # A partial Fisher-Yates shuffle is fair from any order, so the bag is never put back in order.
            for left, last in steps:
                at = (random() * left).__trunc__()
                token = tokens[at]
                tokens[at] = tokens[last]
                tokens[last] = token
                hand += token
            hands.append(hand)
        return hands if picks == draws else [everything - hand for hand in hands]

    return run(tally, deal, trials, BATCH // (picks + 1))
