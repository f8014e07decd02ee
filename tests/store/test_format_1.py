"""Games saved in format 1 open, whole, in every version. The files in `format_1` are never regenerated."""

import json
from pathlib import Path

import pytest

from companion.games import rules_for
from companion.live.lobby import Lobby
from companion.live.table import Tap
from companion.oblivion.model import cards
from tests.store.memory import MemoryBackend
from tests.ui.headless import Headless, venue

FOLDER = Path(__file__).parent / "format_1"
LOGS = json.loads((FOLDER / "logs.json").read_bytes())
"""The headline of each move in force, as the release told it."""
RENAMED = {
    3: "Any Trade bonus",
    4: "Trade role bonus",
    5: "Discard Water pair",
    6: "Discard Food pair",
    7: "Swap a Resource",
    8: "Clout trades too",
    9: "To Warfare, Produce",
    10: "To Trade, Warfare",
    11: "To Survey, Trade",
    12: "To Produce, Survey",
    19: "Produce, Trade −1",
    21: "Survey −2, keep more",
    26: "3-cost tech pays",
    32: "Discard one Food",
    33: "No ship Research",
}
"""What the release called the Agendas that have been reworded since."""
GAMES = pytest.mark.parametrize("name", LOGS)


async def opened(name):
    content, backend = (FOLDER / f"{name}.json").read_bytes(), MemoryBackend()
    stored = json.loads(content)
    game = stored["header"]["1"]["id"]
    backend.records[f"games/{game}"] = content
    return await Lobby(backend, rules_for).open(game), stored, backend


def reworded(headline):
    for number, name in RENAMED.items():
        headline = headline.replace(name, cards.agendas()[number].name)
    return headline


def known_then(now, then):
    """A later version may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_then(now.get(key), value) for key, value in then.items()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [known_then(*pair) for pair in zip(now, then, strict=True)]
    return now


@GAMES
async def test_the_game_replays_to_the_state_and_result_that_it_had(name):
    table, stored, backend = await opened(name)
    state = (await Lobby(backend, rules_for).library.load(table.id)).journal.state
    then = json.loads((FOLDER / f"{name}.state.json").read_bytes())
    assert known_then(state.model_dump(mode="json"), then) == then
    summary = stored["header"]["1"]["summary"]
    assert known_then(table.rules.summarize(state).model_dump(mode="json"), summary) == summary


@GAMES
async def test_every_move_is_told_and_can_be_undone_and_redone(name):
    table, stored, _ = await opened(name)
    while table.moves:
        await table.undo(Tap(f"undo {table.moves}", table.revision))
    while table.can_redo:
        await table.redo(Tap(f"redo {table.moves}", table.revision))
        assert table.logged(table.moves, None).lines
    assert table.moves == len(stored["entries"])


@GAMES
async def test_its_log_reads_as_it_did(name):
    table, _, _ = await opened(name)
    headlines = [table.logged(number, None).headline for number in range(1, table.moves + 1)]
    assert headlines == [reworded(headline) for headline in LOGS[name]]


@GAMES
async def test_its_table_and_log_are_drawn(name):
    table, _, backend = await opened(name)
    phone = await Headless.open(venue(backend), f"/game/{table.id}")
    assert phone.has("Undo")
    await phone.go(f"/game/{table.id}/log")
    await phone.tap("Turn")
    assert table.logged(table.moves, None).headline in phone.text
