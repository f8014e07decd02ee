from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from companion.twilight import advice, piles
from companion.twilight.activation import Activate, Land, Note, Probe, Raze
from companion.twilight.battle import Odds, odds
from companion.twilight.corrections import SetCounter
from companion.twilight.counters import FACES
from companion.twilight.encounters import Decline, Fight, PickSettler, Roll
from tests.twilight.tables import ANN, BEN, Table, arrived_at, only


def may_be(game, counter):
    return {face.id: share for face, share in piles.chances(game, game.counters[counter]).items()}


def suggested(game, troops):
    return advice.suggestion(game, 1, 0, advice.chance_to_take(game, 1, troops))


def test_an_unseen_counter_follows_the_mix_less_what_that_player_has_seen():
    table = Table().go(fighter=1).play(Probe(), Note(player=ANN, counter=0, face="radiation")).go()
    assert may_be(table.view(ANN), 0) == {"radiation": 1}
    assert may_be(table.view(ANN), 1)["radiation"] == Fraction(3, 65)
    assert "lazax" not in may_be(table.view(BEN), 0)
    assert may_be(table.view(BEN), 1)["lazax"] == Fraction(2, 65)


def test_territorial_odds_match_every_possible_deal():
    low, high = ["peaceful", "peaceful", "biohazard", "hostage"], ["lazax", "radiation", "radiation"]
    table = Table(territorial=True, outer_planets=2, mix=only(**Counter(low + high)))
    table.go(planets=2, outer=True).go(fighter=1).play(Probe()).go(planets=2)
    table.play(SetCounter(counter=0, face="peaceful"), SetCounter(counter=3, face="hostage"))
    deals = [
        (*shuffled[:2], *inner)
        for shuffled in permutations(low)
        for inner in permutations([*shuffled[2:], *high], 3)
        if shuffled[0] == "peaceful" and inner[0] != "lazax" and inner[1] == "hostage"
    ]
    for counter in (1, 2, 4):
        tally = Counter(deal[counter] for deal in deals)
        assert may_be(table.view(BEN), counter) == {face: Fraction(n, len(deals)) for face, n in tally.items()}


def test_the_chance_of_taking_a_planet_with_one_ground_force_worked_by_hand():
    def beats(ours, theirs):
        return odds(ours, theirs, 1.0).attacker

    sure = 12 + 9 + 2 + 2 + 2 + 2 + 4 + 3 + 4
    local = sum(copies * beats({"ground": 1}, {"ground": n}) for n, copies in ((1, 5), (2, 2), (3, 1)))
    ambush = sum(copies * beats({"carrier": 1}, {"fighter": n}) for n, copies in ((1, 2), (2, 2), (3, 1)))
    expected = (sure + local + ambush + 2 / 2 + 3 / 4) / 66
    game = Table().go().game
    assert advice.chance_to_take(game, 1, 1) == pytest.approx(expected)
    assert advice.chance_to_take(game, 1, 1, can_pay=False) == pytest.approx(expected - 4 / 66)


def test_dealt_landings_succeed_as_often_as_the_advice_says():
    answers = {"battle": Fight(), "dice": Roll(), "settler": PickSettler()}
    taken = 0
    for seed in range(600):
        table = Table(str(seed), dealt=True).go().land(2)
        while encounter := table.game.encounter:
            table.play(answers.get(encounter.step, Decline()))
        taken += table.holder == ANN
    assert taken / 600 == pytest.approx(advice.chance_to_take(Table().go().game, 1, 2, can_pay=False), abs=0.05)


def test_the_custodians_are_two_battles_in_a_row():
    game = Table(custodians=True).play(Activate(player=ANN, system=0)).game
    space, ground = odds({"carrier": 1}, {"fighter": 3}, 1.0), odds({"ground": 4}, {"ground": 2}, 1.0)
    assert advice.chance_to_take(game, 0, 4) == pytest.approx(space.attacker * ground.attacker)


def test_probing_and_razing_odds():
    game = Table().go(planets=2).game
    assert advice.probing(game) == 1 - Fraction(64 * 63, 66 * 65)
    calm = Fraction(64, 66)
    assert advice.razing(game, 0) == {
        "unnoticed": calm * 7 / 10,
        "cards-lost": calm * 2 / 10,
        "uproar": calm / 10,
        "lazax-razed": 1 - calm,
    }


@pytest.mark.parametrize(
    ("mix", "fleet", "best"),
    [
        (only(peaceful=9, radiation=1), {"fighter": 1, "warsun": 1}, Land),
        (only(peaceful=1, radiation=9), {"fighter": 1, "warsun": 1}, Raze),
        (only(peaceful=1, radiation=9), {"fighter": 1}, Probe),
        (only(peaceful=1, radiation=9), {"carrier": 1}, None),
        (only(radiation=2), {"fighter": 1}, None),
        (only(peaceful=4, radiation=6), {"carrier": 1}, Land),
        (only(lazax=2), {"fighter": 1}, Probe),
    ],
)
def test_the_suggestion_is_among_what_the_fleet_may_do(mix, fleet, best):
    assert suggested(Table(mix=mix).go(**fleet).game, 2) == best


def test_one_ground_force_is_not_sent_against_three_hostile_locals():
    locals_3 = next(id for id, face in FACES.items() if face.enemy == {"ground": 3})
    assert suggested(Table(mix=only(**{locals_3: 2})).go().game, 1) is None


def test_pirates_are_paid_when_the_fight_is_hopeless_or_dearer():
    fight = advice.battle_odds(arrived_at("pirates", carrier=1).game, FACES["pirates"], 0)
    assert fight.loss == pytest.approx(3 * (1 - fight.attacker))
    assert [advice.should_pay(fight, goods) for goods in (0, 2, 5)] == [False, True, True]
    assert [advice.should_pay(Odds(0.8, 0, 0.2, loss=2.5), goods) for goods in (2, 3)] == [True, False]


def test_a_mix_that_is_used_up_gives_no_odds():
    game = Table().go().game
    assert advice.chance_to_take(game.but(options=game.options.but(mix={})), 1, 2) is None
