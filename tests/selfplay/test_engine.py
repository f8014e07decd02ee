"""The engine against the rulebooks."""

from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from selfplay import match
from selfplay.engine import actions, empire, events, politics, roles, symbols, turns
from selfplay.engine.cards import FACES, ROLE_CARDS, base_planets, technologies
from selfplay.engine.events import Play, Proposal
from selfplay.engine.table import Token
from selfplay.players.planner import at_random

ROLE_CARDS_IN_THE_BOX = {2: 94, 3: 112, 4: 112, 5: 136}


def planet(name):
    return next(each for each in base_planets() if each.name == name)


def tech(name):
    return next(each for each in technologies() if each.name == name)


def table(players=4, active=(None,) * 4, upcoming=(27, 28, 29, 30)):
    """Seat 0 is to play, and nobody has anything."""
    game = turns.new_game(Random(1), players)
    game.first = game.turn = 0
    game.active, game.upcoming = list(active), list(upcoming)
    game.agenda_deck = [number for number in range(1, 32) if number not in (*active, *upcoming)]
    for player in game.players:
        player.hand, player.down = [], []
    return game


def do(game, step, *choices):
    game.todo = [step]
    game.run()
    for choice in choices:
        game.apply(choice)


def check_that_nothing_is_lost(game):
    players, count = game.players, len(game.players)
    piles = [pile for p in players for pile in (p.deck, p.hand, p.discards, p.aside, p.removed, *p.tucked.values())]
    held = [card for pile in piles for card in pile]
    assert sum(not card.cost for card in held) + sum(game.stacks.values()) == ROLE_CARDS_IN_THE_BOX[count]
    permanents = [card for p in players for card in p.techs if card.permanent]
    bought = [card.piece for card in held + permanents if card.cost]
    assert len(bought) + len({card.piece for card in game.techs}) == 39 + 11
    played = game.politics.played if game.politics else []
    faces = game.bag + game.clout_discards + played + [token.face for p in players for token in p.clout]
    assert Counter(faces) == dict.fromkeys(FACES, 7)
    assert game.supply + sum(p.influence for p in players) == (32 if count == 5 else 24)
    assert sorted(filter(None, game.agenda_deck + game.upcoming + game.active)) == list(range(1, 32))
    planets = game.planet_deck + game.planet_discards + [each for p in players for each in p.up + p.down]
    assert len(planets) == len(set(planets)) == 27 + 14 + count
    for p in players:
        assert p.fighters >= 0
        assert Counter(p.empty + p.slotted) <= Counter(slot for each in p.up for slot in each.slots)


@settings(max_examples=40, deadline=None)
@given(st.integers(0, 10**9), st.lists(st.booleans(), min_size=2, max_size=5), st.booleans())
def test_cards_tokens_and_influence_are_conserved(seed, careless, showered):
    rng, count = Random(seed), len(careless)
    planners = match.seated(seed, match.tastes(seed, count))
    game = turns.new_game(rng, count)
    while showered and game.techs:  # So that the dear cards are played too.
        empire.Buy(rng.randrange(count), 7).take(game, rng.choice(game.techs))
    game.run()
    while not game.over:
        seat = game.step.seat
        game.apply((at_random(rng) if careless[seat] else planners[seat])(game))
        check_that_nothing_is_lost(game)
    assert game.round == game.last_round


@pytest.mark.parametrize("seed", range(8))
def test_the_events_add_up_to_the_table(seed):
    score, clout = Counter(), Counter()

    def listen(event, game):
        match event:
            case events.InfluenceGained():
                score[event.seat] += event.amount
            case events.PlanetFlipped():
                score[event.seat] += event.planet.influence
            case events.TechGained():
                score[event.seat] += event.tech.influence
            case events.CloutDrawn():
                clout[event.seat] += len(event.faces)
            case events.CloutSpent():
                clout[event.seat] -= len(event.faces)
        for seat, player in enumerate(game.players):
            assert (score[seat], clout[seat]) == (player.score, len(player.clout))

    assert match.play(seed, 2 + seed % 4, listener=listen).scores == match.play(seed, 2 + seed % 4).scores


def test_a_copy_plays_on_without_touching_the_game():
    game, seats = turns.new_game(Random(3), 3), [at_random(Random(3))] * 3
    while game.round < 5:
        game.apply(seats[0](game))
    before = repr(game)
    assert match.finish(game.copy(Random(4)), seats).over
    assert repr(game) == before


def test_an_illegal_action_is_refused():
    with pytest.raises(ValueError, match="legal"):
        table().apply("win")


def test_every_technology_that_is_played_has_an_action():
    for card in technologies():
        assert card.permanent or set(actions.CHOICES.get(card.name, [card.name])) <= set(actions.EFFECTS)


@pytest.mark.parametrize(
    ("players", "led", "last"),
    [(2, ["produce"] * 99, 10), (3, ["produce", "trade"] * 99, 15), (4, ["produce"] * 8 + ["survey"] * 99, 24)],
)
def test_the_round_is_finished_and_one_more_is_played(players, led, last):
    def choose(game):
        return led[game.turns - 1] if isinstance(game.step, roles.Lead) else game.legal_actions()[0]

    assert match.finish(turns.new_game(Random(1), players), [choose] * players).turns == last


@pytest.mark.parametrize(("tokens", "active", "left"), [(2, 27, 0), (1, None, 1)])
def test_the_rulebooks_example_of_a_politics_role(tokens, active, left):
    game = table()
    game.players[0].clout = [Token("survey")] * tokens
    game.players[1].hand = [ROLE_CARDS["politics"]] * 2
    do(game, roles.Lead(0), "politics", Proposal("activate", 0, 27), Play(2, 0, 2, 0, 0))
    if not active:
        assert [each.agenda for each in game.legal_actions() if each] == [28, 29, 30]
        game.apply(None)
    assert game.active[0] == active
    assert [len(player.clout) for player in game.players] == [left, 2, 0, 0]
    assert game.upcoming == ([2, 1, 28, 29] if active else [1, 27, 28, 29])


@pytest.mark.parametrize(
    ("before", "after"), [((22, None, 17, None), [30, 22, 17, None]), ((1, 2, 3, 4), [30, 1, 2, 3])]
)
def test_an_activation_bumps_only_as_far_as_a_gap(before, after):
    game = table(active=before)
    do(game, actions.ExecutiveOrder(0), Proposal("activate", 3, 30))
    assert game.active == after


def test_a_most_agenda_pays_only_the_turns_player_and_no_tie():
    game = table(active=(27, 28, 29, None))
    game.players[0].up = [planet("Styku"), planet("Voson")]
    game.players[1].up = [planet("Idroyos"), planet("Lyttle")]
    turns._end(game, 0)
    assert [player.influence for player in game.players] == [1, 0, 0, 0]


def test_a_trade_earns_each_card_once():
    game = table(active=(3, 4, None, None))
    game.agenda_resources = {3: "water", 4: "iron"}
    game.marks = {"Diverse Markets": frozenset(), "Specialization": "water"}
    game.players[0].loose = ["water", "water", "food"]
    do(game, empire.Trade(0, 3, in_role=True))
    assert game.players[0].influence == 3 + 1 + 2 + 2


def test_a_translator_leaves_out_politics_role_cards():
    game = table(active=(9, 1, None, None))
    game.players[0].hand = [ROLE_CARDS["politics"], tech("Executive Order"), ROLE_CARDS["warfare"]]
    game.players[0].clout = [Token("trade")]
    assert symbols.means(game, 0, "warfare").plays()[-1].symbols == 1 + 2 + 1 + 1
    assert symbols.means(game, 0, "survey").plays()[-1].symbols == 0


def test_costs_under_the_agendas():
    game, styku = table(active=(17, 2, 20, 22)), planet("Styku")
    game.players[0].down, game.players[0].improved = [styku], True
    assert empire.colonies_missing(game, 0, styku) == 4 + 2 - 1
    assert empire.attack_cost(game, 0, styku) == 5 + 2
    assert politics.price(game, 0, Proposal("annex", planet=styku)) == 7 + 1


def test_a_technology_needs_its_planets_and_takes_its_other_side():
    game = table()
    game.players[0].up = [planet("Styku"), planet("Gerdland"), planet("Voson")]
    reach = {card.name for card in empire.within_reach(game, 0, 7)}
    assert {"Fertile Ground", "Police State"} <= reach
    assert not {"Bureaucracy", "War Path", "Trade Deal"} & reach
    do(game, empire.Buy(0, 5), tech("Fertile Ground"))
    assert tech("Abundance") not in game.techs
    assert game.scores[0] == 3 + 3 + 3 + 2
