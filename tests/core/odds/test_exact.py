from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.odds import belief, exact
from companion.core.odds.needs import Clause, Need, read_need
from companion.oblivion.model.words import FACES

FULL, NONE = (7,) * 6, (0,) * 6
bags = st.tuples(*[st.integers(0, 4)] * 6)
terms = st.builds(
    Clause,
    st.lists(st.integers(0, 5), min_size=1, max_size=4, unique=True).map(tuple),
    st.sampled_from([">=", "<=", "="]),
    st.integers(0, 6),
)
needs = st.builds(Need, st.lists(terms, min_size=1, max_size=4).map(tuple), st.booleans())


def need(text, any_one=False):
    return read_need(text, FACES, "--need", any_one)


def by_icepool(bag, draws, wanted):
    hands = icepool.Deck(dict(enumerate(bag))).deal(draws).expand() if draws else icepool.Die([()])

    def met(hand):
        results = []
        for kinds, relation, amount in wanted.terms:
            got = sum(token in kinds for token in hand)
            results.append({">=": got >= amount, "<=": got <= amount, "=": got == amount}[relation])
        return any(results) if wanted.any_one else all(results)

    return Fraction(sum(ways for hand, ways in hands.items() if met(hand)), hands.denominator())


@pytest.mark.parametrize(
    ("bag", "draws", "text", "any_one", "chance"),
    [
        (FULL, 6, "survey>=2,warfare>=1", False, "56553/374699"),
        ((7, 1, 4, 0, 6, 3), 5, "survey>=2,warfare>=1", False, "16/153"),
        ((6, 2, 0, 3, 7, 1), 3, "survey>=2,trade>=2", True, "502/969"),
        ((7, 6, 5, 4, 3, 2), 12, "survey+warfare>=6,research=0", False, "7609/35190"),
        (NONE, 0, "survey=0", False, "1"),
        (NONE, 0, "survey>=1", False, "0"),
        (NONE, 0, "survey>=1,trade<=0", True, "1"),
        (FULL, 42, "survey=7", False, "1"),
        (FULL, 3, "survey>=999999999999", False, "0"),
        (FULL, 3, "survey>=2,survey<=1", False, "0"),
    ],
)
def test_worked_cases(bag, draws, text, any_one, chance):
    assert exact.chance(bag, draws, need(text, any_one)) == Fraction(chance)


@settings(max_examples=250)
@given(bags, needs, st.data())
def test_the_odds_equal_icepools_on_random_bags(bag, wanted, data):
    draws = data.draw(st.integers(0, sum(bag)))
    expected = by_icepool(bag, draws, wanted)
    assert exact.chance(bag, draws, wanted) == expected
    assert exact.curve(bag, sum(bag), wanted)[draws] == expected


@given(bags, terms, st.booleans())
def test_a_bag_with_nothing_hidden_has_the_same_odds_from_a_seat(bag, term, any_one):
    known = belief.Belief(sum(bag), bag, NONE, 0, NONE, NONE, NONE)
    wanted = Need((term,), any_one)
    assert [belief.chance(known, draws, wanted) for draws in range(sum(bag) + 1)] == exact.curve(bag, sum(bag), wanted)


def test_the_spread_of_a_term_agrees_with_its_odds():
    spread = exact.spread(FULL, 9, Clause((0,), ">=", 1))
    assert spread == [exact.chance(FULL, 9, need(f"survey={amount}")) for amount in range(8)]


def test_draws_needed_is_the_first_to_reach_the_mark():
    chances = exact.curve((1, 9, 0, 0, 0, 0), 10, need("survey>=1"))
    assert [exact.draws_for(chances, percent) for percent in (50, 90)] == [5, 9]
    assert exact.draws_for(chances[:9], 90) is None


def test_the_largest_bag_is_still_exact():
    bag = (500, 100, 100, 100, 100, 100)
    assert exact.chance(bag, 501, need("survey>=251")) == Fraction(1, 2)


def test_a_question_past_the_limit_of_work_is_refused():
    tangled = need("survey+warfare+trade>=250,warfare+colonize+research>=250,colonize+survey+produce>=250")
    with pytest.raises(exact.TooMuchWork, match="limit is 5,000,000"):
        exact.chance((166,) * 6, 500, tangled)


@pytest.mark.parametrize(
    ("share", "text"),
    [(0, "0%"), (1, "100%"), (Fraction(1, 10**400), "<0.1%"), (Fraction(9999, 10000), ">99.9%"), (0.1509, "15.1%")],
)
def test_only_the_impossible_is_0_and_only_the_certain_100(share, text):
    assert exact.percentage(share) == text
