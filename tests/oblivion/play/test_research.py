from collections import Counter

import pytest

from companion.core.chance import Chance
from companion.core.journal import Journal
from companion.oblivion.model import cards
from companion.oblivion.model.settings import Options, TechCorrection
from companion.oblivion.model.state import Tech
from companion.oblivion.play import empires, research
from companion.oblivion.play.empires import AddTech
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.rules import RULES
from tests.oblivion.looking import leads
from tests.oblivion.tables import ANN, BEN, Table


def test_the_boxes_hold_as_many_cards_as_their_lids_say():
    pieces = Counter()
    for copy in (copy for card in cards.techs().values() for copy in card.printed):
        pieces[copy.box] += 0.5 if copy.back else 1
    assert [pieces[box] for box in ("base", "escalation", "oblivion", "promo")] == [39, 32, 11, 2]
    planets = Counter((card.needs, card.start) for card in cards.planets().values() if not card.unsure)
    assert planets == {(None, False): 27, (None, True): 6, ("escalation", False): 15, ("escalation", True): 6}


@pytest.mark.parametrize(
    ("name", "planets", "short"),
    [
        ("Logistics", "metallic metallic fertile", 1),
        ("Logistics", "metallic metallic utopian", 0),
        ("Lobbyist", "prestige utopian", 0),
        ("Lobbyist", "utopian utopian", 1),
        ("War Path", "advanced utopian", 1),
        ("Synthesize", "advanced fertile metallic", 0),
        ("Synthesize", "advanced advanced advanced", 2),
        ("Synthesize", "advanced fertile utopian", 1),
        ("Double Time", "fertile fertile", 1),
        ("Double Time", "fertile prestige", 0),
        ("Double Time", "fertile asteroid", 1),
        ("Double Time", "utopian utopian", 2),
        ("Double Time", "advanced utopian", 1),
        ("Double Time", "utopian prestige", 1),
        ("Cryptography", "exotic", 1),
    ],
)
def test_how_many_planets_are_lacking(name, planets, short):
    card, have = cards.techs()[cards.tech_key(name)], Counter(planets.split())
    assert min(research.shortfall(card, stack, have).number for stack in card.stacks) == short


def test_coalition_makes_exotic_planets_wild_but_each_counts_once():
    wild = research.wild_types(Table(exotica=True).give_tech(ANN, "Coalition").game, ANN)

    def short(key, exotic):
        return research.shortfall(cards.techs()[key], "metallic", {"exotic": exotic}, wild).number

    assert [short("tech:war-path", 2), short("tech:double-time", 1), short("tech:double-time", 2)] == [0, 1, 0]


def stacks_left(table, key):
    return [copy.stack for copy in research.copies_left(table.game, research.tech_in_game(table.game, key))]


def test_a_copy_is_taken_from_its_own_stack_or_from_any_if_that_is_not_known():
    table = Table()
    known, untold = (
        AddTech(player=ANN, tech=Tech(key="tech:improved-trade", stack=each)) for each in ("fertile", None)
    )
    assert stacks_left(table.play(known, known), "tech:improved-trade") == ["metallic", "metallic"]
    assert stacks_left(table.play(untold, untold), "tech:improved-trade") == []


def test_each_peace_treaty_is_the_back_of_its_own_stacks_card():
    table = Table(escalation=True).give_tech(ANN, "Biosphere")
    table.play(AddTech(player=BEN, tech=Tech(key="tech:peace-treaty", stack="advanced")))
    left = [stacks_left(table, f"tech:{name}") for name in ("peace-treaty", "freedom-of-trade", "thorough-survey")]
    assert left == [["metallic"], [], ["metallic"]]


def test_scenarios_hand_out_exoticas_cards_and_the_improved_tiles():
    scenarios = ("Alienese", "Mining Conglomerate", "Battlecruiser")
    game = open_game(Setup(scenarios=scenarios, options=Options(escalation=True, exotica=True)), Chance("setup"))
    assert [([*map(empires.tech_name, player.techs)], player.tiles) for player in game.players] == [
        (["Xenolinguistics", "Rosetta Fish"], ()),
        (["Tractor Beam"], ("tile:improved-mining",)),
        ([], ("tile:improved-fleet",)),
    ]


def test_new_card_data_leaves_a_saved_game_as_it_was(monkeypatch):
    table = Table().give_tech(ANN, "War Path")
    changed = cards.techs()["tech:war-path"].but(influence=9, permanent=True)
    monkeypatch.setitem(cards.techs(), changed.key, changed)
    saved = table.journal
    again = Journal.replay(RULES, "seed", saved.states[0], saved.entries).state
    assert (again, empires.running_total(again, ANN)) == (table.game, 2)


@pytest.mark.parametrize(
    ("name", "planets", "lacking"),
    [
        ("War Path", "metallic", "1 more Metallic planet"),
        ("Synthesize", "fertile", "2 more Advanced and Metallic planets"),
        ("Double Time", "metallic", "1 more planet of a second type"),
        ("Double Time", "prestige", "1 more Metallic planet"),
        ("Double Time", "", "2 more Metallic planets"),
    ],
)
def test_which_planets_are_lacking(name, planets, lacking):
    card = cards.techs()[cards.tech_key(name)]
    assert research.shortfall(card, card.stacks[-1], Counter(planets.split())).words() == lacking


@pytest.mark.parametrize(
    ("name", "stack", "planets", "short"),
    [
        ("Synthesize", "diverse", "fertile exotic", 1),
        ("Synthesize", "diverse", "fertile advanced metallic exotic", 0),
        ("Cryptography", "exotic", "exotic", 1),
        ("Double Time", "metallic", "metallic exotic", 0),
        ("Double Time", "metallic", "metallic metallic", 1),
        ("War Path", "metallic", "metallic metallic metallic", 0),
    ],
)
def test_a_wild_planet_stands_in_for_one_that_is_lacking(name, stack, planets, short):
    card = cards.techs()[cards.tech_key(name)]
    assert research.shortfall(card, stack, Counter(planets.split()), ("exotic",)).number == short


@pytest.mark.parametrize(
    ("name", "needs"),
    [
        ("Lobbyist", "2 face-up Prestige planets"),
        ("Improved Trade", "1 face-up Fertile, Metallic or Advanced planet"),
        ("Synthesize", "a face-up Advanced, Fertile and Metallic planet"),
        ("Double Time", "1 face-up Advanced, Fertile or Metallic planet and one of a second type"),
    ],
)
def test_what_a_technology_needs(name, needs):
    assert research.prerequisite(cards.techs()[cards.tech_key(name)]) == needs


def test_a_correction_changes_only_the_figures_that_it_gives():
    table = Table(corrections={"tech:war-path": TechCorrection(cost=4, stack="fertile")})
    card = research.tech_in_game(table.game, "tech:war-path")
    assert (card.cost, card.influence, card.planets, card.stacks) == (4, 2, 2, ("fertile",))
    assert card in research.techs_in_game(table.game)


@pytest.mark.parametrize(
    ("key", "box"), [("tech:secret-service", "escalation"), ("tech:annex", "escalation"), ("tech:coalition", "exotica")]
)
def test_a_technology_comes_with_its_box(key, box):
    assert [bool(research.tech_in_game(Table(**{box: used}).game, key)) for used in (False, True)] == [False, True]


def test_a_technology_is_worth_naming_if_it_changes_clout_politics_or_turns_and_is_left():
    def worth(table):
        return {card.name for card in research.worth_naming(table.game)}

    translators = {"Grassroots Movement", "Police State", "Trade Deal"}
    left = {"Lobbyist", "Political Clout", "Logistics", *translators}
    assert worth(Table()) == {"Party Whip", "Filibuster", *left}
    assert worth(Table(escalation=True).give_tech(BEN, "Filibuster")) == {"Peace Treaty", "Well Oiled Machine", *left}
    assert worth(Table(scored_only=True)) == set()


def test_a_card_in_several_stacks_lacks_a_planet_of_any_of_their_types():
    card, have = cards.techs()["tech:improved-survey"], research.face_up_types(Table().play(leads(BEN)).game, ANN)
    lacking = research.any_of([research.shortfall(card, stack, have) for stack in card.stacks])
    assert lacking.words("more") == "1 more Advanced, Fertile or Metallic planet"
    assert research.face_up_types(Table().play(leads(BEN, count=2)).game, BEN) == {"fertile": 2}


def test_a_copy_from_an_unknown_stack_leaves_both_stacks_possible():
    table = Table().play(AddTech(player=ANN, tech=Tech(key="tech:improved-trade")))
    assert sorted(stacks_left(table, "tech:improved-trade")) == ["fertile", "fertile", "metallic", "metallic"]
