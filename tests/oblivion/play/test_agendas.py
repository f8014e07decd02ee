import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.state import Agenda, Proposal
from companion.oblivion.play import agendas
from companion.oblivion.play.agendas import SetResource, SetSlot
from companion.oblivion.play.politics import FinishPolitics
from tests.oblivion.tables import Table, numbers

UPCOMING = [27, 28, 29, 30]


def politics(table, *proposals):
    if not proposals:
        return table.lead("politics").play(FinishPolitics()).game.board
    return table.enact(*(Proposal(kind=kind, slot=slot) for kind, slot in proposals)).game.board


def test_agendas_beyond_an_empty_slot_stay_in_place():
    board = politics(Table(upcoming=UPCOMING, active=[22, None, 17, None]), ("activate", 0))
    assert numbers(board.active) == [27, 22, 17, None]


def test_a_full_row_pushes_its_last_card_under_the_deck_before_the_slide_does():
    board = politics(Table(upcoming=UPCOMING, active=[13, 14, 15, 17]), ("activate", 1))
    assert (numbers(board.active), numbers(board.upcoming)) == ([28, 13, 14, 15], [0, 0, 27, 29])
    assert numbers(board.bottom) == [17, 30]


def test_taking_the_rightmost_card_costs_the_row_only_that_one():
    board = politics(Table(upcoming=UPCOMING), ("activate", 3))
    assert (numbers(board.upcoming), board.bottom) == ([0, 27, 28, 29], ())


def test_a_dismissal_leaves_a_gap_and_the_resource_goes():
    table = Table(upcoming=UPCOMING, active=[13, 4, 15, None]).play(SetResource(slot=1, resource="iron"))
    board = politics(table, ("dismiss", 1))
    assert (numbers(board.active), board.bottom[0]) == ([13, None, 15, None], Agenda(number=4))


def test_the_next_role_finishes_a_politics_role_that_was_left_open():
    assert numbers(Table(upcoming=UPCOMING).lead("politics", "survey").game.board.upcoming) == [0, 27, 28, 29]


def test_known_bottom_cards_come_up_by_name_even_from_a_physical_deck():
    table = Table(upcoming=UPCOMING, turns=False)
    for _ in range(27):
        politics(table)
    assert (agendas.unseen(table.game), numbers(table.game.board.upcoming)) == (0, [0, 0, 0, 0])
    politics(table)
    assert numbers(politics(table).upcoming) == [29, 30, 0, 0]


def test_an_app_dealt_deck_shows_every_card_once_before_any_returns():
    table = Table(app_deck=True, turns=False)
    seen = numbers(table.game.board.upcoming) + [politics(table).upcoming[0].number for _ in range(27)]
    assert sorted(seen) == list(range(1, 32))


def test_naming_a_card_that_was_thought_to_be_elsewhere_swaps_them():
    table = Table(upcoming=UPCOMING).play(SetSlot(row="upcoming", slot=0, card=Agenda(number=29)))
    assert numbers(table.game.board.upcoming) == [29, 28, 27, 30]


def test_a_promo_card_cannot_be_named_without_its_expansion():
    with pytest.raises(Refused, match="not in this game"):
        Table().play(SetSlot(row="upcoming", slot=0, card=Agenda(number=33)))


def test_traditional_victory_changes_rows_without_using_a_slot():
    table = Table(upcoming=UPCOMING, active=[13, 14, 15, 17], traditional=True)
    board = politics(table, ("activate", None))
    assert (board.victory, numbers(board.active)) == ("active", [13, 14, 15, 17])
    assert politics(table, ("dismiss", None)).victory == "upcoming"


def test_the_table_is_told_how_to_move_the_real_cards():
    table = Table(upcoming=UPCOMING, active=[13, 14, 15, 17])
    moved, *_, slid = (line.todo for line in table.enact(Proposal(kind="activate", slot=0)).last_lines())
    assert "Most Fertile to the leftmost Active slot" in moved
    assert "Colonize costs +2 goes under the deck" in moved
    assert slid.endswith("slide the row right and deal 2")


def test_a_card_added_to_the_app_later_joins_no_saved_deck():
    game = Table(agendas=tuple(range(1, 31))).game
    assert (agendas.unseen(game), 31 in agendas.still_possible(game)) == (26, False)
