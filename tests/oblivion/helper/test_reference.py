import ast
from pathlib import Path

import pytest

import companion
from companion.oblivion.helper import reference
from companion.oblivion.model import cards
from companion.oblivion.model.box import Box
from companion.oblivion.model.settings import Settings

PACKAGE = Path(companion.__file__).parent
REFERENCE = reference.reference_for(Box())
KEY_AT = {"refuse": 0, "impossible": 0, "Refusal": 0, "Reminder": 1, "Reason": 1, "explain": -1}


def find(key):
    return next((entry for entry in REFERENCE.articles if entry.key == key), None)


def search(query):
    return REFERENCE.look_up(query).articles


def cited_keys():
    """Every key that is written out where a rule is cited."""
    for path in PACKAGE.rglob("*.py"):
        if "twilight" in path.relative_to(PACKAGE).parts:
            continue
        for call in (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)):
            called, args = call.func, call.args
            if getattr(called, "id", "") == "partial" and args:
                called, *args = args
            at = KEY_AT.get(getattr(called, "attr", None) or getattr(called, "id", None))
            if at is not None and len(args) > max(at, 0) and isinstance(args[at], ast.Constant) and args[at].value:
                yield args[at].value


def test_every_rule_that_the_code_cites_has_an_entry():
    cited = set(cited_keys())
    assert {"must-spend", "double-sided", "setting:clout_mix"} <= cited
    assert [key for key in cited if find(key) is None] == []


def test_every_card_and_table_setting_has_an_entry():
    keys = [*cards.by_key(), *(f"setting:{field}" for field in Settings.model_fields if not field.endswith("_checked"))]
    assert [key for key in keys if find(key) is None] == []


def test_keys_are_unique_and_every_link_leads_somewhere():
    keys = [entry.key for entry in REFERENCE.articles]
    assert len(keys) == len(set(keys))
    assert {other for entry in REFERENCE.articles for other in entry.see} <= set(keys)


def test_an_agendas_entry_gives_its_effect_its_bonus_and_its_ruling():
    entry = find("agenda:22")
    assert "Every Annex cost is 1 higher" in entry.text
    assert "Bonus: Everyone else flips" in entry.text
    assert "Traditional Victory" in entry.ruling


def test_what_is_not_known_of_a_card_is_said_to_be_unknown():
    entry = find("tech:tractor-beam")
    assert "does not have this card's text" in entry.text
    assert "does not know which planets" in entry.details
    assert entry.figures.startswith("Cost unknown")


@pytest.mark.parametrize(
    ("query", "key"),
    [
        ("poice state", "tech:police-state"),
        ("Police State", "tech:police-state"),
        ("filibustr", "tech:filibuster"),
        ("agenda 27", "agenda:27"),
        ("most fert", "agenda:27"),
        ("compulsory", "must-spend"),
        ("bump", "activate"),
        ("tie-break", "scoring"),
        ("STYKU", "planet:Styku"),
        ("grass roots", "tech:grassroots-movement"),
        ("party wip", "tech:party-whip"),
        ("partywhip", "tech:party-whip"),
        ("wheelanddeal", "tech:wheel-deal"),
        ("call in a favour", "tech:call-in-a-favor"),
        ("lobbyist card", "tech:lobbyist"),
        ("battle cruiser", "battlecruiser"),
        ("end of game", "end-trigger"),
        ("what happens when the bag is empty?", "reshuffle"),
        ("how many cards in hand", "hand-size"),
        ("what does dissent do", "following"),
        ("who goes first?", "setup"),
        ("what is clout", "clout"),
        ("discard food to collect", "agenda:32"),
        ("how do I annex a planet", "annex"),
        ("Gain 2 Survey symbols", "agenda:14"),
        ("attacking requires 2 more", "agenda:20"),
        ("attacking requires 2 less", "agenda:15"),
        ("colonize costs increase", "agenda:17"),
        ("all others downgrade", "agenda:22"),
        ("most different types", "agenda:31"),
        ("spend ships for research", "agenda:33"),
        ("target planet until end of turn", "tech:campaign-trail"),
    ],
)
def test_search_finds_what_was_meant_first(query, key):
    assert search(query)[0].key == key


def test_every_card_is_found_by_its_name_however_it_is_spaced():
    for card in cards.by_key().values():
        for query in (card.name, card.name.replace(" ", "").lower()):
            assert card.key in [entry.key for entry in search(query)[:3]], query


def test_words_that_no_entry_has_find_nothing_and_spoil_nothing():
    assert search("xyzzy") == search("?!") == []
    assert search("xyzzy filibuster")[0].key == "tech:filibuster"


def test_a_card_shows_its_figures_and_each_of_its_copies():
    entry = find("tech:peace-treaty")
    assert entry.figures == "Cost 3 · Advanced, Fertile or Metallic · 0 Influence · Permanent"
    assert "Fertile stack; or bought for 3 Fighters; Biosphere on its other side." in entry.details
    assert "Action: produce 2 Resources. Slots for Food and Water." in find("planet:Vierra").text
