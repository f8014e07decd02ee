import pytest

from companion.oblivion.helper.flipping import may_attack, may_settle
from companion.oblivion.model.state import Planet
from companion.oblivion.play.empires import SetBattlecruiser
from tests.oblivion.holding import holding
from tests.oblivion.tables import ANN, BEN, CHO, Table


def with_battlecruiser(tile):
    return holding(tile).play(SetBattlecruiser(player=ANN, held=True)).game


@pytest.mark.parametrize(("tile", "fighters"), [("tile:fleet", 4), ("tile:improved-fleet", 3)])
def test_a_battlecruiser_lowers_an_attack(tile, fighters):
    planet = Planet(warfare=5)
    assert may_attack(holding(tile).game, ANN, planet).sums[0].total == 5
    assert may_attack(with_battlecruiser(tile), ANN, planet).sums[0].total == fighters


def test_only_the_improved_fleets_battlecruiser_pays_for_any_attack():
    games = map(with_battlecruiser, ("tile:fleet", "tile:improved-fleet"))
    assert [may_attack(game, ANN, Planet(warfare="Destroyer")).mark for game in games] == ["short", "yes"]


def test_a_battlecruiser_is_no_destroyer():
    game = with_battlecruiser("tile:fleet")
    gists = [may_attack(game, ANN, Planet(warfare=ship)).gist for ship in ("Destroyer", "Battlecruiser")]
    assert gists == ["With a Destroyer.", "Yes. It takes a Battlecruiser."]


@pytest.mark.parametrize(("ask", "role"), [(may_settle, "colonize"), (may_attack, "warfare")])
def test_a_follower_flips_only_with_bureaucracy(ask, role):
    def barred(table, player):
        return ask(table.lead(role).game, player, Planet()).mark == "no"

    assert [barred(Table(), player) for player in (ANN, BEN, CHO)] == [False, False, True]
    assert not barred(Table().give_tech(CHO, "Bureaucracy"), CHO)


@pytest.mark.parametrize("ask", [may_settle, may_attack])
def test_improved_mining_helps_with_asteroids_alone(ask):
    game = holding("tile:improved-mining").game
    planets = (Planet(type=kind, colonize=4, warfare=4) for kind in ("asteroid", "fertile"))
    assert [ask(game, ANN, planet).sums[0].total for planet in planets] == [3, 4]
