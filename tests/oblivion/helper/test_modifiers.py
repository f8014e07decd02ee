import pytest

from companion.oblivion.helper.modifiers import hand_size, modifiers, unnamed_agendas
from companion.oblivion.model import cards
from companion.oblivion.model.state import Agenda
from tests.oblivion.holding import holding
from tests.oblivion.tables import ANN, BEN, Table


def lines(table, player=ANN, role=None):
    return {(each.text, each.source) for each in modifiers(table.game, player) if role in (None, *each.roles)}


def translator(first, second):
    return [f"Politics symbols can serve as {first} or {second}"]


NO_LEAD = ["Nothing after your turn: you have 0, the best of the others 0"]
LASTING = {
    "agenda:1": ["+1 gold Politics symbol"],
    "agenda:2": ["+1 Colonize symbol"],
    "agenda:3": ["+1 Influence if you traded the Agenda's Resource"],
    "agenda:4": ["+1 Influence if you traded the Agenda's Resource"],
    "agenda:8": ["Clout tokens can be traded like Resources"],
    "agenda:9": translator("Warfare", "Produce"),
    "agenda:10": translator("Trade", "Warfare"),
    "agenda:11": translator("Survey", "Trade"),
    "agenda:12": translator("Produce", "Survey"),
    "agenda:13": ["+2 Produce symbols"],
    "agenda:14": ["+2 Survey symbols"],
    "agenda:15": ["Attack costs −2"],
    "agenda:16": ["Hand size +1 for each Permanent Technology"],
    "agenda:17": ["Colonize costs +2"],
    "agenda:18": ["Research costs +2"],
    "agenda:19": ["−1 Resource in each Produce role", "−1 Resource in each Trade role"],
    "agenda:20": ["Attack costs +2"],
    "agenda:21": ["−2 Survey symbols", "Keep 1 more planet in each Survey role"],
    "agenda:22": ["Annex costs +1"],
    "agenda:23": ["No technology card may be played as an Action"],
    "agenda:24": ["Hand size −1 for each Permanent Technology, but 4 at least"],
    "agenda:26": ["+1 Influence for playing a 3-cost technology as an Action"],
    **{f"agenda:{number}": NO_LEAD for number in (25, 27, 28, 29, 30, 31, 34, 36)},
    "agenda:33": ["Ships may not pay for a technology"],
    "agenda:35": ["Reparations pay +1"],
    "tile:improved": ["Any planet can be annexed at 7", "+1 gold Politics symbol"],
    "tile:improved-mining": ["Attack costs −1 for Asteroids", "Colonize costs −1 for Asteroids"],
    "tech:party-whip": ["Draw a Clout token for each follower of your role"],
    "tech:filibuster": ["Draw a Clout token when you dissent"],
    "tech:lobbyist": ["+1 gold Politics symbol"],
    "tech:political-clout": ["Each draw of Clout is 1 token larger"],
    "tech:grassroots-movement": ["Colonize symbols can serve as Politics"],
    "tech:trade-deal": ["Trade symbols can serve as Politics"],
    "tech:police-state": ["Ships can serve as Politics"],
    "tech:adaptability": ["Plain Research cards can serve as any symbol"],
    "tech:wealth-of-knowledge": ["Plain Survey cards can serve as any symbol when you lead"],
    "tech:black-market": ["Resources can serve as any symbol"],
    "tech:warfare-technology": ["Ships can serve as Research"],
    "tech:fertile-ground": ["+1 Colonize symbol", "+1 Produce symbol", "+1 Research symbol"],
    "tech:imperialism": ["+1 Survey symbol", "+1 Trade symbol", "+1 Warfare symbol"],
    "tech:bureaucracy": [
        "+1 symbol when you follow Survey, Warfare, Produce, Trade or Research",
        "You may settle or attack as a follower",
    ],
    "tech:scorched-earth-policy": ["Attack costs −2", "A planet that you attack holds no Resources"],
    "tech:peace-treaty": ["+1 Influence if you dissented with a Peace Treaty"],
    "tech:freedom-of-trade": [
        "+2 Trade symbols",
        "Produce symbols can serve as Trade when you follow",
        "Trade symbols can serve as Produce when you follow",
    ],
    "tech:scientific-method": [
        "+1 Research symbol",
        "As Leader, buy a second technology with other symbols and planets",
    ],
    "tech:oversight-committee": ["Hand size +1"],
    "tech:coalition": ["Exotic planets count as any type for a technology"],
    "tech:perception-filter": ["+1 Survey symbol", "Discard one of your planets to keep an extra one"],
}


def listed_for(key, *, actions):
    found = modifiers(holding(key).game, ANN)
    return [each.text for each in found if each.rule == key and (each.topic == "Actions") == actions]


@pytest.mark.parametrize("key", LASTING)
def test_what_a_card_changes_while_it_is_in_force(key):
    assert listed_for(key, actions=False) == LASTING[key]


@pytest.mark.parametrize(
    ("key", "actions"),
    [
        ("agenda:26", []),
        ("agenda:32", ["Once a turn: Discard Food for Influence and Clout"]),
        ("tech:productivity", ["1 more Action each turn"]),
        ("tech:well-oiled-machine", ["A second Role phase each turn"]),
        ("tech:survey-team", ["Action: Take the top planet (from your hand)"]),
        ("planet:Terra Prime", ["Action: Settle a planet"]),
    ],
)
def test_the_actions_that_a_card_gives(key, actions):
    assert listed_for(key, actions=True) == actions


def test_oversight_committee_raises_the_hand_size():
    assert hand_size(holding("tech:oversight-committee").game, ANN).total == 6


def test_every_permanent_technology_is_listed_for_its_owner_alone():
    for card in (card for card in cards.techs().values() if card.permanent):
        game = Table().give_tech(ANN, card.name).game
        assert [card.key in {each.rule for each in modifiers(game, seat)} for seat in (ANN, BEN)] == [True, False]


def test_a_role_shows_what_changes_it_with_each_source():
    table = Table(active=[17, 2, 9, None]).give_planet(ANN, name="Farm", up=True, symbols=("colonize",))
    table.give_planet(ANN, name="Hidden", symbols=("colonize",))
    assert lines(table, role="colonize") == {
        ("Colonize costs +2", "Agenda: Colonize costs +2"),
        ("+1 Colonize symbol", "Agenda: +1 Colonize"),
        ("+1 Colonize symbol", "Farm"),
    }
    assert lines(table, role="warfare") == {
        ("Politics symbols can serve as Warfare or Produce", "Agenda: Politics as Warfare or Produce")
    }


def test_a_most_agenda_says_how_the_player_stands():
    table = Table(active=[27, None, None, None]).give_planet(ANN, type="fertile", up=True)
    assert ("+1 Influence after your turn: you have 1, the best of the others 0", "Agenda: Most Fertile") in lines(
        table
    )
    assert ("Nothing after your turn: you have 0, the best of the others 1", "Agenda: Most Fertile") in lines(
        table, BEN
    )


@pytest.mark.parametrize(("active", "size"), [([], 6), ([16], 9), ([24], 4), ([16, 24], 6)])
def test_hand_size_counts_planets_and_permanent_technologies(active, size):
    table = Table(active=[*active, None, None, None, None][:4]).give_planet(ANN, up=True, hand=1)
    table.give_tech(ANN, "Lobbyist", "Filibuster", "Productivity", "Executive Order")
    assert hand_size(table.game, ANN).total == size


def test_an_unnamed_active_agenda_is_owned_up_to():
    game = Table().game
    assert unnamed_agendas(game) == []
    assert "1 Active Agenda not named" in unnamed_agendas(game.but(board=game.board.but(active=(Agenda(), None))))[0]
