"""Match the table, and the moves that only a mend makes."""

import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.settings import Costs
from companion.oblivion.model.state import Agenda, Proposal
from companion.oblivion.play import ending
from companion.oblivion.play.agendas import DealSlot, SetSlot
from companion.oblivion.play.clout import DiscardClout, DrawClout, Reshuffle, SetTile
from companion.oblivion.play.corrections import SetBottom, SetLogistics, SetSettings, SetTrigger
from companion.oblivion.play.politics import Boost, Declare, PlanAhead
from companion.oblivion.play.turns import EndTurn, MoveCards
from tests.oblivion.looking import set_influence, set_stack, set_supply, set_turn
from tests.oblivion.tables import ANN, BEN, CHO, Table, numbers

EMPTY_SURVEY = set_stack(stack="survey", cards=0)


def after_turns(turns, *, ended):
    table = Table()
    for _ in range(turns):
        table.lead("warfare").play(*[EndTurn()] * ended)
    return table


@pytest.mark.parametrize(
    ("turns", "ended", "round_"),
    [(2, False, 1), (6, False, 2), (6, True, 2), (7, False, 2), (7, True, 2), (8, True, 3)],
)
def test_a_stack_found_empty_ran_out_in_the_last_round_in_which_a_card_could_have_left_it(turns, ended, round_):
    assert after_turns(turns, ended=ended).play(EMPTY_SURVEY).game.ending.trigger.round == round_


def test_a_game_turns_out_to_have_ended_with_the_turn_that_was_just_ended():
    game = after_turns(6, ended=True).play(EMPTY_SURVEY, SetTrigger(round=1)).game
    assert (game.ending.over, game.turn.round, game.turn.player) == (True, 2, CHO)


def test_a_later_trigger_or_logistics_lets_a_finished_game_go_on():
    def over():
        return Table().play(SetTrigger(round=1), set_turn(round=2, player=CHO)).lead("warfare").play(EndTurn())

    assert over().game.ending.over
    assert ending.turns_left(over().play(SetTrigger(round=2)).game) == (1, 1, 2)
    assert ending.turns_left(over().play(SetLogistics(player=BEN)).game) == (0, 1, 1)


def test_the_end_is_not_warned_of_by_what_is_not_tracked():
    assert ending.warning(Table(turns=False).game) is None
    assert ending.warning(Table().game) is None
    assert ending.warning(Table(turns=False).play(set_supply(supply=5)).game).startswith("5 Influence left")


def test_corrected_influence_is_told_as_a_correction():
    assert Table().play(set_influence(player=BEN, influence=3)).last_lines()[0].text == "Ben's Influence corrected to 3"


def test_the_round_is_from_1_to_999():
    assert Table().play(set_turn(round=999, player=ANN)).game.turn.round == 999
    for round_ in (0, 1000):
        with pytest.raises(Refused, match=r"from 1|over 999"):
            Table().play(set_turn(round=round_, player=ANN))


@pytest.mark.parametrize("bottom", [(9, 9), (27,), (None,) * 28])
def test_a_card_under_the_deck_is_there_once_and_is_not_on_the_board(bottom):
    table = Table(upcoming=[27, 28, 29, 30])
    with pytest.raises(Refused, match="under the deck"):
        table.play(SetBottom(bottom=tuple(Agenda(number=number) for number in bottom)))


def test_further_proposals_stay_on_their_cards_when_the_upcoming_row_gains_a_slot():
    table = Table(upcoming=[27, 28, 29, 30], active=[17, None, None, None]).lead("politics")
    table.play(
        Declare(proposal=Proposal(kind="dismiss", slot=0)), PlanAhead(further=(Proposal(kind="activate", slot=3),))
    )
    longer = table.game.settings.with_costs(3, Costs(upcoming=(6, 5, 4, 3, 2)))
    table.play(SetSettings(settings=longer, options=table.game.options)).lead("survey")
    assert numbers(table.game.board.active) == [30, None, None, None]


def test_the_apps_deck_deals_into_the_slot_that_was_asked_for():
    table = Table(app_deck=True).play(SetSlot(row="upcoming", slot=2, card=None))
    was = numbers(table.game.board.upcoming)
    now = numbers(table.play(DealSlot(row="upcoming", slot=2)).game.board.upcoming)
    assert (now[:2], now[3]) == (was[:2], was[3])
    assert now[2] and now[2] not in was


def test_the_discards_go_back_early_only_if_the_table_insists():
    with pytest.raises(Refused, match="no discards"):
        Table().play(Reshuffle(), anyway=True)
    table = Table().play(DrawClout(player=ANN), DiscardClout(player=ANN))
    with pytest.raises(Refused, match="only when the bag runs out"):
        table.play(Reshuffle())
    assert table.play(Reshuffle(), anyway=True).game.bag == 42


def test_a_card_that_is_taken_is_stored_with_its_player():
    table = Table().lead("survey", "survey").play(MoveCards(stack="warfare"), MoveCards(stack="warfare", player=CHO))
    assert [entry.move.player for entry in table.journal.entries if isinstance(entry.move, MoveCards)] == [BEN, CHO]


def test_the_table_may_say_that_the_end_was_not_triggered():
    assert Table().play(SetTrigger(round=1), SetTrigger(round=None)).game.ending.trigger is None


def test_a_stack_that_runs_out_again_two_rounds_after_a_mend_triggers_the_end_afresh():
    table = Table().play(EMPTY_SURVEY, set_stack(stack="survey", cards=1)).lead(*["warfare"] * 8)
    assert table.play(EMPTY_SURVEY).game.ending.trigger.round == 3


def test_a_boost_that_is_taken_back_leaves_the_leaders_gold_symbol_in_the_pool():
    table = Table().play(SetTile(player=ANN, improved=True)).lead("politics")
    assert table.play(Boost(symbols=4), Boost(symbols=None)).game.politics.pool == 2
