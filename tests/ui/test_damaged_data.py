"""Whatever is wrong in a data folder, every screen opens. A screen that fails makes `Headless` fail."""

import os
import random

import pytest

from companion.oblivion.play.setup import Setup
from companion.oblivion.score.filling import Finish
from companion.store.backend import StoreError
from companion.twilight.setup import Setup as TwilightSetup
from companion.ui.app.routes import AnyGame
from companion.ui.oblivion import pages as oblivion
from companion.ui.twilight import pages as twilight
from tests.oblivion.random_play import play_randomly, random_table
from tests.store.memory import MemoryBackend
from tests.store.past_games import finished, new_lobby
from tests.store.spoiling import spoiled
from tests.twilight.test_random_games import random_game
from tests.ui.headless import Headless, venue

TRIES = int(os.environ.get("COMPANION_DAMAGED_FILES", "25"))
HISTORY = ["/", "/home", "/history", "/history/players", "/history/agendas", "/history/backup"]


def journal_of(kind, rng):
    if kind == "twilight":
        return random_game(rng.randrange(6), 60).journal
    table = random_table(rng)
    list(play_randomly(rng, table, 50))
    return table.play(Finish(), anyway=True).journal if kind == "scored" else table.journal


async def visit(records, routes, what):
    backend = MemoryBackend()
    backend.records.update(records)
    try:
        phone = await Headless.open(venue(backend))
        for route in routes:
            await phone.go(route)
    except AssertionError as error:
        error.add_note(f"With {what}")
        raise
    phone.shell.close()
    return phone


@pytest.mark.parametrize("kind", ["oblivion", "scored", "twilight"])
async def test_a_game_with_any_value_spoiled_is_refused_or_shown(kind):
    rng, refused = random.Random(kind), 0
    pages = [*AnyGame, *(twilight if kind == "twilight" else oblivion).InGame]
    for attempt in range(TRIES):
        if attempt % 25 == 0:
            lobby, journal = new_lobby(), journal_of(kind, rng)
            saved = await lobby.library.create(journal.rules, journal.states[0], 0)
            await saved.save(journal, 1)
            game, name, records = saved.header.id, f"games/{saved.header.id}", lobby.library.backend.records
            good = records[name]
        records[name], what = spoiled(good, rng)
        try:
            await lobby.library.load(game)
        except StoreError:
            refused += 1
            assert list((await lobby.library.listing(write_index=False)).damaged) == [name], what
        else:
            await visit(records, [*HISTORY, *(page.of(game) for page in pages)], what)
    assert refused > TRIES / 2


async def test_a_bad_game_is_named_and_launch_and_history_go_on_with_the_rest():
    lobby = new_lobby()
    bad, _ = await finished(lobby, {"Cho": 3, "Dev": 2}), await finished(lobby, {"Ann": 3, "Ben": 2})
    records = lobby.library.backend.records
    records[f"games/{bad.id}"] = records[f"games/{bad.id}"].replace(b'"player":1', b'"player":7')
    phone = await Headless.open(venue(lobby.library.backend))
    assert bad.id in phone.text
    await phone.go("/history")
    assert (phone.has("Ann won"), phone.has("Cho won"), bad.id in phone.text) == (True, False, True)


async def test_spoiled_preferences_or_a_spoiled_index_fall_back():
    lobby, rng = new_lobby(), random.Random(0)
    await finished(lobby, {"Ann": 3, "Ben": 2})
    await lobby.library.listing()
    await lobby.preferences.set("oblivion", Setup(players=5))
    await lobby.preferences.set("twilight", TwilightSetup())
    records = lobby.library.backend.records
    for _ in range(TRIES // 2):
        (preferences, what), (index, _) = spoiled(records["preferences"], rng), spoiled(records["index"], rng)
        routes = ["/history", *(page() for game in (oblivion, twilight) for page in game.Outside)]
        await visit({**records, "preferences": preferences, "index": index}, routes, what)


@pytest.mark.parametrize("page", [oblivion.Outside.NEW, oblivion.Outside.SCORE])
async def test_preferences_with_one_name_are_filled_up(page):
    backend = MemoryBackend()
    backend.records["preferences"] = b'{"oblivion": {"1": {"names": ["Ann"], "scenarios": []}}}'
    phone = await Headless.open(venue(backend), page().address)
    await phone.tap("Start")
    assert phone.game.names == ("Ann", "Player 2", "Player 3")
