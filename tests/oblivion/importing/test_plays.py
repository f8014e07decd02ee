import contextlib
import csv
import io
import random
import time

import pytest

from companion.core.errors import BadInput
from companion.live.arrivals import survey
from companion.live.restore import restore
from companion.oblivion.importing.plays import read_plays
from companion.oblivion.score.bg_stats import play_file
from companion.store import backup
from companion.store.results import results_csv
from tests.oblivion.importing.exports import ANN, ANYONE, AZUL, BEN, CHO, ESCALATION, MICROCOSM, OBLIVION, export, play
from tests.store.past_games import finished, new_lobby, rename
from tests.store.spoiling import spoiled

CLOSE = play(1, [(ANN, "12+7+9"), (BEN, "31"), (CHO, "20+8-2")], [1], durationMin=75, locationRefId=1, comments="Close")


async def bring(lobby, content):
    arrival = await survey(lobby, await read_plays("plays", content))
    await arrival.add()
    return arrival.counts()["added"], arrival


async def only(*plays):
    lobby = new_lobby()
    _, arrival = await bring(lobby, export(*plays))
    (game,) = (await lobby.library.listing()).games
    return game, arrival.plays.warnings


def standings(game):
    return [(player.name, player.score, player.rank) for player in game.summary.players]


async def test_a_play_comes_in_with_its_own_date_totals_and_winner():
    game, warnings = await only(CLOSE)
    details = game.summary.details
    assert standings(game) == [("Ann", 28, 2), ("Ben", 31, 1), ("Cho", 26, 3)]
    assert time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played)) == "2025-01-11 19:30"
    assert (details.minutes, details.place, details.note, game.summary.tags) == (75, "The attic", "Close", ())
    assert warnings == []


@pytest.mark.parametrize(
    ("written", "total"),
    [
        ("12+7+", 19),
        ("-1-2+5+6", 8),
        ("1+2+3--4-5", 5),
        ("1+2+3.+4", 10),
        ("-3", -3),
        ("0", 0),
        ("", None),
        (None, None),
    ],
)
async def test_a_score_is_its_arithmetic_and_an_unknown_one_is_not_0(written, total):
    game, warnings = await only(play(1, [(ANN, written), (BEN, "1")]))
    assert (game.summary.players[0].score, warnings) == (total, [])


async def test_a_score_that_is_no_whole_number_is_reported():
    game, warnings = await only(play(1, [(ANN, "28.5"), (BEN, "lots")], [0]))
    assert (standings(game), len(warnings)) == ([("Ann", 28, 1), ("Ben", None, None)], 2)


@pytest.mark.parametrize(("winners", "ranks"), [([1], [2, 1, 3]), ([2], [2, 2, 1]), ([], [None] * 3)])
async def test_the_winner_flag_is_trusted(winners, ranks):
    game, _ = await only(play(1, [(ANN, "30"), (BEN, "30"), (CHO, "9")], winners))
    assert [player.rank for player in game.summary.players] == ranks


@pytest.mark.parametrize(
    ("seats", "order"),
    [
        ([{"seatOrder": 2}, {"seatOrder": 3}, {"seatOrder": 1}], (2, 0, 1)),
        ([{"startPosition": "3"}, {"startPosition": "2nd"}, {"startPosition": "1"}], (2, 1, 0)),
        ([{"seatOrder": 2}, {"seatOrder": 1}, {"seatOrder": 3, "startPlayer": True}], (2, 1, 0)),
        ([{"seatOrder": 0}, {"startPlayer": True}, {"startPosition": "Blue"}], (1, 2, 0)),
        ([{}, {}, {}], ()),
    ],
)
async def test_the_seats_come_from_their_numbers_or_from_the_start_player(seats, order):
    lines = [line | seat for line, seat in zip(CLOSE["playerScores"], seats, strict=True)]
    game, _ = await only({**CLOSE, "playerScores": lines})
    assert game.summary.details.order == order


async def test_what_is_too_long_is_cut_with_a_word():
    _, warnings = await only({**CLOSE, "comments": "long " * 500})
    assert warnings == ["2025-01-11: the comment is cut to 2,000 characters."]
    _, arrival = await bring(new_lobby(), f"player,total,notes\n{'Ann' * 9},3,{'a' * 2001}\nBen,4".encode())
    assert arrival.plays.warnings == [
        "row 2, note: the note is cut to 2,000 characters.",
        f'the name "{"Ann" * 9}" is cut to 24 characters.',
    ]


@pytest.mark.parametrize("note", ["-ish", "=1+1", "'-quoted'", "'Tis close"])
async def test_a_note_that_looks_like_a_formula_goes_out_and_comes_in_the_same(note):
    game, _ = await only({**CLOSE, "comments": note})
    there = new_lobby()
    await bring(there, results_csv([game]))
    assert [each.summary.details.note for each in (await there.library.listing()).games] == [note]


async def test_guests_who_share_one_record_are_different_people_and_export_without_a_total():
    game, _ = await only(play(1, [(ANN, None), (ANYONE, ""), (ANYONE, None)], [0], ignored=True))
    rows = csv.DictReader(io.StringIO(results_csv([game]).decode("utf-8-sig")))
    assert [(row["player"], row["rank"], row["total"]) for row in rows] == [
        ("Ann", "1", ""),
        ("Player 2", "", ""),
        ("Player 3", "", ""),
    ]
    assert game.summary.details.ignored


@pytest.mark.parametrize(
    ("logged", "tags"),
    [
        ({"expansions": ()}, {"base_game"}),
        ({"expansions": (OBLIVION, ESCALATION)}, {"escalation"}),
        ({"game": OBLIVION, "expansions": ()}, set()),
        ({"expansions": (), "board": "Oblivion, Exotica"}, {"exotica"}),
    ],
)
async def test_expansions_are_known_by_name(logged, tags):
    game, _ = await only(play(1, [(ANN, "1"), (BEN, "2")], **logged))
    assert set(game.summary.tags) == tags


async def test_other_games_are_counted_a_bad_play_is_named_and_nothing_of_the_user_is_kept():
    lobby, pair = new_lobby(), [(ANN, "1"), (BEN, "2")]
    others = [play(2, pair, game=AZUL), play(3, pair, game=MICROCOSM)]
    added, arrival = await bring(lobby, export(*others, play(4, pair, day="soon"), play(5, pair[:1]), CLOSE))
    assert (added, arrival.plays.other_games) == (1, 2)
    assert [warning[:22] for warning in arrival.plays.warnings] == ["play 3 is left out: pl", "the game of Ann on 202"]
    with pytest.raises(BadInput, match="2 to 5 players, not 1"):
        await bring(lobby, b"player,total\nAnn,3")
    assert not any(b"example.org" in content for content in lobby.library.backend.records.values())


async def test_importing_twice_doubles_nothing_even_after_a_rename_or_a_delete():
    lobby = new_lobby()
    await bring(lobby, export(CLOSE))
    table = await lobby.open(CLOSE["uuid"])
    await rename(lobby, "Ann", "Annie")
    added, arrival = await bring(lobby, export({**CLOSE, "uuid": CLOSE["uuid"].upper()}))
    assert (added, arrival.counts()["same"]) == (0, 1)
    await table.set_deleted(True)
    added, arrival = await bring(lobby, export(CLOSE))
    assert (added, arrival.counts()["deleted"]) == (0, 1)


async def test_two_plays_that_look_alike_are_two_games():
    lobby, sheet = new_lobby(), b"Date,Ann,Cho\n" + b"2025-03-01,5,6\n" * 2
    assert [(await bring(lobby, export(each)))[0] for each in (CLOSE, {**CLOSE, "uuid": "another"})] == [1, 1]
    assert [(await bring(lobby, sheet + more))[0] for more in (b"", b"", b"2025-03-01,5,6")] == [2, 0, 1]


async def test_a_play_that_is_in_a_log_and_in_a_sheet_is_one_game():
    lobby = new_lobby()
    await bring(lobby, export(CLOSE))
    assert (await bring(lobby, b"Date,cho,ANN,Ben\n2025-01-11,26,28,31\n2025-01-12,26,28,31"))[0] == 1


@pytest.mark.parametrize("way", ["link", "link and its id"])
async def test_our_own_play_comes_back_from_bg_stats_as_the_same_game(way):
    lobby = new_lobby()
    table = await finished(lobby, {"Ann": 30, "Ben": 20})
    sent = {
        "link": {"playDate": time.strftime("%Y-%m-%d %H:%M:%S", time.gmtime(table.played))},
        "link and its id": {"metaData": f'{{"sourcePlayId":"{table.id}"}}'},
    }
    added, arrival = await bring(lobby, export(play(1, [(BEN, "20"), (ANN, "30")], [1], **sent[way])))
    assert (added, arrival.counts()["same"]) == (0, 1)


async def test_our_own_play_file_is_the_same_game_here_and_the_same_result_elsewhere():
    here, there = new_lobby(), new_lobby()
    table = await finished(here, {"Ann": 30, "Player 2": 20}, escalation=True)
    content = play_file(table.view(None), table.id, "2025-01-11 19:30:00", 60, None, "2025-01-12 08:00:00")
    assert [(await bring(lobby, content))[0] for lobby in (here, there)] == [0, 1]
    (game,) = (await there.library.listing()).games
    assert (standings(game), game.summary.tags) == ([("Ann", 30, 1), ("Player 2", 20, 2)], ("escalation",))


async def test_our_own_results_come_back_as_the_same_games():
    lobby = new_lobby()
    await finished(lobby, {"=Ann": 30, "Ben": 20})
    await bring(lobby, export(CLOSE))
    added, arrival = await bring(lobby, results_csv((await lobby.library.listing()).games))
    assert (added, arrival.counts()["same"], arrival.plays.warnings) == (0, 2, [])


async def test_a_play_imported_on_two_devices_is_the_same_game_in_their_backups():
    here, there = new_lobby(), new_lobby()
    for lobby in (here, there):
        await bring(lobby, export(CLOSE))
    (content,) = (await backup.write_backup(there.library, [CLOSE["uuid"]], 0)).files
    assert (await restore(here, backup.read_backup("b.json", content))).counts()["same"] == 1


async def test_a_file_with_any_value_spoiled_gives_sound_games_or_a_clear_refusal():
    rng, good = random.Random(0), export(CLOSE, play(2, [(ANN, None), (ANYONE, "3")], [0], board="", metaData=None))
    for _ in range(400):
        (content, what), lobby = spoiled(good, rng), new_lobby()
        with contextlib.suppress(BadInput):
            added, _ = await bring(lobby, content)
            assert len((await lobby.library.listing()).games) == added, what
