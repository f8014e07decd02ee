import pytest

from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper.flipping import may_attack, may_settle
from companion.oblivion.model.state import Planet
from companion.oblivion.play.empires import SetBattlecruiser
from tests.oblivion.holding import holding
from tests.oblivion.tables import ANN, BEN, Table


def with_battlecruiser(tile):
    return holding(tile).play(SetBattlecruiser(player=ANN, held=True)).game


@pytest.mark.parametrize(("tile", "fighters"), [("tile:fleet", 4), ("tile:improved-fleet", 3)])
def test_a_battlecruiser_lowers_an_attack(tile, fighters):
    planet = Planet(warfare=5)
    assert may_attack(holding(tile).game, ANN, planet, Inquiry()).sums[0].total == 5
    assert may_attack(with_battlecruiser(tile), ANN, planet, Inquiry()).sums[0].total == fighters


def test_without_empires_the_battlecruiser_and_the_tile_are_asked_about():
    game, answers = Table(escalation=True).game, ({}, {"battlecruiser": 1}, {"battlecruiser": 1, "fleet": 1})
    assert [may_attack(game, ANN, Planet(warfare=5), Inquiry(each)).sums[0].total for each in answers] == [5, 4, 3]


def test_only_the_improved_fleets_battlecruiser_pays_for_any_attack():
    games = map(with_battlecruiser, ("tile:fleet", "tile:improved-fleet"))
    assert [may_attack(game, ANN, Planet(warfare="Destroyer"), Inquiry()).verdict for game in games] == ["no", "yes"]


def test_a_destroyer_is_no_battlecruiser():
    game, inquiry = Table(escalation=True).game, Inquiry({"destroyer": 1})
    verdicts = [may_attack(game, ANN, Planet(warfare=ship), inquiry).verdict for ship in ("Destroyer", "Battlecruiser")]
    assert verdicts == ["yes", "no"]


@pytest.mark.parametrize(("ask", "role"), [(may_settle, "colonize"), (may_attack, "warfare")])
def test_a_follower_flips_only_with_bureaucracy(ask, role):
    def verdict(table, **answers):
        inquiry = Inquiry({"colonies": 9, "fighters": 9, **answers})
        return ask(table.lead(role).game, BEN, Planet(), inquiry).verdict

    assert verdict(Table(empires=True)) == "no"
    assert verdict(Table(empires=True), when=1) == "yes"
    assert verdict(Table(empires=True).give_tech(BEN, "Bureaucracy")) == "yes"
    assert verdict(Table(), bureaucracy=1) == "yes"


@pytest.mark.parametrize("ask", [may_settle, may_attack])
def test_improved_mining_helps_with_asteroids_alone(ask):
    game = holding("tile:improved-mining").game
    planets = (Planet(type=kind, colonize=4, warfare=4) for kind in ("asteroid", "fertile"))
    assert [ask(game, ANN, planet, Inquiry()).sums[0].total for planet in planets] == [3, 4]
