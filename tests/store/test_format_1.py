"""Games saved in format 1 open, whole, in every version. The files in `format_1` are never regenerated."""

import errno
import json
import os
import re
from pathlib import Path

import pytest

from companion.core.changes import Change
from companion.core.refusal import Refused
from companion.games import rules_for
from companion.live.echoes import Tap
from companion.live.lobby import Lobby
from companion.oblivion.model import cards
from companion.oblivion.model.sheet import Conclusion
from companion.oblivion.model.state import Proposal
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.politics import Declare, FinishPolitics
from companion.oblivion.play.setup import Setup
from companion.oblivion.score.filling import AddOther
from companion.oblivion.score.scoring import sheet_of
from companion.store.backend import StoreError
from companion.store.files import FileBackend
from companion.twilight.victory import Score
from tests.store.backups import bring
from tests.store.memory import MemoryBackend
from tests.store.past_games import new_lobby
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
RETIRED = {
    "tracking": ("influence", "clout", "empires"),
    "ending": ("doubt", "lifted", "was_over", "drift"),
    "politics": ("own_clout", "spending", "spent", "done"),
}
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
    headline = re.sub(r"a planet: (?=(Advanced|Asteroid|Exotic) planet)", "an ", headline)
    headline = (
        re.sub(r"a planet: (?=\w+ planet)", "a ", headline).replace("a planet: ", "").replace("a Start", "a start")
    )
    return re.sub(r"in slot (\d)", lambda slot: f"that costs {6 - int(slot[1])}", headline)


def known_then(now, then):
    """A later version may add fields."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: known_then(now.get(key), value) for key, value in then.items()}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [known_then(*pair) for pair in zip(now, then, strict=True)]
    return now


def holds_all_of(state, then):
    """A stored state against today's. The sheet's lines are the Empires now, and what guessed at the table is gone."""
    now, sheet = state.model_dump(mode="json"), then.get("sheet")
    if "chores" in then:
        then.pop("leaders", None)
        if (role := then["politics"]) and role["done"]:
            role |= {"card": role["card"] - role["spent"], "declared": None}
        then["chores"] = [chore for chore in then["chores"] if chore["task"] != "most"]
        for part, fields in RETIRED.items():
            then[part] = then[part] and {field: value for field, value in then[part].items() if field not in fields}
    for seat, line in enumerate(sheet.pop("lines") if sheet else ()):
        told = {*line.pop("entered", ()), *(line if sheet["final"] else ())}
        today = sheet_of(state).lines[seat].model_dump(mode="json")
        assert {part: unordered(today[part]) for part in told} == {part: unordered(line[part]) for part in told}
        for part in told:
            then["players"][seat].pop("influence" if part == "tokens" else part, None)
    if sheet and not sheet["final"]:
        now["sheet"] = now["sheet"] or Conclusion().model_dump(mode="json")
    assert known_then(now, then) == then


def unordered(part):
    return sorted(filter(None, part)) if isinstance(part, list) else part


@GAMES
async def test_the_game_replays_to_the_state_and_result_that_it_had(name):
    table, stored, backend = await opened(name)
    state = (await Lobby(backend, rules_for).library.load(table.id)).journal.state
    then = json.loads((FOLDER / f"{name}.state.json").read_bytes())
    holds_all_of(state, then)
    summary = stored["header"]["1"]["summary"]
    assert known_then(table.rules.summarize(state).model_dump(mode="json"), summary) == summary


@GAMES
async def test_every_move_is_told_and_can_be_undone_and_redone(name):
    table, stored, _ = await opened(name)
    while table.moves:
        await table.submit("undo", Tap(f"undo {table.moves}", table.revision))
    while table.can_redo:
        await table.submit("redo", Tap(f"redo {table.moves}", table.revision))
        assert table.logged(table.moves, None).lines
    assert table.moves == len(stored["entries"])


@GAMES
async def test_its_log_reads_as_it_did(name):
    table, _, _ = await opened(name)
    headlines = [table.logged(number, None).headline for number in range(1, table.moves + 1)]
    told = [re.sub("(The result is recorded): .*", r"\1", headline) for headline in headlines]
    assert told == [reworded(headline) for headline in LOGS[name]]


@GAMES
async def test_its_table_and_log_are_drawn(name):
    table, _, backend = await opened(name)
    phone = await Headless.open(venue(backend), f"/game/{table.id}")
    assert phone.has("Undo")
    await phone.go(f"/game/{table.id}/log")
    await phone.tap("Turn")
    assert table.logged(table.moves, None).headline in phone.text


def next_move(table):
    if table.rules.kind == "twilight":
        return Score(player=0)
    return AddOther(player=0, by=1) if table.view(None).sheet else AddInfluence(player=0)


@GAMES
async def test_it_plays_on_as_format_3_and_its_log_stays_as_it_was(name):
    table, stored, backend = await opened(name)
    record, moves = f"games/{table.id}", table.moves
    log = [table.logged(number, None).headline for number in range(1, moves + 1)]
    assert json.loads(backend.records[record]) == stored
    await table.submit(next_move(table), Tap("new", table.revision), anyway=True)
    now = json.loads(backend.records[record])
    assert now["header"]["1"]["format"] == 3
    again = await Lobby(backend, rules_for).open(table.id)
    assert again.view(None) == table.view(None)
    assert [again.logged(number, None).headline for number in range(1, moves + 1)] == log
    with pytest.raises(Refused, match="earlier version"):
        await again.submit(Change(replace={0: None}), Tap("too early", again.revision))
    # One tap may be several entries, as when it shows that the next turn has begun.
    removal = Change(replace=dict.fromkeys(range(moves, again.moves)), says="Removed")
    await again.submit(removal, Tap("edit", again.revision))
    assert again.view(None) == (await opened(name))[0].view(None)


async def test_a_role_saved_half_resolved_goes_on_without_doing_anything_twice():
    table, _, _ = await opened("politics_spending")
    before = table.view(None)
    assert before.politics.pool == 0  # The card, a boost of 1 and a follower's 1, less the 3 that were spent.
    await table.submit(FinishPolitics(), Tap("finish", table.revision))
    after = table.view(None)
    assert (after.politics, after.board.active) == (None, before.board.active)
    assert [len(after.clout.held(seat)) - len(before.clout.held(seat)) for seat in after.seats] == [0, 0, 1]
    assert len(after.clout.discards) == len(before.clout.played(1) + before.clout.played(2)) > 0


async def test_a_role_saved_half_resolved_shows_what_is_left_of_its_pool():
    table, _, backend = await opened("politics_spending")
    phone = await Headless.open(venue(backend), f"/game/{table.id}")
    assert "Politics symbols: 0 left" in phone.text


async def test_a_role_that_was_told_by_its_outcome_takes_a_further_proposal():
    table, _, _ = await opened("politics_by_outcome")
    for move in (Declare(proposal=Proposal(kind="dismiss", slot=0)), FinishPolitics()):
        await table.submit(move, Tap(str(move), table.revision))
    assert not any(table.view(None).board.active)


async def test_the_old_file_is_untouched_until_the_new_one_is_safely_written(tmp_path, monkeypatch):
    content = (FOLDER / "oblivion_unfinished.json").read_bytes()
    game, backend = json.loads(content)["header"]["1"]["id"], FileBackend(tmp_path)
    await backend.write(f"games/{game}", content)
    table = await Lobby(backend, rules_for).open(game)

    def full(_):
        raise OSError(errno.ENOSPC, "No space left")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(StoreError):
        await table.submit(next_move(table), Tap("new", table.revision))
    assert await backend.read(f"games/{game}") == content


async def test_a_whole_data_folder_is_listed_as_it_was_and_is_not_rewritten():
    games = {f"games/{table.id}": (stored, backend) for table, stored, backend in [await opened(name) for name in LOGS]}
    lobby = new_lobby()
    records = lobby.library.backend.records
    records |= {name: backend.records[name] for name, (_, backend) in games.items()}
    records["preferences"] = (FOLDER / "preferences.json").read_bytes()
    before = dict(records)
    listing = await lobby.library.listing()
    assert (len(listing.games), listing.damaged) == (len(LOGS), {})
    for game in listing.games:
        summary = games[f"games/{game.id}"][0]["header"]["1"]["summary"]
        assert known_then(game.summary.model_dump(mode="json"), summary) == summary
    setup = json.loads(records["preferences"])["oblivion"]["1"]
    setup["tracking"] = {field: on for field, on in setup["tracking"].items() if field not in RETIRED["tracking"]}
    assert known_then((await lobby.preferences.get("oblivion", Setup)).model_dump(mode="json"), setup) == setup
    assert before.items() <= records.items()


async def test_a_backup_arrives_whole_and_its_games_are_the_same_games_once_migrated():
    content, lobby = (FOLDER / "backup.json").read_bytes(), new_lobby()
    games = json.loads(content)["games"]
    assert await bring(lobby, content) == {"added": len(games)}
    for stored in games:
        header, old = stored["header"]["1"], MemoryBackend()
        old.records[f"games/{header['id']}"] = json.dumps(stored).encode()
        then, now = [await each.library.load(header["id"]) for each in (new_lobby(old), lobby)]
        assert (now.journal, now.header.format) == (then.journal, 3)
    assert await bring(lobby, content) == {"same": len(games)}
