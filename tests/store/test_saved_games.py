import errno
import json
import os
import random

import pytest

from companion.games import rules_for
from companion.oblivion.play.setup import Setup
from companion.oblivion.play.turns import LeadRole
from companion.oblivion.rules import RULES
from companion.store.backend import StoreError
from companion.store.files import FileBackend
from companion.store.library import Library
from companion.store.preferences import Preferences
from tests.oblivion.random_play import play_randomly, random_table
from tests.oblivion.tables import opening
from tests.store.memory import MemoryBackend


async def saved_game(folder):
    saved = await Library(FileBackend(folder), rules_for).create(RULES, opening(), 1)
    await saved.save(saved.journal.play(LeadRole(role="survey")), 2)
    return saved, folder / "games" / f"{saved.header.id}.json"


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda text: text[: len(text) // 2], "cut short"),
        (lambda text: "", "cut short"),
        (lambda text: "[" * 100_000, "cut short"),
        (lambda text: '{"shopping": ["milk"]}', "not one of this app's"),
        (lambda text: "{}", "not a saved game"),
        (lambda text: text.replace('"format":2', '"format":3'), "newer version"),
        (lambda text: text.replace('"cursor":1', '"cursor":7'), "moves are missing"),
        (lambda text: text.replace("role_led", "role_lead"), "a move is wrong"),
        (lambda text: text.replace('"kind":"oblivion"', '"kind":"chess"'), "does not know"),
    ],
)
async def test_a_damaged_file_is_kept_and_reported_and_the_other_games_open(tmp_path, damage, reason):
    (good, _), (bad, path) = await saved_game(tmp_path), await saved_game(tmp_path)
    path.write_text(text := damage(path.read_text()))
    library = Library(FileBackend(tmp_path), rules_for)
    with pytest.raises(StoreError, match=reason):
        await library.load(bad.header.id)
    listing = await library.listing()
    assert [game.id for game in listing.games] == [good.header.id]
    assert reason in listing.damaged[f"games/{bad.header.id}"]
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


async def test_any_one_wrong_value_is_refused_clearly_or_opens_as_a_game():
    rng, backend = random.Random(1), MemoryBackend()
    table = random_table(rng)
    saved = await Library(backend, rules_for).create(RULES, table.game, 0)
    table.journal = saved.journal
    list(play_randomly(rng, table, 60))
    await saved.save(table.journal, 1)
    name, refused = f"games/{saved.header.id}", 0
    good = backend.records[name]
    for _ in range(300):
        node = document = json.loads(good)
        while True:
            key = rng.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not node[key] or not isinstance(node[key], dict | list) or rng.random() < 0.1:
                break
            node = node[key]
        node[key] = rng.choice([None, -1, 99, "x", [], {}, 1e300])
        backend.records[name] = json.dumps(document).encode()
        try:
            journal = (await Library(backend, rules_for).load(saved.header.id)).journal
        except StoreError:
            refused += 1
        else:
            assert RULES.summarize(journal.state).players
    assert refused > 150


async def test_damaged_preferences_are_set_aside_before_they_are_replaced():
    backend = MemoryBackend()
    backend.records["preferences"] = b'{"oblivion": {"1'
    preferences = Preferences(backend)
    assert await preferences.get("oblivion", Setup) is None
    await preferences.set("oblivion", Setup(players=4))
    assert b'{"oblivion": {"1' in backend.records.values()
    assert (await Preferences(backend).get("oblivion", Setup)).players == 4
