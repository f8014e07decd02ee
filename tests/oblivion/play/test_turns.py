import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.settings import Tracking
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.clout import DiscardClout
from companion.oblivion.play.corrections import SetTracking
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards, SkipTo
from tests.oblivion.looking import set_clout, set_influence, set_stack, set_supply, set_turn
from tests.oblivion.tables import ANN, BEN, CHO, Table


def where(table):
    return table.game.turn.round, table.game.turn.player


def test_a_role_after_a_role_starts_the_next_turn():
    table = Table(2).lead("survey", "warfare", "survey")
    assert (where(table), table.game.left("survey")) == ((2, ANN), 10)


def test_end_turn_is_the_same_as_leaving_it_out():
    assert where(Table(2).lead("survey").play(EndTurn()).lead("warfare")) == where(Table(2).lead("survey", "warfare"))


def test_a_second_role_stays_in_the_turn_and_takes_its_card():
    table = Table(2).lead("survey").play(LeadRole(role="trade", second=True))
    assert (where(table), table.game.left("produce_trade")) == ((1, ANN), 7)


def test_an_empty_stacks_role_can_be_led_but_no_card_taken():
    table = Table(4).play(set_stack(stack="survey", cards=0)).lead("survey")
    assert (table.game.turn.roles, table.game.left("survey")) == (("survey",), 0)
    with pytest.raises(Refused, match="0 left"):
        table.play(MoveCards(stack="survey"), anyway=True)


def test_a_skipped_turn_takes_no_card_but_is_paid_and_refilled():
    table = Table(3, active=[27, None, None, None])
    table.give_planet(BEN, type="fertile", up=True, clout_slots=1).play(DiscardClout(player=BEN))
    before = table.lead("survey").game
    table.play(SkipTo(player=CHO))
    assert (where(table), table.game.stacks) == ((1, CHO), before.stacks)
    assert (table.influence(), table.held(BEN)) == ([0, 1, 0], 1)


def test_a_skip_closes_the_turn_under_way():
    table = Table(3, upcoming=[27, 28, 29, 30], active=[28, None, None, None])
    table.give_planet(ANN, type="metallic", up=True).lead("politics").play(SkipTo(player=CHO))
    assert (table.game.politics, table.influence()) == (None, [1, 0, 0])


def test_a_reminder_lasts_through_the_next_turn_and_no_longer():
    table = Table(upcoming=[15, 14, 27, 28]).enact(Proposal(kind="activate", slot=0)).play(EndTurn())
    assert [(chore.player, chore.task) for chore in table.game.chores] == [(ANN, "remind")]
    table.enact(Proposal(kind="activate", slot=2)).lead("survey", "survey", "survey", "survey")
    assert [(chore.player, chore.task) for chore in table.game.chores] == []


def test_an_action_can_open_the_next_turn():
    table = Table(3).lead("survey").play(MoveCards(stack="research", player=BEN)).lead("warfare")
    assert (where(table), table.game.left("research")) == ((1, BEN), 13)


def test_a_trade_is_entered_once_for_everyone_and_can_be_changed():
    table = (
        Table(3)
        .lead("trade")
        .play(Trade(player=ANN, amount=3), Trade(player=CHO, amount=2), Trade(player=ANN, amount=1))
    )
    assert (table.influence(), table.game.supply) == ([1, 0, 2], 21)


@pytest.mark.parametrize(
    "move",
    [
        set_stack(stack="survey", cards=-1),
        set_influence(player=ANN, influence=-1),
        AddInfluence(player=ANN, amount=-1),
        set_supply(supply=-1),
        set_clout(player=ANN, tokens=-1),
        set_clout(player=ANN, tokens=43),
        set_turn(round=0, player=ANN),
    ],
)
def test_an_impossible_count_is_refused_even_if_the_table_insists(move):
    with pytest.raises(Refused) as refused:
        Table().play(move, anyway=True)
    assert not refused.value.possible


def test_without_turns_a_reminder_lapses_at_the_next_role():
    table = Table(upcoming=[11, 14, 27, 28], turns=False).enact(Proposal(kind="activate", slot=0))
    assert [chore.task for chore in table.game.chores] == ["action"]
    assert table.lead("politics").game.chores == ()


def test_a_role_that_was_led_while_turns_were_not_tracked_stays_where_it_is_when_a_turn_is_skipped():
    table = Table(turns=False).lead("trade").play(SetTracking(tracking=Tracking()), SkipTo(player=BEN))
    assert (table.game.turn.player, table.game.turn.roles) == (BEN, ())
