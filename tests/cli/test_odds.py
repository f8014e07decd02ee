import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli import odds
from companion.cli.main import main
from companion.core.odds import simulation

EXAMPLE = ("--bag", "7,7,7,7,7,7", "--draw", "6", "--need", "survey>=2,warfare>=1")
TANGLED = "survey+warfare+trade>=250,warfare+colonize+research>=250,colonize+survey+produce>=250"
HUGE = ("--bag", "166,166,166,166,166,166", "--draw", "500", "--need", TANGLED)


@pytest.fixture
def run(monkeypatch, capsys):
    def command(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", *arguments])
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or 0, *capsys.readouterr()

    return command


@pytest.mark.parametrize(
    ("arguments", "chance"),
    [
        (EXAMPLE, "56553/374699"),
        (EXAMPLE[2:], "56553/374699"),
        (("--draw", "6", "--need", "survey>=2", "--need", "warfare>=1"), "56553/374699"),
        (("--bag", "6,2,0,3,7,1", "--draw", "3", "--need", "Survey >= 2, TRADE >= 2", "--any"), "502/969"),
        (("--draw", "1", "--need", "survey>=2"), "0"),
        (("--draw", "0", "--need", "survey=0"), "1"),
        *((("--draw", one, "--need", "survey>=1"), "1/6") for one in ("+1", " 1 ", "01", "0_1", "١")),
    ],
)
def test_odds_are_a_fraction_in_lowest_terms(run, arguments, chance):
    assert run("odds", *arguments, "--json") == (0, json.dumps({"probability": chance}) + "\n", "")


def test_odds_are_charted_with_the_draws_needed(run):
    out = run("odds", *EXAMPLE)[1]
    assert "Chance: 15.09% (56553/374699)" in out
    assert ">   6    15.1%  #####\n" in out
    assert "Draws needed for 50%: 11\nDraws needed for 90%: 19" in out


def test_a_need_that_no_draw_meets_says_never(run):
    assert "Draws needed for 50%: never" in run("odds", "--draw", "3", "--need", "survey>=8")[1]


def test_a_run_reports_a_seed_that_repeats_it(run):
    first = json.loads(run("simulate", *EXAMPLE, "--trials", "20000", "--json")[1])
    again = json.loads(run("simulate", *EXAMPLE, "--trials", "20000", "--seed", str(first["seed"]), "--json")[1])
    assert first == again
    assert first["trials"] == 20_000
    assert 2600 < first["hits"] < 3450


def test_a_run_is_charted_beside_the_exact_odds(run):
    out = run("simulate", *EXAMPLE, "--trials", "1000", "--seed", "1")[1]
    assert all(words in out for words in ("Estimate:", "Exact: 15.09%", "Survey\nDrawn", "Warfare\nDrawn", "43.3%  ##"))


def test_a_long_run_shows_progress_on_a_terminal_and_keeps_its_json_clean(run, monkeypatch):
    monkeypatch.setattr("companion.cli.odds.LONG_RUN", 10)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    _, out, err = run("simulate", *EXAMPLE, "--trials", "5000", "--json")
    assert json.loads(out)["trials"] == 5000
    assert "Drawing" in err


def test_what_is_too_much_work_for_exact_odds_can_be_simulated(run):
    status, out, err = run("odds", *HUGE)
    assert (status, out) == (2, "")
    assert "limit is 5,000,000" in err
    assert "companion simulate" in err
    assert "Exact: past the limit of work" in run("simulate", *HUGE, "--trials", "50")[1]


@pytest.mark.parametrize("command", ["odds", "simulate"])
@pytest.mark.parametrize(
    ("option", "value", "reason"),
    [
        ("--need", "politics>=1", "unknown role"),
        ("--need", "survey>=-1", "negative"),
        ("--bag", "7,7,-7,7,7,7", "negative"),
        ("--bag", "-7,7,7,7,7,7", "negative"),
        ("--colour", "red", "unrecognized"),
        ("--bag", "7,7,7", "6 counts"),
        ("--bag", "7,7,x,7,7,7", "colonize"),
        ("--bag", "996,1,1,1,1,1", "1,000 tokens at most"),
        ("--draw", "43", "bag of 42"),
        ("--draw", "-1", "negative"),
        ("--draw", "many", "many"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_option(run, command, option, value, reason):
    status, out, err = run(command, *EXAMPLE, option, value)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert option in err
    assert reason in err


@pytest.mark.parametrize("trials", ["0", "-5", "100000001"])
def test_the_number_of_trials_is_limited(run, trials):
    status, _, err = run("simulate", *EXAMPLE, "--trials", trials)
    assert status == 2
    assert "--trials: give from 1 to 100,000,000" in err


@pytest.mark.parametrize("command", ["odds", "simulate"])
def test_the_commands_import_nothing_heavy(command):
    arguments = [sys.executable, "-X", "importtime", "-m", "companion", command, *EXAMPLE, "--json"]
    done = subprocess.run(arguments, cwd=Path(__file__).parents[2], capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "companion.core.odds.exact" in imported
    assert not imported & {"pydantic", "flet", "tinydb", "rich"}


@pytest.mark.parametrize(
    ("arguments", "words"), [(["--help"], "simulate"), (["odds", "--help"], "--need"), (["simulate", "-h"], "--seed")]
)
def test_there_is_help(run, arguments, words):
    status, out, _ = run(*arguments)
    assert status == 0
    assert words in out


def test_a_run_that_would_take_hours_says_so_before_it_goes_on(run, monkeypatch):
    def stopped_early(*question):
        yield from itertools.islice(real(*question), 3)

    real = simulation.simulate
    monkeypatch.setattr(simulation, "simulate", stopped_early)
    monkeypatch.setattr(odds, "TIMED_SECONDS", 0)
    _, _, err = run("simulate", *HUGE, "--trials", "100000000", "--json")
    assert re.search(r"100,000,000 trials will take about \d+ (hours|minutes)", err)
    assert run("simulate", *EXAMPLE, "--trials", "100")[2] == ""
