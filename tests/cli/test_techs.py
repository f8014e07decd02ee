import json
import sys

import pytest

from companion.cli.main import main


@pytest.fixture
def techs(monkeypatch, capsys, tmp_path):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["companion", "techs", "--data", str(tmp_path / "data"), *map(str, arguments)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return stopped.value.code or 0, *capsys.readouterr()

    return run


@pytest.fixture
def names(techs):
    return lambda *arguments: {each["name"] for each in json.loads(techs(*arguments, "--json")[1])["technologies"]}


def test_both_sides_are_listed_dearest_first_and_the_tile_has_its_own_field(techs):
    answer = json.loads(techs("--research", 5, "--planets", "prestige=2", "--json")[1])
    assert [(each["name"], each["cost"], each["influence"]) for each in answer["technologies"]] == [
        *((name, 5, 2) for name in ("Executive Order", "Filibuster", "Lobbyist", "Party Whip", "Political Clout")),
        *((name, 3, 0) for name in ("Call In A Favor", "Campaign Trail", "Political Annexation")),
        *((name, 3, 0) for name in ("Targeted Lobbying", "Wheel & Deal")),
    ]
    assert [each["name"] for each in answer["upgrades"]] == ["Improved Political Influence"]


def test_escalation_adds_its_copies_and_the_promos(names):
    question = ("--research", 3, "--planets", " Advanced = 1, prestige=1,")
    assert names(*question, "--escalation") - names(*question) == {
        *("Improved Research", "Improved Trade", "Peace Treaty", "Freedom of Trade", "Double Time", "Secret Service")
    }


def test_ships_pay_for_escalations_copies_unless_agenda_33_is_active(names):
    question = ("--research", 0, "--planets", "metallic=1", "--escalation", "--fighters", 3)
    assert names(*question, "--agenda", 18) == {
        "Peace Treaty",
        "Thorough Survey",
        "Improved Survey",
        "Improved Warfare",
    }
    assert names(*question, "--agenda", 18, "--agenda", 33) == set()


def test_a_my_box_file_corrects_the_list(names, tmp_path):
    file = tmp_path / "box.json"
    file.write_text('{"my_box": 1, "corrections": {"Lobbyist": {"cost": 2, "planets": 0}}}')
    assert names("--research", 2, "--box", file) == {"Lobbyist"}


def test_the_readable_answer_says_what_a_little_more_would_open(techs):
    out = techs("--research", 4, "--planets", "prestige=2")[1]
    assert "Campaign Trail: 3 Research, 0 Influence" in out
    assert "With 1 more Research: Executive Order, Filibuster" in out


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (("--research", -1), "--research"),
        (("--research", 3, "--planets", "gaseous=1"), "gaseous"),
        (("--research", 3, "--planets", "fertile=-1"), "fertile"),
        (("--research", 3, "--planets", "fertile=1,fertile=2"), "twice"),
        (("--research", 3, "--agenda", 38), "--agenda"),
        (("--research", 3, "--box", "missing.json"), "missing.json"),
    ],
)
def test_bad_input_is_named(techs, arguments, named):
    status, out, error = techs(*arguments)
    assert (status, out, named in error, error.count("\n")) == (2, "", True, 1)


def test_a_utopian_planet_is_one_more_of_a_type_that_is_owned_and_never_a_new_one(names):
    def within_reach(planets):
        return names("--research", 5, "--escalation", "--planets", planets)

    found = within_reach("advanced=1,utopian=1")
    assert found == within_reach("advanced=2") and "Data Network" in found
    assert not found & {"Double Time", "Terraforming", "Biosphere", "War Path", "Thorough Survey"}
    assert within_reach("utopian=3") == set()
