import pytest

from companion.twilight.activation import Activate, CrossRift, Land
from companion.twilight.counters import faces_in
from companion.twilight.effects import factory_orders
from companion.twilight.encounters import (
    Build,
    CountGoods,
    Decline,
    Fight,
    Keep,
    Look,
    NameFace,
    PassOver,
    Pay,
    PickSettler,
    Roll,
)
from companion.twilight.galaxy import Chart, HoldSystem, NewPlanet, NewSystem
from companion.twilight.victory import Score
from tests.twilight.tables import ANN, BEN, CHO, Table, arrived_at, landed_on


def test_the_mix_is_the_published_one():
    assert [len({face.kind for face in faces_in(box)}) for box in ("domain", "space")] == [15, 10]
    assert [sum(face.copies for face in faces_in(box)) for box in ("domain", "space", "artifact")] == [66, 15, 8]
    assert sum(face.copies for face in faces_in("domain") if face.low_risk) == 38


@pytest.mark.parametrize(
    ("face", "todo"),
    [
        ("peaceful", ""),
        ("wealth-2", "Take 2 Trade Goods"),
        ("wealth-4", "Take 4 Trade Goods"),
        ("technology", "The player on your left picks"),
        ("industry", "Take the planet card unexhausted. You may place a free Space Dock"),
    ],
)
def test_a_friendly_planet_is_taken_and_its_counter_discarded(face, todo):
    table = landed_on(face, 1)
    assert (table.holder, table.gone, table.game.encounter) == (ANN, True, None)
    assert table.todo.startswith(todo) and bool(table.todo) == bool(todo)


def test_a_biohazard_kills_the_first_of_every_landing_until_the_planet_is_taken():
    table = landed_on("biohazard", 1)
    assert (table.holder, table.gone) == (None, False)
    table.again(BEN).land(2)
    assert (table.holder, table.gone, table.todo) == (BEN, True, "Remove 1 Ground Force")


def test_radiation_kills_one_whole_landing_and_no_ship():
    table = landed_on("radiation", 5, cruiser=1)
    assert (table.holder, table.gone, table.todo, table.fleet) == (None, True, "Remove 5 Ground Forces", {"cruiser": 1})
    assert table.again().land(1).holder == ANN


def test_hostile_locals_recover_until_they_are_beaten():
    table = landed_on("locals-3").play(Fight(won=False))
    assert (table.holder, table.gone) == (None, False)
    assert "back at full strength: 3 Ground Forces" in table.told
    table.again(BEN).land(4).play(Fight(won=True))
    assert (table.holder, table.gone) == (BEN, True)


def test_the_app_rolls_an_invasion_by_the_dice_that_it_shows():
    endings = set()
    for seed in range(60):
        table = landed_on("locals-1", 1, str(seed)).play(Fight())
        *misses, ((ours,), (theirs,)) = table.journal.entries[-1].facts[1].rounds
        assert all(max(*one, *other) < 8 for one, other in misses)
        assert (table.holder == ANN) == table.gone == (ours >= 8 > theirs)
        endings.add((ours >= 8, theirs >= 8))
    assert endings == {(True, False), (True, True), (False, True)}


def test_a_lost_fighter_ambush_costs_the_fleet_and_the_landing_and_the_fighters_recover():
    table = landed_on("ambush-2", 3, carrier=1).play(Fight(won=False))
    assert (table.holder, table.gone, table.fleet) == (None, False, {})
    assert table.todo == "Remove 1 Carrier | Remove 3 Ground Forces"
    assert "back at full strength: 2 Fighters" in table.told
    assert table.again().land().play(Fight(won=True)).holder == ANN


def test_mutual_destruction_does_not_beat_an_ambush():
    tables = (landed_on("ambush-1", 1, str(seed), carrier=1).play(Fight()) for seed in range(200))
    both_hit = next(t for t in tables if min(map(max, t.journal.entries[-1].facts[1].rounds[-1])) >= 9)
    assert (both_hit.holder, both_hit.gone) == (None, False)


def test_lazax_survivors_give_three_votes_each_if_kept_and_no_point():
    table = landed_on("lazax").play(Keep())
    table.go().land().play(NameFace(face="lazax"), Keep())
    assert (table.game.players[ANN].extra_votes, table.game.score(ANN), table.holder) == (6, 0, ANN)
    declined = landed_on("lazax").play(Decline())
    assert (declined.game.players[ANN].extra_votes, declined.holder, declined.gone) == (0, ANN, True)


def test_settlers_join_you_on_six_or_more():
    table = landed_on("settlers", 3)
    assert table.todo == "Return 3 Ground Forces to your ships"
    table.play(Roll(die=6))
    assert (table.holder, table.gone) == (ANN, True)
    assert "Ann places 2 Ground Forces" in table.todo


def test_settlers_join_an_opponent_on_five_or_less():
    table = landed_on("settlers").play(Roll(die=5))
    table.refuses(PickSettler(player=ANN), "join an opponent")
    assert table.play(PickSettler(player=CHO)).holder == CHO
    picked = {landed_on("settlers", 1, str(seed)).play(Roll(die=1), PickSettler()).holder for seed in range(20)}
    assert picked == {BEN, CHO}


@pytest.mark.parametrize("face", ["wormhole-alpha", "wormhole-beta"])
def test_a_discovered_wormhole_stays_in_the_system(face):
    table = landed_on(face)
    assert table.holder == ANN and table.game.has(table.system, "wormhole")


def test_native_intelligence_shows_one_planet_counter_and_scores_nothing():
    table = Table().play(Chart(new=NewSystem(planets=(NewPlanet(),))), Chart(new=NewSystem()))
    table.go().land().play(NameFace(face="intelligence"))
    table.refuses(Look(counter=1), "face-down counter on a planet", possible=False)
    table.play(Look(counter=0))
    assert (table.game.counters[0].seen_by, table.game.counters[0].not_lazax) == ((ANN,), False)
    assert (table.holder, table.gone) == (ANN, True)


def test_native_intelligence_can_name_the_planet_that_it_looks_at():
    table = landed_on("intelligence").play(Chart(new=NewSystem(planets=(NewPlanet(name="Far"),))), Look(counter=1))
    assert "Ann looks at the counter on Far" in table.told


def test_a_hidden_factory_builds_two_resources_of_ships():
    assert factory_orders(2) == [{"cruiser": 1}, {"destroyer": 2}, {"fighter": 2, "destroyer": 1}, {"fighter": 4}]
    table = landed_on("factory", carrier=1)
    table.refuses(Build(ships={"carrier": 1}), "2 resources at most")
    table.play(Build(ships={"fighter": 4}))
    assert (table.fleet, table.holder, table.gone) == ({"carrier": 1, "fighter": 4}, ANN, True)


def test_hostages_cost_a_trade_good_each_or_the_whole_landing():
    paid, refused = landed_on("hostage", 3).play(Pay()), landed_on("hostage", 3).play(Decline())
    assert (paid.holder, paid.gone, paid.todo) == (ANN, True, "Pay 3 Trade Goods")
    assert (refused.holder, refused.gone, refused.todo) == (None, True, "Remove 3 Ground Forces")


def test_automated_defense_takes_a_ship_and_a_ground_force_for_each_six_or_more():
    table = landed_on("defense", 2, carrier=1, fighter=1, cruiser=1).play(Roll(die=6), Roll(die=10))
    assert (table.holder, table.gone, table.fleet) == (None, False, {"carrier": 1})
    table.again().land(2).play(Roll(die=5), Roll(die=6))
    assert (table.holder, table.gone) == (ANN, True)
    assert "free PDS" in table.todo


def test_the_app_rolls_whatever_dice_are_left():
    table = landed_on("defense", 3).play(Roll(die=1), Roll())
    assert len(table.journal.entries[-1].facts[1].dice) == 1
    assert table.holder == ANN


@pytest.mark.parametrize(
    ("face", "todo"),
    [
        ("empty", ""),
        ("transport", "Take 2 Trade Goods"),
        ("alien", "You may take a free technology whose prerequisites you meet"),
        ("derelict", "You may place a free Cruiser in this system"),
        ("discovery", "You may draw 1 Action Card"),
    ],
)
def test_a_find_in_space_is_discarded_after_use(face, todo):
    table = arrived_at(face)
    assert (table.gone, table.todo, table.game.encounter) == (True, todo, None)


def test_the_precursor_station_lowers_the_target_of_whoever_controls_it():
    table = arrived_at("station", cruiser=1).play(Score(player=BEN, points=9))
    assert (table.game.target(ANN), table.game.score(ANN), table.game.winner) == (9, 0, None)
    table.play(HoldSystem(system=table.system, player=BEN))
    assert (table.game.target(ANN), table.game.target(BEN), table.game.winner) == (10, 9, BEN)


def test_a_win_outlasts_the_station_but_not_a_point_that_was_a_slip():
    table = arrived_at("station", cruiser=1).play(Score(player=ANN, points=9))
    table.play(HoldSystem(system=table.system, player=BEN), Score(player=BEN), Score(player=BEN, points=-1))
    assert table.game.winner == ANN
    assert table.play(Score(player=ANN, points=-1)).game.winner is None
    assert table.play(Score(player=BEN, points=9), Score(player=BEN, points=-1)).game.winner is None


def test_fighters_alone_do_not_control_the_station():
    assert arrived_at("station", fighter=2).game.target(ANN) == 10


@pytest.mark.parametrize("face", ["space-wormhole-alpha", "space-wormhole-beta"])
def test_a_wormhole_in_space_stays(face):
    table = arrived_at(face)
    assert table.game.has(table.system, "wormhole")


def test_a_gravity_rift_stays_and_wrecks_a_ship_on_five_or_less():
    table = arrived_at("rift")
    assert "lost in the Gravity Rift" in table.play(CrossRift(system=table.system, die=5)).told
    assert "gets through" in table.play(CrossRift(system=table.system, die=6)).told
    table.refuses(CrossRift(system=0), "not a Gravity Rift", possible=False)


def test_a_supernova_destroys_the_fleet_and_closes_the_system():
    table = arrived_at("supernova", warsun=1, fighter=2)
    assert (table.fleet, table.todo) == ({}, "Remove 2 Fighters and 1 War Sun")
    table.refuses(Activate(player=BEN, system=table.system), "is a Supernova")


@pytest.mark.parametrize("answer", [Pay(), Fight(won=True), Fight(won=False), Fight()])
def test_pirates_leave_whatever_happens(answer):
    table = arrived_at("pirates", cruiser=2).play(answer)
    assert (table.gone, table.game.encounter) == (True, None)


def test_with_no_trade_goods_the_pirates_must_be_fought():
    arrived_at("pirates").play(CountGoods(goods=0)).refuses(Pay(), "you must fight")


def test_the_custodians_fighters_come_first_and_stay_beaten():
    table = Table(custodians=True).play(Activate(player=ANN, system=0), Land(planet=0, troops=3))
    table.play(Fight(won=True), Fight(won=False))
    assert [(each.face, each.gone) for each in table.game.counters] == [("ambush-3", True), ("locals-2", False)]
    table.play(Activate(player=BEN, system=0), Land(planet=0, troops=3), Fight(won=True))
    assert (table.game.planets[0].holder, table.game.score(BEN)) == (BEN, 0)


def test_the_table_can_settle_a_counter_by_itself():
    table = landed_on("locals-2").play(PassOver())
    assert (table.game.encounter, table.holder, table.gone) == (None, None, False)


def test_an_answer_that_nothing_asked_for_is_refused():
    landed_on("hostage").refuses(Roll(), "No counter is waiting", possible=False)
