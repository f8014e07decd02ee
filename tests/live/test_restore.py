"""Two copies of one game."""

import pytest

from companion.live import table as live
from companion.oblivion.rules import RULES
from companion.oblivion.score.filling import Finish
from tests.oblivion.tables import opening
from tests.store.backups import bring, export, stored
from tests.store.past_games import finished, new_lobby, play, rename, tap, tokens


async def on_two_devices():
    """One game with a move made, open on each."""
    here, there = new_lobby(), new_lobby()
    ours = await play(await here.start(RULES, opening()), tokens(0, 1))
    await bring(there, await export(here))
    return here, ours, there, await there.open(ours.id)


async def scores(lobby, deleted=False):
    games = (await lobby.library.listing()).games
    return sorted([player.score for player in game.summary.players] for game in games if game.deleted == deleted)


async def gone_apart():
    """Ben won here, and Cho there."""
    here, ours, there, theirs = await on_two_devices()
    await play(ours, tokens(1, 5), Finish())
    await play(theirs, tokens(2, 4), tokens(2, 7), Finish())
    return here, ours, there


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
    assert [each.influence for each in (await here.library.load(ours.id)).journal.state.players] == [1, 5, 7]


async def test_an_older_copy_never_overwrites_a_newer_game():
    here, ours, there, _ = await on_two_devices()
    await play(ours, tokens(1, 5))
    before = stored(here)
    assert await bring(here, await export(there)) == {"older": 1}
    assert stored(here) == before


async def test_a_game_that_was_deleted_there_is_deleted_here_and_the_report_says_so():
    here, ours, there, theirs = await on_two_devices()
    await theirs.set_deleted(True)
    assert (await bring(here, await export(there)), ours.deleted) == ({"deleted_there": 1}, True)


async def test_an_older_copy_that_was_undone_and_redone_many_times_never_overwrites_newer_play():
    here, ours, there, theirs = await on_two_devices()
    await play(ours, tokens(1, 5))
    for step in ["undo", "redo"] * 5:
        await theirs.submit(step, tap(theirs))
    before = stored(here)
    assert (await bring(here, await export(there)), stored(here)) == ({"older": 1}, before)


async def test_a_backup_does_not_redo_what_was_undone_since():
    here, ours, there, _ = await on_two_devices()
    await ours.submit("undo", tap(ours))
    assert (await bring(here, await export(there)), ours.moves) == ({"older": 1}, 0)


async def test_a_tap_undone_before_the_backup_is_no_conflict():
    here, there = new_lobby(), new_lobby()
    ours = await play(await here.start(RULES, opening()), tokens(0, 1), tokens(0, 9))
    await ours.submit("undo", tap(ours))
    await bring(there, await export(here))
    await play(await there.open(ours.id), tokens(1, 5), Finish())
    assert await bring(here, await export(there)) == {"updated": 1}
    assert (await scores(here), await scores(here, deleted=True)) == ([[1, 5, 0]], [])


async def test_a_tap_undone_after_the_backup_is_no_conflict_either_way_and_what_gave_way_is_kept():
    here, _, there, theirs = await on_two_devices()
    early = await export(here)
    await theirs.submit("undo", tap(theirs))
    await play(theirs, tokens(1, 5), Finish())
    assert (await bring(here, await export(there)), await bring(there, early)) == ({"updated": 1}, {"older": 1})
    for lobby in (here, there):
        assert (await scores(lobby), len(await scores(lobby, deleted=True))) == ([[0, 5, 0]], 1)


async def test_a_clock_that_was_set_back_is_no_conflict(monkeypatch):
    here, _, there, theirs = await on_two_devices()
    monkeypatch.setattr(live, "_now", lambda: 86_400.0)
    await play(theirs, Finish())
    assert await bring(here, await export(there)) == {"updated": 1}


async def test_a_new_name_is_no_conflict():
    here, ours, there, _ = await on_two_devices()
    await rename(there, "Ann", "Annie")
    assert [await bring(to, await export(source)) for source, to in ((here, there), (there, here))] == [{"same": 1}] * 2
    assert ours.view(None).name(0) == "Annie"


async def test_copies_that_differ_are_left_until_the_user_chooses():
    here, _, there = await gone_apart()
    before = stored(here)
    assert (await bring(here, await export(there)), stored(here)) == ({"different": 1}, before)


@pytest.mark.parametrize(
    ("keep", "outcome", "shown", "aside"),
    [
        ("here", "kept", [[1, 5, 0]], [[1, 0, 7]]),
        ("backup", "replaced", [[1, 0, 7]], [[1, 5, 0]]),
        ("both", "both", [[1, 0, 7], [1, 5, 0]], []),
    ],
)
async def test_either_or_both_can_be_kept_nothing_is_lost_and_it_is_not_asked_again(keep, outcome, shown, aside):
    here, _, there = await gone_apart()
    assert await bring(here, await export(there), keep) == {outcome: 1}
    assert await bring(here, await export(there)) == {"same": 1}
    await bring(here, await export(there), keep)
    assert (await scores(here), await scores(here, deleted=True)) == (shown, aside)


async def test_a_change_of_mind_brings_back_the_copy_that_was_set_aside():
    here, _, there = await gone_apart()
    for keep in ("here", "both"):
        await bring(here, await export(there), keep)
    assert await scores(here) == [[1, 0, 7], [1, 5, 0]]


async def test_a_copy_that_was_taken_shows_on_an_open_screen_and_plays_on():
    here, ours, there = await gone_apart()
    seen = ours.revision
    await bring(here, await export(there), "backup")
    assert ours.revision > seen
    await play(ours, tokens(0, 2))
    assert await scores(new_lobby(here.library.backend)) == [[2, 0, 7]]


async def test_another_game_under_the_same_id_differs():
    here, ours, _, _ = await on_two_devices()
    other = new_lobby()
    impostor = await finished(other, {"Dev": 3, "Eli": 2})
    assert await bring(here, (await export(other)).replace(impostor.id.encode(), ours.id.encode())) == {"different": 1}
