import pytest

from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper.modifiers import hand_size, modifiers, unknowns
from companion.oblivion.model import cards
from companion.oblivion.model.state import Agenda
from tests.oblivion.tables import ANN, BEN, Table


def lines(table, player=ANN, role=None):
    return {(each.text, each.source) for each in modifiers(table.game, player) if role in (None, *each.roles)}


@pytest.mark.parametrize("number", range(1, 37))
def test_every_active_agenda_is_listed(number):
    found = modifiers(Table(active=[number, None, None, None]).game, ANN)
    assert any(each.rule == f"agenda:{number}" and "{" not in each.text for each in found)


def test_every_permanent_technology_is_listed_for_its_owner_alone():
    for card in (card for card in cards.techs().values() if card.permanent):
        game = Table(empires=True).give_tech(ANN, card.name).game
        assert [card.key in {each.rule for each in modifiers(game, seat)} for seat in (ANN, BEN)] == [True, False]


def test_a_role_shows_what_changes_it_with_each_source():
    table = Table(active=[17, 2, 9, None], empires=True).give_planet(ANN, name="Farm", up=True, symbols=("colonize",))
    table.give_planet(ANN, name="Hidden", symbols=("colonize",))
    assert lines(table, role="colonize") == {
        ("Colonize costs +2", "Agenda: Colonize costs +2"),
        ("+1 Colonize symbol", "Agenda: +1 Colonize"),
        ("+1 Colonize symbol", "Farm"),
    }
    assert lines(table, role="warfare") == {
        ("Politics symbols can serve as Warfare or Produce", "Agenda: Politics as Warfare or Produce")
    }


def test_a_most_agenda_says_how_the_player_stands():
    table = Table(active=[27, None, None, None], empires=True).give_planet(ANN, type="fertile", up=True)
    assert ("+1 after your turn: you have 1, the best of the others 0", "Agenda: Most Fertile") in lines(table)
    assert ("Nothing after your turn: you have 0, the best of the others 1", "Agenda: Most Fertile") in lines(
        table, BEN
    )


@pytest.mark.parametrize(("active", "size"), [([], 6), ([16], 9), ([24], 4), ([16, 24], 6)])
def test_hand_size_counts_planets_and_permanent_technologies(active, size):
    table = Table(active=[*active, None, None, None, None][:4], empires=True).give_planet(ANN, up=True, hand=1)
    table.give_tech(ANN, "Lobbyist", "Filibuster", "Productivity", "Executive Order")
    assert hand_size(table.game, ANN, Inquiry()) == size


def test_without_empires_permanents_are_asked_for_only_under_a_hand_size_agenda():
    inquiry = Inquiry({"permanents": 2})
    assert (hand_size(Table().game, ANN, inquiry), inquiry.asked) == (5, {})
    assert hand_size(Table(active=[16, None, None, None]).game, ANN, inquiry) == 7


def test_an_unnamed_active_agenda_is_owned_up_to():
    game = Table(empires=True).game
    assert unknowns(game) == []
    assert "1 Active Agenda not named" in unknowns(game.but(board=game.board.but(active=(Agenda(), None))))[0]
