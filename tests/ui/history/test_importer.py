import pytest

from companion.days import day
from companion.oblivion.score.filling import Abandon
from companion.ui.shared import sharing
from tests.oblivion.importing.exports import ANN, AZUL, BEN, export, play
from tests.store import backups, past_games
from tests.store.past_games import finished, new_lobby, tokens
from tests.ui.headless import Headless, venue

PLAYS = export(play(1, [(ANN, "28"), (BEN, "31")], [1]), play(2, [], game=AZUL))


@pytest.fixture
def choose(monkeypatch):
    """Imports a file from the Backup tab."""

    async def save_file(*_, **__):
        return True

    async def importing(phone, name, content):
        async def pick_file(shell):
            return name, content

        monkeypatch.setattr(sharing, "pick_file", pick_file)
        await phone.go("/history/backup")
        await phone.tap("Import a backup")

    monkeypatch.setattr(sharing, "save_file", save_file)
    return importing


async def games(phone):
    return (await phone.venue.lobby.library.listing()).games


async def test_plays_are_shown_first_and_added_once(choose):
    phone = await Headless.open()
    await choose(phone, "plays.json", PLAYS)
    assert all(words in phone.text for words in ("1 game to add", "Ben 31 · Ann 28", "11 Jan 2025", "1 play of other"))
    await phone.tap("Close")
    assert not await games(phone)
    await choose(phone, "plays.json", PLAYS)
    await phone.tap("Add 1 game", "OK", "Games tab")
    assert phone.has("Ben won")
    await choose(phone, "plays.json", PLAYS)
    assert "Nothing to add" in phone.text
    assert len(await games(phone)) == 1


async def test_a_date_that_reads_two_ways_is_asked_about(choose):
    phone = await Headless.open()
    await choose(phone, "sheet.csv", b"Date,Ann,Ben\n2/3/23,28,31")
    await phone.tap("The month")
    assert "3 Feb 2023" in phone.text


async def test_the_preview_says_which_code_page_was_taken_and_offers_the_others(choose):
    phone = await Headless.open()
    await choose(phone, "sheet.csv", "Date,Łukasz,Ann\n2/3/23,31,28".encode("cp1250"))
    await phone.tap("The day", "Read as Western European: £ukasz", "Łukasz. Central European", "Add 1 game")
    (game,) = await games(phone)
    assert (game.summary.players[0].name, day(game.played)) == ("Łukasz", "2 Mar 2023")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"player,total\nAnn,lots", 'x: row 2, total: "lots"'),
        (b'{"a": 1}', "not a backup"),
        (b"[" * 999_999, "too deeply"),
    ],
    ids=["sheet", "other JSON", "nesting"],
)
async def test_a_bad_file_is_refused_in_plain_words_and_nothing_says_that_it_is_still_being_read(
    choose, content, words
):
    phone = await Headless.open()
    await choose(phone, "x", content)
    assert words in phone.text
    await phone.tap("OK")
    assert "…" not in phone.text


@pytest.mark.parametrize(
    ("choice", "totals"), [("Keep the one here", [30]), ("Take the backup's", [9]), ("Keep both", [9, 30])]
)
async def test_copies_that_differ_are_shown_by_score_and_either_or_both_is_kept(choose, choice, totals):
    at, there = venue(), new_lobby()
    ours = await finished(at.lobby, {"Ann": 1, "Ben": 20})
    await backups.bring(there, await backups.export(at.lobby))
    await past_games.play(ours, tokens(0, 30))
    await past_games.play(await there.open(ours.id), tokens(0, 9))
    phone = await Headless.open(at)
    await choose(phone, "b.json", await backups.export(there))
    assert all(words in phone.text for words in ("Ann 30, Ben 20", "Ben 20, Ann 9"))
    await phone.tap(choice, "OK")
    assert sorted(game.summary.players[0].score for game in await games(phone) if not game.deleted) == totals
    assert len(await games(phone)) == 2


async def test_the_history_says_which_games_are_in_no_backup(choose):
    at = venue()
    table = await finished(at.lobby, {"Cho": 3, "Dev": 2})
    phone = await Headless.open(at, "/history/backup")
    await phone.tap("Back up everything")
    assert "Not in a backup" not in phone.text
    await choose(phone, "plays.json", PLAYS)
    await phone.tap("Add 1 game", "OK")
    assert ("Not in a backup: 1 game" in phone.text, "Ben won" in phone.text, "Cho" in phone.text) == (
        True,
        True,
        False,
    )
    await past_games.play(table, Abandon())
    await phone.go("/history/backup")
    assert "Not in a backup: 2 games" in phone.text


@pytest.mark.parametrize(
    ("choice", "totals"), [("Correct the game", [33]), ("Keep the one here", [28]), ("Keep both", [28, 33])]
)
async def test_a_corrected_row_is_shown_beside_the_game_that_is_here_and_asked_about_once(choose, choice, totals):
    phone, fixed = await Headless.open(), b"Date,Ann,Ben\n2025-01-11,33,31"
    await choose(phone, "nights.csv", b"Date,Ann,Ben\n2025-01-11,28,31")
    await phone.tap("Add 1 game", "OK")
    await choose(phone, "nights.csv", fixed)
    await phone.tap("Show 1 correction")
    assert all(words in phone.text for words in ("Ann 33, Ben 31 (Ann won)", "Ben 31, Ann 28 (Ben won)"))
    assert "The file has Ann 33, and the game here Ann 28." in phone.text
    await phone.tap(choice, "OK")
    assert sorted(game.summary.players[0].score for game in await games(phone) if not game.deleted) == totals
    await choose(phone, "nights.csv", fixed)
    assert "Nothing to add" in phone.text
