"""Match the table, and the moves that only a mend makes."""

import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.settings import Costs, Tracking
from companion.oblivion.model.state import Agenda, Proposal, Trigger
from companion.oblivion.play import ending, in_force
from companion.oblivion.play.agendas import DealSlot, SetSlot
from companion.oblivion.play.clout import DiscardClout, DrawClout, Reshuffle, SetTile
from companion.oblivion.play.corrections import (
    SetBottom,
    SetFirst,
    SetLogistics,
    SetSettings,
    SetTracking,
    SetTrigger,
    SetVictory,
)
from companion.oblivion.play.politics import Boost, Declare, PlanAhead
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards
from tests.oblivion.looking import set_influence, set_stack, set_supply, set_turn
from tests.oblivion.tables import ANN, BEN, CHO, Table, activate, active, dismiss, numbers, row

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


def changed(table, options=None, **settings):
    return SetSettings(settings=table.game.settings.but(**settings), options=table.game.options.but(**options or {}))


def slots(table, upcoming=4, active=4):
    return table.play(changed(table, small_board=Costs(upcoming=(2,) * upcoming, active=(2,) * active)))


@pytest.mark.parametrize(
    ("told", "turn"),
    [([], (1, CHO)), ([LeadRole(role="survey")], (1, ANN)), ([EndTurn()], (1, BEN)), ([EndTurn()] * 3, (2, ANN))],
)
def test_another_start_player_gets_the_first_turn_if_nothing_has_been_played(told, turn):
    game = Table().play(*told, SetFirst(player=CHO)).game
    assert (game.first, (game.turn.round, game.turn.player)) == (CHO, turn)


def test_a_correction_to_what_is_already_so_is_no_entry():
    table = Table(traditional=True).play(SetTrigger(round=1))
    same = [SetFirst(player=ANN), SetTrigger(round=1), SetLogistics(player=None), SetVictory(row="upcoming")]
    same += [SetBottom(bottom=()), SetTracking(tracking=Tracking()), changed(table)]
    assert [move for move in same if not table.ignores(move)] == []


@pytest.mark.parametrize("round_", [0, 3])
def test_the_end_was_triggered_in_a_round_that_has_begun(round_):
    assert after_turns(4, ended=False).impossible(SetTrigger(round=round_)) == "end-trigger"


def test_moving_the_trigger_keeps_its_cause():
    assert after_turns(5, ended=False).play(SetTrigger(round=2)).game.ending.trigger == Trigger(
        cause="declared", round=2, player=BEN
    )
    assert after_turns(5, ended=False).play(set_supply(0), SetTrigger(round=1)).game.ending.trigger.cause == "supply"


@pytest.mark.parametrize(
    "then",
    [[LeadRole(role="survey")], [EndTurn()], [SetLogistics(player=BEN)], [EndTurn(), set_turn(round=3, player=ANN)]],
)
def test_a_round_that_has_really_begun_is_not_taken_back_by_an_earlier_trigger(then):
    game = after_turns(6, ended=True).play(*then, SetTrigger(round=1)).game
    assert (game.ending.over, game.turn.round) == (False, 3)


def test_a_game_that_is_over_stays_so_if_the_correction_leaves_no_turn():
    table = Table(2).play(SetTrigger(round=1), SetLogistics(player=ANN), *[EndTurn()] * 5)
    assert table.play(SetLogistics(player=BEN)).game.ending.over
    assert (
        Table(2).play(EndTurn(), EndTurn(), SetTrigger(round=2), *[EndTurn()] * 4, SetTrigger(round=1)).game.ending.over
    )


def test_traditional_victory_can_be_put_beside_either_row():
    game = Table(traditional=True).play(SetVictory(row="active")).game
    assert [card.name for card in in_force.active_agendas(game)] == ["Traditional Victory"]


def test_all_of_the_deck_may_be_known_and_said_again():
    bottom = (*row([9, 10]), *[Agenda()] * 25)
    table = Table(upcoming=[27, 28, 29, 30]).play(SetBottom(bottom=bottom), SetBottom(bottom=bottom[::-1]))
    assert table.game.board.bottom == bottom[::-1]


def test_the_mix_covers_the_tokens_that_are_out_of_the_bag():
    table = Table().play(DrawClout(player=ANN, count=6))
    assert table.impossible(changed(table, clout_mix=(1, 1, 1, 1, 1, 0))) == "setting:clout_mix"
    assert table.play(changed(table, clout_mix=(1,) * 6)).game.bag == 0


def test_the_extended_game_takes_cards_off_the_stacks_as_far_as_they_go_and_needs_two_empty():
    table = Table(stacks=(1, 9, 9, 9, 9, 9))
    assert table.play(changed(table, {"extended": True})).game.stacks == (0, 8, 7, 7, 7, 9)
    assert table.game.ending.trigger is None
    table = Table(extended=True, stacks=(9, 9, 9, 9, 9, 0))
    assert table.play(changed(table, {"extended": False})).game.ending.trigger.stacks == ("politics",)


def test_a_larger_politics_stack_shows_that_it_had_not_run_out():
    table = Table(2, stacks=(9, 9, 9, 9, 9, 1)).lead("politics")
    assert table.play(changed(table, politics_from_stack=False)).game.ending.trigger is None


def test_a_setting_in_mid_game_is_fitted_to_the_players():
    table = Table(5)
    assert table.ignores(changed(table, {"extended": True, "escalation": False}))


def test_a_shorter_upcoming_row_loses_its_leftmost_card_and_a_longer_one_is_dealt_there():
    table = Table(upcoming=[27, 28, 29, 30], app_deck=True, agendas=(27, 28, 29, 30))
    assert numbers(slots(table, upcoming=3).game.board.upcoming) == [28, 29, 30]
    assert numbers(slots(table, upcoming=5).game.board.upcoming) == [None, 27, 28, 29, 30]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([13, 14, 15, 17], [13, 14, 15]),
        ([None, 14, None, 17], [None, 14, 17]),
        ([13, None, 15, 17], [13, None, 15, 17, None]),
    ],
)
def test_a_shorter_active_row_loses_its_last_gap_before_a_card(before, after):
    assert numbers(slots(Table(active=before), active=len(after)).game.board.active) == after


def test_an_expansion_that_is_switched_off_takes_its_agendas_with_it():
    table = active(34, 13, upcoming=[36, 28, 29, 30], exotica=True, traditional=True)
    table.play(SetBottom(bottom=(*row([9, 32]), Agenda())), SetVictory(row="active"))
    assert table.play(changed(table, ties_pay=True)).game.board.victory == "active"
    board = table.play(changed(table, {"exotica": False, "traditional": False})).game.board
    assert [numbers(each) for each in (board.upcoming, board.active, board.bottom)] == [
        [0, 28, 29, 30],
        [0, 13, None, None],
        [9, 0],
    ]
    assert board.victory is None


def test_a_new_slot_is_dealt_from_the_known_cards_when_no_other_is_left():
    table = active(3, upcoming=[27, 28, 29, 30], agendas=(1, 2, 3, 27, 28, 29, 30)).play(SetBottom(bottom=row([1, 2])))
    assert numbers(slots(table, upcoming=5).game.board.bottom) == [2]


@pytest.mark.parametrize(
    ("active", "declared", "kept"),
    [
        ([13, None, 15, 17], dismiss(2), dismiss(1)),
        ([13, 14, 15, 17], dismiss(2), dismiss(2)),
        ([13, 14, 15, 17], dismiss(3), None),
        ([13, 14, 15, 17], activate(0), None),
        ([13, 14, 15, 17], activate(None), activate(None)),
    ],
)
def test_a_declaration_follows_its_card_or_goes_with_it_when_the_rows_shrink(active, declared, kept):
    table = Table(active=active, traditional=True).lead("politics").play(Declare(proposal=declared))
    assert slots(table, 3, 3).game.politics.declared == kept


@pytest.mark.parametrize(
    ("declared", "rows", "kept"),
    [(1, (3, 4), (dismiss(1),)), (1, (4, 5), (dismiss(1),)), (1, (4, 3), ()), (0, (3, 4), ())],
)
def test_a_further_dismissal_is_dropped_with_the_declaration_or_with_an_active_slot(declared, rows, kept):
    table = active(13).lead("politics").play(Declare(proposal=activate(declared)), PlanAhead(further=(dismiss(1),)))
    assert slots(table, *rows).game.politics.further == kept


def test_a_fallback_follows_its_card_too():
    table = (
        Table().lead("politics").play(Declare(proposal=activate(0)), Boost(symbols=1), PlanAhead(fallback=activate(3)))
    )
    assert slots(table, upcoming=5).game.politics.fallback == activate(4)


def test_a_setting_that_adds_no_slot_deals_nothing():
    table = Table(upcoming=[None, 28, 29, 30], app_deck=True)
    assert table.play(changed(table, ties_pay=True)).journal.entries[-1].pins == {}
