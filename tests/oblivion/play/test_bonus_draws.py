"""Each proposal is fully resolved, bonus and all, before the followers draw and the played tokens are discarded."""

import pytest

from companion.oblivion.model.state import Proposal
from companion.oblivion.play.abilities import UseAbility
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.politics import Answer, Boost, Declare, FinishPolitics
from companion.oblivion.play.resolution import about
from tests.oblivion.looking import set_clout
from tests.oblivion.tables import ANN, BEN, CHO, Table, numbers


def activated_for_an_action(in_bag, **choices):
    """Ann spends 2 Clout on an Agenda whose bonus is an Action, and Ben follows with 2. Cho holds the rest."""
    table = Table(upcoming=[9, 28, 29, 30], **choices)
    table.play(set_clout(ANN, 2), set_clout(CHO, 40 - in_bag)).lead("politics")
    return table.play(
        Declare(proposal=about("upcoming", 0)), Boost(symbols=0), Answer(player=BEN, symbols=2), FinishPolitics()
    )


@pytest.mark.parametrize("app_bag", [False, True])
def test_a_bonus_draws_before_the_followers_and_cannot_bring_back_the_tokens_just_played(app_bag):
    table = activated_for_an_action(in_bag=2, app_bag=app_bag)
    table.play(UseAbility(player=ANN, source="tile:plain"))
    assert (table.held(ANN), table.held(BEN), table.game.bag, len(table.game.clout.discards)) == (1, 1, 0, 2)
    assert (numbers(table.game.board.active)[:2], table.game.politics, table.game.chores) == ([9, None], None, ())
    table.journal = table.journal.step("undo")
    assert (table.held(ANN), table.held(BEN)) == (0, 2)


def test_a_bonus_that_finds_the_bag_full_enough_stays_where_it_was_told():
    table = activated_for_an_action(in_bag=3)
    table.play(UseAbility(player=ANN, source="tile:plain"))
    assert (table.held(ANN), table.held(BEN), table.game.bag) == (1, 2, 0)
    assert isinstance(table.journal.entries[-1].move, UseAbility)


def test_a_planet_settled_as_a_bonus_fills_its_slot_before_the_followers_draw():
    table = Table(upcoming=[27, 28, 29, 2]).give_tech(ANN, "Party Whip")
    table.play(set_clout(CHO, 38), set_clout(None, 2)).lead("politics")
    table.play(Declare(proposal=about("upcoming", 3)), Answer(player=BEN, symbols=1, tokens=0))
    table.play(Answer(player=CHO, symbols=2, tokens=2), FinishPolitics())
    table.give_planet(ANN, up=True, type="prestige", influence=3, clout_slots=1)
    # Four could be drawn: Party Whip's two, the slot's, and Ben's. None is left for Cho.
    assert ([table.held(seat) for seat in (ANN, BEN, CHO)], len(table.game.clout.discards)) == ([3, 1, 36], 2)


def test_a_boost_told_again_afterwards_gives_no_spent_token_back():
    table = activated_for_an_action(in_bag=2).play(UseAbility(player=ANN, source="tile:plain"), Boost(symbols=0))
    assert (table.held(ANN), len(table.game.clout.discards)) == (1, 2)


def test_support_told_after_the_bonus_still_saves_the_leaders_clout():
    table = activated_for_an_action(in_bag=2).play(UseAbility(player=ANN, source="tile:plain"))
    table.play(Answer(player=CHO, symbols=2))
    # The role card and 4 from followers pay the 5, so Ann keeps her 2 and draws 1. Ben gets the last token.
    assert (table.held(ANN), table.held(BEN), table.held(CHO), table.game.clout.discards) == (3, 1, 38, [])


def test_a_bonus_draw_that_is_counted_out_by_hand_also_comes_before_the_followers():
    table = activated_for_an_action(in_bag=2).play(DrawClout(player=ANN))
    assert (table.held(ANN), table.held(BEN), len(table.game.clout.discards)) == (1, 1, 2)


def test_the_slot_of_an_annexed_planet_is_filled_before_the_followers_draw():
    table = Table().play(set_clout(CHO, 40)).lead("politics")
    table.play(Declare(proposal=Proposal(kind="annex", printed=4)), Answer(player=BEN, symbols=2), FinishPolitics())
    table.play(DrawClout(player=ANN))
    assert (table.held(ANN), table.held(BEN)) == (1, 1)
