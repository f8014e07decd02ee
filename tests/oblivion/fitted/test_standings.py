import pytest

from companion.core.datafiles import DATA
from companion.oblivion.fitted import standings
from companion.oblivion.helper import buying
from companion.oblivion.play.corrections import SetTrigger
from companion.oblivion.play.turns import SkipTo
from tests.oblivion.fitted.evening import before_turn
from tests.oblivion.tables import ANN, BEN, Table


def test_the_fit_is_small():
    assert (DATA / "oblivion" / "fitted.toml").stat().st_size < 200_000


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_nobody_is_favoured_at_the_start(players):
    chances = standings.chances(Table(players).game)
    assert sum(chances) == pytest.approx(1)
    assert chances == pytest.approx([1 / players] * players, abs=0.15)


def test_without_turns_no_seat_is_favoured():
    assert standings.chances(Table(turns=False).game) == pytest.approx([1 / 3] * 3)


def test_the_leader_of_the_realistic_game_is_its_favourite():
    # A has 28 and the next has 21.
    chances = standings.chances(before_turn(34))
    assert chances[0] == max(chances) > 0.5


def test_an_early_end_suits_whoever_is_ahead_of_a_rival_who_is_being_paid():
    table = Table(2, active=[27, None, None, None]).lead(*["survey", "survey", "colonize", "colonize"] * 2)
    for _ in range(2):
        table.give_planet(ANN, type="metallic", up=True, influence=5).give_planet(
            BEN, type="fertile", up=True, influence=2
        )
    game = table.game
    assert standings.chances(game, rounds=1)[ANN] > standings.chances(game)[ANN] + 0.05


def test_it_says_whose_empire_seems_untold():
    table = Table(2).give_planet(ANN, type="fertile", up=True, influence=2)
    assert standings.untold(table.game) == []
    assert standings.untold(table.lead(*["survey", "colonize"] * 4).game) == ["Ben"]


def picks(table, symbols):
    found = buying.reach(table.game, ANN, symbols)
    return buying.picks(table.game, ANN, found)


def test_in_the_last_turn_the_pick_is_what_scores_most():
    table = Table(2).play(SetTrigger(round=1), SkipTo(player=BEN), SkipTo(player=ANN))
    for _ in range(3):
        table.give_planet(ANN, type="advanced", up=True, influence=3)
    assert [[offer.influence for offer in picks(table, symbols)] for symbols in (2, 5, 7)] == [[], [2, 2], [5, 5]]


def test_a_permanent_is_picked_when_it_would_lead_the_agenda_for_them():
    table = Table(2, active=[25, None, None, None]).give_planet(ANN, type="metallic", up=True)
    assert picks(table, 3)[0].card.permanent
