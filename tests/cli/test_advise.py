import json
import subprocess
import sys
from operator import mul

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.core.errors import BadInput
from companion.oblivion.advice.position_file import PositionFile, declaration_json, plan_json, read_position
from companion.oblivion.advice.search import ranked_plans
from companion.oblivion.advice.work import finish
from tests.browser.harness import ROOT

POSITION = {
    "costs": [5, 4, 3, 2],
    "upcoming": [27, 28, 29, 30],
    "active": [22, None, 17, None],
    "symbols": 6,
    "clout": 1,
    "planets": {"Café": 4, "Styku": None},
    "declared": "activate 30",
}


def advise(tmp_path, *positions, flags=()):
    files = [tmp_path / f"{number}.json" for number in range(len(positions))]
    for file, position in zip(files, positions, strict=True):
        if position is not None:
            file.write_text(json.dumps(position))
    command = [sys.executable, "-m", "companion", "advise", *files, *flags]
    return subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=False)


def planned(raw=None, **changes):
    asked = read_position(raw or json.dumps(POSITION | changes).encode())
    if asked.position.declared is None:
        return list(map(declaration_json, asked.declarations().choices))
    return list(map(plan_json, finish(ranked_plans(asked.position, asked.sides))))


def test_each_file_gets_one_line_of_json(tmp_path):
    done = advise(tmp_path, POSITION, POSITION | {"symbols": 0}, flags=["--json"])
    rich, poor = (json.loads(line)["plans"] for line in done.stdout.splitlines())
    assert rich[0]["proposals"] == ["activate 30", "annex Café"]
    assert [plan["proposals"] for plan in poor] == [[]]


def test_the_readable_form_calls_its_ranking_an_estimate(tmp_path):
    assert "5 plans, ranked by an estimate" in advise(tmp_path, POSITION).stdout


@pytest.mark.parametrize(("second", "told"), [(POSITION | {"symbols": -1}, "symbols"), (None, "no such file")])
def test_a_bad_file_is_named_and_nothing_is_printed(tmp_path, second, told):
    done = advise(tmp_path, POSITION, second, flags=["--json"])
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert "1.json" in done.stderr and f": {told}" in done.stderr


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("active", [27, None, None, None]),
        ("upcoming", [30, 30, 29, 28]),
        ("upcoming", [27, 28, 30]),
        ("upcoming", [37, 28, 29, 30]),
        ("active", [0, None, None, None]),
        ("costs", [5, 4]),
        ("costs", [5, 4, 3, -2]),
        ("active_costs", []),
        ("symbols", 2.5),
        ("symbols", True),
        ("symbols", None),
        ("clout", 43),
        ("clouts", 1),
        ("planets", {"Styku": 4, "styku ": 5}),
        ("planets", ["Styku"]),
        ("declared", "activate 22"),
        ("declared", "dismiss 30"),
        ("declared", "annex Styku"),
        ("declared", "annex Nowhere"),
        ("declared", "abdicate"),
        ("leading", [22]),
        ("turns", 0),
        ("support", []),
        ("support", [0.5, 0.2]),
        ("support", [1.5, -0.5]),
        ("support", [float("nan")]),
        ("support", [True]),
        ("players", 1),
        ("victory", "yes"),
    ],
)
def test_a_malformed_or_impossible_position_is_refused_by_its_field(field, value):
    with pytest.raises(BadInput, match=f"^{field}"):
        planned(**{field: value})


def test_a_field_given_twice_is_refused():
    with pytest.raises(BadInput, match=r"^symbols: given twice"):
        planned(json.dumps(POSITION).replace("{", '{"symbols": 9, ', 1).encode())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_as_windows_saves_it_reads_the_same(encoding):
    text = json.dumps(POSITION | {"declared": " Activate  30"}, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    assert planned(text.encode(encoding)) == planned()


def test_active_costs_price_the_dismissals():
    dismissals = [plan["proposals"][1:] for plan in planned(active_costs=[9, 9, 1, 9], planets={})]
    assert sorted(dismissals) == [[], ["dismiss 17"]]


def test_who_leads_changes_the_order_and_never_the_plans():
    mine, theirs = planned(leading=[30], turns=5, planets={}), planned(rival_leading=[30], turns=5, planets={})
    assert theirs[0]["proposals"] == ["activate 30", "dismiss 30"] == mine[-1]["proposals"]
    assert sorted(plan["proposals"] for plan in mine) == sorted(plan["proposals"] for plan in theirs)


GAMBLE = {
    "costs": [5, 4, 3, 2],
    "upcoming": [None, None, 27, 2],
    "active": [None] * 4,
    "symbols": 2,
    "turns": 6,
    "leading": [27],
    "support": [0.5, 0.3, 0.2],
}


def test_without_a_declaration_it_says_what_to_declare(tmp_path):
    found = json.loads(advise(tmp_path, GAMBLE, flags=["--json"]).stdout)["declarations"]
    assert [(each["proposal"], each["needs"], each["fallback"]) for each in found] == [
        ("activate 27", 1, "activate 2"),
        ("activate 2", 0, None),
    ]
    assert advise(tmp_path, GAMBLE).stdout.startswith("Declare Most Fertile: it needs 1 from anyone")


def test_what_is_expected_is_the_best_plans_influence_averaged_over_the_support():
    support = [0.1, 0.2, 0.3, 0.4]
    for each in planned(declared=None, symbols=2, support=support):
        best = [planned(declared=each["proposal"], symbols=2 + given)[0]["influence"] for given in range(4)]
        assert each["expected"] == pytest.approx(sum(map(mul, support, best)), abs=0.011)


def test_traditional_victory_claims_a_planet():
    best = planned(victory="upcoming", symbols=9, clout=0, planets={"Styku": None}, declared="activate 37")[0]
    assert best["proposals"] == ["activate 37", "claim Styku"]


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 40) | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.text(max_size=4), inner, max_size=3),
    max_leaves=6,
)
CHANGED = st.dictionaries(st.sampled_from(list(PositionFile.model_fields)), VALUES, max_size=2)


@given(st.binary(min_size=1, max_size=40) | CHANGED.map(lambda changes: json.dumps(POSITION | changes).encode()))
def test_any_file_gives_plans_or_a_plain_refusal(raw):
    try:
        assert planned(raw)
    except BadInput as error:
        assert str(error)
