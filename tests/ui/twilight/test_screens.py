import flet as ft
import pytest

from companion.live.seats import Visitor
from companion.twilight import activation
from companion.twilight.counters import FACES, faces_in
from companion.twilight.reference import reference
from companion.twilight.rules import RULES
from companion.twilight.setup import Setup, opening
from companion.twilight.state import Options
from tests.store.memory import MemoryBackend
from tests.twilight.tables import ANN, BEN, lazax_seen_by, only
from tests.ui.headless import Headless, venue

ONE_OF_EACH = {face.kind: face for face in faces_in("domain") + faces_in("space")}
ANSWERS = {
    "battle": "Roll the battle",
    "dice": "Roll for me",
    "settler": "Pick an opponent",
    "ransom": "Pay",
    "pirates": "Pay",
    "keep": "Keep it",
    "look": "Do not look",
    "factory": "1 Cruiser",
}


async def table(size=(390, 844), **options):
    at = venue()
    started = await at.lobby.start(RULES, opening(Setup(names=("Ann", "Ben", "Cho"), options=Options(**options))))
    return await Headless.open(at, f"/game/{started.id}", size=size)


async def seated(host, player):
    seats, game = host.venue.lobby.seats, host.shell.table.id
    await seats.take(game, f"phone {player}", player)
    return await Headless.open(host.venue, f"/game/{game}", Visitor(f"phone {player}", seats.guest_key(game)))


async def probe(app):
    await app.tap("Ann explores", "1 planet", "Go there", "Fleet", "More: Fighter", "Done", "Probe")


async def test_a_setup_is_remembered_for_the_next_game():
    app = await Headless.open(route="/home")
    await app.tap("Twilight Imperium", "8 players", "Territorial", "More: Outer planets", "Custodians")
    await app.type("Name 8", "Zed")
    await app.tap("More: Victory target", "Planet counters", "Less: Radiation", "Close", "Start")
    first = app.game
    assert (len(first.players), first.players[7].name, first.counters) == (8, "Zed", ())
    assert (first.options.target, first.options.outer_planets, first.options.mix["radiation"]) == (11, 21, 3)
    await app.go("/twilight")
    await app.tap("Start")
    assert app.game == first


async def test_two_players_of_one_name_cannot_start():
    app = await Headless.open(route="/twilight")
    await app.type("Name 2", "player 1")
    await app.tap("Start")
    assert "Two players are called" in app.text


@pytest.mark.parametrize("face", ONE_OF_EACH.values(), ids=ONE_OF_EACH)
async def test_every_kind_of_counter_is_guided_to_its_end(face):
    app = await table()
    reach = ("1 planet", "Go there", "Land on", "Land 2") if face.box == "domain" else ("No planet", "Go there", "Turn")
    await app.tap("Ann explores", *reach)
    await app.press(dict(app.buttons())[face.name])
    assert face.text in app.text
    while app.game.encounter:
        await app.tap(ANSWERS[app.game.encounter.step])
    assert app.has("End activation")


async def test_what_to_do_on_the_table_stays_while_points_and_the_fleet_are_adjusted():
    app = await table(dealt=True, mix=only(wealth_4=1))
    await app.tap("Ann explores", "1 planet", "Go there", "Land on", "Land 1")
    await app.tap("Give a point to Cho", "Fleet", "More: Cruiser", "Done")
    assert "Take 4 Trade Goods" in app.text
    await app.tap("End activation")
    assert "Take 4 Trade Goods" not in app.text


async def test_a_private_look_is_shown_only_after_a_tap_and_then_hidden():
    app = await table(dealt=True, mix=only(radiation=1))
    await probe(app)
    assert "Radiation" not in app.text
    await app.tap("Private look: Ann")
    assert "Radiation" in app.text
    await app.tap("Hide it", "Menu", "Log")
    assert "Ann probes Planet 1" in app.text and "Radiation" not in app.text


async def test_a_seated_players_look_reaches_no_other_screen():
    host = await table(dealt=True, mix=only(radiation=1, biohazard=1))
    ann, ben = await seated(host, ANN), await seated(host, BEN)
    await probe(ann)
    seen = FACES[ann.game.counters[-1].face].name
    assert f"you saw {seen}" in ann.text
    for other in (host, ben):
        assert not other.has("Private look") and seen not in other.text
        await other.tap("Odds at Planet 1")
        assert f"{seen}: 50%" in other.text
        await other.tap("Close", "Undo")
        assert seen not in other.text
        await other.tap("Close", "Odds tab")
        assert f"{seen}: 50%" in other.text and not other.has("Private odds")
        for page in ("log", "galaxy", "system/1"):
            await other.go(f"/game/{other.shell.table.id}/{page}")
            assert seen not in other.text


async def test_an_open_private_look_closes_when_its_player_takes_a_seat():
    host = await table(dealt=True, mix=only(radiation=1))
    await probe(host)
    await host.tap("Private look: Ann")
    await seated(host, ANN)
    assert "Radiation" not in host.text


async def test_a_refusal_leads_to_its_rule_and_can_be_overruled():
    app = await table()
    await app.tap("Ann explores", "1 planet", "Go there", "Raze Planet 1", "Rule")
    assert "Our ruling" in app.text
    await app.tap("Back", "Do it anyway", "Lazax Survivors")
    assert "Ann may not vote on the next agenda" in app.text
    await app.tap("Agenda over")
    assert not app.game.players[ANN].vote_lost


async def test_an_artifact_changes_hands_and_wins_the_game():
    app = await table(target=2)
    await app.tap("Give a point to Ben", "Ann explores", "1 planet", "Artifact token", "No counter", "Go there")
    await app.tap("Land on", "Land 1", "Turn over the Artifact token", "Lazax Armory")
    assert "Ann: 1 of 2 victory points" in app.text
    await app.tap("Lazax Armory", "Ben holds Planet 1")
    assert "Ben wins" in app.text and "Ann: 0 of 2" in app.text


async def test_the_pirates_card_never_suggests_a_hopeless_fight():
    app = await table()
    await app.tap("Ann explores", "No planet", "Go there", "Turn it over", "Space Pirates", "2 Trade Goods")
    assert "Suggested: pay" in app.text
    await app.tap("More: Trade Goods")
    assert "Suggested: pay, as the fight is all but lost" in app.text


async def test_the_custodians_odds_show_both_battles():
    app = await table()
    await app.tap("Ann explores", "Mecatol Rex", "Odds at Mecatol Rex")
    assert "Past Fighter Ambush 3" in app.text and "Past Hostile Locals 2" in app.text


async def test_a_sheet_about_an_activation_that_another_phone_ended_says_so():
    host = await table()
    await host.tap("Ann explores", "1 planet", "Go there", "Land on")
    ben = await seated(host, BEN)
    await ben.shell.perform(activation.Deactivate())
    await host.settle()
    assert "Someone has just changed this" in host.text


async def test_a_place_is_corrected_from_the_galaxy():
    app = await table()
    await app.tap("Galaxy tab", "Name a system", "No planet", "Add it", "Deep space 1", "Rename")
    await app.type("Name", "mecatol rex")
    await app.tap("Save")
    assert "There is already a place" in app.text
    await app.tap("Leave it")
    await app.type("Name", "The Maw")
    await app.tap("Save", "Face-down counter", "Gravity Rift", "Back", "Table tab", "Gravity Rift", "Rolled 2")
    assert app.game.system_name(1) == "The Maw"
    await app.tap("Rolled 8")
    assert app.text.index("A ship is lost") < app.text.index("A ship gets through") < app.text.index("Roll for one")


async def test_the_suggestion_is_a_button_that_does_it():
    app = await table()
    await app.tap("Ann explores", "1 planet", "Go there", "Odds at", "With 3", "Land 3 · Suggested")
    assert app.game.encounter.troops == 3


async def test_the_reference_forgives_a_slip_and_its_links_all_lead_somewhere():
    app = await table()
    await app.tap("Rules tab")
    await app.type("Search", "surviors")
    await app.tap("Lazax Survivors")
    assert "Two kept counters give 6 votes" in app.text
    keys = [entry.key for entry in reference().articles]
    assert len(keys) == len(set(keys)) and {key for entry in reference().articles for key in entry.see} <= set(keys)


@pytest.mark.parametrize(("query", "key"), [("lazaks", "lazax"), ("warsun", "razing"), ("dreadnaught", "razing")])
def test_the_reference_finds_a_name_spelled_by_ear(query, key):
    assert key in [each.key for each in reference().look_up(query).articles[:2]]


async def test_every_figure_that_rests_on_the_outer_planets_says_so():
    app, assumed = await table(territorial=True), "These odds assume 20 outer planets"
    await app.tap("Ann explores", "1 planet", "Go there")
    for way_in in ("Land on", "Odds at"):
        await app.tap(way_in)
        assert app.has(assumed) and "only a placeholder" in app.text
        await app.tap("Close")
    await app.tap("Odds tab", "Outer planet")
    assert not app.has(assumed)
    await app.tap("Inner planet", assumed)
    assert "20 is only a placeholder" in app.text
    await app.tap("More: Outer planets", "Back", "Odds at")
    assert app.has("These odds assume 21 outer planets") and "placeholder" not in app.text
    await app.tap("These odds assume")
    assert app.has("More: Outer planets") and not app.has("Close")


async def test_a_special_system_gets_no_space_counter():
    app = await table(custodians=False)
    await app.tap("Ann explores", "No planet", "Special System", "Go there")
    assert app.game.counters == () and not app.has("Turn it over")


async def test_lazax_survivors_that_another_player_noted_are_scored_from_the_probers_look():
    at = venue()
    started = await at.lobby.start(RULES, lazax_seen_by(BEN).game)
    app = await Headless.open(at, f"/game/{started.id}")
    await app.tap("Probe", "Private look: Ann", "Score the probe")
    assert "Ann: 1 of 10" in app.text and "Draw 3 Action Cards" in app.text


async def test_a_win_stands_when_the_winners_artifact_is_taken_but_not_when_a_point_was_a_slip():
    app = await table(target=1, dealt=True, mix={"armory": 1})
    await app.tap("Give a point to Cho")
    assert "Cho wins" in app.text
    await app.tap("Take a point from Cho")
    assert app.shell.table.summary.status == "playing"
    await app.tap("Ann explores", "1 planet", "Artifact token", "Go there", "Land on", "Land 1", "End activation")
    await app.tap("Ben explores", "Planet 1", "Ben takes Planet 1", "Give a point to Ann", "Take a point from Ann")
    assert "Ann wins" in app.text
    assert [each.rank for each in app.shell.table.summary.players] == [1, 2, 3]


@pytest.mark.parametrize("way_out", ["Leave it", "Close"])
async def test_a_refusal_while_naming_a_system_keeps_the_form(way_out):
    app = await table()
    await app.tap("Ann explores", "2 planets", "Artifact token on planet 2")
    await app.type("Name of planet 1", "Quann")
    await app.type("Name of planet 2", "mecatol rex")
    await app.tap("Go there", way_out)
    assert [each.value for each in app.controls() if isinstance(each, ft.TextField)] == ["Quann", "mecatol rex"]
    await app.type("Name of planet 2", "Lodor")
    await app.tap("Go there")
    assert "Ann at Quann / Lodor" in app.text and "Artifact token, face down" in app.text


async def test_a_form_is_gone_once_its_refusal_is_overruled():
    app = await table()
    await app.tap("Ann explores", "2 planets", "Artifact token on planet 1", "Artifact token on planet 2", "Go there")
    await app.tap("Rule", "Back", "Do it anyway")
    assert app.has("End activation")


async def test_the_apps_roll_for_the_settlers_is_shown_whatever_it_is():
    app, shown = await table(dealt=True, mix=only(settlers=30)), set()
    while not shown & {1, 2, 3, 4, 5}:
        await app.tap("Ann explores", "1 planet", "Go there", "Land on", "Land 1", "Roll for me")
        die = app.shell.table.read(lambda timeline: timeline).entries[-1].facts[1].dice[0]
        assert f"The app rolls {die}." in app.text
        shown.add(die)
        await app.tap("Settlers join Ben" if die <= 5 else "End activation")
    assert "Held by Ben" in app.text and not app.has("Ann takes")
    await app.tap("End activation", "Ann explores", app.game.planets[-1].name)
    assert app.has("Ann takes")


async def test_both_dice_of_an_automated_defense_are_shown_and_it_rewards_nobody():
    app = await table(dealt=True, mix=only(defense=1))
    await app.tap("Ann explores", "1 planet", "Go there", "Land on", "Land 3", "Rolled 9")
    assert "The table rolls 9." in app.text
    await app.tap("Rolled 2")
    assert "Die 1 was 9. The table rolls 2." in app.text
    assert "Ann gets past the Automated Defense System" in app.text and "rewards" not in app.text


async def test_a_double_tap_is_one_landing_and_one_die_but_two_points():
    app = await table(dealt=True, mix=only(defense=1))
    for name in ("Give a point to Ben", "Ann explores", "1 planet", "Go there", "Land on", "Land 3", "Rolled 9"):
        button = app.button(name)
        await app.press(button)
        await app.press(button, after_ms=150)
    assert (app.game.players[BEN].points, len(app.game.systems), app.game.encounter.dice) == (2, 2, (9,))


async def test_the_log_gives_an_activation_to_another_player_and_takes_what_was_forgotten():
    app = await table()
    await app.tap("Ann explores", "2 planets", "Go there", "Land on Planet 1", "Land 1", "Peaceful", "End activation")
    await app.tap("Cho explores", "No planet", "Go there", "Menu", "Log", "Turn 1", "Ann activates", "It was Ben")
    assert "Ben holds Planet 1" in app.text
    await app.tap("Apply", "Menu", "Log", "Turn 1", "Add something", "Land on Planet 2", "Land 1", "Natural Wealth 4")
    assert "Take 4 Trade Goods" in app.text
    await app.tap("End activation", "Done", "Menu", "Log", "Turn 2", "Insert an activation")
    await app.tap("Ann explores", "1 planet", "Go there", "Done")
    assert [planet.holder for planet in app.game.planets] == [None, BEN, BEN, None]
    assert "Cho at Deep space 1" in app.text
    assert not any(entry.misfit for entry in app.shell.table.read(lambda timeline: timeline).entries)


async def test_a_result_is_corrected_like_any_other_games():
    app = await table(target=1)
    await app.tap("Give a point to Cho", "Correct the result", "Place")
    await app.type("Place", "The club")
    await app.tap("Save", "Correct the result", "Names")
    await app.type("Name 3", "Cleo")
    await app.tap("Save")
    assert "Cleo wins" in app.text and "The club" in app.text
    listed = (await app.venue.lobby.library.listing()).games[0].summary
    assert (listed.details.place, listed.players[2].name) == ("The club", "Cleo")


async def test_an_evening_of_probing_landing_and_razing_resumes_at_its_open_question():
    backend = MemoryBackend()
    app = await Headless.open(venue(backend))
    await app.tap("Twilight Imperium 3 exploration", "3 players", "Start", "Player 1 explores", "2 planets", "Go there")
    await app.tap("Fleet", "More: Fighter", "Done", "Probe", "Private look", "Note Planet 1", "Radiation", "Hide it")
    assert "seen by Player 1" in app.text and "Radiation" not in app.text
    await app.tap("End activation", "Player 2 explores", "Planet 1 / Planet 2", "Fleet", "More: Dreadnought", "Done")
    await app.tap("Land on Planet 2", "Land 2 Ground Forces", "Natural Wealth 4")
    assert "Take 4 Trade Goods" in app.text and "Held by Player 2" in app.text
    await app.tap("End activation", "Player 2 explores", "Planet 1 / Planet 2", "Raze Planet 1")
    await app.tap("Not Lazax Survivors", "Rolled 9")
    assert "Discard 3 Action Cards at random" in app.text
    await app.tap("Undo")

    later = await Headless.open(venue(backend))
    assert "Roll for razing Planet 1" in later.text
    await later.tap("Rolled 3", "Land on Planet 1", "Land 1 Ground Force")
    assert "Player 2 takes Planet 1" in later.text
