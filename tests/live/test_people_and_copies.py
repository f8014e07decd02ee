"""A group with two devices, spreadsheets and changing names."""

import csv
import io
import json
import re
import time
import uuid
from pathlib import Path

import pytest

from companion.core.details import SetDetails, SetNames
from companion.live import arrivals
from companion.live.restore import restore
from companion.oblivion.importing.plays import read_plays
from companion.oblivion.play.setup import Setup
from companion.oblivion.rules import RULES
from companion.oblivion.score.filling import Abandon, DeclareVictory
from companion.store import backup, saved
from companion.store.backend import StoreError
from companion.store.files import FileBackend
from companion.store.results import results_csv
from tests.oblivion.importing.exports import ANN, BEN
from tests.oblivion.importing.exports import export as log_of
from tests.oblivion.importing.exports import play as logged
from tests.oblivion.tables import opening
from tests.store.backups import bring, export, stored
from tests.store.past_games import finished, new_lobby, play, rename, tap, tokens

NIGHTS = b"Date,Ann,Ben,Cho\n2025-01-11,28,31,\n2025-01-18,20,25,30\n"
LOG = log_of({**logged(1, [(ANN, "28"), (BEN, "31")], [1]), "uuid": "a1b2c3d4-0000-5000-8000-000000000001"})
FORMAT_2 = Path(__file__).parents[1] / "store/format_2"


def set_clock(monkeypatch, at):
    monkeypatch.setattr(time, "time", lambda: at)


async def games(lobby, deleted=False):
    return [game for game in (await lobby.library.listing()).games if game.deleted == deleted]


async def results(lobby, deleted=False):
    return sorted([(each.name, each.score) for each in game.summary.players] for game in await games(lobby, deleted))


async def annotate(table, **details):
    await play(table, SetDetails(details=table.view(None).details.but(**details)))


async def on_two_devices():
    here, there = new_lobby(), new_lobby()
    ours = await finished(here, {"Ann": 30, "Ben": 20})
    await bring(there, await export(here))
    return here, ours, there, await there.open(ours.id)


async def exchange(*devices):
    """There and back, with no question on the way."""
    for source, device in (devices, devices[::-1]):
        assert "different" not in await bring(device, await export(source))
    one, other = [
        {(game.id, game.deleted, repr(game.summary)) for game in (await each.library.listing()).games}
        for each in devices
    ]
    assert one == other


async def take_in(lobby, content, keep=None):
    """Returns how many games were added and how many corrections were offered."""
    arrival = await arrivals.survey(lobby, await read_plays("plays", content))
    await arrival.add()
    counts = len(arrival.games["added"]), len(arrival.conflicts)
    for conflict in list(arrival.conflicts) if keep else ():
        await arrival.settle(conflict, keep)
    return counts


async def as_csv(lobby):
    return results_csv((await lobby.library.listing()).games)


# Copies


@pytest.mark.parametrize("second", ["here", "backup", "both"])
@pytest.mark.parametrize("first", ["here", "backup", "both"])
async def test_two_devices_that_each_answer_a_conflict_end_with_the_later_answer(first, second, monkeypatch):
    here, ours, there, theirs = await on_two_devices()
    await play(ours, tokens(0, 31))
    await play(theirs, tokens(0, 32))
    files = await export(here), await export(there)
    await bring(here, files[1], first)
    set_clock(monkeypatch, time.time() + 60)
    await bring(there, files[0], second)
    await exchange(here, there)
    assert [game[0][1] for game in await results(here)] == {"here": [32], "backup": [31], "both": [31, 32]}[second]
    assert len((await here.library.listing()).games) == 2


async def test_keeping_both_on_one_device_is_two_games_on_each_and_no_second_question():
    here, ours, there, theirs = await on_two_devices()
    await play(ours, tokens(0, 31))
    await play(theirs, tokens(0, 32))
    await bring(here, await export(there), "both")
    assert ours.summary.players[0].score == 31
    await bring(there, await export(here), "here")
    await exchange(here, there)
    assert await results(there) == [[("Ann", 31), ("Ben", 20)], [("Ann", 32), ("Ben", 20)]]


@pytest.mark.parametrize("keep", [None, "both"])
async def test_keeping_both_in_an_earlier_release_is_not_asked_again_and_doubles_nothing(keep):
    here, ours, there, theirs = await on_two_devices()
    await play(ours, tokens(0, 31))
    await play(theirs, tokens(0, 32))
    second = str(uuid.uuid5(uuid.UUID(ours.id), "its moves"))
    kept = stored(there)[f"games/{ours.id}"].replace(ours.id.encode(), second.encode())
    here.library.backend.records[f"games/{second}"] = kept
    earlier = await export(here)
    assert "different" not in await bring(here, await export(there), keep)
    await exchange(here, there)
    assert "different" not in await bring(there, earlier, keep)
    assert await results(there) == [[("Ann", 31), ("Ben", 20)], [("Ann", 32), ("Ben", 20)]]
    assert await games(there, deleted=True) == []


async def test_a_renaming_a_note_a_place_and_a_corrected_score_all_hold_with_no_question():
    here, ours, there, theirs = await on_two_devices()
    await rename(here, "Ann", "Anna")
    await rename(there, "Ben", "Benno")
    await annotate(ours, place="Attic")
    await annotate(theirs, note="Close")
    await play(theirs, tokens(1, 21))
    await exchange(here, there)
    assert await results(here) == [[("Anna", 30), ("Benno", 21)]]
    assert (ours.summary.details.place, ours.summary.details.note, await games(here, True)) == ("Attic", "Close", [])


@pytest.mark.parametrize(("keep", "note"), [("here", "Close"), ("backup", "Late"), ("both", "Close\nLate")])
async def test_two_notes_are_a_question_that_shows_them(keep, note):
    here, ours, there, theirs = await on_two_devices()
    await annotate(ours, note="Close")
    await annotate(theirs, note="Late")
    (conflict,) = (await restore(here, backup.read_backup("b.json", await export(there)))).conflicts
    assert (conflict.here, conflict.backup) == ("Note: Close.", "Note: Late.")
    await bring(here, await export(there), keep)
    await exchange(here, there)
    assert [game.summary.details.note for game in await games(there)] == [note]
    assert {b"Close", b"Late"} == set(re.findall(b"Close|Late", await export(there)))


async def test_a_deleted_game_is_not_reported_as_added_and_a_last_setup_is_no_setting():
    here, there = new_lobby(), new_lobby()
    await (await finished(here, {"Ann": 3, "Ben": 2})).set_deleted(True)
    for lobby, players in ((here, 2), (there, 5)):
        await lobby.preferences.set("oblivion", Setup(players=players))
    report = await restore(there, backup.read_backup("b.json", await export(here)))
    assert list(report.findings()) == ["1 game put among the deleted games, as in the backup."]
    await here.preferences.set("oblivion", Setup(settings=Setup().settings.but(influence_at_3=5)))
    assert "My box" in [*(await restore(there, backup.read_backup("b.json", await export(here)))).findings()][-1]


async def test_the_game_just_played_is_the_latest_after_the_clock_was_set_back(monkeypatch):
    lobby = new_lobby()
    await finished(lobby, {"Ann": 3, "Ben": 2})
    set_clock(monkeypatch, time.time() - 9_000_000)
    table = await play(await new_lobby(lobby.library.backend).start(RULES, opening()), tokens(0, 1))
    assert (await games(new_lobby(lobby.library.backend)))[0].id == table.id


# People


async def test_renaming_writes_one_record_so_a_full_disk_leaves_every_game_as_it_was(monkeypatch):
    lobby = new_lobby()
    tables = [await finished(lobby, {"Ann": score, "Ben": 0}) for score in range(1, 6)]
    await lobby.library.listing()
    before = stored(lobby)

    async def full(*_):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(lobby.library.backend, "write", full)
        await rename(lobby, "Ann", "Zoë")
    assert {game[0][0] for game in await results(lobby)} == {"Ann"}
    await rename(lobby, "Ann", "Zoë")
    assert {name for name, content in stored(lobby).items() if before.get(name) != content} == {"people"}
    assert {table.view(None).name(0) for table in tables} == {"Zoë"}


async def test_a_new_name_outlives_a_move_that_could_not_be_saved(monkeypatch):
    lobby = new_lobby()
    table = await finished(lobby, {"Ann": 3, "Ben": 2})
    await rename(lobby, "Ann", "Zoë")

    async def full(*_):
        raise StoreError("The disk is full.")

    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(lobby.library.backend, "write", full)
        await play(table, tokens(0, 4))
    await play(table, tokens(0, 5))
    assert await results(new_lobby(lobby.library.backend)) == [[("Zoë", 5), ("Ben", 2)]]
    assert b"Ann" not in await export(lobby)


async def test_no_file_that_leaves_the_device_has_an_old_name():
    here, there = new_lobby(), new_lobby()
    await here.preferences.set("oblivion", Setup(names=("Wilma", "Ben", "C", "D", "E")))
    table = await finished(here, {"Wilma": 3, "Ben": 2})
    await rename(here, "Wilma", "Wilhelm")
    await rename(here, "Wilhelm", "Billy")
    files = [await export(here), *(await backup.write_backup(here.library, [table.id], 0)).files, await as_csv(here)]
    assert [(b"Wil" in content, b"Billy" in content) for content in files] == [(False, True)] * 3
    await bring(there, files[1])
    await take_in(there, b"Date,wilma,Ben\n2025-01-11,28,31")
    assert {game[0][0] for game in await results(there)} == {"Billy"}


async def test_a_play_under_a_merged_name_is_that_persons():
    lobby = new_lobby()
    await finished(lobby, {"Ann": 3, "Ben": 2})
    await finished(lobby, {"Annie": 5, "Ben": 2})
    await rename(lobby, "Annie", "Ann")
    await take_in(lobby, b"Date,Annie,Ben\n2025-01-11,28,31")
    await finished(lobby, {"Annie": 40, "Ben": 2})
    assert [game[0] for game in await results(lobby)] == [("Ann", 3), ("Ann", 5), ("Ann", 28), ("Ann", 40)]


async def test_two_people_swap_names_and_a_newcomer_takes_one_that_was_given_up():
    lobby = new_lobby()
    await finished(lobby, {"Ann": 1, "Ben": 2})
    for old, new in (("Ann", "Spare"), ("Ben", "Ann"), ("Spare", "Ben")):
        await rename(lobby, old, new)
    await finished(lobby, {"Ann": 3, "Ben": 4})
    await rename(lobby, "Ann", "Anna")
    await finished(lobby, {"Ann": 5, "Cho": 6})
    assert await results(lobby) == [[("Ann", 5), ("Cho", 6)], [("Anna", 3), ("Ben", 4)], [("Ben", 1), ("Anna", 2)]]


async def test_a_merge_on_one_device_and_a_renaming_on_the_other_are_one_person():
    here, _, there, _ = await on_two_devices()
    await finished(here, {"Annie": 5, "Ben": 2})
    await rename(there, "Ann", "Anne")
    await rename(here, "Annie", "Ann")
    await exchange(here, there)
    assert [game[0] for game in await results(here)] == [("Anne", 5), ("Anne", 30)]


# A play comes in once


async def test_a_sheet_is_known_again_after_its_twin_from_a_log_was_renamed_and_corrected():
    lobby = new_lobby()
    assert [await take_in(lobby, content) for content in (LOG, NIGHTS)] == [(1, 0), (1, 0)]
    await rename(lobby, "Ann", "Anna")
    table = await lobby.open(json.loads(LOG)["plays"][0]["uuid"])
    await play(table, SetNames(names=("Anna", "Dev")))
    await annotate(table, played=1_000_000_000)
    assert [await take_in(lobby, content) for content in (LOG, NIGHTS)] == [(0, 0), (0, 0)]


@pytest.mark.parametrize(
    ("was", "now"),
    [(b"20,25,30", b"20,35,30"), (b"20,25,30", b"25,20,30"), (b"01-18", b"01-19"), (b"Cho", b"Chloe")],
    ids=["a score", "two scores swapped", "the date", "a name"],
)
@pytest.mark.parametrize("keep", ["here", "backup", "both"])
async def test_a_corrected_row_is_offered_once_and_the_answer_reaches_another_device(was, now, keep):
    here, there, fresh, fixed = new_lobby(), new_lobby(), new_lobby(), NIGHTS.replace(was, now)
    await take_in(here, NIGHTS)
    await annotate(await here.open((await games(here))[0].id), note="Close")
    await bring(there, await export(here))
    before = await results(here)
    assert (await take_in(here, fixed), await results(here)) == ((0, 1), before)
    await take_in(here, fixed, keep)
    await exchange(here, there)
    await take_in(fresh, fixed)
    corrected = await results(fresh)
    assert await results(there) == {"here": before, "backup": corrected, "both": sorted([*before, corrected[0]])}[keep]
    assert "Close" in [game.summary.details.note for game in await games(there)]
    if keep == "backup":
        assert {game.day for game in await games(there)} == {game.day for game in await games(fresh)}
    assert [await take_in(lobby, content) for lobby in (here, there) for content in (NIGHTS, fixed)] == [(0, 0)] * 4


async def test_a_play_corrected_in_bg_stats_is_offered_and_keeps_its_expansions():
    lobby = new_lobby()
    await take_in(lobby, log_of(logged(1, [(ANN, "28"), (BEN, "31")], [1], board="Oblivion, Exotica")))
    assert await take_in(
        lobby, log_of(logged(1, [(ANN, "31"), (BEN, "28")], [0], board="Oblivion, Exotica")), "backup"
    ) == (0, 1)
    assert await take_in(lobby, b"Date,Ann,Ben\n2025-01-11,31,29", "backup") == (0, 1)
    assert (await results(lobby), (await games(lobby))[0].summary.tags) == ([[("Ann", 31), ("Ben", 29)]], ("exotica",))


async def test_a_game_played_in_the_app_takes_a_correction_as_moves_and_alike_on_two_devices():
    here, ours, there, _ = await on_two_devices()
    moves, row = ours.moves, f"Date,Ben,Ann\n{(await games(here))[0].day},35,30".encode()
    assert [await take_in(lobby, row, "backup") for lobby in (here, there)] == [(0, 1)] * 2
    await exchange(here, there)
    assert [(each.name, each.score, each.rank) for each in ours.summary.players] == [("Ann", 30, 2), ("Ben", 35, 1)]
    assert (ours.moves > moves, await games(here, deleted=True), await take_in(here, row)) == (True, [], (0, 0))


async def test_another_game_of_that_evening_is_no_correction():
    lobby = new_lobby()
    await take_in(lobby, NIGHTS)
    assert await take_in(lobby, b"Date,Ann,Ben\n2025-01-11,19,22") == (1, 0)


async def test_two_undated_games_that_look_alike_are_two_games_once():
    lobby = new_lobby()
    assert [await take_in(lobby, b"Game,Ann,Ben\n1,5,6\n2,5,6") for _ in range(2)] == [(2, 0), (0, 0)]


async def test_one_play_imported_from_a_log_here_and_a_sheet_there_is_one_game():
    here, there = new_lobby(), new_lobby()
    await take_in(here, LOG)
    await take_in(there, NIGHTS)
    await annotate(await there.open((await games(there))[1].id), note="Close")
    await exchange(here, there)
    assert sorted(game.summary.details.note for game in await games(here)) == ["", "Close"]


async def group_with_every_outcome():
    lobby = new_lobby()
    await annotate(await finished(lobby, {"Ann": 30, "Ben": 20}), ignored=True)
    await play(await lobby.start(RULES, opening(2)), Abandon())
    await play(await lobby.start(RULES, opening(3)), DeclareVictory(player=2))
    return lobby, await finished(lobby, {"Ann": 9, "Cho": 8})


async def test_our_results_are_known_by_their_ids_whatever_has_changed_since():
    lobby, table = await group_with_every_outcome()
    content = await as_csv(lobby)
    await rename(lobby, "Ann", "Anna")
    await play(table, tokens(1, 12), SetNames(names=("Dev", "Eli")))
    await annotate(table, played=1_000_000_000)
    assert await take_in(lobby, content) == (0, 0)


async def test_our_results_keep_their_outcomes_elsewhere_and_give_way_to_the_whole_games():
    (here, table), there = await group_with_every_outcome(), new_lobby()
    assert await take_in(there, await as_csv(here)) == (4, 0)
    tables = [list(csv.DictReader(io.StringIO((await as_csv(each)).decode("utf-8-sig")))) for each in (here, there)]
    told = [
        sorted((row["id"], row["player"], row["outcome"], row["rank"], row["counted"]) for row in rows)
        for rows in tables
    ]
    assert told[0] == told[1]
    assert {row[2:] for row in told[1]} >= {
        ("abandoned", "", "yes"),
        ("Alternate Victory", "1", "yes"),
        ("won on points", "1", "no"),
    }
    await exchange(there, here)
    assert ((await there.open(table.id)).moves, await games(there, deleted=True)) == (table.moves, [])


# What is erased


async def test_erased_text_is_in_no_file_here_or_on_a_device_that_had_it():
    here, ours, there, theirs = await on_two_devices()
    await annotate(ours, note="Secret note", place="Secret place")
    await exchange(here, there)
    await play(ours, tokens(0, 31))
    await play(theirs, tokens(0, 32))
    await bring(here, await export(there), "here")
    await annotate(ours, note="", place="")
    assert b"Secret" not in await export(here)
    await exchange(here, there)
    assert not any(b"Secret" in content for lobby in (here, there) for content in stored(lobby).values())


async def test_erased_text_does_not_come_back_with_a_deleted_copy_that_a_screen_had_open():
    here, ours, there, theirs = await on_two_devices()
    await annotate(ours, note="Secret note")
    await exchange(here, there)
    await play(ours, tokens(0, 31))
    await play(theirs, tokens(0, 32))
    await bring(here, await export(there), "here")
    gave_way = await here.open((await games(here, deleted=True))[0].id)
    await annotate(ours, note="")
    await gave_way.set_deleted(False)
    assert b"Secret" not in await export(here)


async def with_an_earlier_releases_note(*, removed=False):
    """Its last row gave the place and the note, or else was an edit that removed that entry."""
    lobby, tables = new_lobby(), json.loads((FORMAT_2 / "oblivion_1.json").read_bytes())
    rows = [tables["entries"][str(number)] for number in range(1, 64)]
    before = 0
    for row in rows[:-1]:
        before = row["keep"] + len(row["then"]) if "then" in row else before + 1
    if removed:
        rows.append({"id": "edit", "at": rows[-1]["at"], "actor": None, "keep": before, "then": [], "says": "Removed"})
    tables["entries"] = {str(number): row for number, row in enumerate(rows, 1)}
    tables["header"]["1"]["cursor"] = len(rows)
    await bring(lobby, json.dumps(tables).encode())
    return await lobby.open(tables["header"]["1"]["id"])


async def test_undo_brings_back_a_note_that_an_edit_in_an_earlier_release_took_with_it():
    table = await with_an_earlier_releases_note(removed=True)
    notes = [table.summary.details.note]
    for step in ("undo", "redo", "undo", "undo"):
        await table.submit(step, tap(table))
        notes.append(table.summary.details.note)
    assert notes == ["", "Close, to the end", "", "Close, to the end", ""]


async def test_undoing_an_earlier_releases_note_is_one_change_so_no_crash_or_quick_tap_comes_between():
    table = await with_an_earlier_releases_note()
    revision = table.revision
    await table.submit("undo", tap(table))
    assert (table.summary.details.note, table.revision) == ("", revision + 1)


async def test_an_earlier_releases_note_keeps_its_undo_here_and_once_erased_is_in_no_backup():
    lobby, content = new_lobby(), (FORMAT_2 / "oblivion_1.json").read_bytes()
    await bring(lobby, content)
    table = await lobby.open(json.loads(content)["header"]["1"]["id"])
    # Its 63rd row gave the place and the note, and its 65th the names.
    for number in range(70, 62, -1):
        assert (table.summary.details.place, table.view(None).name(0) == "Zoë") == ("Kitchen", number >= 65)
        await table.submit("undo", tap(table))
    assert (table.summary.details.place, b"Kitchen" in await export(lobby)) == ("", False)
    await table.submit("redo", tap(table))
    assert table.summary.details.note == "Close, to the end"
    await annotate(table, note="")
    assert (b"Kitchen" in await export(lobby), b"to the end" in await export(lobby)) == (True, False)
    assert await bring(lobby, content) == {"older": 1}
    assert table.summary.details.note == ""


async def test_a_game_deleted_for_good_is_in_no_record_and_no_backup_or_file_brings_it_back():
    here, there = new_lobby(), new_lobby()
    await take_in(here, NIGHTS)
    await annotate(table := await here.open((await games(here))[0].id), note="Secret")
    await bring(there, earlier := await export(here))
    await table.set_deleted(True)
    await here.erase(table.id)
    assert (await bring(here, earlier), await take_in(here, NIGHTS)) == ({"same": 1, "deleted": 1}, (0, 0))
    assert await bring(there, await export(here)) == {"same": 1, "erased": 1}
    for content in (*stored(here).values(), *stored(there).values(), await export(here)):
        assert not any(word in content for word in (b"Secret", b"Cho", table.id.encode()))
    with pytest.raises(StoreError, match="deleted for good"):
        await table.set_deleted(False)


async def test_deleting_for_good_does_not_take_what_was_added_elsewhere():
    here, ours, there, theirs = await on_two_devices()
    await here.erase(ours.id)
    await play(theirs, tokens(0, 31))
    await exchange(here, there)
    assert await results(here) == [[("Ann", 31), ("Ben", 20)]]


async def test_a_game_is_never_saved_too_large_to_open_or_back_up_and_a_full_one_can_be_undone(monkeypatch):
    monkeypatch.setattr(backup, "MAX_BYTES", 20_000)
    monkeypatch.setattr(saved, "FULL", 16_000)
    lobby = new_lobby()
    table = await lobby.start(RULES, opening())
    with pytest.raises(StoreError, match="as large as"):
        await play(table, *(tokens(0, number) for number in range(1, 200)))
    await table.submit("undo", tap(table))
    assert await bring(other := new_lobby(), await export(lobby)) == {"added": 1}
    assert (await other.open(table.id)).view(None) == table.view(None)


async def test_a_game_that_was_saved_above_the_limit_opens_is_undone_and_is_exported(tmp_path):
    lobby = new_lobby(FileBackend(tmp_path))
    game_id = (await finished(lobby, {"Ann": 3, "Ben": 2})).id
    with (tmp_path / f"games/{game_id}.json").open("ab") as file:
        file.write(b" " * backup.MAX_BYTES)
    table = await new_lobby(FileBackend(tmp_path)).open(game_id)
    assert await bring(new_lobby(), await export(lobby)) == {"added": 1}
    await table.submit("undo", tap(table))
    assert table.summary.status == "playing"


async def test_a_long_undated_sheet_beside_another_offers_no_corrections():
    lobby = new_lobby()
    for ben in (1, 2):
        rows = b"".join(b"%d,%d,%d\n" % (number, number, ben) for number in range(1, 100))
        assert await take_in(lobby, b"Game,Ann,Ben\n" + rows) == (99, 0)
