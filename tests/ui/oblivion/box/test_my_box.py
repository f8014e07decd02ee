from pathlib import Path

import pytest

from companion import remembered
from companion.oblivion.play import empires
from companion.ui.shared import sharing
from tests.oblivion.tables import ANN, Table
from tests.store.memory import MemoryBackend
from tests.ui.games import at_table
from tests.ui.headless import Headless, venue


async def add_planet(app, name, *taps):
    await app.go("/box")
    await app.tap("Add a planet")
    await app.type("Name", name)
    await app.tap(*taps, "Save")


async def raise_lobbyist(app):
    await app.go("/box")
    await app.tap("Correct a technology", "Lobbyist", "More: Influence", "Save")


async def test_a_planet_entered_once_is_in_the_reference_and_the_flip_picker():
    app = await at_table()
    game = app.shell.table.id
    await add_planet(app, "Senate", "Influence 3", "Annex cost 4", "Clout slot")
    await app.go("/reference")
    await app.type("Search", "senat")
    assert app.has("Senate. Prestige · 3 Influence")
    await app.go(f"/game/{game}/score/{ANN}")
    await app.tap("Another planet", "Prestige", "Senate")
    assert (empires.running_total(app.game, ANN), len(app.game.clout.held(ANN))) == (3, 1)


async def test_a_slip_in_the_form_keeps_what_was_entered():
    app = await Headless.open(route="/home")
    await app.tap("My box")
    await add_planet(app, "Senate", "Influence 3")
    await add_planet(app, " senate", "Influence 5")
    assert "has a planet of that name already" in app.text
    await app.type("Name", "Forum")
    await app.tap("Save", "Senate", "Remove")
    box = await remembered.my_box(app.venue.lobby.preferences)
    assert [(planet.name, planet.influence) for planet in box.planets] == [("Forum", 5)]


async def test_a_correction_reaches_new_games_and_leaves_a_saved_one_as_it_was():
    backend = MemoryBackend()
    app = await at_table(Table().give_tech(ANN, "Lobbyist"), venue(backend))
    game, before = app.shell.table.id, app.game
    await raise_lobbyist(app)
    await app.tap("Other figures", "More: Oblivion's 5-cost", "More: Oblivion's 5-cost")
    app = await Headless.open(venue(backend), f"/game/{game}")
    assert (app.game, empires.running_total(app.game, ANN)) == (before, 2)
    await app.go("/new")
    await app.tap("Start")
    await app.go(f"/game/{app.shell.table.id}/score/{ANN}")
    await app.tap("Another technology", "Lobbyist")
    assert empires.running_total(app.game, ANN) == 3


async def test_a_game_in_play_takes_the_corrections_only_when_asked():
    app = await at_table(Table().give_planet(ANN, type="prestige", up=True))
    game = app.shell.table.id
    await app.go("/box")
    await app.tap("Correct a technology", "Campaign Trail", "More: Influence", "Save")
    await app.go(f"/game/{game}/buy")
    assert app.has("Campaign Trail, cost 3, 0 Influence")
    await app.tap("Use My box's corrections")
    assert app.has("Campaign Trail, cost 3, 1 Influence")


async def test_a_setting_changed_in_an_older_game_does_not_undo_my_box():
    app = await at_table()
    game = app.shell.table.id
    await raise_lobbyist(app)
    await app.go(f"/game/{game}/settings")
    await app.tap("Slot costs", "More: Upcoming slot 1")
    box = await remembered.my_box(app.venue.lobby.preferences)
    assert (list(box.corrections), box.small_board.upcoming[0]) == (["tech:lobbyist"], 6)


async def test_the_board_and_the_token_split_reach_a_new_game():
    app = await Headless.open(route="/box")
    await app.tap("Board for 2 or 3", "More: Upcoming slot 1", "Done")
    await app.tap("Clout tokens", "More: Survey", "More: Survey", "Less: Warfare", "Less: Warfare", "Done")
    await app.go("/new")
    await app.tap("Start")
    assert (app.game.costs.upcoming, app.game.settings.clout_mix) == ((6, 4, 3, 2), (9, 5, 7, 7, 7, 7))


@pytest.fixture
def files(monkeypatch):
    saved = []

    async def save_file(shell, name, content):
        saved.append((name, content))
        return True

    async def pick_file(shell):
        return saved[-1]

    monkeypatch.setattr(sharing, "save_file", save_file)
    monkeypatch.setattr(sharing, "pick_file", pick_file)
    return saved


async def test_a_friend_imports_the_file_and_a_bad_one_changes_nothing(files):
    mine, friend = await Headless.open(), await Headless.open(route="/box")
    await add_planet(mine, "Senate", "Influence 3")
    await raise_lobbyist(mine)
    await mine.tap("Save as a file")
    await friend.tap("Import a file")
    assert "It adds 1 planet: Senate." in friend.text
    await friend.tap("Apply")
    files.append(("bad.json", b'{"my_box": 1, "influence_at_3": 1, "planets": [{"name": "Forum"}]}'))
    await friend.tap("Import a file")
    assert "bad.json: planets.0.influence" in friend.text
    assert await remembered.my_box(friend.venue.lobby.preferences) == await remembered.my_box(
        mine.venue.lobby.preferences
    )


async def test_planets_that_the_first_release_saved_are_in_my_box():
    backend = MemoryBackend()
    backend.records["preferences"] = (Path(__file__).parents[3] / "store/format_1/preferences.json").read_bytes()
    app = await Headless.open(venue(backend), "/box")
    assert app.has("Senate World. Prestige · 1 Clout slot")


async def test_a_technology_is_found_by_any_part_of_its_name_or_with_a_slip():
    app = await Headless.open(route="/box")
    await app.tap("Correct a technology")
    for typed, name in (("polit", "Political Clout"), ("colon", "Improved Colonize"), ("filibustr", "Filibuster")):
        await app.type("Search", typed)
        assert app.has(name), typed
