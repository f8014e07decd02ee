import asyncio
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from companion.cli.main import main
from companion.host.folder import locked_folder
from companion.store.files import FileBackend
from tests.store.past_games import finished, new_lobby

SHEET = "player,tokens,planets,techs,battlecruiser,resources,fighters,clout\nBen,29\nAnn,9,2+3+4+5,2+5,no,1,2,6\n"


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
    assert (status, json.loads(out)) == (0, {"players": players})
    assert '"clout" is unknown' in err
    assert "Ann wins. 30 Influence, 1 ahead of Ben." in run("score", "s.csv")[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["score", "none.csv"], "none.csv cannot be read"),
        (["score", "."], ". cannot be read"),
        (["score", "bad.csv"], "bad.csv: row 2, tokens"),
        (["import", "bad.csv", "--data", "new"], "bad.csv is cut short, or is not a JSON backup"),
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
