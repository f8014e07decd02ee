import pytest

from companion.twilight.activation import Activate, Arrive, Deactivate, Land, Note, Probe, Raze, SetFleet
from companion.twilight.encounters import NameFace, Roll
from companion.twilight.galaxy import HoldPlanet
from companion.twilight.victory import HoldVote
from tests.twilight.tables import ANN, BEN, Table, landed_on, lazax_seen_by, only


def test_probing_takes_a_fighter():
    Table().go(carrier=1).refuses(Probe(), "takes a Fighter")


def test_a_probe_covers_every_planet_and_bars_landing_for_that_activation_only():
    table = Table().go(planets=2, fighter=1).play(Probe())
    for planet in (1, 2):
        table.refuses(Land(planet=planet, troops=1), "was probed")
    table.refuses(Probe(), "has been probed")
    assert table.again().land().game.encounter.step == "face"


def test_probing_comes_before_landing_and_razing():
    landed = Table().go(planets=2, fighter=1).land().play(NameFace(face="peaceful"))
    razed = Table().go(planets=2, fighter=1, warsun=1).play(Raze(counter=0), NameFace(face=None), Roll(die=1))
    for table in (landed, razed):
        table.refuses(Probe(), "straight after movement")


def test_a_face_up_counter_cannot_be_probed_or_razed():
    table = Table(custodians=True).play(Activate(player=ANN, system=0), SetFleet(fleet={"fighter": 1, "warsun": 1}))
    table.refuses(Probe(), "No face-down counter", possible=False)
    table.refuses(Raze(counter=0), "Only a face-down counter", possible=False)


def test_space_counters_are_neither_probed_nor_razed():
    table = Table().go(planets=0, fighter=1, warsun=1)
    table.refuses(Probe(), "space counter cannot be probed")
    table.refuses(Raze(counter=0), "space counter cannot be razed")


@pytest.mark.parametrize("dealt", [True, False])
def test_probed_lazax_survivors_leave_for_a_point_and_three_cards(dealt):
    table = Table(dealt=dealt, mix=only(lazax=2)).go(fighter=1).play(Probe())
    if not dealt:
        table.play(Note(player=ANN, counter=0, face="lazax"))
    assert (table.gone, table.game.score(ANN), table.todo) == (True, 1, "Draw 3 Action Cards")
    table.refuses(Land(planet=table.planet, troops=1), "was probed")


def test_only_a_player_who_looked_can_note_a_counter():
    table = Table().go(fighter=1).play(Probe())
    table.refuses(Note(player=BEN, counter=0, face="lazax"), "that you have looked at", possible=False)


def test_razing_takes_a_dreadnought_or_a_war_sun():
    Table().go(cruiser=3).refuses(Raze(counter=0), "takes a Dreadnought or a War Sun")


def test_each_ship_razes_once_and_then_may_not_bombard():
    table = Table().go(planets=3, dreadnought=1, warsun=1)
    for counter, may_bombard in ((0, 1), (1, 0)):
        table.play(Raze(counter=counter), NameFace(face=None), Roll(die=1))
        assert table.game.active.razers == may_bombard
    table.refuses(Raze(counter=2), "none is left")


def test_razing_comes_before_the_first_landing():
    table = Table().go(planets=2, warsun=1).land().play(NameFace(face="peaceful"))
    table.refuses(Raze(counter=1), "before the first landing")


@pytest.mark.parametrize("die", range(1, 11))
def test_the_razing_table(die):
    table = Table().go(warsun=1).play(Raze(counter=0), NameFace(face="radiation"), Roll(die=die))
    assert ("3 Action Cards" in table.todo, "exhaust" in table.todo) == (die >= 8, die == 10)
    assert table.land(1).holder == ANN


@pytest.mark.parametrize("dealt", [True, False])
def test_razed_lazax_survivors_cost_everything_and_the_next_vote(dealt):
    table = Table(dealt=dealt, mix=only(lazax=1)).go(dreadnought=1).play(Raze(counter=0))
    if not dealt:
        table.play(NameFace(face="lazax"))
    assert table.todo == "Discard all your Action Cards, lose all your Trade Goods and exhaust all your planets"
    assert table.game.players[ANN].vote_lost and table.game.encounter is None
    assert not table.play(HoldVote()).game.players[ANN].vote_lost


def test_a_probed_counter_may_be_razed_but_its_planet_is_still_barred():
    table = Table().go(fighter=1, warsun=1).play(Probe(), Raze(counter=0), NameFace(face=None), Roll(die=1))
    assert table.gone
    table.refuses(Land(planet=table.planet, troops=1), "was probed")


def test_there_is_one_landing_on_a_planet_in_an_activation():
    table = landed_on("radiation")
    table.refuses(Land(planet=table.planet, troops=1), "once in an activation")


def test_a_held_planet_is_not_explored_again():
    table = landed_on("peaceful").again(BEN)
    table.refuses(Land(planet=table.planet, troops=1), "Ann holds Planet 1")


def test_a_landing_is_in_the_activated_system():
    Table().go().refuses(Land(planet=0, troops=1), "not in the activated system", possible=False)


def test_annexing_removes_the_counter_unseen_and_a_planet_gets_no_second_one():
    table = Table(dealt=True).go().play(HoldPlanet(planet=1, player=BEN))
    assert table.gone and table.view(BEN).counters[0].face is None
    assert table.play(HoldPlanet(planet=1, player=None)).land(1).holder == ANN


def test_an_open_counter_is_resolved_before_moving_on():
    table = landed_on("hostage")
    for move in (Deactivate(), Activate(player=BEN, system=0)):
        table.refuses(move, "not resolved yet")


def test_a_space_counter_needs_ships_and_a_counter():
    Table().go(planets=0).play(SetFleet(fleet={})).refuses(Arrive(), "turned over by ships")
    Table(final_frontier=False).go(planets=0).refuses(Arrive(), "No space counter", possible=False)


def test_exploring_needs_an_activation():
    Table().refuses(Probe(), "No system is activated", possible=False)


def test_a_fleet_holds_thirty_ships_and_is_remembered_for_its_player():
    table = Table().go(cruiser=2)
    table.refuses(SetFleet(fleet={"fighter": 30, "carrier": 1}), "30 ships", possible=False)
    assert (table.again(BEN).fleet, table.again(ANN).fleet) == ({"carrier": 1}, {"cruiser": 2})


def test_probing_lazax_survivors_that_the_prober_has_noted_scores_at_once():
    game = lazax_seen_by(ANN).play(Probe()).game
    assert game.score(ANN) == 1 and game.counters[0].gone


def test_probed_lazax_survivors_score_for_the_prober_whoever_notes_them():
    table = lazax_seen_by(BEN).play(Probe())
    assert not table.game.counters[0].gone
    game = table.play(Note(player=BEN, counter=0, face="lazax")).game
    assert (game.score(ANN), game.score(BEN)) == (1, 0)


def test_the_log_tells_that_a_razed_counter_was_not_the_lazax_survivors():
    table = Table().go(warsun=1).play(Raze(counter=0), NameFace(face=None))
    assert table.told == "The counter razed at Planet 1 was not the Lazax Survivors"
