import pytest

from companion.core.changes import Change
from companion.core.refusal import Refused
from companion.oblivion.model import cards
from companion.oblivion.model.settings import Costs
from companion.oblivion.model.state import Agenda, Proposal
from companion.oblivion.play import agendas, in_force
from companion.oblivion.play.agendas import SetResource, SetSlot
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.corrections import SetBottom
from companion.oblivion.play.journeys import journeys
from companion.oblivion.play.politics import FinishPolitics
from tests.oblivion.tables import ANN, Table, activate, active, dismiss, numbers, row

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


def name(row, slot, number):
    return SetSlot(row=row, slot=slot, card=Agenda(number=number))


def test_a_slot_that_the_board_lacks_takes_no_card():
    assert Table().impossible(name("active", 4, 27)) == "agendas"


def test_naming_a_card_again_changes_nothing_not_even_its_resource():
    table = active(4).play(SetResource(slot=0, resource="iron"))
    again = (name("active", 0, 4), SetSlot(row="active", slot=1, card=None), SetResource(slot=0, resource="iron"))
    assert [table.ignores(move) for move in again] == [True] * 3


def test_a_card_that_changes_rows_by_a_correction_loses_its_resource():
    table = active(4, upcoming=UPCOMING).play(SetResource(slot=0, resource="iron"), name("active", 0, 27))
    assert (table.game.board.upcoming[0], numbers(table.game.board.active)[0]) == (Agenda(number=4), 27)
    assert numbers(table.play(name("active", 1, 28)).game.board.upcoming) == [4, None, 29, 30]


@pytest.mark.parametrize(("slot", "bottom"), [(("upcoming", 3), [0, 29]), (("active", 0), [29])])
def test_a_card_that_was_thought_to_be_under_the_deck_comes_from_there(slot, bottom):
    table = Table(upcoming=UPCOMING).lead("politics", "politics", "survey").play(name(*slot, 30))
    assert numbers(table.game.board.bottom) == bottom


def test_a_card_put_into_a_gap_when_the_whole_deck_is_known_is_its_top_one():
    table = Table(upcoming=UPCOMING, agendas=(1, 2, 3, *UPCOMING))
    table.play(SetBottom(bottom=row([1, 2])), SetSlot(row="active", slot=0, card=Agenda()))
    assert numbers(table.game.board.bottom) == [1, 2]
    assert numbers(table.play(SetSlot(row="active", slot=1, card=Agenda())).game.board.bottom) == [2]


def test_a_name_for_an_unnamed_card_displaces_no_other_after_an_edit():
    table = Table().play(name("upcoming", 1, 27)).edit(insert={0: [name("upcoming", 1, 28)]})
    assert numbers(table.game.board.upcoming) == [0, 28, 0, 0]


def test_the_rightmost_gap_is_refilled_first_and_a_short_deck_leaves_the_leftmost_empty():
    table = Table(upcoming=UPCOMING, agendas=(1, *UPCOMING)).play(SetBottom(bottom=row([1])))
    assert numbers(politics(table, ("activate", 0)).upcoming) == [30, 1, 28, 29]
    board = politics(table, ("activate", 0))
    assert (numbers(board.upcoming), board.bottom) == ([None, 29, 1, 28], ())


def test_the_last_unseen_card_is_dealt_before_the_known_ones():
    table = Table(upcoming=UPCOMING, agendas=(1, 2, 3, *UPCOMING), app_deck=True).play(SetBottom(bottom=row([2, 3])))
    board = politics(table, ("activate", 0))
    assert (numbers(board.upcoming), numbers(board.bottom)) == ([2, 1, 28, 29], [3, 30])


def test_a_dealt_card_stays_as_it_fell_unless_an_edit_has_put_it_elsewhere():
    table = Table(upcoming=UPCOMING, app_deck=True)
    dealt = politics(table).upcoming[0].number
    assert table.edit(insert={0: [DrawClout(player=ANN)]}).game.board.upcoming[0].number == dealt
    board = table.edit(insert={0: [name("active", 0, dealt)]}).game.board
    assert board.active[0].number == dealt
    assert board.upcoming[0].number in set(range(1, 27)) - {dealt} | {31}


@pytest.mark.parametrize("slot", [0, 1, 2])
def test_only_agendas_3_to_7_carry_a_resource(slot):
    table = active(8).play(SetSlot(row="active", slot=1, card=Agenda()))
    assert table.impossible(SetResource(slot=slot, resource="iron")) == "agenda-resource"


def test_a_resource_strikes_off_only_its_own_agendas_reminder():
    table = Table(upcoming=[27, 28, 3, 4]).enact(activate(3)).enact(activate(3))
    assert table.play(SetResource(slot=0, resource="food")).to_do() == [(ANN, "resource")]


@pytest.mark.parametrize("exotica", [False, True])
def test_crystal_comes_with_exotica(exotica):
    assert (
        agendas.resources(Table(exotica=exotica).game) == ["food", "water", "iron", "silicon"] + ["crystal"] * exotica
    )


@pytest.mark.parametrize(
    ("upcoming", "dealt", "keeps"),
    [
        ([0, 1, 2, 3], 1, True),
        ([0, 0, 2, 3], 1, True),
        ([0, 0, 0, 3], 2, False),
        ([0, 0, 0, 3], 3, True),
        ([1, 0, 2, 3], 2, True),
        ([1, 2, 0, 3], 2, False),
        ([4, 1, 2, 3], 2, False),
        ([0, 0, 0, 0], 4, False),
    ],
)
def test_a_table_keeps_naming_if_only_the_cards_just_dealt_are_unnamed(upcoming, dealt, keeps):
    table = Table().play(*(name("upcoming", slot, number) for slot, number in enumerate(upcoming) if number))
    assert agendas.keeps_naming(table.game, dealt) == keeps


def test_each_card_is_followed_through_the_activation_the_dismissal_the_slide_and_the_deal():
    table = Table(upcoming=UPCOMING, active=[13, None, 15, None])
    before = table.game.board
    facts = table.enact(activate(1), dismiss(2)).journal.entries[-1].facts
    assert [(way.card.number, way.spots) for way in journeys(before, facts)] == [
        (27, ((0, 0), (0, 0), (0, 0), (0, 2), (0, 2))),
        (28, ((0, 1), (1, 0), (1, 0), (1, 0), (1, 0))),
        (29, ((0, 2), (0, 2), (0, 2), (0, 3), (0, 3))),
        (30, ((0, 3), (0, 3), (0, 3), None, None)),
        (13, ((1, 0), (1, 1), (1, 1), (1, 1), (1, 1))),
        (15, ((1, 2), (1, 2), None, None, None)),
        (None, (None, None, None, None, (0, 0))),
        (None, (None, None, None, None, (0, 1))),
    ]


def test_a_preview_does_not_tell_which_card_the_apps_deck_would_deal():
    table = Table(upcoming=UPCOMING, app_deck=True).lead("politics")
    said = table.journal.preview(Change({1: [FinishPolitics()]})).text
    assert {card.number for card in cards.agendas().values() if card.name in said} <= set(UPCOMING)


def test_a_card_that_is_dealt_in_place_of_another_stays_as_it_fell_too():
    table = Table(upcoming=UPCOMING, app_deck=True)
    table.edit(insert={0: [name("active", 0, politics(table).upcoming[0].number)]})
    second = table.game.board.upcoming[0].number
    assert table.edit(insert={0: [DrawClout(player=ANN)]}).game.board.upcoming[0].number == second
    board = table.edit(insert={0: [name("active", 1, second)]}).game.board
    assert board.upcoming[0].number not in (None, *numbers(board.active))


def test_traditional_victory_works_only_while_it_is_active():
    assert in_force.active_agendas(Table(traditional=True).game) == []


def test_the_apps_deck_deals_at_random_and_each_card_stays_with_its_own_deal():
    dealt = {politics(Table(upcoming=UPCOMING, app_deck=True, seed=str(seed))).upcoming[0] for seed in range(8)}
    assert len(dealt) > 4
    table = Table(upcoming=UPCOMING, app_deck=True).lead("politics", "politics", "survey")
    upcoming = table.game.board.upcoming
    assert table.edit(insert={1: [FinishPolitics()]}).game.board.upcoming == upcoming


def test_a_card_in_the_last_slot_of_a_longer_upcoming_row_can_be_named():
    table = Table(small_board=Costs(upcoming=(6, 5, 4, 3, 2))).play(name("upcoming", 4, 27))
    assert numbers(table.game.board.upcoming) == [0, 0, 0, 0, 27]


@pytest.mark.parametrize("lowest", [Agenda(number=27), Agenda()])
@pytest.mark.parametrize(("last", "dealt"), [(31, 1), (35, 0)])
def test_a_deck_that_has_shown_no_promo_comes_round_after_its_31_cards(last, dealt, lowest):
    table = Table(escalation=True, upcoming=[28, 29, 30, last]).play(SetBottom(bottom=(*row(range(1, 27)), lowest)))
    assert numbers(table.lead("politics").play(FinishPolitics()).game.board.upcoming) == [dealt, 28, 29, 30]


def test_the_last_unseen_card_is_asked_for_though_a_known_one_was_dealt_after_it():
    table = Table(upcoming=[27, 28, 29, 30]).play(SetBottom(bottom=row(range(1, 27)))).enact(activate(0))
    assert (numbers(table.game.board.upcoming), agendas.keeps_naming(table.game)) == ([1, 0, 28, 29], True)
