from statistics import fmean

import pytest

from companion.oblivion.fitted.forecast import forecast, later_turns
from tests.oblivion.fitted.evening import before_turn
from tests.oblivion.looking import set_influence
from tests.oblivion.tables import ANN, Table

EVERY_STACK = ("survey", "warfare", "colonize", "produce", "research", "politics")


def test_there_is_no_forecast_before_the_game_has_a_pace_or_once_the_end_is_certain():
    table = Table().lead(*["trade"] * 6)
    assert forecast(table.game) is None
    assert forecast(table.lead(*["trade"] * 3).game) is not None
    assert forecast(table.lead("trade").game) is None
    assert later_turns(table.game) == [1, 2, 2]


def test_a_stack_that_is_all_but_empty_is_named():
    # One card is left in round 5, so the end is triggered in that round or soon after.
    guess = forecast(Table().lead(*["trade", "produce", "survey"] * 4, "trade").game)
    assert guess.cause == "produce_trade" and 1 <= guess.rounds <= 4


def test_the_supply_is_named_when_it_goes_faster_than_any_stack():
    guess = forecast(Table().lead(*EVERY_STACK * 3).play(set_influence(player=ANN, influence=21)).game)
    assert guess.cause == "supply" and 1 <= guess.rounds <= 3


def test_the_realistic_game_is_never_blamed_on_a_stack():
    # The supply ends it, after round 10.
    games = [before_turn(number) for number in range(9, 35)]
    assert {forecast(game).cause for game in games} == {None, "supply"}
    assert fmean(abs(game.turn.round + forecast(game).rounds - 10) for game in games) < 2.5


@pytest.mark.parametrize("table", [{"stacks": (999,) * 6}, {"supply": 999}, {"players": 5}, {"extended": True}])
def test_a_table_unlike_any_in_the_fit_still_gets_a_sane_answer(table):
    assert 3 <= forecast(Table(**table).lead(*EVERY_STACK * 2).game).rounds <= 20
