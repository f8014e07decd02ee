from fractions import Fraction
from functools import cache

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.chance import Chance
from companion.core.errors import BadInput
from companion.twilight.battle import fight, odds
from companion.twilight.units import MOST_UNITS, SHIPS, UNITS, read_force

ONE = Fraction(1)
fleets = st.lists(st.sampled_from(list(SHIPS)), min_size=1, max_size=3).map(lambda s: {u: s.count(u) for u in s})


def three(result):
    return result.attacker, result.draw, result.defender


@pytest.mark.parametrize(("unit", "expected"), [("ground", "7/17 3/17 7/17"), ("fighter", "4/9 1/9 4/9")])
def test_one_against_one_matches_the_published_odds(unit, expected):
    assert three(odds({unit: 1}, {unit: 1}, ONE)) == tuple(map(Fraction, expected.split()))


@pytest.mark.parametrize(("fighters", "percent"), list(enumerate(["0.00026", "0.43", "5.36", "20.20", "34.96"], 1)))
def test_fighters_against_a_war_sun_match_the_published_odds(fighters, percent):
    chance = odds({"fighter": fighters}, {"warsun": 1}, 1.0).attacker
    assert f"{100 * chance:.{len(percent.partition('.')[2])}f}" == percent


def oracle(attacker, defender):
    """Ship by ship, with icepool's dice and figures typed in afresh."""
    order = {"fighter": 9, "destroyer": 9, "carrier": 9, "cruiser": 7, "dreadnought": 5, "warsun": 3}

    def side(force):
        ships = tuple(ship for ship in order for _ in range(force.get(ship, 0)))
        return ships, sum(ship in ("dreadnought", "warsun") for ship in ships)

    @cache
    def hits(ships):
        return sum(((3 if ship == "warsun" else 1) @ (icepool.d10 >= order[ship]) for ship in ships), icepool.Die([0]))

    def hurt(ships, shields, taken):
        return ships[max(0, taken - shields) :], max(0, shields - taken)

    def battle_round(ours, theirs):
        if not ours[0] or not theirs[0]:
            return ours, theirs
        return icepool.map(lambda a, d: (hurt(*ours, d), hurt(*theirs, a)), hits(ours[0]), hits(theirs[0]))

    end = icepool.Die([(side(attacker), side(defender))]).map(battle_round, star=True, repeat="inf")
    lead = end.map(lambda ours, theirs: bool(ours[0]) - bool(theirs[0]), star=True)
    return tuple(lead.probability(outcome) for outcome in (1, 0, -1))


@settings(max_examples=20)
@given(fleets, fleets)
def test_the_odds_agree_with_an_independent_oracle(attacker, defender):
    exact = three(odds(attacker, defender, ONE))
    assert exact == oracle(attacker, defender)
    assert three(odds(attacker, defender, 1.0)) == pytest.approx([float(chance) for chance in exact])


def test_a_combat_modifier_moves_only_the_attackers_dice():
    as_a_cruiser = three(odds({"cruiser": 1}, {"fighter": 1}, ONE))
    assert three(odds({"fighter": 1}, {"fighter": 1}, ONE, 2)) == as_a_cruiser
    assert odds({"fighter": 1}, {"fighter": 1}, ONE, -2).defender == 1


def test_rolled_battles_come_out_as_the_odds_say():
    ours, theirs, chance = {"fighter": 2, "cruiser": 1}, {"dreadnought": 1}, Chance("battles")
    wins = sum(bool(fight(ours, theirs, lambda: chance.below(10) + 1)[1]) for _ in range(3000))
    assert wins / 3000 == pytest.approx(odds(ours, theirs, 1.0).attacker, abs=0.03)


@given(st.text() | st.lists(st.sampled_from([*UNITS, "=", ",", " ", "-", "0", "7", "²", "9" * 50])).map("".join))
def test_any_text_is_a_force_or_a_clear_refusal(text):
    try:
        force = read_force(text, "--attacker")
    except BadInput as error:
        assert str(error).startswith("--attacker: ")
    else:
        assert force.keys() <= UNITS.keys() and 1 <= sum(force.values()) <= MOST_UNITS
