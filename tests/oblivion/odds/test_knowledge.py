"""Prospects odds against every way that a small game can go, played by the real rules."""

from collections import Counter, defaultdict
from fractions import Fraction
from random import Random

import pytest

from companion.core.chance import Chance
from companion.core.odds.needs import Clause, Need
from companion.oblivion.model.state import Clout, Token
from companion.oblivion.model.words import FACES
from companion.oblivion.odds import knowledge
from companion.oblivion.odds.prospects import SAMPLED, Goal, prospects_of
from companion.oblivion.play.clout import DiscardClout, DrawClout, NameToken, Recon, unaccounted
from companion.oblivion.rules import RULES
from tests.oblivion.looking import set_clout
from tests.oblivion.tables import ANN, BEN, CHO, Table, opening

SURVEY = Goal((1, 0, 0, 0, 0, 0))
NEEDS = [
    Need((Clause((0,), ">=", 1),)),
    Need((Clause((0,), ">=", 2), Clause((1,), ">=", 1))),
    Need((Clause((1,), "=", 1), Clause((2,), ">=", 1)), any_one=True),
    Need((Clause((0, 2), "<=", 1),)),
]
SEATS = {"a": ANN, "b": BEN, "c": CHO}


def seat(game, viewer=ANN):
    return prospects_of(RULES.view(game, viewer), viewer, ANN)


def holding(*groups):
    """Each group is (copies, owner, place, face, face up)."""
    tokens = [
        Token(id=0, owner=owner, place=place, face=face, recorded=face is not None, face_up=up)
        for copies, owner, place, face, up in groups
        for _ in range(copies)
    ]
    return opening().but(clout=Clout(tokens=tuple(token.but(id=id) for id, token in enumerate(tokens))))


@pytest.mark.parametrize("theirs", [["survey"] * 4 + ["trade"] * 6, ["warfare"] * 7 + ["research"] * 3, [None] * 10])
def test_what_opponents_really_hold_changes_nothing(theirs):
    shown = [(1, BEN, "discards", face, True) for face in ("survey", "trade")]
    game = holding((2, ANN, "hand", "survey", False), *shown, *((1, BEN, "hand", face, False) for face in theirs))
    assert seat(game).each_role(1)["survey"] == (Fraction(4, 38), "")


@pytest.mark.parametrize(("unseen", "chance"), [(0, Fraction(3, 4)), (1, Fraction(59, 95))])
def test_an_empty_bag_is_refilled_from_the_discards(unseen, chance):
    game = holding(
        (3, BEN, "discards", "survey", True),
        (1, BEN, "discards", "trade", True),
        (unseen, BEN, "discards", None, False),
        (38 - unseen, BEN, "hand", None, False),
    )
    assert seat(game).odds(SURVEY, 1) == (chance, "")


def unordered(clout):
    return frozenset(Counter((t.place, t.owner, t.face, t.face_up, t.shuffle, t.mixed) for t in clout.tokens).items())


class Rigged:
    """Plays every outcome of a script. `a+` is Ann drawing, `b-` Ben discarding unseen, `b!` Ben spending face up."""

    def __init__(self, monkeypatch, mix):
        self.start = Table(app_bag=True, clout_mix=(*mix, 0, 0, 0)).journal
        self.pick = 0
        monkeypatch.setattr(Chance, "_fresh", lambda _, pool, among: among[self.pick])

    def outcomes(self, journal, step):
        """Each as (journal, its chance, the face if Ann sees it, the face if everyone does)."""
        player, game = SEATS[step[0]], journal.state
        if step[1] == "+":
            bag = Counter(unaccounted(game)) if game.bag else Counter(token.face for token in game.clout.discards)
            self.pick = 0
            for face in (face for face in FACES if bag[face]):
                after = journal.play(DrawClout(player=player))
                assert after.state.clout.tokens[-1].face == face
                yield after, Fraction(bag[face], bag.total()), face if player == ANN else None, None
                self.pick += bag[face]
            return
        held = game.clout.held(player)
        for token in held:
            after = journal.play(DiscardClout(player=player, tokens=(token.id,), face_up=step[1] == "!"))
            shown = token.face if step[1] == "!" else None
            yield after, Fraction(1, len(held)), (token.shuffle, token.face) if player == ANN else shown, shown

    def worlds(self, script, viewer):
        """All the games that the script can lead to, grouped by everything that the viewer saw on the way."""
        worlds = [(self.start, Fraction(1), ())]
        for step in script.split():
            merged = {}
            for journal, weight, saw in worlds:
                for after, chance, own, shown in self.outcomes(journal, step):
                    now = (*saw, own if viewer == ANN else shown)
                    # Games that differ only in the order of their tokens go on as one.
                    world = merged.setdefault((now, unordered(after.state.clout)), [after, 0, now])
                    world[1] += weight * chance
            worlds = merged.values()
        grouped = defaultdict(list)
        for journal, weight, saw in worlds:
            grouped[saw].append((journal.state, weight))
        return grouped.values()


def hands(bag, discards, draws):
    """Every sequence of draws, one token at a time, as (faces, chance)."""
    if not bag:
        bag, discards = discards, ()
    if not draws or not bag:
        yield (), Fraction(1)
        return
    for kind in set(bag):
        rest = list(bag)
        rest.remove(kind)
        for hand, chance in hands(rest, discards, draws - 1):
            yield (kind, *hand), chance * Fraction(bag.count(kind), len(bag))


def compared(worlds, viewer):
    """Yield (the app's odds, the true chance) for every need and number of draws."""
    seats = {seat(game, viewer) for game, _ in worlds}
    assert len(seats) == 1, "hidden tokens changed what the odds are made of"
    (own,) = seats
    real = Counter()
    for game, weight in worlds:
        bag = tuple(FACES.index(face) for face in Counter(unaccounted(game)).elements())
        real[bag, tuple(sorted(FACES.index(token.face) for token in game.clout.discards))] += weight
    for draws in range(1, own.known.belief.reach + 1):
        drawn = Counter()
        for (bag, discards), weight in real.items():
            for hand, chance in hands(bag, discards, draws):
                drawn[tuple(sorted(hand))] += weight * chance / real.total()
        for need in NEEDS:
            met = (p for hand, p in drawn.items() if need.met([sum(map(hand.count, t.kinds)) for t in need.terms]))
            yield own.drawing(need, draws), sum(met)


@pytest.mark.parametrize("viewer", [ANN, None])
@pytest.mark.parametrize(
    "script",
    [
        pytest.param("a+ b+ b+ b+ b! b- a-", id="before any reshuffle"),
        pytest.param("a+ b+ b+ b+ c+ c+ b! b- b- a! a+", id="a draw is evidence of the unseen discards"),
        pytest.param("b+ b+ b+ c+ c+ c+ b! b- b- b+ b+ c- b- c!", id="old and new discards, and a second reshuffle"),
        pytest.param("b+ b+ b+ b+ b+ c+ b- b- b- b- b! b+ b+ b+ b+ b+ c! b- b! a+", id="two reshuffles"),
    ],
)
def test_seat_odds_equal_the_count_of_every_game(monkeypatch, script, viewer):
    for worlds in Rigged(monkeypatch, (3, 2, 1)).worlds(script, viewer):
        for odds, truth in compared(worlds, viewer):
            assert odds == (truth, "")


@pytest.mark.parametrize(
    ("script", "doubt"),
    [
        ("b+ b+ b+ c+ c+ c+ b- b- c! b+ b!", knowledge.MIXED),
        ("b+ b+ b+ c+ c+ c+ b- b- c! b+ b-", knowledge.MIXED),
        ("b+ b+ b+ c+ c+ c+ b- b! b- b+ b+ b+ c- b- a+", knowledge.LONG_AGO),
    ],
)
def test_a_history_that_the_view_cannot_settle_gives_a_labelled_estimate(monkeypatch, script, doubt):
    pairs = [pair for worlds in Rigged(monkeypatch, (3, 2, 1)).worlds(script, ANN) for pair in compared(worlds, ANN)]
    assert all(odds.chance == truth for odds, truth in pairs if not odds.doubt)
    errors = [abs(odds.chance - truth) for odds, truth in pairs if odds.doubt == doubt]
    assert sum(errors) / len(errors) < 0.08


def random_games(seed, moves=120, **choices):
    chance, table = Random(seed), Table(seed=str(seed), **choices)
    for _ in range(moves):
        game, player = table.game, chance.randrange(3)
        held, roll = game.clout.held(player), chance.random()
        if roll < 0.02 and game.bag:
            table.play(Recon(player=player, face=max(FACES, key=unaccounted(game).get)))
        elif roll < 0.04:
            table.play(set_clout(player=player, tokens=len(held) // 2))
        elif roll < 0.1 and held and not game.tracking.app_bag:
            table.play(NameToken(token=held[-1].id, face=chance.choice(FACES)), anyway=True)
        elif roll < 0.4 and game.bag + len(game.clout.discards):
            table.play(DrawClout(player=player, count=chance.randint(1, 4)))
        elif held:
            table.play(DiscardClout(player=player, tokens=(chance.choice(held).id,), face_up=chance.random() < 0.6))
        yield table.game


@pytest.mark.parametrize("app_bag", [True, False])
def test_ids_order_and_what_the_app_was_told_in_secret_change_nothing(app_bag):
    chance = Random(1)

    def scrambled(tokens):
        changed = (token.but(id=chance.randrange(999), recorded=chance.random() < 0.5) for token in tokens)
        return tuple(sorted(changed, key=lambda token: token.id))

    for game in random_games(2, 300, app_bag=app_bag):
        view = RULES.view(game, ANN)
        other = view.but(clout=view.clout.but(tokens=scrambled(view.clout.tokens), refill=scrambled(view.clout.refill)))
        assert prospects_of(other, ANN, ANN) == prospects_of(view, ANN, ANN)
    assert game.clout.shuffles > 1


@pytest.mark.parametrize("app_bag", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_through_a_long_game_the_next_token_is_always_one_of_the_six(seed, app_bag):
    for game in random_games(seed, 200, app_bag=app_bag):
        own = seat(game)
        assert own.known.belief.reach == game.bag + len(game.clout.discards)
        if own.known.belief.reach:
            assert sum(odds.chance for odds in own.each_role(1).values()) == 1


def test_a_recon_among_unseen_tokens_makes_the_odds_an_estimate():
    table = Table(app_bag=True).play(Recon(player=ANN, face="trade"))
    assert seat(table.game).odds(SURVEY, 1) == (Fraction(7, 41), "")
    assert seat(table.game, BEN).odds(SURVEY, 1).doubt == knowledge.SEARCHED


def test_naming_more_tokens_than_the_game_has_still_gives_a_figure():
    game = holding((8, ANN, "hand", "survey", False))
    assert seat(game).each_role(1)["trade"].doubt


def test_trial_draws_and_sampled_figures_follow_the_exact_odds(monkeypatch):
    seats = (seat(game) for game in random_games(0, 300, app_bag=True))
    own = next(each for each in seats if (b := each.known.belief).hidden and b.old_discards and b.size < 6)
    draws = own.known.belief.size + 2
    exact = own.drawing(NEEDS[1], draws)
    assert exact.doubt != SAMPLED
    *_, tally = own.simulate(NEEDS[1], draws, 5000, Random(1))
    assert tally.interval[0] < exact.chance < tally.interval[1]
    monkeypatch.setattr("companion.oblivion.odds.prospects.MOST_WORK", 0)
    sampled = own.drawing(NEEDS[1], draws)
    assert sampled.doubt
    assert sampled.chance != exact.chance
    assert abs(sampled.chance - exact.chance) < 0.05
