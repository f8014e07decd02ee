import pytest

from companion.core.changes import Change, who
from companion.core.details import SetDetails, SetNames
from companion.core.summary import Details
from companion.oblivion.rules import RULES
from companion.oblivion.score.past import PastGame, PastPlayer, finished_game
from tests.store.past_games import finished, play, tokens
from tests.store.test_format_1 import opened
from tests.ui.headless import Headless, venue
from tests.ui.history.test_history import group, names


async def rename(phone, old, new):
    await phone.tap(f"{old}:", "Rename or merge")
    await phone.type("New name", new)
    await phone.tap("Rename")


async def test_names_and_details_are_no_moves_so_they_outlive_undo_on_an_old_result():
    at = venue()
    table = await play(await finished(at.lobby, {"An": 9, "Ben": 3}), SetNames(names=("ANN", "Ben")))
    await play(table, SetDetails(details=Details(place="Attic")))
    await rename(await Headless.open(at, "/history/players"), "ANN", "Anna")
    phone = await Headless.open(venue(at.lobby.library.backend), f"/game/{table.id}/score")
    assert "Anna wins" in phone.text
    await phone.tap("Undo")
    assert (phone.game.details.place, phone.game.names, phone.game.sheet) == ("Attic", ("Anna", "Ben"), None)


async def test_a_game_of_format_1_is_renamed_and_keeps_its_moves():
    table, stored, backend = await opened("tie_break")
    old = table.summary.players[0].name
    await rename(await Headless.open(venue(backend), "/history/players"), old, "Imke")
    phone = await Headless.open(venue(backend), f"/game/{table.id}/score")
    await phone.tap("Undo")
    assert (phone.game.names[0], phone.shell.table.moves) == ("Imke", len(stored["entries"]) - 1)


async def test_no_screen_has_the_old_name_after_a_renaming():
    at = venue()
    table = await finished(at.lobby, {"Wilma": 9, "Ben": 3})
    await play(table, Change(replace={0: tokens(0, 8)}, says=f"{who(0)} has 8"))
    phone = await Headless.open(at, "/history/players")
    await rename(phone, "Wilma", "Billy")
    for route in (None, "/history/games", f"/game/{table.id}/score", f"/game/{table.id}/log"):
        if route:
            await phone.go(route)
        assert ("Wilma" in phone.text, "Billy" in phone.text) == (False, True), route


async def test_guests_are_nobody():
    at = venue()
    for _ in range(2):
        await finished(at.lobby, {"Ann": 3, "Player 2": 9})
    phone = await Headless.open(at, "/history/players")
    assert "Player 2" not in phone.text
    await phone.tap("Ann: 0 wins in 2 games")
    assert "Player 2" not in phone.text


async def test_typing_the_name_of_someone_else_asks_before_merging():
    phone = await Headless.open(await group(), "/history/players")
    before = await names(phone.venue)
    await rename(phone, "Annie", "ann")
    assert "Are Annie and Ann one person?" in phone.text
    await phone.tap("Keep them apart")
    assert await names(phone.venue) == before


@pytest.mark.parametrize(
    ("first", "second"), [(["Rename or merge"], "Merge with Ann"), (["Rename or merge", "Merge with Ann"], "Merge")]
)
async def test_a_double_tap_merges_nobody(first, second):
    phone = await Headless.open(await group(), "/history/players")
    await phone.tap("Annie:", *first)
    await phone.press(phone.button(second), after_ms=150)
    assert phone.has(second)
    assert "Annie" in await names(phone.venue)


async def test_a_merge_says_into_whom_and_counts_no_deleted_game():
    at = await group()
    await (await finished(at.lobby, {"Annie": 1, "Cho": 2})).set_deleted(True)
    phone = await Headless.open(at, "/history/players")
    await phone.tap("Annie:", "Rename or merge", "Merge with Ann", "Merge")
    assert phone.has("Undo: 1 game of another name merged into Ann's")


async def test_a_merge_is_taken_back_after_a_restart_more_games_and_another_renaming():
    at = await group()
    phone = await Headless.open(at, "/history/players")
    await phone.tap("Annie:", "Rename or merge", "Merge with Ann", "Merge")
    await finished(at.lobby, {"Ann": 1, "Ben": 2})
    phone = await Headless.open(venue(at.lobby.library.backend), "/history/players")
    await rename(phone, "Ann", "Anne")
    await phone.tap("Undo: 1 game of another name merged into Anne")
    assert phone.has("Annie: 1 win in 1 game")
    assert phone.has("Ann: 1 win in 3 games")
    assert not phone.has("Undo")


async def test_win_rates_head_to_head_and_seats_each_have_their_number_of_games():
    at = await group()
    await play(await finished(at.lobby, {"Ann": 5, "Ben": 4}), SetDetails(details=Details(order=(1, 0))))
    await play(await finished(at.lobby, {"Ann": 0, "Ben": 9}), SetDetails(details=Details(ignored=True)))
    unscored = PastGame([PastPlayer(name) for name in ("Ann", "Ben", "Cho")], winners=[2])
    await at.lobby.start(RULES, finished_game(unscored))
    phone = await Headless.open(at, "/history/players")
    assert "2 players, 3 games: seat 1 won 2, seat 2 won 1" in phone.text
    assert "3 players, 1 game: seat 1 won 0, seat 2 won 1, seat 3 won 0" in phone.text
    await phone.tap("Ann: 2 wins in 4 games, average 18.7, best 30, win rate 50%")
    assert "Against Ben: ahead in 2, behind in 1, level in 0, of 3 games" in phone.text
    assert "Against Cho: ahead in 1, behind in 1, level in 0, of 2 games" in phone.text
    assert "In seat 2: 1 win in 1 game" in phone.text
