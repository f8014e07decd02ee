import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DiscardClout, DrawClout, SetTile
from companion.oblivion.play.corrections import SetClout, SetStack
from companion.oblivion.play.politics import (
    Answer,
    Boost,
    ChoosePlayed,
    CloseSupport,
    CountOwnClout,
    Declare,
    Enact,
    FinishPolitics,
)
from companion.oblivion.play.turns import EndTurn
from tests.oblivion.tables import ANN, BEN, CHO, Table, numbers


def activate(slot):
    return Proposal(kind="activate", slot=slot)


def example(clout, **choices):
    """The rulebook's: the 5-cost Agenda is declared, and one of three opponents follows with 2."""
    table = Table(4, upcoming=[27, 28, 29, 30], **choices).play(SetClout(player=ANN, tokens=clout))
    return table.lead("politics").play(Declare(proposal=activate(0)), Answer(player=BEN, symbols=2))


def rules_broken(table, move):
    with pytest.raises(Refused) as refused:
        table.play(move)
    return [refusal.rule for refusal in refused.value.refusals]


def test_two_tokens_must_be_spent_on_the_declared_proposal():
    table = example(2).play(CloseSupport(), FinishPolitics())
    assert numbers(table.game.board.active) == [27, None, None, None]
    assert (table.held(ANN), table.held(BEN), len(table.game.clout.discards)) == (0, 2, 2)


def test_with_one_token_the_leader_may_do_one_other_proposal_and_no_more():
    table = example(1, active=[None, None, None, 17]).play(CloseSupport(), Enact(proposal=activate(3)))
    assert table.held(ANN) == 1
    assert rules_broken(table, Enact(proposal=Proposal(kind="dismiss", slot=3))) == ["fallback"]


def test_every_reason_is_given_at_once():
    table = example(2).play(CloseSupport())
    assert rules_broken(table, Enact(proposal=activate(1))) == ["further-proposals", "pool"]


def test_end_turn_is_never_blocked_and_still_does_what_is_compulsory():
    table = example(2).play(EndTurn())
    assert (numbers(table.game.board.active)[0], table.game.politics, table.game.turn.player) == (27, None, BEN)


def test_followers_draw_before_the_played_tokens_are_discarded():
    table = Table(3).play(DrawClout(player=BEN, count=2), DrawClout(player=CHO, count=40), DiscardClout(player=CHO))
    table.lead("politics").play(
        Declare(proposal=activate(0)), Answer(player=BEN, symbols=2, tokens=2), FinishPolitics()
    )
    assert (table.held(BEN), table.game.bag, len(table.game.clout.discards)) == (1, 0, 2)


def test_a_follower_who_changes_their_mind_gets_the_tokens_back():
    table = example(0).play(DrawClout(player=CHO, count=2), Answer(player=CHO, symbols=2, tokens=2))
    assert table.held(CHO) == 0
    assert table.play(Answer(player=CHO, symbols=0)).held(CHO) == 2


def test_a_player_chooses_which_tokens_were_played():
    table = example(3, app_bag=True).play(CloseSupport(), ChoosePlayed(player=ANN, tokens=(2, 3)), FinishPolitics())
    assert [token.id for token in table.game.clout.held(ANN)] == [1]


def test_the_boost_starts_at_the_leaders_gold_symbols():
    table = Table(active=[1, None, None, None]).play(SetTile(player=ANN, improved=True)).lead("politics")
    assert table.play(Declare(proposal=activate(0))).game.politics.pool == 3


@pytest.mark.parametrize(("cards", "pool"), [(1, 1), (0, 2)])
def test_an_empty_politics_stack_gives_what_the_setting_says(cards, pool):
    table = Table(4, empty_politics_symbols=2).play(SetStack(stack="politics", cards=cards)).lead("politics")
    assert table.game.politics.pool == pool


def test_without_tracked_clout_the_leaders_count_is_asked_for():
    table = Table(clout=False, upcoming=[27, 28, 29, 30]).lead("politics").play(Declare(proposal=activate(2)))
    table.play(CountOwnClout(tokens=3), CloseSupport())
    assert (numbers(table.game.board.active)[0], table.game.politics.own_clout) == (29, 1)


def test_a_planet_without_an_annex_cost_cannot_be_declared():
    table = Table(empires=True).lead("politics")
    assert rules_broken(table, Declare(proposal=Proposal(kind="annex", planet=1))) == ["annex"]


def test_an_annexed_planets_slot_token_can_be_spent_at_once():
    table = Table(empires=True, upcoming=[27, 28, 29, 30]).give_planet(ANN, type="prestige", annex=4, clout_slots=1)
    table.lead("politics").play(Declare(proposal=Proposal(kind="annex", planet=4)), Boost(symbols=4), CloseSupport())
    table.play(Enact(proposal=activate(3)))
    assert (table.game.players[ANN].planets[-1].up, numbers(table.game.board.active)[0], table.held(ANN)) == (
        True,
        30,
        0,
    )


def test_traditional_victorys_annex_costs_one_under_agenda_22_and_is_not_the_roles_own():
    table = Table(empires=True, traditional=True, active=[22, None, None, None]).give_planet(
        ANN, type="prestige", annex=4
    )
    table.lead("politics").play(Declare(proposal=activate(None)), Boost(symbols=13), CloseSupport())
    table.play(
        Enact(proposal=Proposal(kind="annex", planet=1, bonus=True)), Enact(proposal=Proposal(kind="annex", planet=4))
    )
    assert table.game.politics.spent == 8 + 1 + 5
