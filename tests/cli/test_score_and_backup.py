import asyncio
import csv
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.host.folder import locked_folder
from companion.store.files import FileBackend
from tests.oblivion.importing.exports import ANN, AZUL, BEN, export, play
from tests.store.past_games import finished, new_lobby

SHEET = "player,tokens,planets,techs,battlecruiser,resources,fighters,clout\nBen,29\nAnn,9,2+3+4+5,2+5,no,1,2,6\n"
DATED = "Date,Ann,Ben\n2/3/23,28,31\n"


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", *arguments])
        with ThreadPoolExecutor(1) as pool:
            status = pool.submit(main).exception().code or 0
        return (status, *capsys.readouterr())

    return command


@pytest.fixture
def games(tmp_path):
    async def play():
        lobby = new_lobby(FileBackend(tmp_path / "old"))
        return [(await finished(lobby, {"Ann": score, "=Ben": 2})).id for score in (3, 4)]

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, play()).result()


def test_score_prints_json_alone_and_reports_an_unknown_column(run):
    Path("s.csv").write_text(SHEET)
    status, out, err = run("score", "s.csv", "--json")
    players = [{"name": "Ann", "total": 30, "rank": 1}, {"name": "Ben", "total": 29, "rank": 2}]
    assert (status, json.loads(out)["players"]) == (0, players)
    assert '"clout" is unknown' in err
    assert "Ann wins. 30 Influence, 1 ahead of Ben." in run("score", "s.csv")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "none.csv"], "none.csv cannot be read"),
        (["score", "."], ". cannot be read"),
        (["score", "bad.csv"], "bad.csv: row 2, tokens"),
        (["import", "bad.csv", "--data", "new"], "bad.csv: row 2, tokens"),
        (["import", "dated.csv", "--data", "new"], "3 February 2023. Add --dates dmy"),
        (["score", "dated.csv", "--encoding", "klingon"], "no encoding called klingon"),
        (["export", "--data", "new"], "There are no games in new"),
        (["export", "--data", "bad.csv"], "cannot be listed"),
        (["export", "--data", "old", "--game", "zz"], "matches 0 games"),
        (["export", "bad.csv", "--data", "old"], "bad.csv already exists"),
        (["export", "old/keys.json", "--data", "old", "--force"], "inside the data folder"),
        (["export", "no/such/b.json", "--data", "old"], "cannot be written"),
    ],
)
def test_bad_input_gets_one_plain_line_and_changes_nothing(run, games, arguments, message):
    Path("bad.csv").write_text("player,tokens\nAnn,many")
    Path("dated.csv").write_text(DATED)
    before = {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}
    status, out, err = run(*arguments)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
    assert {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()} == before


def test_export_works_beside_a_server_and_import_waits_for_it(run, games):
    with locked_folder(Path("old")):
        assert run("export", "b.json", "--data", "old") == (0, "2 games in b.json\n", "")
        assert "already using" in run("import", "b.json", "--data", "old")[2]
    assert run("import", "b.json", "--data", "new") == (0, "2 games added.\n", "")
    assert json.loads(run("import", "b.json", "--data", "new", "--json")[1])["same"] == 2


def test_plays_and_sheets_are_imported_once_and_exported_with_their_own_dates(run):
    Path("plays.json").write_bytes(export(play(1, [(ANN, "9"), (BEN, None)], [1]), play(2, [], game=AZUL)))
    Path("s.csv").write_text(DATED)
    assert run("import", "plays.json", "--data", "new")[1] == "1 game added.\n1 play of other games passed over.\n"
    for added in (1, 0):
        assert json.loads(run("import", "s.csv", "--dates", "mdy", "--data", "new", "--json")[1])["added"] == added
    run("export", "r.csv", "--data", "new")
    rows = csv.DictReader(Path("r.csv").read_text("utf-8-sig").splitlines())
    assert [(row["date"][:10], row["player"], row["total"], row["rank"]) for row in rows] == [
        ("2023-02-03", "Ann", "28", "2"),
        ("2023-02-03", "Ben", "31", "1"),
        ("2025-01-11", "Ann", "9", ""),
        ("2025-01-11", "Ben", "", "1"),
    ]


def test_copies_that_differ_are_shown_with_the_option_that_settles_them(run, games):
    run("export", "b.json", "--data", "old", "--game", games[1])
    Path("b.json").write_text(Path("b.json").read_text().replace('"tokens":4', '"tokens":9').replace("[4,2]", "[9,2]"))
    status, out, _ = run("import", "b.json", "--data", "old")
    assert (status, "Ann 4, =Ben 2" in out, "Ann 9, =Ben 2" in out, "--keep both" in out) == (0, True, True, True)
    assert json.loads(run("import", "b.json", "--data", "old", "--keep", "both", "--json")[1])["both"] == 1
    assert len(run("export", "--list", "--data", "old")[1].splitlines()) == 3


def test_a_direction_mark_in_a_saved_name_does_not_reach_the_terminal(run, games):
    path = Path(f"old/games/{games[0]}.json")
    path.write_text(path.read_text().replace("Ann", "\\u202eAnn\\u200f"))
    assert run("export", "--list", "--data", "old")[1].isascii()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows allows no such file name")
def test_escape_characters_reach_neither_the_terminal_nor_a_spreadsheet(run, games):
    run("export", "b.json", "--data", "old")
    Path("b.json").write_text(Path("b.json").read_text().replace("Ann", "\\u001b[2JAnn\\u009b"))
    Path("\x1b[2J.csv").write_text("player,total,\x1b[1m\n\x1b[2JAnn,3,1\nBen,4,1")
    run("import", "b.json", "--data", "new")
    commands = (
        ["export", "--list", "--data", "new"],
        ["export", "\x1b]r.csv", "--data", "new"],
        ["import", "b.json", "--data", "old"],
        ["score", "\x1b[2J.csv"],
        ["score", "\x1b[2J.none"],
    )
    said = "".join(part for command in commands for part in run(*command)[1:]) + Path("\x1b]r.csv").read_text("utf-8")
    assert (said.count("[2JAnn") > 4, "\x1b" in said, "\x9b" in said) == (True, False, False)


def test_a_sheet_that_is_not_unicode_says_how_it_was_read_and_can_be_read_another_way(run):
    Path("s.csv").write_bytes("player,total\nŁukasz,3\nAnn,2".encode("cp1250"))
    status, _, err = run("score", "s.csv")
    assert (status, "read as cp1252" in err, "--encoding takes cp1250" in err) == (0, True, True)
    assert "Łukasz wins" in run("score", "s.csv", "--encoding", "windows-1250")[1]
    run("import", "s.csv", "--encoding", "cp1250", "--data", "new")
    assert "Łukasz" in run("export", "--list", "--data", "new")[1]
    listed = json.loads(run("export", "--list", "--json", "--data", "new")[1])["games"][0]
    assert set(listed) == {"id", "kind", "started", "updated", "deleted", "summary", "digest"}


def test_one_game_is_exported_by_the_id_that_the_list_shows(run, games):
    short = run("export", "--list", "--data", "old")[1].split()[0]
    (file,) = json.loads(run("export", "--game", short, "--data", "old", "--json")[1])["files"]
    (game,) = json.loads(Path(file).read_text())["games"]
    assert game["header"]["1"]["id"].startswith(short)


def test_a_csv_name_gives_results_and_a_damaged_file_is_reported(run, games):
    Path(f"old/games/{games[0]}.json").write_text("{")
    status, _, err = run("export", "results.csv", "--data", "old")
    assert (status, f"{games[0]}.json is left out" in err) == (0, True)
    assert Path("results.csv").read_text("utf-8-sig").count("'=Ben") == 1


def test_these_commands_do_not_import_flet(games, tmp_path):
    (tmp_path / "s.csv").write_text(SHEET)
    script = f"""
import contextlib, sys
from companion.cli.main import main
folder = {str(tmp_path)!r}
for arguments in (
    ["score", folder + "/s.csv"],
    ["export", folder + "/b.json", "--data", folder + "/old"],
    ["import", folder + "/b.json", "--data", folder + "/new"],
):
    sys.argv[1:] = arguments
    with contextlib.suppress(SystemExit):
        main()
print("flet" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.splitlines()[-2:] == ["2 games added.", "False"]
