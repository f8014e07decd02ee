import pytest

from companion.core.errors import BadInput
from companion.core.timeline import evolve
from companion.twilight.corrections import AddCounter, AddPlanet, Rename, SetCounter, SetOptions, SetPlayer, SetSeen
from companion.twilight.encounters import NameFace
from companion.twilight.galaxy import Chart, HoldPlanet, NameArtifact, NewPlanet, NewSystem
from companion.twilight.rules import RULES
from companion.twilight.setup import Setup, opening
from companion.twilight.victory import End, Score
from tests.twilight.tables import ANN, BEN, CHO, Table, arrived_at, landed_on, only


def system(*planets):
    return Chart(new=NewSystem(planets=planets))


def with_artifact(face):
    return Table(distant_suns=False).go(artifact=True).land().play(NameArtifact(counter=0, face=face))


@pytest.mark.parametrize("players", [2, 9])
def test_a_game_takes_three_to_eight_players(players):
    with pytest.raises(BadInput, match="3 to 8"):
        opening(Setup(names=tuple(map(str, range(players)))))


def test_a_rule_that_is_off_deals_nothing():
    table = Table(distant_suns=False, final_frontier=False, artifacts=False).go().go(planets=0)
    assert table.game.counters == ()
    table.refuses(system(NewPlanet(artifact=True)), "without Artifacts")


def test_places_get_names_of_their_own():
    table = Table().play(system(NewPlanet(name=" Far  Reach "), NewPlanet()), Chart(new=NewSystem()))
    assert [table.game.system_name(at) for at in (1, 2)] == ["Far Reach / Planet 1", "Deep space 1"]
    table.refuses(system(NewPlanet(name="far reach")), "already a place", possible=False)
    table.refuses(system(NewPlanet(name="x" * 25)), "too long", possible=False)
    table.refuses(system(*[NewPlanet()] * 4), "3 planets at most", possible=False)


def test_a_mix_that_has_run_out_leaves_planets_bare():
    assert len(Table(mix=only(peaceful=2)).go(planets=3).game.counters) == 2


def test_a_face_that_the_mix_has_no_more_of_is_questioned():
    table = landed_on("wormhole-alpha").go().land()
    table.refuses(NameFace(face="wormhole-alpha"), "already turned up")
    table.refuses(NameFace(face="pirates"), "not among the domain counters", possible=False)


def test_an_outer_planet_has_only_low_risk_counters_while_they_last():
    Table(territorial=True).go(outer=True).land().refuses(NameFace(face="radiation"), "not in the low-risk pile")
    table = Table(territorial=True, dealt=True, mix=only(peaceful=2, radiation=9)).go(planets=3, outer=True)
    assert [each.face for each in table.game.counters] == ["peaceful", "peaceful", "radiation"]


def test_an_artifact_is_a_point_for_whoever_holds_its_planet():
    table = with_artifact("armory")
    assert table.game.score(ANN) == 1
    table.refuses(Score(player=ANN, points=-1), "never fall below", possible=False)
    table.play(HoldPlanet(planet=table.planet, player=BEN))
    assert [table.game.score(seat) for seat in (ANN, BEN)] == [0, 1]
    assert "Ann: −1, now 0 victory points | Ben: +1" in table.told


def test_a_blank_token_is_discarded():
    table = with_artifact("blank")
    assert (table.game.score(ANN), table.gone) == (0, True)


def test_a_token_is_turned_only_when_its_planet_is_taken():
    Table().go(artifact=True).refuses(NameArtifact(counter=1, face="armory"), "when its planet", possible=False)
    table = Table(dealt=True).go(artifact=True)
    assert table.play(HoldPlanet(planet=1, player=CHO)).game.counters[1].face_up


def test_where_artifact_tokens_may_not_go():
    table = Table()
    table.refuses(AddCounter(system=0, planet=0, pile="artifact"), "Mecatol Rex")
    table.refuses(system(*[NewPlanet(artifact=True)] * 2), "one Artifact token at most")
    table.play(*[system(NewPlanet(artifact=True))] * 3).refuses(system(NewPlanet(artifact=True)), "all 3 are placed")
    table.play(*[system(NewPlanet(artifact=True))] * 5, anyway=True)
    table.refuses(system(NewPlanet(artifact=True)), "No Artifact token is left", possible=False)


def test_the_first_to_the_target_wins_and_a_correction_takes_it_back():
    table = Table(target=3).play(Score(player=BEN, points=3), Score(player=ANN, points=4))
    summary = RULES.summarize(table.game)
    assert (summary.status, [each.rank for each in summary.players]) == ("finished", [2, 1, 3])
    table.play(Score(player=ANN, points=-4), SetPlayer(player=BEN, field="points", value=2))
    assert RULES.summarize(table.game).status == "playing"


def test_a_game_can_stop_early_and_go_on_again():
    table = Table().play(Score(player=CHO), End(how="finished"))
    assert [each.rank for each in RULES.summarize(table.game).players] == [2, 2, 1]
    assert RULES.summarize(table.play(End(how="abandoned")).game).status == "abandoned"
    assert RULES.summarize(table.play(End(how=None)).game).status == "playing"


@pytest.mark.parametrize(
    "fact",
    [
        {"kind": "won", "player": 3},
        {"kind": "activated", "player": 0, "system": 1},
        {"kind": "planet-held", "planet": 0, "holder": 3},
        {"kind": "placed", "counter": {"pile": "domain", "system": 0, "planet": 1}},
        {"kind": "placed", "counter": {"pile": "domain", "system": 0, "face": "flagship"}},
    ],
)
def test_a_stored_fact_about_nothing_does_not_load(fact):
    with pytest.raises(ValueError, match=r"not in the game|no counter called"):
        evolve(Table().game, [RULES.facts[fact.pop("kind")].model_validate(fact)])


def test_players_and_places_can_be_corrected():
    table = (
        Table()
        .go()
        .play(
            Rename(planet=1, name="Home"),
            SetPlayer(player=ANN, field="lazax", value=1),
            AddPlanet(system=1),
            SetSeen(counter=1, player=BEN, seen=True),
        )
    )
    game = table.game
    assert game.players[ANN].extra_votes == 3
    assert (game.system_name(1), game.counters[1].seen_by) == ("Home / Planet 2", (BEN,))
    table.refuses(SetPlayer(player=ANN, field="points", value=-1), "points", possible=False)
    table.refuses(Rename(planet=1, name=" "), "needs a name", possible=False)
    table.refuses(Rename(planet=9, name="Nowhere"), "no such planet", possible=False)
    table.refuses(AddCounter(system=1, planet=1, pile="domain"), "already lies there", possible=False)
    table.refuses(AddCounter(system=1, pile="domain"), "cannot lie there", possible=False)


def test_correcting_a_counter_corrects_what_lasts():
    table = arrived_at("supernova").play(SetCounter(counter=0, face="rift"))
    assert table.game.has(1, "rift") and not table.game.has(1, "supernova")
    assert not table.play(SetCounter(counter=0, gone=True)).game.has(1, "rift")
    assert table.play(SetCounter(counter=0, gone=False, face_down=True)).game.obstacles(1, None) == [0]


def test_correcting_a_dealt_counter_keeps_the_mix_whole():
    table = Table(dealt=True, mix=only(peaceful=1, radiation=1)).go(planets=2)
    first, second = (each.face for each in table.game.counters)
    table.play(SetCounter(counter=0, face=second))
    assert [each.face for each in table.game.counters] == [second, first]


def test_the_target_can_change_in_mid_game_but_not_who_deals():
    table = Table().play(Score(player=ANN, points=9))
    table.refuses(SetOptions(options=table.game.options.but(dealt=True)), "whole game", possible=False)
    assert table.play(SetOptions(options=table.game.options.but(target=9))).told == "Victory target: 9 | Ann wins"


def test_a_planet_added_later_gets_a_counter_by_the_rules_then_in_play():
    table = Table(territorial=True).go(outer=True).play(AddPlanet(system=1))
    table.play(SetOptions(options=table.game.options.but(territorial=False)), AddPlanet(system=1))
    assert [each.pile for each in table.game.counters] == ["low-risk", "low-risk", "domain"]
