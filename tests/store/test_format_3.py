"""Games saved in format 3 open, whole, in every version. The files in `format_3` are never regenerated."""

import json
from pathlib import Path

import pytest

from companion.live.echoes import Tap
from companion.oblivion.play.setup import Setup
from tests.live.test_people_and_copies import results, take_in
from tests.oblivion.importing.exports import ANN, BEN, export, play
from tests.store.backups import bring
from tests.store.past_games import new_lobby
from tests.store.test_format_1 import known_then
from tests.store.test_format_2 import in_brief
from tests.ui.headless import Headless, venue

FOLDER = Path(__file__).parent / "format_3"
STEPS = json.loads((FOLDER / "steps.json").read_bytes())
"""How each game stood at every step, from its opening to the last that can be redone."""
GAMES = pytest.mark.parametrize("name", STEPS)


async def opened(name):
    content, lobby = (FOLDER / f"{name}.json").read_bytes(), new_lobby()
    header = json.loads(content)["header"]["1"]
    lobby.library.backend.records[f"games/{header['id']}"] = content
    return await lobby.open(header["id"]), header, lobby.library.backend


def whole(table):
    return table.read(lambda timeline: timeline.state)


@GAMES
async def test_the_game_opens_to_the_state_and_result_that_it_had_and_is_drawn(name):
    table, header, backend = await opened(name)
    then = json.loads((FOLDER / f"{name}.state.json").read_bytes())
    assert header["format"] == 3
    if role := then.get("politics"):
        assert [role.pop(field) for field in ("spending", "spent", "done")] == [False, 0, []]
    assert known_then(whole(table).model_dump(mode="json"), then) == then
    assert known_then(table.summary.model_dump(mode="json"), header["summary"]) == header["summary"]
    phone = await Headless.open(venue(backend), f"/game/{table.id}")
    await phone.go(f"/game/{table.id}/log")
    assert phone.has("Turn")


@GAMES
async def test_every_step_is_undone_and_redone(name):
    table, header, backend = await opened(name)
    for step in reversed(range(header["cursor"])):
        await table.submit("undo", Tap(f"undo {step}", table.revision))
        assert in_brief(whole(table)) == STEPS[name][step]
    assert not table.can_undo
    table = await new_lobby(backend).open(table.id)
    for step, then in enumerate(STEPS[name][1:]):
        await table.submit("redo", Tap(f"redo {step}", table.revision))
        assert in_brief(whole(table)) == then
    assert not table.can_redo


async def test_a_backup_arrives_with_its_people_details_sources_and_answers():
    content, lobby = (FOLDER / "backup.json").read_bytes(), new_lobby()
    assert await bring(lobby, content) == {"added": 4, "added_deleted": 1}
    assert await bring(lobby, content) == {"same": 5}
    assert await results(lobby) == [
        [("Ann", 12), ("Dev", 9)],
        [("Ann", 28), ("Benno", 31)],
        [("Ann", 31), ("Benno", 20)],
        [("Ann", 32), ("Benno", 20)],
    ]
    details = [game.summary.details for game in (await lobby.library.listing()).games]
    assert [(each.place, each.note) for each in details if each.note] == [("Attic", "Close\nLate")] * 2
    assert (await lobby.preferences.get("oblivion", Setup)).names[:2] == ("Ann", "Benno")
    # One play came from a log and from a sheet, one is deleted, and one was deleted for good.
    log = export({**play(1, [(ANN, "28"), (BEN, "31")], [1]), "uuid": "a1b2c3d4-0000-5000-8000-000000000001"})
    sheet = b"Date,Ann,Ben,Cho\n2025-01-11,28,31,\n2025-01-18,20,25,30\n"
    for file in (log, sheet, b"Date,Dev,Eli\n2025-03-01,1,2"):
        assert await take_in(lobby, file) == (0, 0)


async def test_the_list_of_people_names_new_plays_and_keeps_its_renamings():
    lobby = new_lobby()
    lobby.library.backend.records["people"] = (FOLDER / "people.json").read_bytes()
    await take_in(lobby, b"Date,Annie,Ben\n2025-04-01,5,6")
    assert await results(lobby) == [[("Ann", 5), ("Benno", 6)]]
    assert [each.merge for each in lobby.library.roster.renamings] == [False, True]
