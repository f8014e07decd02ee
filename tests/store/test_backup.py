import asyncio
import csv
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.core.errors import BadInput
from companion.live.restore import restore
from companion.oblivion.play.setup import Setup
from companion.oblivion.rules import RULES
from companion.oblivion.score.filling import Abandon
from companion.store import backup
from companion.store.backend import StoreError
from companion.store.results import results_csv
from tests.oblivion.tables import opening
from tests.store.memory import MemoryBackend
from tests.store.past_games import finished, new_lobby, play, tap, tokens


async def export(lobby):
    (content,) = (
        await backup.write_backup(lobby.library, await backup.all_ids(lobby.library), 0, preferences=True)
    ).files
    return content


async def bring(lobby, content):
    report = await restore(lobby, backup.read_backup("b.json", content))
    return {outcome: number for outcome, number in report.counts().items() if number}


def stored(lobby):
    return dict(lobby.library.backend.records)


async def on_two_devices():
    """One game with a move made, open on each."""
    here, there = new_lobby(), new_lobby()
    ours = await play(await here.start(RULES, opening()), tokens(0, 1))
    await bring(there, await export(here))
    return here, ours, there, await there.open(ours.id)


async def test_a_backup_brings_back_every_game_with_its_undo_and_redo():
    old, new = new_lobby(), new_lobby()
    table = await finished(old, {"Zoë": 3, "田中": 2})
    await table.undo(tap(table))
    await (await finished(old, {"Ann": 3, "Ben": 2})).set_deleted(True)
    assert await bring(new, await export(old)) == {"added": 2}
    by_id = [{game.id: game for game in (await lobby.library.listing()).games} for lobby in (old, new)]
    assert by_id[0] == by_id[1]
    copy = await new.open(table.id)
    await copy.redo(tap(copy))
    assert copy.summary.status == "finished"


async def test_importing_twice_changes_nothing():
    here, _, there, _ = await on_two_devices()
    before = stored(there)
    assert await bring(there, await export(here)) == {"same": 1}
    assert stored(there) == before


async def test_a_game_that_was_deleted_here_stays_deleted_and_the_report_says_where_it_is():
    here, ours, there, _ = await on_two_devices()
    await ours.set_deleted(True)
    assert await bring(here, await export(there)) == {"deleted": 1}
    assert [game.deleted for game in (await here.library.listing()).games] == [True]


async def test_a_copy_that_went_on_updates_the_game_on_an_open_screen():
    here, ours, there, theirs = await on_two_devices()
    await play(theirs, tokens(1, 5))
    told = []
    ours.subscribe(told.append)
    assert await bring(here, await export(there)) == {"updated": 1}
    assert (told, ours.view(None)) == ([None], theirs.view(None))
    await play(ours, tokens(2, 7))
    assert [line.tokens for line in (await here.library.load(ours.id)).journal.state.sheet.lines] == [1, 5, 7]


async def test_an_older_copy_never_overwrites_a_newer_game():
    here, ours, there, _ = await on_two_devices()
    await play(ours, tokens(1, 5))
    before = stored(here)
    assert await bring(here, await export(there)) == {"older": 1}
    assert stored(here) == before


@pytest.mark.parametrize("undone", [False, True])
async def test_a_copy_that_went_another_way_never_costs_a_move_even_an_undone_one(undone):
    here, ours, there, theirs = await on_two_devices()
    await play(ours, tokens(1, 5))
    if undone:
        await ours.undo(tap(ours))
    await play(theirs, *(tokens(2, count) for count in range(1, 6)))
    before = stored(here)
    assert await bring(here, await export(there)) == {"different": 1}
    assert stored(here) == before


async def test_another_game_under_the_same_id_is_left_out():
    here, ours, _, _ = await on_two_devices()
    other = new_lobby()
    impostor = await finished(other, {"Dev": 3, "Eli": 2})
    before = stored(here)
    assert await bring(here, (await export(other)).replace(impostor.id.encode(), ours.id.encode())) == {"different": 1}
    assert stored(here) == before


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
    new.library.backend.records[name] = later = stored(old)[name].replace(b'"format":2', b'"format":3')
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
        (lambda content: b" ", "is empty"),
        (lambda content: b"[1]", "not a backup from this app"),
        (lambda content: b"[" * 100_000, "not a JSON backup"),
        (lambda content: content.replace(b'"format":1', b'"format":2', 1), "newer format"),
        (lambda content: content.replace(b'"format":2,"kind"', b'"format":3,"kind"', 1), "newer format"),
        (lambda content: content.replace(b'"player":1', b'"player":9'), "damaged at game 1"),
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


async def test_one_damaged_game_does_not_keep_the_others_out():
    old = new_lobby()
    for _ in range(2):
        await finished(old, {"Ann": 3, "Ben": 2})
    content = (await export(old)).replace(b'"player":1', b'"player":9', 1)
    assert await bring(new_lobby(), content) == {"added": 1, "unreadable": 1}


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


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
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
    files = (await backup.write_backup(old.library, await backup.all_ids(old.library), 0)).files
    assert len(files) > 1
    assert sum([(await bring(new, content))["added"] for content in files]) == 7


def places_in(value):
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places_in(value[key])


@settings(max_examples=200)
@given(st.integers(0, 10_000), st.sampled_from([None, -1, 7, 10**30, 0.5, True, "", "../x", [], [[]], {}, {"1": {}}]))
def test_a_backup_with_any_value_replaced_is_imported_soundly_or_refused(place, junk):
    async def attempt():
        old, new = new_lobby(), new_lobby()
        await finished(old, {"Ann": 3, "Ben": 2})
        found = json.loads(await export(old))
        places = list(places_in(found))
        holder, key = places[place % len(places)]
        holder[key] = junk
        try:
            outcomes = await bring(new, json.dumps(found).encode())
        except BadInput:
            assert stored(new) == {}
        else:
            listing = await new.library.listing()
            assert (len(listing.games), listing.damaged) == (outcomes.get("added", 0), {})

    asyncio.run(attempt())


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
