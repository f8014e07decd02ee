import csv
import io
import json
import random

import pytest

from companion.core.errors import BadInput
from companion.oblivion.play.setup import Setup
from companion.oblivion.rules import RULES
from companion.oblivion.score.filling import Abandon
from companion.store import backup
from companion.store.backend import StoreError
from companion.store.results import results_csv
from tests.oblivion.tables import opening
from tests.store.backups import bring, export, stored
from tests.store.memory import MemoryBackend
from tests.store.past_games import finished, new_lobby, play, tap
from tests.store.spoiling import spoiled


async def test_one_damaged_preference_does_not_keep_the_others_out():
    content = {"app": backup.APP, "format": 1, "games": [], "preferences": {"odd": 3, "planets": {"planets": []}}}
    assert backup.read_backup("b.json", json.dumps(content).encode()).preferences == {"planets": {"planets": []}}


@pytest.mark.parametrize("parts", [[[-2, -1]], [[0, 2, 2]], [[0, 2**50], [0, 2**50]]])
async def test_a_game_whose_edits_keep_impossible_entries_is_refused(parts):
    lobby = new_lobby()
    await finished(lobby, {"Ann": 3, "Ben": 2})
    (game,) = json.loads(await export(lobby))["games"]
    edits = [{"id": str(number), "at": 1, "keep": 0, "then": parts, "says": "A change"} for number in range(60)]
    game["entries"] = {str(number): row for number, row in enumerate([*game["entries"].values(), *edits], 1)}
    with pytest.raises(BadInput, match="impossible"):
        await bring(new_lobby(), json.dumps(game).encode())


async def test_a_backup_brings_back_every_game_with_its_undo_and_redo():
    old, new = new_lobby(), new_lobby()
    table = await finished(old, {"Zoë": 3, "田中": 2})
    await table.submit("undo", tap(table))
    await (await finished(old, {"Ann": 3, "Ben": 2})).set_deleted(True)
    assert await bring(new, await export(old)) == {"added": 1, "added_deleted": 1}
    by_id = [{game.id: game for game in (await lobby.library.listing()).games} for lobby in (old, new)]
    assert by_id[0] == by_id[1]
    copy = await new.open(table.id)
    await copy.submit("redo", tap(copy))
    assert copy.summary.status == "finished"


async def test_a_damaged_file_is_restored_from_the_backup_and_kept_aside():
    old, new = new_lobby(), new_lobby()
    table = await finished(old, {"Ann": 3, "Ben": 2})
    new.library.backend.records[f"games/{table.id}"] = b'{"header": {"1"'
    assert await bring(new, await export(old)) == {"mended": 1}
    assert b'{"header": {"1"' in stored(new).values()
    assert (await new.library.listing()).damaged == {}


async def test_a_file_from_a_later_version_is_never_written_over():
    old, new = new_lobby(), new_lobby()
    name = f"games/{(await finished(old, {'Ann': 3, 'Ben': 2})).id}"
    new.library.backend.records[name] = later = stored(old)[name].replace(b'"format":3', b'"format":4')
    assert await bring(new, await export(old)) == {"blocked": 1}
    assert stored(new) == {name: later}


async def test_settings_come_along_but_never_replace_those_that_are_here():
    old, fresh, used = new_lobby(), new_lobby(), new_lobby()
    await old.preferences.set("oblivion", Setup(players=5))
    await used.preferences.set("oblivion", Setup(players=2))
    for lobby in (fresh, used):
        await bring(lobby, await export(old))
    assert [(await lobby.preferences.get("oblivion", Setup)).players for lobby in (fresh, used)] == [5, 2]


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda content: content[:-9], "cut short.*at line 3"),
        (lambda content: b" ", "empty"),
        (lambda content: b"[" * 100_000, "nested too deeply"),
        (lambda content: content.replace(b'"format":1', b'"format":2', 1), "newer format"),
        (lambda content: content.replace(b'"format":3,"kind"', b'"format":4,"kind"'), "Update the app"),
        (lambda content: content.replace(b'"player":1', b'"player":9'), "Game 1 .Ann and Ben, .*not in the game"),
        (lambda content: content + b" " * 50_000_000, "over 50 MB"),
    ],
)
async def test_a_bad_backup_is_refused_and_nothing_changes(spoil, message):
    old, new = new_lobby(), new_lobby()
    await old.preferences.set("oblivion", Setup())
    for _ in range(2):
        await finished(old, {"Ann": 3, "Ben": 2})
    with pytest.raises(BadInput, match=message):
        await bring(new, spoil(await export(old)))
    assert stored(new) == {}


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (b'"player":1', b'"player":9'),
        (b'"cursor":3', b'"cursor":NaN'),
        (b'"tokens":3', b'"tokens":' + b"9" * 5000),
        (b'"name":"Ann"', b'"name":"\\ud800"'),
        (b'"opening":', b'"more":{"1":{"a":' + b"[" * 400 + b"]" * 400 + b'}},"opening":'),
        (b'"format":3,"kind"', b'"format":4,"kind"'),
    ],
    ids=["a seat", "NaN", "5,000 digits", "half a letter", "nesting", "a newer format"],
)
async def test_one_damaged_game_does_not_keep_the_others_out(good, bad):
    old = new_lobby()
    for _ in range(2):
        await finished(old, {"Ann": 3, "Ben": 2})
    assert await bring(new_lobby(), (await export(old)).replace(good, bad, 1)) == {"added": 1, "unreadable": 1}


async def test_a_damaged_game_is_left_out_of_a_backup_by_name():
    old = new_lobby()
    good, bad = [await finished(old, {"Ann": 3, "Ben": 2}) for _ in range(2)]
    records = old.library.backend.records
    records[f"games/{bad.id}"] = records[f"games/{bad.id}"].replace(b'"actor":null', b'"actor":NaN')
    written = await backup.write_backup(old.library, [good.id, bad.id], 0)
    assert (list(written.games), list(written.unreadable)) == ([good.id], [bad.id])
    assert await bring(new_lobby(), written.files[0]) == {"added": 1}


async def test_an_import_that_could_not_be_saved_goes_on_where_it_stopped():
    class Filling(MemoryBackend):
        room = 1

        async def write(self, name, content):
            if len(self.records) >= self.room:
                raise StoreError("The disk is full.")
            await super().write(name, content)

    old, new = new_lobby(), new_lobby(Filling())
    for _ in range(3):
        await finished(old, {"Ann": 3, "Ben": 2})
    with pytest.raises(StoreError):
        await bring(new, await export(old))
    new.library.backend.room = 9
    assert await bring(new, await export(old)) == {"added": 2, "same": 1}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
async def test_a_backup_that_an_editor_saved_again_is_the_same_backup(encoding):
    old = new_lobby()
    await finished(old, {"Zoë": 3, "Ben": 2})
    edited = json.dumps(json.loads(await export(old)), indent=2, sort_keys=True, ensure_ascii=False)
    assert await bring(old, edited.replace("\n", "\r\n").encode(encoding)) == {"same": 1}


async def test_a_games_own_file_can_be_imported():
    old = new_lobby()
    table = await finished(old, {"Ann": 3, "Ben": 2})
    assert await bring(new_lobby(), stored(old)[f"games/{table.id}"]) == {"added": 1}


async def test_a_history_too_large_for_one_file_is_split_into_backups_that_can_be_imported(monkeypatch):
    monkeypatch.setattr(backup, "MAX_BYTES", 10_000)
    old, new = new_lobby(), new_lobby()
    for _ in range(7):
        await finished(old, {"Ann": 3, "Ben": 2})
    files = (await backup.write_backup(old.library, await old.library.ids(), 0)).files
    assert len(files) > 1
    assert sum([(await bring(new, content))["added"] for content in files]) == 7


async def test_a_backup_with_any_value_spoiled_is_imported_soundly_or_refused():
    old, rng = new_lobby(), random.Random(0)
    await old.preferences.set("oblivion", Setup())
    await finished(old, {"Ann": 3, "Ben": 2})
    good = await export(old)
    for _ in range(300):
        (content, what), new = spoiled(good, rng), new_lobby()
        try:
            outcomes = await bring(new, content) if backup.read_backup("b.json", content) else {}
        except BadInput:
            assert stored(new) == {}, what
        else:
            listing = await new.library.listing()
            assert (len(listing.games), listing.damaged) == (outcomes.get("added", 0), {}), what


async def test_results_keep_names_as_text_and_leave_out_games_that_do_not_count():
    lobby = new_lobby()
    await finished(lobby, {"=SUM(A1)": 3, "Zoë;=1": 2, "@x": 1, '-1,"a"': 0})
    await play(await lobby.start(RULES, opening(2)), Abandon())
    await finished(lobby, {"Ann": 3, "Ben": 2}, sample=True)
    await (await finished(lobby, {"Ann": 3, "Ben": 2})).set_deleted(True)
    await lobby.start(RULES, opening())
    content = results_csv((await lobby.library.listing()).games)
    rows = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    assert [(row["player"], row["rank"], row["total"], row["tokens"], row["outcome"]) for row in rows] == [
        ("'=SUM(A1)", "1", "3", "3", "won on points"),
        ("Zoë;=1", "2", "2", "2", "won on points"),
        ("'@x", "3", "1", "1", "won on points"),
        ('\'-1,"a"', "4", "0", "0", "won on points"),
        ("Ann", "", "", "", "abandoned"),
        ("Ben", "", "", "", "abandoned"),
    ]
