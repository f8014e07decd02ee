import pytest

from companion.oblivion.advice import weights
from companion.oblivion.advice.outlook import Empire, estimated_turns
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.model import cards
from companion.oblivion.model.effects import Most
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DrawClout, SetTile
from companion.oblivion.play.corrections import SetTrigger
from companion.oblivion.play.turns import SkipTo
from tests.oblivion.advice.asking import CHEAPEST, DEAREST, declarations, declared, ranked
from tests.oblivion.looking import set_influence
from tests.oblivion.tables import ANN, BEN, CHO, Table


def test_the_sole_holder_of_most_fertile_planets_is_told_to_activate_it():
    table = Table(upcoming=[13, 2, 27, 8], active=[17, None, None, None])
    table.give_planet(ANN, type="fertile", up=True).give_planet(ANN, type="prestige", annex=4)
    assert declarations(table, hand=4, turns=4)[0].words == "activate Most Fertile"
    best = ranked(declared(table, DEAREST, 3), turns=4)[0]
    assert (best.plan.words, round(best.lead)) == ("activate Most Fertile", 4)
    assert best.reasons.startswith("Most Fertile pays you for 4 turns")


def test_an_agenda_that_an_opponent_is_milking_is_dismissed_first():
    table = Table(upcoming=[13, 2, 14, 8], active=[17, 28, 19, None])
    table.give_planet(CHO, type="metallic", up=True, influence=3)
    best = ranked(declared(table, DEAREST, 3), turns=4)[0]
    assert best.plan.words == "dismiss Most Metallic"
    assert "stops paying Cho for 4 turns" in best.why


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
    assert inquiry.asked == {}


def test_an_agenda_that_pays_an_opponent_comes_last():
    table = Table(upcoming=[13, 2, 27, 8]).give_planet(BEN, type="fertile", up=True)
    assert ranked(declared(table, DEAREST, 3), turns=4)[-1].plan.words == "activate Most Fertile"


def test_an_annex_that_takes_the_lead_counts_the_payouts_too():
    table = Table(upcoming=[13, 2, 14, 8], active=[30, None, None, None])
    table.give_planet(ANN, name="Farm", type="fertile", annex=4).give_planet(
        ANN, name="Court", type="prestige", annex=4
    )
    best = ranked(declared(table, DEAREST, 3), turns=3)[0]
    assert (best.plan.words, best.lead) == ("annex Court", 3 + 3)


def test_the_best_placed_opponent_matters_more_than_one_far_behind():
    table = Table(upcoming=[13, 2, 14, 9], active=[None, None, 27, 28])
    table.give_planet(BEN, type="fertile", up=True).give_planet(CHO, type="metallic", up=True)
    table.play(set_influence(player=BEN, influence=10))
    assert ranked(declared(table, DEAREST, 2), turns=4)[0].plan.words == "dismiss Most Fertile"


def test_an_agenda_bumped_off_the_row_stops_paying():
    table = Table(upcoming=[13, 2, 14, 21], active=[9, 10, 11, 27])
    table.give_planet(ANN, type="fertile", up=True)
    (only,) = ranked(declared(table, CHEAPEST, 1), turns=4)
    assert "Most Fertile stops paying you for 4 turns" in only.why


def test_without_empires_the_table_can_say_who_leads():
    table = declared(Table(upcoming=[28, 29, 27, 21], active=[30, None, None, None]), DEAREST, 2)
    assert ranked(table, **{"most:27": ANN})[0].plan.words == "activate Most Fertile"
    assert ranked(table, **{"most:27": BEN})[-1].plan.words == "activate Most Fertile"


def test_without_empires_no_planet_is_annexed_until_the_table_says_there_is_one():
    table = declared(Table(upcoming=[13, 2, 14, 21]), DEAREST, 3)
    assert not any("annex" in each.plan.words for each in ranked(table))
    assert ranked(table, planet=2)[0].plan.words == "annex a planet marked Annex 3"


def test_an_unnamed_agenda_counts_as_an_average_one():
    (only,) = ranked(declared(Table(), CHEAPEST, 1))
    assert 0.3 < only.lead < 1


@pytest.mark.parametrize(
    "card", [card for card in cards.agendas().values() if not card.having(Most)], ids=lambda c: c.key
)
def test_every_agenda_is_worth_something_while_it_is_active(card):
    assert weights.each_turn(card, Empire()) != 0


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


def test_the_turns_left_are_estimated_from_whatever_runs_out_first():
    assert estimated_turns(Table().game) == 9
    assert estimated_turns(Table(supply=3).game) == 2
    assert estimated_turns(Table(stacks=(2, 9, 9, 9, 9, 9)).game) == 3
