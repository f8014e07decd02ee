from datetime import date, timedelta

import pytest

from companion.core.summary import Details
from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.score.past import PastGame, PastPlayer, finished_game
from companion.store.results import results_csv
from tests.oblivion.tables import opening
from tests.ui.headless import Headless
from tests.ui.oblivion.score.test_sheet import OVER, at_the_sheet, confirm_all, with_tokens


async def scored(*tokens):
    phone = await at_the_sheet(with_tokens(opening(len(tokens), ending=OVER), *tokens))
    await confirm_all(phone)
    return phone


async def imported(winners, **totals):
    players = [PastPlayer(name, ScoreLine(alone=total)) for name, total in totals.items()]
    return await at_the_sheet(finished_game(PastGame(players, winners)))


def ranks(phone):
    return [player.rank for player in phone.shell.table.summary.players]


def details(phone):
    return phone.shell.table.summary.details


async def test_the_counts_of_a_tie_break_can_be_changed_afterwards_and_are_not_asked_again():
    phone = await scored(7, 7, 1)
    await phone.tap("2 Fighters for Ben", "Show the winner")
    assert ranks(phone) == [2, 1, 3]
    await phone.tap("Correct", "Cho", "Add planet: Fertile 3", "Show the winner")
    assert "Ben wins" in phone.text
    await phone.tap("Correct", "Tie-break", "3 Resources for Ann", "Show the winner")
    assert ranks(phone) == [1, 2, 3]
    assert "Ann wins" in phone.text


async def test_fighters_are_still_asked_for_after_only_resources_were_entered():
    phone = await scored(7, 7, 1)
    await phone.tap("2 Resources for Ann", "1 Resource for Ben", "Back to the sheet", "Show the winner")
    assert phone.has("3 Fighters for Ben")
    assert phone.shell.table.summary.status == "playing"


async def test_a_score_corrected_into_a_tie_asks_for_the_tie_break_and_shares_no_win_meanwhile():
    phone = await scored(7, 5, 1)
    await phone.tap("Correct", "Ben", "Add planet: Fertile 2", "Back")
    assert "Ann and Ben are level on 7" in phone.text
    assert ranks(phone) == [None, None, 3]
    await phone.tap("Back", "Finished: tie-break to count", "1 Fighter for Ben", "Show the winner")
    assert ranks(phone) == [2, 1, 3]


@pytest.mark.parametrize(
    ("tokens", "page", "beneath"),
    [((7, 7, 1), "Ann and Ben are level", "Show the winner"), ((7, 5, 1), "Ann wins", "Rematch")],
)
async def test_a_double_tap_on_show_the_winner_is_one_tap(tokens, page, beneath):
    phone = await at_the_sheet(with_tokens(opening(scored_only=True), *tokens))
    await phone.tap("Show the winner")
    await phone.press(phone.button(beneath), after_ms=150)
    assert page in phone.text


async def test_a_name_is_changed_in_one_game_and_a_blank_is_a_guest():
    phone = await scored(7, 5, 1)
    await phone.tap("Correct", "Names")
    await phone.type("Name 1", "ben")
    await phone.type("Name 3", " ")
    await phone.tap("Save")
    assert "Two players are called Ben" in phone.text
    await phone.type("Name 1", "Zoë")
    await phone.tap("Save", "Done")
    assert phone.game.names == ("Zoë", "Ben", "Player 3")
    assert "Zoë wins" in phone.text


async def test_date_place_note_seats_and_expansions_are_corrected_and_each_is_a_step_of_undo():
    phone = await scored(7, 5, 1)
    await phone.tap("Correct")
    for field, words in {"Date": "14 January 2025", "Place": " The  Anchor", "Note": "Close\ngame"}.items():
        await phone.tap(field)
        await phone.type(field, words)
        await phone.tap("Save")
    await phone.tap("Seat order", "Ben", "Ben", "Cho", "Ann", "Expansions", "Exotica", "Close", "Done")
    assert "14 Jan 2025 · The Anchor · 1 round · Exotica" in phone.text
    assert details(phone).but(played=None) == Details(place="The Anchor", note="Close\ngame", order=(2, 0, 1))
    assert b'"2025-01-14 ' in results_csv((await phone.venue.lobby.library.listing()).games)
    await phone.tap("Undo", "Undo")
    assert (phone.game.options.exotica, details(phone).order, ranks(phone)) == (False, (0, 1, 2), [1, 2, 3])


@pytest.mark.parametrize("typed", ["14 Jan 25", "14/1/2025", "January 14th, 2025", "14.1.25"])
async def test_a_date_is_typed_as_it_would_be_in_a_sheet(typed):
    phone = await scored(7, 5)
    await phone.tap("Correct", "Date")
    await phone.type("Date", typed)
    await phone.tap("Save")
    assert "14 Jan 2025" in phone.text


@pytest.mark.parametrize("typed", ["2/3/23", "30 Feb 2025", "", "0001-01-01", "9999-12-31"])
async def test_a_date_that_is_unclear_or_cannot_be_changes_nothing(typed):
    phone = await scored(7, 5)
    await phone.tap("Correct", "Date")
    await phone.type("Date", typed)
    await phone.tap("Save")
    assert "Write " in phone.text or "up to today" in phone.text
    assert details(phone).played is None


async def test_a_game_is_scored_for_an_earlier_day_by_its_totals_alone():
    phone = await Headless.open(route="/score")
    await phone.tap("2 players", "Date", "Yesterday", "Start scoring")
    for total in ("28", "31"):
        await phone.tap("Only the total")
        await phone.type("Total", total)
        await phone.tap("Save", "Next")
    await phone.tap("Show the winner")
    assert "Player 2 wins. 31 Influence, 3 ahead of Player 1." in phone.text
    assert date.fromtimestamp(phone.shell.table.played) == date.today() - timedelta(days=1)


async def test_a_recorded_winner_stands_until_a_correction_puts_someone_else_in_front():
    phone = await imported([1], Ann=30, Ben=30, Cho=23)
    await phone.tap("Correct", "Cho", "More: Total", "Show the winner")
    assert ranks(phone) == [2, 1, 3]
    await phone.tap("Correct", "Ann", "More: Total", "Show the winner")
    assert ranks(phone) == [1, 2, 3]


async def test_a_game_without_scores_keeps_its_winner_who_can_be_corrected():
    phone = await imported([0], Ann="unknown", Ben="unknown")
    assert "Ann wins. The scores were not kept." in phone.text
    await phone.tap("Correct", "Winner", "Ben", "Save")
    assert [(player.score, player.rank) for player in phone.shell.table.summary.players] == [(None, None), (None, 1)]


async def test_an_abandoned_game_can_be_given_its_result_after_all():
    phone = await scored(7, 5)
    await phone.tap("Menu", "Abandon the game", "Correct", "Winner", "Go by the scores")
    assert ranks(phone) == [1, 2]


async def test_the_browsers_back_leads_from_correct_to_the_result():
    phone = await scored(7, 5)
    await phone.tap("Correct")
    assert await phone.shell.back.diverted("/home")
    assert phone.has("Rematch")
