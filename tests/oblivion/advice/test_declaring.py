from dataclasses import replace

import pytest

from benchmarks.plans import crowded
from companion.oblivion.advice import declaring, moments
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.search import ranked_plans, shortlisted
from companion.oblivion.advice.support import Follower, average, estimate
from companion.oblivion.advice.work import finish
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DrawClout, SetTile
from companion.oblivion.play.position import Target, position_of
from selfplay.engine.events import RoleLed
from selfplay.match import play
from selfplay.told import told
from tests.oblivion.advice.asking import declarations, to_declare
from tests.oblivion.tables import ANN, BEN, Table


def about_to_declare(seed):
    """Ann's last Politics role in a game between programs."""
    views = []

    def listen(event, game):
        if isinstance(event, RoleLed) and event.role == "politics":
            views.append(told(game, ANN))

    play(seed, 2 + seed % 4, listener=listen)
    return views[-1].but(turn=views[-1].turn.but(player=ANN))


def by_words(found):
    return {each.words: each for each in found}


def test_a_gamble_with_a_fallback_beats_the_sure_thing():
    table = Table(upcoming=[None, None, 27, 2]).give_planet(ANN, type="fertile", up=True)
    assert str(to_declare(table, hand=1, turns=6)) == (
        "Declare Most Fertile: it needs 1 from anyone, and if nobody helps you can still activate +1 Colonize."
    )


def test_two_agendas_of_the_same_worth_are_a_toss_up():
    assert "(a toss-up with " in str(to_declare(Table(upcoming=[None, None, 9, 10]), hand=2))


def test_when_everything_helps_a_rival_the_dearest_is_declared_to_fail():
    table = Table(2, upcoming=[27, None, None, 28])
    table.give_planet(BEN, type="fertile", up=True).give_planet(BEN, type="metallic", up=True)
    assert to_declare(table, hand=1).gist == "Declare Most Fertile and hope that it fails"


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
    assert best.plan.words == "activate Traditional Victory, then annex Prize as its bonus"


@pytest.mark.parametrize("seed", range(12))
def test_each_level_has_the_value_that_ranking_all_its_plans_gives(seed):
    game, inquiry = about_to_declare(seed), Inquiry({"hand": seed % 4})
    (_, at, sides), whip = moments.leading(game, ANN, inquiry, own=True), seed % 3
    at = replace(at, victory="upcoming" if seed % 2 else None)
    for each in finish(declaring.declarations(at, sides, lambda _: (0.2,) * 5, whip)).choices:
        declared = replace(at, declared=each.plan.proposals[0])
        for given, ranked in each.levels.items():
            afresh = finish(ranked_plans(moments.helped(declared, given, whip), sides))[0]
            assert (ranked.lead, ranked.plan.words) == (pytest.approx(afresh.lead), afresh.plan.words)


def test_support_that_nobody_would_give_is_not_tried_symbol_by_symbol():
    _, at, sides = moments.leading(Table().game, ANN, Inquiry(), own=True)
    at = replace(at, costs=at.costs.but(upcoming=(999,) * 4))
    best = finish(declaring.declarations(at, sides, lambda _: (0.5, 0.5))).choices[0]
    assert (best.needs, [*best.levels]) == (998, [0, 1, 998])


def test_of_plans_that_are_as_good_the_one_foreseen_is_the_one_advised_later():
    _, at, sides = moments.leading(Table(active=[1, 2, None, None]).game, ANN, Inquiry({"hand": 9}), own=True)
    at = replace(at, planets=(Target(1, "Capital", 2),))
    for each in finish(declaring.declarations(at, sides, lambda _: (1.0,))).choices:
        later = finish(ranked_plans(replace(at, declared=each.plan.proposals[0]), sides))[0]
        assert each.plan.words == later.plan.words


@pytest.mark.parametrize("tokens", [9, 12, 16])
def test_the_shortlist_of_many_planets_keeps_the_best_plan(tokens):
    game = crowded(Proposal(kind="activate"))
    at, sides = position_of(game, ANN), moments.sides_for(game, ANN, Inquiry(), own=True)
    at = replace(at, tokens=tokens, planets=at.planets[:30], active=(None,) * 5 + at.active[:1])
    few = shortlisted(at)
    assert len(few.planets) < 20
    assert finish(ranked_plans(few, sides))[0].lead == finish(ranked_plans(at, sides))[0].lead


def test_a_proposal_gets_more_support_from_those_whom_it_helps():
    def chance(fertile):
        table = Table(upcoming=[13, 2, 27, 21]).give_planet(fertile, type="fertile", up=True)
        return by_words(declarations(table, hand=1, turns=6))["activate Most Fertile"].chance

    assert chance(BEN) > chance(ANN)


def test_a_fallback_is_never_called_nothing():
    table = Table(2, upcoming=[9, None, None, 28]).give_planet(BEN, type="metallic", up=True)
    terms = by_words(declarations(table, hand=1))["activate Politics as Warfare or Produce"].terms
    assert terms.endswith("you can still activate Most Metallic, though it is better to do nothing")
    assert declarations(table)[0].terms.endswith("and nothing passes without help")


def test_an_unnamed_agenda_is_known_by_its_cost():
    assert to_declare(Table(), hand=1).gist == "Declare the Agenda that costs 2"


def test_how_the_table_has_followed_changes_the_chance_of_passing():
    def chance(given):
        table = Table(upcoming=[27, 28, 29, 30], supports=((None, given, given),) * 4)
        return by_words(declarations(table))["activate Most Advanced"].chance

    assert chance(0) < chance(2) - 0.1


def test_gold_and_a_habit_of_following_raise_the_estimate():
    def mean(**known):
        chances = estimate([Follower(1, 2, **known), Follower(2, 2)])
        assert sum(chances) == pytest.approx(1)
        return average(chances, range(len(chances)))

    assert mean(answers=(0, 0, 0)) < mean() < mean(answers=(3, 2, 3)) < mean(gold=1)
