import contextlib
import io
import time
import zipfile
from datetime import datetime

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from companion.core.errors import BadInput, DayOrMonth
from companion.core.files import Reading
from companion.core.people import is_guest
from companion.oblivion.importing.reading import read_log
from companion.oblivion.score.past import finished_game, finished_sheet

CLEAN = """player,tokens,planets,techs,battlecruiser,resources,fighters
Ann,9,2+3+4+5,2+5,no,1,2
Zoë,12,11,5,yes,0,1
"""


def read(content, order=None, to_score=False):
    content = content if isinstance(content, bytes) else content.encode()
    return read_log("sheet", content, Reading(order), to_score=to_score)


def standings(game):
    ranks = finished_sheet(game).result.ranks
    return [(player.name, player.line.score, rank) for player, rank in zip(game.players, ranks, strict=True)]


def result(content, to_score=True):
    (game,) = read(content, to_score=to_score).games
    return standings(game)


def days(content, order=None):
    return [time.strftime("%Y-%m-%d", time.localtime(game.details.played)) for game in read(content, order).games]


def workbook(tabs):
    book, out = Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in tabs.items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(out)
    return out.getvalue()


UPRIGHT = """,Ann,Zoë
Influence tokens,9,12
Planets,2+3+4+5,11
Tech,9-2,5
Battlecruiser,,2
Total,30,30

Resources,1,0
Fighters,2,1
"""

SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "semicolons and a decimal comma": CLEAN.replace(",", ";").replace("9", "9,0"),
    "a separator hint": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs in UTF-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "UTF-16 without its mark": CLEAN.encode("utf-16-be"),
    "a byte-order mark": CLEAN.encode("utf-8-sig"),
    "Windows-1252 with CRLF": CLEAN.replace("\n", "\r\n").encode("cp1252"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "decomposed accents": CLEAN.replace("ë", "e\u0308"),
    "a title with another separator": "Game night; 3 May,,\n\n" + CLEAN,
    "a title that is itself a header's word": "Players\n" + CLEAN,
    "empty rows and columns": CLEAN.replace("\n", ",,\n,,,,\n\n"),
    "spaces": CLEAN.replace(",", " , ").replace("+", " + "),
    "quotes with spaces round them": CLEAN.replace("Ann", ' "Ann" '),
    "x and nothing": CLEAN.replace("yes", "X").replace("no", ""),
    "ones and decimals": CLEAN.replace("yes", "1.0").replace("no", "0").replace("9", "9.0"),
    "copied from a chat": f"```csv\n{CLEAN}```\n",
    "a formula": CLEAN.replace("2+5", "=2+5"),
    "a direction mark": CLEAN.replace("Ann", "\u202eAnn\u200f"),
    "a Markdown table": "".join(f"|{row.replace(',', '|')}|\n" for row in CLEAN.split()),
    "a row of sums": CLEAN + "Total,21,25,12,,1,3",
    "names under no heading": CLEAN.removeprefix("player"),
    "players as columns": UPRIGHT,
    "players as columns, under a title": "Eminent Domain;;\nPlayer" + UPRIGHT.replace(",", ";"),
    "players as columns, with remarks": UPRIGHT.replace("Zoë", "Zoë,Notes").replace("30,30", "30,30,So close"),
    "players as columns, with a date under each": UPRIGHT.replace("Zoë", "Zoë\nDate,14.01.2025,14.01.2025"),
    "players as columns, with a column of sums": ",Ann,Zoë,Total\nTokens,30,30,60\nFighters,2,1,3",
    "figures above the header": "Season,3\nHost,Ben\nTables,2\nDate,Ann,Zoë,Winner\n2025-01-14,30,30,Ann.",
    "copied from a terminal": CLEAN.replace("Ann", "\x1b[32mAnn\x1b[0m"),
    "a workbook": workbook({"Scores": [row.split(",") for row in CLEAN.split()]}),
    "a workbook with formulas never worked out": workbook(
        {"A": [[None, "Ann", "Zoë"], ["Tokens", "=9+21", 30.0], ["Total", "=SUM(B2)", "=SUM(C2)"], ["Fighters", 1, 0]]}
    ),
    "totals alone, and the winner": "Name,Score,Won\nAnn,30,x\nZoë,20+12-2,",
    "totals alone, and the places": "Place,Player,Points\n1st,Ann,30\n2nd,Zoë,30",
    "another order and case": "Fighters,TECHS,Player,Face-up planets,Tokens,BattleCruiser\n"
    "3,7,Ann,14,9\n1,5,Zoë,11,12,TRUE",
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(way):
    content = SAVED[way]
    assert result(content) == [("Ann", 30, 1), ("Zoë", 30, 2)]
    assert read(content).warnings == []


def test_only_the_player_column_is_required():
    assert result("player\nAnn\nBen") == [("Ann", 0, 1), ("Ben", 0, 1)]


def test_a_quoted_name_may_hold_the_separator_and_other_may_be_negative():
    assert result('player,tokens,other\n"Lee, Ann",9,-2') == [("Lee, Ann", 7, 1)]


def test_what_is_not_counted_is_reported():
    warnings = read(b"player,tokens,clout,\nAnn,1,6,7\nThanks all").warnings
    assert [warning.partition(" and ")[0] for warning in warnings] == [
        'row 1: the column "clout" is unknown',
        "row 2, column 4: it has no heading",
        'row 3: "Thanks all" has no figures,',
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "empty"),
        ("tokens,planets\n1,2", 'no column is called "player"'),
        ("player,tokens\n\n", "no players under the header in row 1"),
        ("player,tokens,Tokens\nAnn,1,2", "row 1: there are two tokens columns"),
        ("Title\n\nplayer,tokens\nAnn,nine", 'row 4, tokens: "nine" is not a number'),
        ("player,tokens\nAnn,n/a", 'row 2, tokens: "n/a" is not a number'),
        ("player,tokens\nAnn,9.5", "row 2, tokens: .* not a whole number"),
        ("player,tokens\nAnn,1.000", "row 2, tokens: .* decimal or thousands"),
        ("player;planets\nAnn;2,3", "row 2, planets: .* such as 2\\+3"),
        ("player,planets\nAnn,2 3", "row 2, planets"),
        ("player,planets\nAnn,2-3", "row 2, planets: .* negative"),
        ("player,planets\nAnn,2,3", "row 2: it has more cells than the header"),
        ("player,tokens\nAnn,-1", "row 2, tokens: .* negative"),
        ("player,Punkte\nAnn,28\nBen,31", 'no column holds a score. If "Punkte" does'),
        ("player,tokens\nAnn,1e99", "row 2, tokens: .* over 999"),
        ("player,battlecruiser\nAnn,3", "row 2, battlecruiser: .* neither yes nor no"),
        ("player,tokens\n,3", "row 2.*: the player has no name"),
        ("player,tokens\nAnn,3\nann,4", "row 3: ann is also in row 2"),
        ("Date,Player 1,Score 1\n2025-01-14,Ann,3", "no two have a name over scores"),
        ("date,winner,players\n2025-01-14,Ann,Ben; Ann", 'row 2, players: "Ben; Ann" is several players in one cell'),
        ("Date,Players,Scores,Edition\n2025-01-14,Ann+Ben,31+28,2", "row 2, players: .* several players in one cell"),
        ("date,winner,player\n45671,Ann,Ann Ben\n45672,Ben,Ben Cho", 'row 2: "Ann Ben" is alone in a game'),
        ("game,player,total\n1,Ann,3\n1,Ben,4\n1,Ann,5\n1,Cho,2", "row 4: Ann is also in row 2"),
        (",Ann,Ben\nTotal,28,lots", 'row 2, Ben: "lots" is not a number'),
        (",playDate,winner,lead,bggYear\n0,2025-01-14,Ann,3,2011", 'row 2, winner: "Ann" won, but has no column'),
        ("Date,Ann,Ben\n2025-01-14,3,4\n2025-01-15,3,lots", 'row 3, Ben: "lots" is not a number'),
        ("Date,Ann,Ben\n2025-01-14,28*,31 (W)", 'row 2, Ann: "28\\*" is not a number'),
        ("Date,Ann,Ben\n31/2/2025,3,4", 'row 2, date: "31/2/2025" is not a date'),
        ("Date,Ann,Ben\n13/2/25,3,4\n2/13/25,3,4", "has the day first and .* the month"),
        ("Date,Player,Total\n45671,A,1\n,B,2\n,C,3\n,B,4\n,D,5", "row 5: B is also in row 3. .*add a Game column"),
        ('<?xml version="1.0"?><plays></plays>', "BoardGameGeek.*BG Stats can bring"),
        (workbook({"A": [["Player", "Tokens"], ["Ann", "=C2"]]}), 'row 2, tokens: "=C2" is not a number'),
        ("player,tokens\nAnn;3", "row 2: its cells are not separated like"),
        ('player,tokens\n"Ann,3\nBen,4', "row 2: a quotation mark is not closed"),
        (f"player,tokens\nAnn,1\n{'-' * 99}x,many", 'row 3, tokens: "many"'),
        ("PK\x03\x04", "Save it as CSV"),
        ("x" * 1_000_001, "too large"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "workbook",
)
def test_what_would_take_a_guess_is_refused_by_row_and_cause(content, message):
    with pytest.raises(BadInput, match=message):
        read(content)


def test_a_total_alone_decides_and_an_empty_one_is_not_known():
    assert result("player,score\nAnn,28\nBen,31") == [("Ann", 28, 2), ("Ben", 31, 1)]
    assert result("player,score\nAnn,-2\nBen,") == [("Ann", -2, None), ("Ben", None, None)]


def test_a_total_beside_its_parts_is_a_check():
    log = read(UPRIGHT.replace("Total,30,30", "Total,30,33"))
    assert standings(log.games[0])[1] == ("Zoë", 30, 2)
    assert log.warnings == ["row 6, Zoë: Zoë's Total says 33, but the lines make 30, which counts."]


def test_a_total_counts_where_an_unknown_column_explains_it():
    assert result("player,tokens,bonus,total\nAnn,5,4,9\nBen,7,0,7") == [("Ann", 9, 1), ("Ben", 7, 2)]


TWO_GAMES = {
    "a row for each game": "Date;Game;Ann;Ben;Cho;Winner\n14.01.2025;Eminent Domain;28;31;;Ben\n"
    "21.01.2025;7 Wonders;61;55;;Ann\n04.02.2025;eminent domain;30;-;30;cho\n;Average;29;31;30;",
    "a row for each player": "Date,Player,Total,Winner\n2025-01-14,Ann,28,\n2025-01-14,Ben,31,yes\n"
    "2025-02-04,Ann,30,no\n2025-02-04,Cho,30,yes",
    "sorted by player": "Player,Game,Date,Total,Rank\nAnn,1,1/14/25,28,2\nAnn,2,2/4/25,30,2\n"
    "Ben,1.0,1/14/25,31,1\nCho,2,2/4/25,30,1",
    "the date only once": "Date,Player,Score,Fighters\n45671,Ann,28\n,Ben,31\n45692,Ann,30,1\n,Cho,30,2",
    "one block under another": "14 Jan 2025\n,Ann,Ben\nTotal,28,31\n\nDate:,4 Feb 2025\n,Ann,Cho\n"
    "Total,30,30\nWinner,,x",
    "dates under no heading": ",Ann,Ben,Cho,Winner\n2025-01-14,28,31,,\n2025-02-04,30,,30,Cho\nTotal,58,31,30",
    "a column for each game": "Player,14.01.2025,04.02.2025,Total\nAnn,28,30,58\nBen,31,-,31\nCho,,30,30\n"
    "Winner,,Cho\nAverage,29,30",
    "dates over the columns": ",1/14/25,2/4/25,Total\nAnn,28,30,58\nBen,31,,31\nCho,,30,30\nWinner,,Cho",
    "under a title": "Our,scores\n,Ann,Ben,Cho,Winner\n2025-01-14,28,31\n2025-02-04,30,,30,Cho",
    "numbered columns": ",Game 1,Game 2\nDate,2025-01-14,2025-02-04\nAnn,28,30\nBen,31,\nCho,,30\nWinner,Ben,Cho",
    "a tab for each game": workbook(
        {
            "2025-01-14": [[None, "Ann", "Ben", "Cho"], ["Planets", 28, 31], ["Total", 28, 31, 0]],
            "Notes": [["Bring snacks"]],
            "Game 2": [[None, "Ann", "Cho"], ["Date", datetime(2025, 2, 4)], ["Tokens", 30, 30], ["Winner", "Cho"]],
        }
    ),
}


@pytest.mark.parametrize("shape", TWO_GAMES)
def test_each_shape_gives_its_games_with_their_dates_and_winners(shape):
    first, second = map(standings, read(TWO_GAMES[shape]).games)
    assert (first, second) == ([("Ann", 28, 2), ("Ben", 31, 1)], [("Ann", 30, 2), ("Cho", 30, 1)])
    assert days(TWO_GAMES[shape]) == ["2025-01-14", "2025-02-04"]


def test_other_games_are_counted_and_expansions_are_read_from_the_name():
    titles = ["Eminent Domain", "Azul", "Eminent Domain: Microcosm", "Eminent Domain + Oblivion + Escalation"]
    log = read("Game,Ann,Ben\n" + "".join(f"{title},1,2\n" for title in titles))
    assert log.other_games == 2
    assert [(game.options.base_game, game.options.escalation) for game in log.games] == [(True, False), (False, True)]


def test_numbered_games_are_not_taken_for_the_parts_of_one():
    games = read(",Ann,Ben\nGame 1,28,31\nGame 2,30,22\nTotal,58,53").games
    assert [standings(game)[0] for game in games] == [("Ann", 28, 2), ("Ann", 30, 1)]


def test_a_question_mark_is_a_player_whose_score_is_not_known_and_a_dash_is_someone_absent():
    assert result("Date,Ann,Ben,Cho,Winner\n2025-01-14,28,?,-,Ben") == [("Ann", 28, None), ("Ben", None, 1)]


def test_several_guests_are_several_people_and_none_of_them_gets_a_name():
    (game,) = read("Date,Ann,Guest,Guest\n2025-01-14,28,31,3").games
    assert [is_guest(name) for name in finished_game(game).names] == [False, True, True]


def test_a_title_that_is_nearly_ours_is_pointed_out():
    log = read("Game,Ann,Ben\nEminant Domain,1,2\nDominion,3,4")
    assert (log.other_games, log.warnings) == (2, ['row 2, game: "Eminant Domain" is taken for another game.'])


def test_two_games_on_one_date_are_told_apart():
    rows = "".join(f"2025-01-14,{row}\n" for row in ("Ann,1", "Ben,2", "Ben,4", "Ann,3"))
    assert [standings(game)[0] for game in read(f"Date,Player,Score\n{rows}").games] == [("Ann", 1, 2), ("Ben", 4, 1)]


@pytest.mark.parametrize(
    "written",
    [
        "2023-03-02",
        "2023/3/2",
        "20230302",
        "02.03.23",
        "2 March 2023",
        "Thu, Mar 2nd 2023",
        "44987",
        "2 Mar 23",
        "02-Mar-23",
        "2. 3. 2023",
        "2023年3月2日",
        "2023-03-02T19:30Z",
    ],
)
def test_a_date_is_read_however_it_is_written(written):
    assert days(f"Date;Ann;Ben\n{written};1;2") == ["2023-03-02"]


def test_a_date_that_reads_two_ways_is_settled_by_another_or_by_the_user():
    sheet = "Date,Ann,Ben\n2/3/23,1,2\n"
    with pytest.raises(DayOrMonth, match='row 2, date: "2/3/23" could be 2 March 2023 or 3 February 2023'):
        read(sheet)
    assert (days(sheet, "dmy"), days(sheet, "mdy")) == (["2023-03-02"], ["2023-02-03"])
    assert days(sheet + "2/13/23,1,2") == ["2023-02-03", "2023-02-13"]
    assert days("Date,Ann,Ben\n3/3/23,1,2") == ["2023-03-03"]


SCORED = {
    "a title that is no game's": "player,tokens,game\nAnn,3,Club night\nBen,4,Club night",
    "such a title over totals": "player,total,game\nAnn,3,Club night\nBen,4,Club night",
    "a date in words": "player,tokens,date\nAnn,3,last week\nBen,4,last week",
    "a date that reads two ways": "player,tokens,date\nAnn,3,2/3/23\nBen,4,2/3/23",
    "dates that disagree": "player,tokens,date\nAnn,3,13/2/23\nBen,4,2/13/23",
    "numbered lines": "#,player,tokens\n1,Ann,3\n2,Ben,4",
    "two dates and two totals": "day,date,player,tokens,score,total\nFri,,Ann,3,9.5,3\nFri,,Ben,4,,4",
}


@pytest.mark.parametrize("oddity", SCORED)
def test_a_score_needs_no_date_or_title(oddity):
    assert result(SCORED[oddity]) == [("Ann", 3, 2), ("Ben", 4, 1)]


def test_in_a_sheet_of_one_game_a_player_may_be_called_wins_or_average():
    assert result("player,tokens\nAnn,3\nWins,5\nAverage,9") == [("Ann", 3, 3), ("Wins", 5, 2), ("Average", 9, 1)]
    log = read("player,tokens\nAnn,3\nBen,6\nAverage,4.5")
    assert (len(log.games[0].players), log.warnings) == (
        2,
        ['row 4: "Average" is taken for no player, and passed over.'],
    )


@pytest.mark.parametrize("heading", ["index", "Game", "#"])
def test_games_are_told_apart_by_their_numbers(heading):
    games = read(f"{heading},player_name,total\n999,Ann,7\n999,Ben,5\n1000,Ann,4\n1000,Ben,6").games
    assert [standings(game)[0] for game in games] == [("Ann", 7, 1), ("Ann", 4, 2)]


def test_every_note_is_kept():
    (game,) = read("player,total,notes,Remarks\nAnn,3,tense,agreed\nBen,4,tense,agreed\nCho,1,,left early").games
    assert game.details.note == "tense; agreed; left early"


def test_a_column_that_is_no_players_is_passed_over_with_a_word():
    log = read("Date,Ann,Ben,durationMin,Host,Released\n2025-01-14,28,31,55,Ann,2011")
    assert standings(log.games[0]) == [("Ann", 28, 2), ("Ben", 31, 1)]
    assert [warning.split('"')[1] for warning in log.warnings] == ["durationMin", "Host", "Released"]


@pytest.mark.parametrize(
    ("tab", "rows"),
    [
        ("Summary", [["Player", "Total"], ["Ann", 58], ["Ben", 31]]),
        ("Table", [["Player", "Wins"], ["Ann", 2], ["Ben", 1]]),
        ("League", [["Player", "Games", "Wins", "Points"], ["Ann", 2, 1, 58], ["Ben", 1, 1, 31]]),
        ("Us", [["Name"], ["Ann"], ["Ben"]]),
        ("Shopping", [["Crisps", 2], ["Tea", 1]]),
    ],
)
def test_so_is_such_a_tab(tab, rows):
    log = read(workbook({tab: rows, "Nights": [["Date", "Ann", "Ben"], [45671, 28, 31]]}), to_score=True)
    assert (len(log.games), log.warnings) == (1, [f'tab "{tab}" is no score sheet and was passed over.'])


def test_our_own_results_keep_their_ids_and_outcomes():
    rows = [
        ("A", "base_game", "abandoned", "", "", "yes"),
        ("B", "base_game", "Alternate Victory", 2, 1, "yes"),
        ("C", "base_game", "won on points", 1, 2, "no"),
    ]
    sheet = "date,game,options,outcome,players,player,rank,total,id,counted\n" + "".join(
        f"2025-01-14,oblivion,{options},{outcome},2,{name},{rank},,{letter * 8}{'-0000' * 4}00000000,{counted}\n"
        for letter, options, outcome, *ranks, counted in rows
        for name, rank in zip(("Ann", "Ben"), ranks, strict=True)
    )
    log = read(sheet)
    assert [(game.details.source[:2], game.details.ignored, game.options.base_game) for game in log.games] == [
        ("aa", False, True),
        ("bb", False, True),
        ("cc", True, True),
    ]
    assert [(each.outcome, each.result.winners) for each in map(finished_sheet, log.games)] == [
        ("abandoned", ()),
        ("alternate", (1,)),
        ("points", (0,)),
    ]
    assert log.warnings == []


def rewritten(content, changes):
    """A workbook with some of its XML replaced, as other programs write it."""
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            xml = old.read(name).decode()
            for was, now in changes.items():
                xml = xml.replace(was, now)
            new.writestr(name, xml)
    return out.getvalue()


PLAIN = workbook({"Scores": [["Date", "Player", "Total"], [44209, "Ann", 3], [44209, "Ben", 4]]})


def test_a_formula_whose_result_is_empty_is_an_empty_cell():
    ready = '<row r="4"><c r="C4" t="str"><f>IF(B4="","",1)</f><v></v></c></row></sheetData>'
    assert result(rewritten(PLAIN, {"</sheetData>": ready})) == [("Ann", 3, 2), ("Ben", 4, 1)]


def test_a_serial_number_counts_from_the_year_that_its_workbook_does():
    assert days(PLAIN) == ["2021-01-13"]
    assert days(rewritten(PLAIN, {"<workbookPr ": '<workbookPr date1904="1" '})) == ["2025-01-14"]


@pytest.mark.parametrize(
    ("rows", "limit"),
    [
        (lambda: " " * 20_000_001, "20 MB when unpacked"),
        (lambda: f"<row>{'<c/>' * 1_000_000}</row>", "300,000 parts of cells"),
        (lambda: '<row><c r="XFD1"/></row>' * 200, "2,000,000 cells"),
        (lambda: '<row r="999999999"><c/></row>', "2,000,000 cells"),
        (lambda: f'<row><c t="str"><v>{"long " * 6000}</v></c></row>' * 70, "2,000,000 characters"),
    ],
)
def test_a_small_workbook_that_holds_too_much_is_refused_by_that_limit(rows, limit):
    with pytest.raises(BadInput, match=f"^over {limit}"):
        read(rewritten(PLAIN, {"</sheetData>": rows() + "</sheetData>"}))


@settings(max_examples=500)
@given(
    st.sampled_from([CLEAN, UPRIGHT, *TWO_GAMES.values()]),
    st.lists(
        st.tuples(
            st.integers(0, 5000),
            st.integers(0, 9),
            st.binary(max_size=6)
            | st.text('0123456789+-.,;"\n\te= ²٣', max_size=6).map(str.encode)
            | st.sampled_from([b"Total", b"\nDate,", b",Winner,", b"\n,", b"Player", b"Place"]),
        ),
        max_size=3,
    ),
)
def test_a_mangled_sheet_is_read_or_clearly_refused(sheet, changes):
    content = sheet if isinstance(sheet, bytes) else sheet.encode()
    for at, cut, junk in changes:
        content = content[: at % len(content)] + junk + content[at % len(content) + cut :]
    with contextlib.suppress(BadInput):
        assert all(standings(game) for game in read(content).games)
