import re
from dataclasses import replace
from functools import partial

import pytest

from companion.oblivion.advice import declaring, support
from companion.oblivion.advice.moments import leading, sides_for
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.advice.reasons import reasons
from companion.oblivion.advice.search import ranked_plans
from companion.oblivion.advice.work import finish
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DrawClout, SetTile
from companion.oblivion.play.corrections import SetTrigger
from companion.oblivion.play.position import position_of
from companion.oblivion.play.turns import SkipTo
from tests.oblivion.advice.asking import CHEAPEST, DEAREST, declarations, declared, ranked
from tests.oblivion.fitted.evening import before_turn
from tests.oblivion.looking import set_influence
from tests.oblivion.tables import ANN, BEN, CHO, DEV, Table, row


def test_the_sole_holder_of_most_fertile_planets_is_told_to_activate_it():
    table = Table(upcoming=[13, 2, 27, 8], active=[17, None, None, None])
    table.give_planet(ANN, type="fertile", up=True)
    assert declarations(table, hand=2, turns=4, **{"ready:2": 0})[0].words == "activate Most Fertile"
    best = ranked(declared(table, DEAREST, 3), turns=4)[0]
    assert best.plan.words == "activate Most Fertile" and 1 < best.lead <= 4
    assert reasons(best)[0] == "Most Fertile pays you after each turn"


def test_an_agenda_that_an_opponent_is_milking_is_dismissed_first():
    table = Table(upcoming=[13, 2, 14, 8], active=[17, 28, 19, None])
    table.give_planet(CHO, type="metallic", up=True, influence=3)
    best = ranked(declared(table, DEAREST, 3), turns=4)[0]
    assert best.plan.words == "dismiss Most Metallic"
    assert reasons(best) == ["Most Metallic stops paying Cho"]


def test_on_the_last_turn_annexing_beats_an_agenda_that_would_pay_once():
    table = Table(upcoming=[13, 2, 27, 8]).play(SetTrigger(round=1))
    table.give_planet(ANN, type="fertile", up=True).give_planet(ANN, name="Capital", annex=4)
    table.play(DrawClout(player=ANN), SkipTo(player=BEN), SkipTo(player=ANN))
    inquiry = Inquiry()
    found = ranked(declared(table, DEAREST, 2), inquiry)
    assert [(each.plan.words, round(each.lead)) for each in found[:2]] == [
        ("annex Capital", 3),
        ("activate Most Fertile", 1),
    ]
    assert "turns" not in inquiry.asked


def test_a_bonus_that_settles_counts_only_for_one_who_could_settle():
    table = declared(Table(upcoming=[None, None, 8, 20]), DEAREST.but(slot=2), 1)
    worth = [next(each.lead for each in ranked(table, **{"ready:20": can}) if each.plan.steps) for can in (0, 1)]
    assert worth[0] < 0.5 and worth[1] > 2


def test_an_agenda_that_pays_an_opponent_comes_last():
    table = Table(upcoming=[13, 2, 27, 8]).give_planet(BEN, type="fertile", up=True)
    assert ranked(declared(table, DEAREST, 3), turns=4)[-1].plan.words == "activate Most Fertile"


def test_an_annex_that_takes_the_lead_counts_the_payouts_too():
    table = Table(upcoming=[13, 2, 14, 8], active=[30, None, None, None])
    table.give_planet(ANN, name="Farm", type="fertile", annex=4).give_planet(
        ANN, name="Court", type="prestige", annex=4
    )
    best = ranked(declared(table, DEAREST, 3), turns=3)[0]
    assert best.plan.words == "annex Court" and "Most Prestige pays you after each turn" in reasons(best)


def test_the_best_placed_opponent_matters_more_than_one_far_behind():
    table = Table(upcoming=[13, 2, 14, 9], active=[None, None, 27, 28])
    table.give_planet(BEN, type="fertile", up=True).give_planet(CHO, type="metallic", up=True)
    table.play(set_influence(player=BEN, influence=10))
    assert ranked(declared(table, DEAREST, 2), turns=4)[0].plan.words == "dismiss Most Fertile"


def test_an_agenda_bumped_off_the_row_stops_paying():
    table = Table(upcoming=[13, 2, 14, 21], active=[9, 10, 11, 27])
    table.give_planet(ANN, type="fertile", up=True)
    (only,) = ranked(declared(table, CHEAPEST, 1), turns=4)
    assert "Most Fertile stops paying you" in reasons(only)


def test_without_empires_no_planet_is_annexed_until_the_table_says_there_is_one():
    table = declared(Table(upcoming=[13, 2, 14, 21]), DEAREST, 3)
    assert not any("annex" in each.plan.words for each in ranked(table))
    assert ranked(table, planet=2)[0].plan.words == "annex a planet marked Annex 3"


def test_an_unnamed_agenda_counts_as_an_average_one():
    (only,) = ranked(declared(Table(), CHEAPEST, 1))
    assert 0.3 < only.lead < 1


def test_the_slide_counts_against_leaving_a_rival_their_agenda_cheaper():
    def worth(fertile):
        table = Table(2, upcoming=[27, 9, 10, 11]).give_planet(fertile, type="fertile", up=True)
        return ranked(declared(table, Proposal(kind="activate", slot=2), 2), turns=6)[0].lead

    # Taking slot 3 moves Most Fertile from cost 4, where the slide alone would leave it, to cost 3.
    assert worth(BEN) < worth(ANN) - 0.3


def test_downgrading_is_worth_something_only_against_an_improved_tile():
    def worth(improved):
        table = Table(2, upcoming=[13, 2, 14, 22]).play(SetTile(player=BEN, improved=improved))
        return ranked(declared(table, CHEAPEST, 1), turns=4)[0].lead

    assert worth(True) > worth(False) + 1


def test_the_trader_of_the_realistic_game_can_count_on_the_agenda_that_won_it():
    game = before_turn(15)
    _, at, sides = leading(game, CHO, Inquiry(), own=True)
    followers = [support.follower(game, seat) for seat in game.opponents(CHO)]
    best = finish(declaring.declarations(at, sides, partial(support.estimate, followers))).choices[0]
    assert best.plan.proposals[0].kind == "activate"
    assert best.levels[0].plan.words == "activate Trade role pays extra"
    assert any("hold 3 Resource slots" in each for each in reasons(best.levels[0]))


def test_a_reason_names_what_the_player_holds_and_does():
    table = Table(2, upcoming=[13, 2, 14, 15]).lead(*["warfare", "colonize"] * 4)
    (only,) = ranked(declared(table, CHEAPEST, 1))
    assert any(each.endswith("its bonus: take 2 ships") for each in reasons(only))
    assert any(each.startswith("You lead Warfare often") and each.endswith("suits you") for each in reasons(only))


@pytest.mark.parametrize("number", range(1, 37))
def test_every_agenda_has_reasons_without_decimals(number):
    game = before_turn(24)
    board = game.board.but(upcoming=row([None, None, None, number]), active=row([number, None, None, None]))
    at, sides = replace(position_of(game.but(board=board), DEV), pool=9), sides_for(game, DEV, Inquiry(), own=True)
    for each in finish(ranked_plans(at, sides)):
        assert 1 <= len(reasons(each)) <= 3
        assert not re.search(r"\d\.\d|None|  ", " ".join([*reasons(each), *reasons(each, ANN)]))
