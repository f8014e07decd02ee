import json

import pytest

from companion.core.errors import BadInput
from companion.oblivion.helper.box_file import changes, read_box, write_box
from companion.oblivion.model.box import Box
from companion.oblivion.model.settings import Costs, TechCorrection
from companion.oblivion.model.state import Planet

SENATE = Planet(name="Sénat", type="prestige", influence=3, annex=4, symbols=("politics",), clout_slots=1)
MINE = (
    Box(clout_mix=(9, 5, 7, 7, 7, 7), large_board=Costs(upcoming=(6, 5, 4, 3, 2)))
    .with_planet(SENATE)
    .corrected("tech:lobbyist", TechCorrection(influence=3))
)


def read(into=None, **fields):
    return read_box("box.json", json.dumps({"my_box": 1, **fields}).encode(), into or Box())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_box_arrives_whole(encoding):
    assert read_box("box.json", write_box(MINE).decode().encode(encoding), Box()) == MINE


def test_words_are_read_however_they_are_typed():
    planet = {"name": "Forum", "influence": 2, "type": " Prestige", "symbols": ["TRADE"], "warfare": "destroyer"}
    box = read(planets=[planet], corrections={"Tractor Beam": {"stack": "Exotic"}})
    assert [(each.type, each.symbols, each.warfare) for each in box.planets] == [("prestige", ("trade",), "Destroyer")]
    assert box.corrections == {"tech:tractor-beam": TechCorrection(stack="exotic")}


def test_an_import_keeps_what_the_file_leaves_out_and_says_what_it_changes():
    planets = [{"name": "SÉNAT", "influence": 4}, {"name": "Forum", "influence": 2}]
    now = read(MINE, planets=planets, corrections={"party whip": {"cost": 4}}, influence_at_5=1)
    assert (now.clout_mix[0], len(now.planets), set(now.corrections)) == (9, 2, {"tech:lobbyist", "tech:party-whip"})
    assert changes(MINE, now) == [
        "It adds 1 planet: Forum.",
        "Sénat: type not set in place of prestige; influence 4 in place of 3; annex not set in place of 4;"
        " symbols none in place of politics; clout slots 0 in place of 1.",
        "Party Whip: cost 4.",
        "The Influence of Oblivion's 5-cost technologies: 1 in place of 2.",
    ]


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"my_box": 2}, "Update the app"),
        ({"clout_mix": [7, 7]}, "clout_mix"),
        ({"clout_mix": [7, 7, 7, 7, 7, True]}, "clout_mix.5"),
        ({"clout_mix": [7, 7, 7, 7, 7, 43]}, "clout_mix.5"),
        ({"small_board": {"upcoming": [5, 4]}}, "small_board.upcoming"),
        ({"colour": "red"}, "colour: no such field"),
        ({"corrections": {"Lobbist": {"cost": 3}}}, "no technology called 'Lobbist'"),
        ({"corrections": {"Lobbyist": {"cost": 0}}}, "corrections.Lobbyist.cost"),
        ({"planets": [{"name": "A", "influence": -1}]}, "planets.0.influence"),
        ({"planets": [{"name": "A", "influence": float("nan")}]}, "planets.0.influence"),
        ({"planets": [{"name": "A", "influence": 1, "type": "gas"}]}, "planets.0.type"),
        ({"planets": [{"name": " ", "influence": 1}]}, "planets.0.name"),
        ({"planets": [{"name": "styku", "influence": 1}]}, "planets.0.name"),
        ({"planets": [{"name": "A", "influence": 1}, {"name": "a", "influence": 2}]}, "planets.1.name"),
    ],
)
def test_a_bad_file_is_refused_by_field(fields, named):
    with pytest.raises(BadInput, match=f"^box.json: .*{named}"):
        read(**fields)


@pytest.mark.parametrize(
    "content", [b"", b"[]", b'{"games": []}', b'{"my_box": 1', b"[" * 50_000, b" " * 300_000], ids=len
)
def test_another_kind_of_file_is_refused(content):
    with pytest.raises(BadInput, match=r"^box\.json: "):
        read_box("box.json", content, Box())


def test_whole_numbers_may_have_a_point_and_no_field_comes_twice():
    assert read(clout_mix=[9.0, 5, 7, 7, 7, 7]).clout_mix == (9, 5, 7, 7, 7, 7)
    with pytest.raises(BadInput, match="planets: given twice"):
        read_box("box.json", b'{"my_box": 1, "planets": [], "planets": []}', Box())
