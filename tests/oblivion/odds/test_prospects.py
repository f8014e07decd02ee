from fractions import Fraction
from itertools import combinations, product
from math import comb
from random import Random

import pytest

from companion.oblivion.model.state import Proposal
from companion.oblivion.model.words import FACES
from companion.oblivion.odds import tryout
from companion.oblivion.odds.bench import Bench
from companion.oblivion.odds.knowledge import faces
from companion.oblivion.odds.prospects import Cards, Goal, cards_of, prospects_of
from companion.oblivion.odds.tryout import ME, by_hand
from companion.oblivion.play.clout import DiscardClout, DrawClout
from companion.oblivion.play.politics import Answer, Declare, FinishPolitics
from companion.oblivion.rules import RULES
from tests.oblivion.tables import ANN, BEN, CHO, Table


def counts(**roles):
    return tuple(roles.get(face, 0) for face in FACES)


def seat(*piles, extra=0, translated=(), **more):
    return prospects_of(by_hand(*piles, **more), ME, ME, Cards(extra, frozenset(translated)))


def serves(hand, goal, translated):
    """Tries every way of using each token as its own role or as a translated one."""
    for used in product(*({face, *translated} for face in hand)):
        wanted = [(used.count(face), amount) for face, amount in zip(FACES, goal.wanted, strict=True) if amount]
        if goal.mode == "mix":
            met = sum(got for got, _ in wanted) >= sum(goal.wanted)
        else:
            met = (any if goal.mode == "any" else all)(got >= amount for got, amount in wanted)
        if met:
            return True
    return False


@pytest.mark.parametrize("mode", ["all", "any", "mix"])
@pytest.mark.parametrize("translated", [(), ("survey",), ("survey", "trade")])
@pytest.mark.parametrize("hand", [[], ["research"], ["warfare", "survey"]])
def test_held_tokens_translators_the_improved_tile_and_recon_equal_a_count_by_hand(mode, translated, hand):
    bag = ["survey", "survey", "warfare", "trade", "research", "research"]
    own = seat(tuple(map(bag.count, FACES)), tuple(map(hand.count, FACES)), translated=translated)
    for wanted in (counts(research=2), counts(survey=2, research=1), counts(survey=1, trade=1), counts(colonize=1)):
        goal = Goal(wanted, mode)
        for draws, discard in product(range(1, 4), range(2)):
            hits = sum(
                any(
                    serves(kept, goal, translated)
                    for kept in combinations((*hand, *drawn), len(hand) + draws - discard)
                )
                for drawn in combinations(bag, draws)
            )
            assert own.odds(goal, draws, discard) == (Fraction(hits, comb(6, draws)), "")
        assert own.curve(goal, 1) == [own.odds(goal, draws) for draws in range(7)]
        assert own.recon(goal).chance == any(serves((*hand, face), goal, translated) for face in bag)


def test_a_draw_takes_the_whole_bag_before_the_discards():
    own = seat(counts(survey=1, trade=1), counts(), counts(survey=1, warfare=3))
    assert [odds.chance for odds in own.curve(Goal(counts(survey=2)), 1)] == [0, 0, 0, 0.25, 0.5, 0.75, 1]


def test_political_clout_adds_one_token_to_a_draw_and_an_empty_bag_cuts_it_short():
    own = seat(counts(survey=4), extra=1)
    assert [own.gained(symbols) for symbols in range(6)] == [0, 2, 3, 4, 4, 4]


def test_recon_fails_when_opponents_hold_every_token_of_the_role():
    assert seat(counts(survey=2, trade=3), others=3).recon(Goal(counts(survey=1))).chance == 1 - Fraction(3, 10)


def test_a_players_cards_are_read_from_the_game():
    game = Table(active=[9, None, None, None]).give_tech(BEN, "Political Clout").game
    assert cards_of(game, ANN) == (0, {"warfare", "produce"})
    assert cards_of(game, BEN).extra == 1


def test_a_follower_draws_what_the_rules_give_after_those_before_them():
    table = Table(upcoming=[27, 28, 29, 30], app_bag=True, clout_mix=(3, 3, 3, 3, 0, 0))
    table.give_tech(ANN, "Party Whip").give_tech(CHO, "Political Clout")
    table.play(DrawClout(player=BEN, count=7), *[DiscardClout(player=BEN, face_up=True)] * 5)
    table.lead("politics").play(Declare(proposal=Proposal(kind="activate", slot=0)))
    table.play(Answer(player=BEN, symbols=2, tokens=2))
    game, ahead = tryout.following(RULES.view(table.game, CHO), CHO, 3)
    owed = prospects_of(game, CHO, CHO).gained(3)
    # Party Whip's two and Ben's two leave one in the bag. The tokens that Ben played stay out of the reshuffle.
    assert (ahead, owed, game.bag, len(game.clout.discards)) == (4, 4, 1, 5)
    table.play(Answer(player=CHO, symbols=3), FinishPolitics())
    assert (table.held(CHO), table.game.bag) == (owed, 2)


def test_trial_draws_run_through_a_reshuffle_and_then_come_up_short():
    bench = Bench(by_hand(counts(survey=2), counts(), counts(trade=1)))
    bench.draw(5, Random(1))
    ((after, words, drawn),) = bench.tries
    assert (words, drawn) == ("Drew 3 tokens, with a reshuffle", ["survey", "survey", "trade"])
    assert (after.bag, after.clout.shuffles, faces(after.clout.held(ME))) == (0, 1, counts(survey=2, trade=1))


def test_an_old_token_returned_after_a_reshuffle_is_known_to_be_in_the_bag():
    game = by_hand(counts(survey=2), counts(research=1), counts(trade=2), others=2)
    bench = Bench(tryout.take(game, ME, ["trade"]))
    bench.put_back(bench.game.clout.held(ME)[0])
    assert bench.seat.each_role(1)["research"] == (Fraction(1, 2), "")
