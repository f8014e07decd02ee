"""Games saved in format 2 open, whole, in every version. The files in `format_2` are never regenerated."""

import json
from pathlib import Path

import pytest

from companion.live.echoes import Tap
from companion.oblivion.helper.box_file import read_box
from companion.oblivion.model.box import Box
from companion.remembered import my_box
from tests.store.backups import bring
from tests.store.past_games import new_lobby
from tests.store.test_format_1 import holds_all_of, known_then
from tests.ui.headless import Headless, venue

FOLDER = Path(__file__).parent / "format_2"
STEPS = json.loads((FOLDER / "steps.json").read_bytes())
"""How each game stood in the release, at every tenth step of Undo and on both sides of each edit."""
GAMES = pytest.mark.parametrize("name", sorted(path.name.split(".")[0] for path in FOLDER.glob("*.state.json")))


def in_brief(game):
    if hasattr(game, "counters"):
        return [*map(game.score, game.seats), len(game.planets), sum(each.face_up for each in game.counters)]
    return [game.turn.round, game.turn.player, *game.stacks, game.supply, game.bag]


async def opened(name):
    content, lobby = (FOLDER / f"{name}.json").read_bytes(), new_lobby()
    stored = json.loads(content)
    lobby.library.backend.records[f"games/{stored['header']['1']['id']}"] = content
    return await lobby.open(stored["header"]["1"]["id"]), stored, lobby


@GAMES
async def test_the_game_replays_to_the_state_and_result_that_it_had_and_is_drawn(name):
    table, stored, lobby = await opened(name)
    state, then = table.read(lambda timeline: timeline).state, json.loads((FOLDER / f"{name}.state.json").read_bytes())
    holds_all_of(state, then)
    summary = stored["header"]["1"]["summary"]
    assert known_then(table.rules.summarize(state).model_dump(mode="json"), summary) == summary
    phone = await Headless.open(venue(lobby.library.backend), f"/game/{table.id}")
    await phone.go(f"/game/{table.id}/log")
    assert phone.has("Turn") == bool(stored.get("entries"))


@GAMES
async def test_every_entry_and_edit_can_be_undone_and_redone(name):
    table, stored, lobby = await opened(name)
    journal = (await lobby.library.load(table.id)).journal
    assert len(journal.told) == len(stored.get("entries", ()))
    assert journal.at(0).entries == ()
    assert {step: in_brief(journal.at(int(step)).state) for step in STEPS[name]} == STEPS[name]
    if table.can_undo:
        await table.submit("undo", Tap("undo", table.revision))
        await table.submit("redo", Tap("redo", table.revision))
        assert (await new_lobby(lobby.library.backend).open(table.id)).read(
            lambda timeline: timeline.state
        ) == journal.state


async def test_a_backup_the_preferences_and_a_my_box_file_arrive_whole():
    from_backup, from_folder = new_lobby(), new_lobby()
    assert await bring(from_backup, (FOLDER / "backup.json").read_bytes()) == {"added": 2}
    from_folder.library.backend.records["preferences"] = (FOLDER / "preferences.json").read_bytes()
    from_file = read_box("my-box.json", (FOLDER / "my-box.json").read_bytes(), Box())
    for box in (from_file, await my_box(from_backup.preferences), await my_box(from_folder.preferences)):
        assert (box.clout_mix, box.corrections["tech:party-whip"].influence) == ((9, 5, 7, 7, 7, 7), 3)
        assert [(planet.name, planet.influence, planet.annex) for planet in box.planets] == [("Home made", 4, 5)]
