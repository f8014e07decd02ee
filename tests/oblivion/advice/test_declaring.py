from dataclasses import replace
from random import Random

import pytest

from benchmarks.plans import crowded, ordinary
from companion.oblivion.advice import declaring, moments
from companion.oblivion.advice.outlook import outlook_of
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.search import ranked_plans, shortlisted
from companion.oblivion.advice.support import Follower, average, estimate
from companion.oblivion.advice.work import finish
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DrawClout, SetTile
from companion.oblivion.play.position import position_of
from tests.oblivion.advice.asking import declarations
from tests.oblivion.tables import ANN, BEN, Table


def by_words(found):
    return {each.words: each for each in found}


def test_a_gamble_with_a_fallback_beats_the_sure_thing():
    table = Table(upcoming=[None, None, 27, 2]).give_planet(ANN, type="fertile", up=True)
    assert str(declaring.answer(declarations(table, hand=1, turns=6))) == (
        "Declare Most Fertile: it needs 1 from anyone, and if nobody helps you still get +1 Colonize."
    )


def test_two_agendas_of_the_same_worth_are_a_toss_up():
    assert "(a toss-up with " in str(declaring.answer(declarations(Table(upcoming=[None, None, 9, 10]), hand=2)))


def test_when_everything_helps_a_rival_the_dearest_is_declared_to_fail():
    table = Table(2, upcoming=[27, None, None, 28])
    table.give_planet(BEN, type="fertile", up=True).give_planet(BEN, type="metallic", up=True)
    assert declaring.answer(declarations(table, hand=1)).advice == "Declare Most Fertile and hope that it fails"


def test_no_planet_is_assumed_into_the_answer():
    table = Table(upcoming=[13, 2, 14, 21], traditional=True)
    assert not any("annex" in each.words + each.terms for each in declarations(table, hand=8))
    assert declarations(table, hand=3, planet=3)[0].words == "annex a planet marked Annex 4"


def test_each_declaration_says_what_it_needs_and_what_it_forces_out():
    found = by_words(declarations(Table(upcoming=[27, 28, 29, 30]).play(DrawClout(player=ANN)), hand=2))
    assert found["activate Most Advanced"].terms == "it needs no help"
    assert found["activate Most Metallic"].terms == "it passes even if nobody helps, for 1 of your Clout"
    assert found["activate Most Fertile"].terms.startswith("it needs 1 from anyone and 1 of your Clout")


def test_party_whip_lowers_the_support_needed():
    table = Table(upcoming=[27, 28, 29, 30]).give_tech(ANN, "Party Whip")
    assert by_words(declarations(table))["activate Most Fertile"].needs == 3


def test_a_translated_symbol_in_the_empire_spares_a_token():
    table = Table(upcoming=[27, 28, 29, 30]).give_tech(ANN, "Grassroots Movement", "Lobbyist")
    table.give_planet(ANN, up=True, symbols=("colonize",)).give_planet(ANN, name="Capital", annex=5)
    table.play(SetTile(player=ANN, improved=True), DrawClout(player=ANN, count=2))
    assert by_words(declarations(table))["annex Capital"].levels[0].plan.tokens == 1


def test_traditional_victory_comes_first_for_its_free_annex():
    table = Table(upcoming=[13, 2, 14, 21], traditional=True).give_planet(ANN, name="Prize", influence=5)
    best = declarations(table, hand=7)[0]
    assert best.passing.plan.words == "activate Traditional Victory, then annex Prize as its bonus"


@pytest.mark.parametrize("seed", range(12))
def test_each_level_has_the_value_that_ranking_all_its_plans_gives(seed):
    game, told = ordinary(Random(seed))
    at = moments.position_in(game, moments.opening(game, ANN, told), told)
    outlook, whip = outlook_of(game, ANN, told, own=True), seed % 3
    at = replace(at, victory="upcoming" if seed % 2 else None)
    for each in finish(declaring.declarations(at, outlook, (0.2,) * 5, whip)):
        afresh = [finish(ranked_plans(moments.helped(each.at, given, whip), outlook))[0].lead for given in range(5)]
        assert [ranked.lead for ranked in each.levels] == pytest.approx(afresh)


@pytest.mark.parametrize("tokens", [9, 12, 16])
def test_the_shortlist_of_many_planets_keeps_the_best_plan(tokens):
    game = crowded(Proposal(kind="activate"))
    at, outlook = position_of(game, ANN), outlook_of(game, ANN, Inquiry(), own=True)
    at = replace(at, tokens=tokens, planets=at.planets[:30], active=(None,) * 5 + at.active[:1])
    outlook = replace(outlook, kinds={id: kind for id, kind in outlook.kinds.items() if kind == "advanced"})
    few = shortlisted(at, outlook)
    assert len(few.planets) < 15
    assert finish(ranked_plans(few, outlook))[0].lead == finish(ranked_plans(at, outlook))[0].lead


def test_how_the_table_has_followed_changes_the_chance_of_passing():
    def chance(given):
        table = Table(upcoming=[27, 28, 29, 30], supports=((None, given, given),) * 4)
        return by_words(declarations(table))["activate Most Advanced"].chance

    assert chance(0) < 0.2 and chance(2) > 0.8


def test_gold_clout_and_a_habit_of_following_raise_the_estimate():
    def mean(**known):
        chances = estimate([Follower("Ben", **known), Follower("Cho")])
        assert sum(chances) == pytest.approx(1)
        return average(chances, range(len(chances)))

    assert mean(answers=(0, 0, 0)) < mean() < mean(clout=2) < mean(gold=1) < mean(answers=(3, 2, 3))
