import json
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli.main import main


@pytest.fixture
def battle(monkeypatch, capsys):
    def run(attacker, defender, *flags):
        arguments = ["companion", "twilight", "battle", "--attacker", attacker, "--defender", defender, *flags]
        monkeypatch.setattr(sys, "argv", arguments)
        with pytest.raises(SystemExit) as end:
            main()
        return end.value.code or 0, *capsys.readouterr()

    return run


def test_the_documented_example(battle):
    status, out, err = battle("fighter=1", "fighter=1", "--json")
    assert (status, err) == (0, "")
    assert json.loads(out) == {"attacker": "4/9", "draw": "1/9", "defender": "4/9", "exact": True}


def test_a_side_given_twice_is_added_up(battle):
    assert battle("fighter=1", "warsun=1", "--attacker", "cruiser=2") == battle("fighter=1,cruiser=2", "warsun=1")


def test_six_large_ships_a_side_are_still_exact(battle):
    result = json.loads(battle("warsun=6", "warsun=1,dreadnought=5", "--json")[1])
    assert result["exact"] and "/" in result["attacker"]


def test_seven_on_a_side_give_decimals(battle):
    result = json.loads(battle("ground=7", "ground=5", "--json")[1])
    assert result.pop("exact") is False
    assert sum(map(float, result.values())) == pytest.approx(1)


def test_the_readable_answer_states_the_casualty_order(battle):
    out = battle(" Fighter = 5, cruiser=0,", "warsun=1")[1]
    assert "5 Fighters against 1 War Sun" in out and "34.9" in out and "Damage is sustained first" in out


@pytest.mark.parametrize(
    ("attacker", "defender", "words"),
    [
        ("", "fighter=1", "--attacker: give at least one unit"),
        ("fighter=1", "fighter=0", "--defender: give at least one unit"),
        ("flagship=1", "fighter=1", "'flagship' is not a unit"),
        ("fighter", "fighter=1", "needs a whole number"),
        ("fighter=-1", "fighter=1", "needs a whole number"),
        ("fighter=1,fighter=2", "fighter=1", "given twice"),
        ("fighter=20,cruiser=11", "fighter=1", "30 units at most"),
        pytest.param("fighter=" + "9" * 9000, "fighter=1", "30 units at most", id="thousands of digits"),
        ("ground=1,cruiser=1", "ground=1", "ground cannot be in a battle with ships"),
        ("ground=1", "fighter=1", "ground cannot be in a battle with ships"),
    ],
)
def test_bad_input_gets_one_plain_message(battle, attacker, defender, words):
    status, out, err = battle(attacker, defender, "--json")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert words in err


def test_the_command_loads_neither_flet_nor_pydantic():
    code = "import sys, companion.cli.twilight; print({'flet', 'pydantic'} & set(sys.modules))"
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "set()"
