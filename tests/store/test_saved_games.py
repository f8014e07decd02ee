import errno
import json
import os
import random
import re
from contextlib import suppress
from dataclasses import replace

import pytest

from companion.core.changes import Change
from companion.core.journal import Journal, Told
from companion.core.refusal import Refused
from companion.core.timeline import Entry
from companion.games import rules_for
from companion.oblivion.model.facts import StackChanged
from companion.oblivion.play.setup import Setup
from companion.oblivion.play.turns import LeadRole
from companion.oblivion.rules import RULES
from companion.store.backend import StoreError
from companion.store.files import FileBackend
from companion.store.library import Library
from companion.store.preferences import Preferences
from companion.store.record import digest
from tests.oblivion.random_play import play_randomly, random_table
from tests.oblivion.tables import opening
from tests.store.kills import kill_in_mid_edit
from tests.store.memory import MemoryBackend
from tests.store.past_games import finished, new_lobby
from tests.twilight.test_random_games import random_game


async def saved_game(folder):
    saved = await Library(FileBackend(folder), rules_for).create(RULES, opening(), 1)
    await saved.save(saved.journal.play(LeadRole(role="survey")), 2)
    return saved, folder / "games" / f"{saved.header.id}.json"


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "empty"),
        (lambda text: "[" * 100_000, "nested too deeply"),
        (lambda text: '{"shopping": ["milk"]}', "not one of this app's"),
        (lambda text: "{}", "not a saved game"),
        (lambda text: text.replace('"format":3', '"format":4'), "newer version"),
        (lambda text: text.replace('"cursor":1', '"cursor":7'), "moves are missing"),
        (lambda text: text.replace("role_led", "role_shared"), "Update the app"),
        (lambda text: text.replace('"tag":"lead_role"', '"tag":"share_role"'), "Update the app"),
        (lambda text: text.replace('"owed":false', '"owed":false,"shared":true'), "Update the app"),
        (lambda text: text.replace('"role_led","player":0', '"role_led","player":3'), "move 1 .* not in the game"),
        (lambda text: text.replace('"by":-1', '"by":-99'), "count is out of range"),
        (lambda text: text.replace('"influence":0', '"influence":-5'), "Influence is out of range"),
        (lambda text: text.replace('"supply":24', '"supply":' + "9" * 5000), "supply"),
        (lambda text: text.replace('"at":0', '"at":NaN'), 'impossible value for "at"'),
        (lambda text: re.sub('"updated":[0-9.]+', '"updated":1e300', text), "updated"),
        (lambda text: text.replace('"kind":"oblivion"', '"kind":"chess"'), "Update the app"),
    ],
)
async def test_a_damaged_file_is_kept_and_reported_and_the_other_games_open(tmp_path, damage, reason):
    (good, _), (bad, path) = await saved_game(tmp_path), await saved_game(tmp_path)
    path.write_text(text := damage(path.read_text()))
    library = Library(FileBackend(tmp_path), rules_for)
    listing = await library.listing()
    with pytest.raises(StoreError, match=reason):
        await library.load(bad.header.id)
    assert [game.id for game in listing.games] == [good.header.id]
    assert re.search(reason, listing.damaged[f"games/{bad.header.id}"])
    assert (await library.load(good.header.id)).journal == good.journal
    assert path.read_text() == text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_file_saved_again_by_an_editor_still_opens(tmp_path, encoding):
    saved, path = await saved_game(tmp_path)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2, sort_keys=True), encoding, newline="\r\n")
    assert (await Library(FileBackend(tmp_path), rules_for).load(saved.header.id)).journal == saved.journal


@pytest.mark.parametrize(("call", "code"), [("fsync", errno.ENOSPC), ("open", errno.EROFS), ("replace", errno.EACCES)])
async def test_a_full_disk_or_read_only_folder_leaves_the_good_file_alone(tmp_path, monkeypatch, call, code):
    saved, path = await saved_game(tmp_path)
    before = path.read_bytes()

    def fail(*_):
        raise OSError(code, os.strerror(code))

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        with pytest.raises(StoreError, match=os.strerror(code).lower()):
            await saved.save(saved.journal.play(LeadRole(role="warfare")), 3)
    assert (path.read_bytes(), saved.journal.cursor, list(path.parent.iterdir())) == (before, 1, [path])


async def saved_and_opened(journal):
    library = Library(MemoryBackend(), rules_for)
    saved = await library.create(journal.rules, journal.states[0], 0)
    await saved.save(journal, 1, seed=journal.seed)
    return (await library.load(saved.header.id)).journal


@pytest.mark.parametrize("seed", range(12))
async def test_whatever_a_table_does_anyway_or_edits_is_saved_and_opens_again(seed):
    rng = random.Random(seed)
    table = random_table(rng)
    list(play_randomly(rng, table, 250))
    for _ in range(3):
        with suppress(Refused):
            removal = Change(replace={rng.randrange(len(table.journal.entries)): None}, says="Removed")
            table.journal = table.journal.change(removal)
    assert await saved_and_opened(table.journal) == table.journal


@pytest.mark.parametrize("seed", range(2))
async def test_so_is_any_game_of_twilight(seed):
    journal = random_game(seed).journal
    assert await saved_and_opened(journal) == journal


async def test_what_could_not_be_opened_again_is_never_saved(tmp_path):
    saved, path = await saved_game(tmp_path)
    before, journal = path.read_bytes(), saved.journal
    impossible = Entry("tap", 3, None, (StackChanged(stack="survey", by=-99, source="role"),))
    with pytest.raises(StoreError, match="not saved"):
        timeline = Journal.replay(RULES, journal.seed, journal.states[0], [*journal.entries, impossible]).timeline
        await saved.save(
            replace(journal, timeline=timeline, told=(*journal.told, Told("tap", 3, None, (impossible,))), cursor=2), 3
        )
    assert (path.read_bytes(), saved.journal) == (before, journal)


async def test_an_index_that_was_changed_is_rebuilt(tmp_path):
    await saved_game(tmp_path)
    listing, index = await Library(FileBackend(tmp_path), rules_for).listing(), tmp_path / "index.json"
    index.write_text(index.read_text().replace('"updated":2.0', '"updated":1e300').replace("Ann", "Bea"))
    assert await Library(FileBackend(tmp_path), rules_for).listing() == listing


async def test_the_index_of_an_earlier_release_is_rebuilt():
    lobby = new_lobby()
    await finished(lobby, {"Ann": 3, "Ben": 2})
    listing, records = await lobby.library.listing(), lobby.library.backend.records
    then = ("id", "kind", "started", "updated", "deleted", "summary", "digest")
    index = json.loads(records["index"])["games"]
    games = json.dumps({name: [stamp, {key: game[key] for key in then}] for name, (stamp, game) in index.items()})
    records["index"] = f'{{"digest":"{digest(games.encode())}","games":{games}}}'.encode()
    assert await new_lobby(lobby.library.backend).library.listing() == listing


async def test_a_game_that_would_not_open_is_still_known_as_damaged_after_a_restart(monkeypatch):
    monkeypatch.setattr("companion.store.library.MOST_REPLAYED", 0)
    lobby = new_lobby()
    name, records = f"games/{(await finished(lobby, {'Ann': 3, 'Ben': 2})).id}", lobby.library.backend.records
    records[name] = records[name].replace(b'"player":1', b'"player":7')
    (game,) = (await lobby.library.listing()).games
    with pytest.raises(StoreError):
        await lobby.library.load(game.id)
    await lobby.library.listing()
    monkeypatch.undo()
    assert list((await new_lobby(lobby.library.backend).library.listing()).damaged) == [name]


async def test_preferences_that_cannot_be_read_are_left_alone(tmp_path):
    (tmp_path / "preferences.json").mkdir()
    preferences = Preferences(FileBackend(tmp_path))
    assert await preferences.get("oblivion", Setup) is None
    await preferences.set("oblivion", Setup(players=4))
    assert (await preferences.get("oblivion", Setup)).players == 4


async def test_damaged_preferences_are_set_aside_before_they_are_replaced():
    backend = MemoryBackend()
    backend.records["preferences"] = b'{"oblivion": {"1'
    preferences = Preferences(backend)
    assert await preferences.get("oblivion", Setup) is None
    await preferences.set("oblivion", Setup(players=4))
    assert b'{"oblivion": {"1' in backend.records.values()
    assert (await Preferences(backend).get("oblivion", Setup)).players == 4


async def test_a_killed_process_loses_no_edit_that_it_had_shown(tmp_path):
    saved, _ = await saved_game(tmp_path)
    results = [await kill_in_mid_edit(tmp_path, saved.header.id, seed) for seed in range(3)]
    assert all(0 < shown <= kept for shown, kept in results)
