from dataclasses import replace

import pytest

from companion.oblivion.advice import following
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DrawClout, SetTile
from companion.oblivion.play.politics import Answer
from tests.oblivion.advice.asking import CHEAPEST, DEAREST, declared, replies
from tests.oblivion.tables import ANN, BEN, CHO, Table


def in_order(found):
    return sorted(found, key=lambda reply: reply.symbols)


def anns_agenda(upcoming=(27, 21, 19, 20), **choices):
    table = Table(upcoming=upcoming, **choices)
    return table.give_planet(ANN, type="fertile", up=True, influence=3)


@pytest.mark.parametrize("proposal", [CHEAPEST, DEAREST])
def test_what_is_said_of_a_card_in_hand_is_what_is_advised_once_it_is_told(proposal):
    table = declared(anns_agenda(players=2), proposal, 3)
    untold, told = (following.advice(replies(table, BEN, **hand)).gist for hand in ({}, {"hand": 1}))
    assert untold.partition(",")[0] == told
    assert following.advice(replies(table, BEN, hand=0)).gist == "Dissent"


def test_cards_are_given_before_clout():
    table = declared(Table(upcoming=[13, 2, 14, 21]), CHEAPEST, 1)
    table.play(SetTile(player=BEN, improved=True), DrawClout(player=BEN))
    assert [(each.symbols, each.tokens) for each in in_order(replies(table, BEN, hand=0))] == [(0, 0), (1, 0), (2, 1)]


def test_a_tenth_of_a_point_is_a_toss_up():
    table = declared(Table(upcoming=[13, 2, 14, 21]).play(SetTile(player=BEN, improved=True)), CHEAPEST, 1)
    best, second = replies(table, BEN, hand=0)
    assert "(a toss-up with “" in str(following.advice([best, replace(second, lead=best.lead - 0.1)]))
    assert "toss-up" not in str(following.advice([best, replace(second, lead=best.lead - 0.5)]))


def test_a_follower_sees_the_tokens_gained_and_stops_short_of_tipping_the_declaration():
    table = (
        anns_agenda(players=2, upcoming=[27, None, None, 21])
        .give_tech(BEN, "Political Clout", "Filibuster")
        .play(DrawClout(player=ANN))
    )
    found = in_order(replies(declared(table, DEAREST, 1), BEN, turns=4, hand=3))
    assert [(each.drawn, each.chance) for each in found] == [(2, 0), (2, 0), (3, 1), (4, 1)]
    assert found[2].lead < found[1].lead - 0.5
    assert found[2].terms == "you draw 3 Clout tokens, and Ann will probably activate Most Fertile"


def test_one_who_has_yet_to_answer_may_tip_it_and_one_who_has_dissented_cannot():
    table = declared(anns_agenda(), DEAREST, 2)
    assert 0 < in_order(replies(table, BEN, hand=1))[1].chance < 1
    assert in_order(replies(table.play(Answer(player=CHO, symbols=0)), BEN, hand=1))[1].chance == 0


def test_a_followers_advice_does_not_depend_on_the_front_of_the_leaders_planet():
    def advised(**front):
        table = Table(upcoming=[27, 21, 19, 20]).give_planet(ANN, annex=4, **front)
        found = replies(declared(table, Proposal(kind="annex", planet=table.planet(ANN)), 2), BEN, hand=5)
        return [(each.lead, each.plan.words) for each in found]

    assert advised(influence=7, clout_slots=2) == advised(influence=1)
