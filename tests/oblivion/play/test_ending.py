import itertools

import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.state import Trigger
from companion.oblivion.play import ending
from companion.oblivion.play.corrections import SetTrigger
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards, SkipTo
from tests.oblivion.looking import set_stack, set_supply, set_turn
from tests.oblivion.tables import ANN, BEN, CHO, DEV, Table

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


def test_the_trigger_knows_its_cause_and_its_turn():
    table = Table(4, stacks=(0, 1, 9, 9, 9, 9)).lead(*["colonize"] * 5, "warfare")
    assert table.game.ending.trigger == Trigger(cause="stacks", round=2, player=BEN, stacks=("survey", "warfare"))
    table = Table(supply=1).lead(*["colonize"] * 5).play(AddInfluence(player=BEN))
    assert table.game.ending.trigger == Trigger(cause="supply", round=2, player=BEN)


def test_an_end_whose_cause_is_mended_stays_in_its_turn_if_another_holds():
    table = Table(supply=1, stacks=(1, 9, 9, 9, 9, 9)).lead("warfare", "survey", "warfare", "warfare")
    table.play(AddInfluence(player=ANN), set_stack("survey", 1))
    assert table.game.ending.trigger == Trigger(cause="supply", round=1, player=BEN)


def test_no_correction_lifts_an_end_that_the_table_declared_or_whose_cards_had_come_back():
    assert Table().play(SetTrigger(round=1), set_supply(20)).game.ending.trigger.cause == "declared"
    table = Table(stacks=(1, 9, 9, 9, 9, 9)).lead("survey").play(MoveCards(stack="survey", by=1))
    assert table.play(set_stack("survey", 2)).game.ending.trigger.cause == "stacks"


def test_a_finished_game_goes_on_when_its_cause_is_mended_unless_another_holds():
    def over(*more):
        table = Table(2, stacks=(1, 9, 9, 9, 9, 9)).lead("survey", *["warfare"] * 3).play(*more, EndTurn())
        return table.play(set_stack("survey", 1)).game.ending.over

    assert (over(), over(AddInfluence(player=BEN, amount=24))) == (False, True)


def test_stacks_that_are_not_tracked_end_nothing():
    assert Table(turns=False).play(set_stack("survey", 0)).game.ending.trigger is None


def test_a_round_that_was_begun_is_finished_though_the_end_turns_out_to_be_earlier():
    assert ending.turns_left(Table().play(set_turn(round=4, player=BEN), SetTrigger(round=1)).game) == (0, 1, 1)


def test_no_turn_is_left_once_the_game_is_over_and_none_is_counted_before_the_trigger():
    assert ending.turns_left(Table(2).game) is None
    assert ending.turns_left(Table(2).play(SetTrigger(round=1), *[EndTurn()] * 4).game) == (0, 0)


def test_the_logistics_turn_belongs_to_the_final_round():
    turn = Table(2).give_tech(BEN, "Logistics").play(SetTrigger(round=1), *[EndTurn()] * 4).game.turn
    assert (turn.round, turn.player, turn.extra) == (2, BEN, True)


@pytest.mark.parametrize(
    ("players", "survey", "warfare", "supply", "warned"),
    [
        (3, 4, 9, 6, None),
        (3, 3, 9, 6, "Survey has 3 cards left: taking the last"),
        (3, 4, 9, 5, "5 Influence left"),
        (3, 3, 9, 3, "Survey has 3 cards left"),
        (3, 3, 9, 2, "2 Influence left"),
        (4, 1, 2, 9, "Survey and Warfare have 3 cards left"),
        (4, 0, 1, 9, "Warfare has 1 card left: taking it"),
        (4, 2, 2, 9, None),
    ],
)
def test_the_nearer_end_is_warned_of_from_three_cards_or_five_influence(players, survey, warfare, supply, warned):
    warning = ending.warning(Table(players, stacks=(survey, warfare, 9, 9, 9, 9), supply=supply).game)
    assert warning.startswith(warned) if warned else warning is None


def test_a_triggered_end_is_no_longer_warned_of():
    assert ending.warning(Table(supply=2).play(SetTrigger(round=1)).game) is None


def test_an_end_whose_cause_is_mended_stays_in_its_round_too():
    table = Table(supply=1, stacks=(1, 9, 9, 9, 9, 9)).lead(*["warfare"] * 3, "survey").play(AddInfluence(player=ANN))
    assert table.play(set_stack("survey", 1)).game.ending.trigger == Trigger(cause="supply", round=2, player=ANN)


def test_stacks_that_are_not_tracked_warn_of_nothing():
    assert ending.warning(Table(turns=False, stacks=(1, 9, 9, 9, 9, 9)).game) is None


def test_one_end_turn_may_have_opened_a_round_that_was_never_played():
    game = Table(4).lead(*HARMLESS * 2).play(EndTurn(), SetTrigger(round=1)).game
    assert (game.ending.over, game.turn.round, game.turn.player) == (True, 2, DEV)
