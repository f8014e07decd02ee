import tracemalloc
from collections import Counter, deque
from random import Random

import pytest

from companion.core.chance import Chance
from companion.core.odds import exact
from companion.core.odds.belief import Belief
from companion.core.odds.needs import Clause, Need
from companion.core.odds.simulation import simulate

BAG, NONE = (7, 1, 4, 0, 6, 3), (0,) * 6
NEED = Need((Clause((0,), ">=", 2), Clause((0, 4), "<=", 10)))
CRITICAL = {4: 18.47, 5: 20.52, 23: 49.73}
"""Chi-square at p = 0.001, by degrees of freedom."""


def finished(*question):
    return deque(simulate(*question), maxlen=1)[0]


def assert_fair(seen, chances):
    assert set(seen) <= set(chances)
    expected = {outcome: chance * seen.total() for outcome, chance in chances.items()}
    assert sum((seen[outcome] - due) ** 2 / due for outcome, due in expected.items()) < CRITICAL[len(chances) - 1]


def ordered_pairs():
    pairs = {(a, b): BAG[a] * (BAG[b] - (a == b)) / (21 * 20) for a in range(6) for b in range(6)}
    return {pair: chance for pair, chance in pairs.items() if chance}


def test_the_draws_of_a_game_are_fair():
    chance, pieces = Chance("fair"), [*Counter(dict(enumerate(BAG))).elements()]
    assert_fair(Counter(tuple(chance.deal(pieces, 2)) for _ in range(20_000)), ordered_pairs())


def test_trial_draws_are_fair():
    deal = Belief(21, BAG, NONE, 0, NONE, NONE, NONE).dealer(Random(1))
    assert_fair(Counter(tuple(deal(2)) for _ in range(20_000)), ordered_pairs())


@pytest.mark.parametrize("draws", [5, 17])
def test_simulated_draws_are_fair(draws):
    tally = finished(BAG, draws, NEED, 50_000, Random(1))
    spread = exact.spread(BAG, draws, NEED.terms[0])
    assert_fair(tally.histograms[0], {amount: chance for amount, chance in enumerate(spread) if chance})
    assert tally.interval[0] < exact.chance(BAG, draws, NEED) < tally.interval[1]


def test_a_seed_gives_the_same_run_and_another_seed_another():
    first, again, other = (finished(BAG, 5, NEED, 5001, Random(seed)) for seed in (1, 1, 2))
    assert first.trials == 5001
    assert first.histograms == again.histograms != other.histograms


@pytest.mark.parametrize(("draws", "hits"), [(0, 0), (21, 10)])
def test_drawing_nothing_or_everything_leaves_nothing_to_chance(draws, hits):
    tally = finished(BAG, draws, Need((Clause((0,), "=", 7),)), 10, Random(1))
    assert tally.hits == hits
    assert tally.share in tally.interval


def test_a_longer_run_takes_no_more_memory():
    def peak(trials):
        tracemalloc.start()
        finished(BAG, 5, NEED, trials, Random(1))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(40_000) < 1.2 * peak(4000)
