from companion.oblivion.play.forecast import forecast
from tests.oblivion.looking import set_influence
from tests.oblivion.tables import ANN, Table

EVERY_STACK = ("survey", "warfare", "colonize", "produce", "research", "politics")


def test_there_is_no_forecast_before_the_game_has_a_pace_or_once_the_end_is_certain():
    table = Table().lead(*["trade"] * 6)
    assert forecast(table.game) is None
    assert forecast(table.lead(*["trade"] * 3).game) is not None
    assert forecast(table.lead("trade").game) is None


def test_a_table_that_only_trades_is_told_of_that_stack():
    # 7 of 10 cards have gone by the first turn of round 3. At that pace the last goes in round 4, and 5 is played.
    assert forecast(Table().lead(*["trade"] * 7).game) == (2, "produce_trade")


def test_the_supply_decides_when_it_goes_faster_than_any_stack():
    # 14 Influence in 7 turns leaves 10 for 5 more. The twelfth turn is in round 4.
    table = Table().lead(*EVERY_STACK, "survey").play(set_influence(player=ANN, influence=14))
    assert forecast(table.game) == (2, None)


def test_four_players_go_by_the_second_stack_to_run_out():
    table = Table(4).lead(*["trade", "trade", "warfare"] * 3)
    assert forecast(table.game).stack == "warfare"
