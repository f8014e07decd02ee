import itertools

import pytest

from companion.core.refusal import Refused
from companion.oblivion.play import ending
from companion.oblivion.play.corrections import SetTrigger
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards, SkipTo
from tests.oblivion.looking import set_stack, set_supply
from tests.oblivion.tables import ANN, BEN, CHO, Table

HARMLESS = ("survey", "warfare", "colonize", "research")


def play_out(table, roles, taken=0):
    """Lead these roles in turn until the game is over; return how many turns it had."""
    for role in roles:
        table.lead(role).play(EndTurn())
        taken += 1
        if table.game.ending.over:
            return taken
    raise AssertionError("the game did not end")


def in_turn_twelve(**choices):
    table = Table(3, **choices)
    return table.lead(*(HARMLESS * 3)[:11])


def test_two_players_who_always_produce_empty_the_stack_in_turn_8_and_stop_after_turn_10():
    table = Table(2).lead(*["produce"] * 7)
    assert table.game.ending.trigger is None
    table.lead("produce")
    assert table.game.ending.trigger.stacks == ("produce_trade",)
    assert play_out(table.play(EndTurn()), itertools.repeat("produce"), taken=8) == 10


def test_produce_and_trade_share_a_stack_so_three_players_stop_after_turn_15():
    assert play_out(Table(3), itertools.cycle(["produce", "trade"])) == 15


def test_four_players_need_two_empty_stacks():
    assert play_out(Table(4), itertools.chain(["produce"] * 8, ["survey"] * 12, itertools.repeat("warfare"))) == 24


def test_a_follower_is_paid_in_full_from_an_empty_supply():
    table = in_turn_twelve().play(set_supply(supply=1)).lead("trade").play(Trade(player=ANN, amount=3))
    assert table.influence() == [3, 0, 0]
    assert table.game.supply == -2
    assert play_out(table.play(EndTurn()), itertools.cycle(HARMLESS), taken=12) == 15


def test_a_most_agenda_that_pays_the_last_influence_belongs_to_the_turn_just_played():
    table = in_turn_twelve(active=[27, None, None, None]).play(set_supply(supply=1))
    table.give_planet(CHO, type="fertile", up=True, influence=3).lead("survey").play(EndTurn())
    assert table.influence() == [0, 0, 1]
    assert play_out(table, itertools.cycle(HARMLESS), taken=12) == 15


@pytest.mark.parametrize(("earlier", "left"), [(0, (2, 2, 2)), (2, (1, 1, 2))])
def test_turns_left_count_the_present_one(earlier, left):
    table = Table(3).play(set_stack(stack="survey", cards=1)).lead(*["warfare"] * earlier, "survey")
    assert ending.turns_left(table.game) == left


def test_the_round_is_counted_from_the_start_player():
    table = (
        Table(3, first=CHO).play(SkipTo(player=CHO), set_stack(stack="politics", cards=1)).lead("warfare", "politics")
    )
    assert ending.turns_left(table.game) == (2, 2, 1)


def test_cards_coming_back_do_not_lift_the_end():
    table = Table(2).play(
        set_stack(stack="survey", cards=1), MoveCards(stack="survey"), MoveCards(stack="survey", by=2)
    )
    assert table.game.ending.trigger.cause == "stacks"


def test_taking_back_a_mistaken_last_influence_lifts_the_end():
    table = Table(2).play(AddInfluence(player=ANN, amount=24), AddInfluence(player=ANN, amount=-1))
    assert (table.game.supply, table.game.ending.trigger) == (1, None)


def test_a_correction_can_show_that_the_end_was_not_triggered():
    table = Table(2).lead(*["produce"] * 8).play(set_stack(stack="produce_trade", cards=1))
    assert table.game.ending.trigger is None


def test_a_mistapped_trade_does_not_leave_the_end_triggered():
    table = (
        Table(2).play(set_supply(supply=4)).lead("trade").play(Trade(player=BEN, amount=5), Trade(player=BEN, amount=2))
    )
    assert (table.game.supply, table.game.ending.trigger) == (2, None)


def test_logistics_adds_a_turn_after_everyone_elses_last():
    table = Table(2).give_tech(ANN, "Logistics").play(SetTrigger(round=1))
    assert ending.turns_left(table.game) == (3, 2)
    assert play_out(table, itertools.repeat("survey")) == 5
    assert table.game.turn.player == ANN


def test_a_role_after_the_very_last_one_is_refused_but_can_be_a_second_role():
    table = Table(2).play(SetTrigger(round=1)).lead(*HARMLESS)
    with pytest.raises(Refused, match="last role") as refused:
        table.lead("survey")
    assert refused.value.possible
    assert table.play(LeadRole(role="survey"), anyway=True).game.turn.roles == ("research", "survey")


def test_the_warning_names_what_is_about_to_run_out():
    assert ending.warning(Table(3).game) is None
    assert ending.warning(Table(3).play(set_stack(stack="survey", cards=1)).game).startswith("Survey has 1 card left")
    assert ending.warning(Table(4).play(set_stack(stack="survey", cards=1)).game) is None
    assert ending.warning(Table(4).play(set_supply(supply=4)).game).startswith("4 Influence left")
