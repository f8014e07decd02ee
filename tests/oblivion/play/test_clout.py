from collections import Counter

import pytest

from companion.core.refusal import Refused
from companion.oblivion.play.clout import DiscardClout, DrawClout, NameToken, Recon, SpendClout
from companion.oblivion.play.empires import SetPlanet
from companion.oblivion.play.turns import EndTurn
from companion.oblivion.rules import RULES
from tests.oblivion.looking import set_clout
from tests.oblivion.tables import ANN, BEN, CHO, Table


def faces(game, player):
    return [token.face for token in game.clout.held(player)]


def test_a_physical_token_is_never_given_a_face():
    assert faces(Table().play(DrawClout(player=ANN, count=2)).game, ANN) == [None, None]


def test_the_whole_bag_holds_the_mix():
    game = Table(app_bag=True, clout_mix=(9, 5, 7, 7, 7, 7)).play(DrawClout(player=ANN, count=42)).game
    assert sorted(Counter(faces(game, ANN)).values()) == [5, 7, 7, 7, 7, 9]


def test_undoing_a_draw_and_drawing_again_gives_the_same_tokens():
    table = Table(app_bag=True).play(DrawClout(player=ANN, count=5))
    first = faces(table.game, ANN)
    table.journal = table.journal.undo()
    table.lead("survey").play(*[DrawClout(player=ANN)] * 5)
    assert faces(table.game, ANN) == first


def test_the_bag_is_refilled_in_mid_draw_and_may_come_up_short():
    table = Table().play(
        DrawClout(player=ANN, count=40), *[DiscardClout(player=ANN)] * 3, DrawClout(player=BEN, count=4)
    )
    assert (table.held(BEN), table.game.bag, table.game.clout.discards) == (4, 1, [])
    assert table.play(DrawClout(player=CHO, count=3)).held(CHO) == 1
    with pytest.raises(Refused, match="both empty"):
        table.play(DrawClout(player=CHO))


def test_recon_finds_a_token_in_the_discards_and_returns_the_rest_to_the_bag():
    table = Table(app_bag=True).play(DrawClout(player=ANN, count=42))
    survey, trade = (next(each.id for each in table.game.clout.tokens if each.face == f) for f in ("survey", "trade"))
    table.play(DiscardClout(player=ANN, tokens=(survey, trade)))
    with pytest.raises(Refused, match="No Warfare"):
        table.play(Recon(player=BEN, face="warfare"))
    table.play(Recon(player=BEN, face="trade"), DrawClout(player=CHO))
    assert (faces(table.game, BEN), faces(table.game, CHO)) == (["trade"], ["survey"])


def test_a_hand_shows_only_in_its_owners_view_and_never_in_the_log():
    table = Table(app_bag=True).play(DrawClout(player=ANN, count=3))
    assert all(faces(RULES.view(table.game, ANN), ANN))
    assert faces(RULES.view(table.game, BEN), ANN) == faces(RULES.view(table.game, None), ANN) == [None] * 3
    assert [line.text for line in table.last_lines(ANN)] == ["Ann draws 3 Clout"]


def test_only_a_token_spent_for_its_role_is_discarded_face_up():
    table = Table(app_bag=True).play(DrawClout(player=ANN, count=2))
    spent = faces(table.game, ANN)[0]
    table.play(DiscardClout(player=ANN, face_up=True), DiscardClout(player=ANN))
    assert [token.face for token in RULES.view(table.game, BEN).clout.discards] == [spent, None]


def test_a_named_physical_token_is_private_too():
    table = Table().play(DrawClout(player=ANN))
    table.play(NameToken(token=table.game.clout.held(ANN)[0].id, face="trade"))
    assert (faces(RULES.view(table.game, ANN), ANN), faces(RULES.view(table.game, BEN), ANN)) == (["trade"], [None])


def test_a_planets_slot_fills_when_it_flips_and_at_its_owners_turn_if_empty():
    table = Table(2).give_planet(BEN, type="prestige", up=True, influence=2, clout_slots=1)
    assert [token.place for token in table.game.clout.held(BEN)] == ["slot"]
    assert table.play(EndTurn()).held(BEN) == 1
    assert table.play(DiscardClout(player=BEN), EndTurn()).held(BEN) == 0
    assert table.play(EndTurn()).held(BEN) == 1


def test_a_miscount_is_mended_against_the_bag():
    table = Table().play(
        DrawClout(player=ANN, count=3), set_clout(player=ANN, tokens=1), set_clout(player=None, tokens=4)
    )
    assert (table.held(ANN), len(table.game.clout.discards), table.game.bag) == (1, 4, 37)


def test_an_eighth_copy_of_a_face_is_refused_and_the_seventh_is_not():
    table = Table().play(DrawClout(player=ANN, count=8))
    *seven, eighth = (NameToken(token=token.id, face="trade") for token in table.game.clout.held(ANN))
    with pytest.raises(Refused, match="already accounted for"):
        table.play(*seven).play(eighth)
    assert faces(table.game, ANN) == [*["trade"] * 7, None]


@pytest.mark.parametrize(
    ("role", "agenda", "face"),
    [
        ("colonize", None, "colonize"),
        ("trade", None, "trade"),
        ("trade", 8, None),
        ("produce", 8, "produce"),
        ("warfare", 9, None),
        ("survey", 9, "survey"),
    ],
)
def test_a_token_spent_in_a_role_shows_that_role_unless_its_other_side_would_do(role, agenda, face):
    table = Table(active=[agenda, None, None, None]).play(DrawClout(player=BEN)).lead(role).play(SpendClout(player=BEN))
    assert [token.face for token in RULES.view(table.game, None).clout.discards] == [face]


def test_no_face_is_assumed_outside_a_role_or_once_all_seven_have_been_seen():
    table = Table().play(DrawClout(player=ANN, count=9), SpendClout(player=ANN)).lead("survey")
    table.play(*[SpendClout(player=ANN)] * 8)
    assert [token.face for token in table.game.clout.discards] == [None, *["survey"] * 7, None]


def test_a_planet_that_loses_its_one_clout_slot_leaves_the_token_in_hand():
    table = Table().give_planet(ANN, type="prestige", up=True, clout_slots=1)
    table.play(SetPlanet(player=ANN, planet=table.game.players[ANN].planets[-1].but(clout_slots=0)))
    assert [(token.place, token.planet) for token in table.game.clout.held(ANN)] == [("hand", None)]


def test_a_token_spent_from_a_hand_that_spans_a_reshuffle_leaves_the_hand():
    table = Table().play(set_clout(player=ANN, tokens=1), set_clout(player=None, tokens=41), DrawClout(player=ANN))
    table.lead("survey").play(SpendClout(player=ANN))
    assert (table.held(ANN), [token.face for token in table.game.clout.discards]) == (1, ["survey"])


def test_a_face_named_in_another_hand_does_not_refuse_mine():
    table = Table(clout_mix=(1, 7, 7, 7, 7, 7)).play(DrawClout(player=ANN), DrawClout(player=BEN))
    table.play(*(NameToken(token=table.game.clout.held(each)[0].id, face="survey") for each in (ANN, BEN)))
    assert table.game.clout.held(BEN)[0].face == "survey"


def test_correcting_a_planets_worth_leaves_its_token_in_the_slot():
    table = Table().give_planet(ANN, up=True, clout_slots=1, influence=2)
    table.play(SetPlanet(player=ANN, planet=table.game.players[ANN].planets[-1].but(influence=3)))
    assert [token.place for token in table.game.clout.held(ANN)] == ["slot"]
