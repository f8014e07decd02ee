from collections import Counter

import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.state import Tech
from companion.oblivion.play import clout
from companion.oblivion.play.clout import DiscardClout, DrawClout, NameToken, Recon, Reshuffle, SetTile, SpendClout
from companion.oblivion.play.empires import AddTech, SetBattlecruiser, SetPlanet
from companion.oblivion.play.politics import Answer, PlayClout
from companion.oblivion.play.turns import EndTurn
from companion.oblivion.rules import RULES
from tests.oblivion.looking import set_clout, set_turn
from tests.oblivion.tables import ANN, BEN, CHO, Table, active, use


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
    table.journal = table.journal.step("undo")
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


def discards(table, viewer=None):
    return [token.face for token in RULES.view(table.game, viewer).clout.discards]


def test_nobody_discards_a_token_that_they_do_not_hold():
    table = Table().play(DrawClout(player=ANN), DrawClout(player=BEN))
    assert table.impossible(DiscardClout(player=CHO)) == "clout"
    assert table.impossible(DiscardClout(player=ANN, tokens=table.tokens(ANN) + table.tokens(BEN))) == "clout"


def test_a_draw_of_none_is_no_draw_even_for_political_clout():
    table = Table().give_tech(ANN, "Political Clout")
    assert (table.ignores(DrawClout(player=ANN, count=0)), table.impossible(DrawClout(player=ANN, count=-1))) == (
        True,
        "",
    )
    assert table.give_planet(ANN, up=True, clout_slots=1).play(*[EndTurn()] * 3).held(ANN) == 2


def test_a_physical_token_may_be_named_as_it_goes_but_a_known_one_keeps_its_face():
    table = Table().play(DrawClout(player=ANN, count=3))
    table.play(NameToken(token=table.tokens(ANN)[0], face="trade"), *[DiscardClout(player=ANN, face="survey")] * 2)
    table.play(DiscardClout(player=ANN, face_up=True))
    assert [(token.face, token.recorded, token.face_up) for token in table.game.clout.discards] == [
        ("trade", True, True),
        ("survey", True, True),
        (None, False, False),
    ]


def test_a_discard_that_is_named_is_seen_by_all_until_the_name_is_taken_back():
    table = Table().play(DrawClout(player=ANN))
    (token,) = table.tokens(ANN)
    assert discards(table.play(DiscardClout(player=ANN), NameToken(token=token, face="trade")), BEN) == ["trade"]
    (unnamed,) = table.play(NameToken(token=token, face=None)).game.clout.discards
    assert (unnamed.face, unnamed.recorded, unnamed.face_up) == (None, False, False)
    assert table.play(Reshuffle(), anyway=True).impossible(NameToken(token=token, face="trade")) == "clout"


def test_faces_seen_in_the_discards_count_against_a_name_but_the_token_itself_does_not():
    table = Table(clout_mix=(1, 7, 7, 7, 7, 7)).play(DrawClout(player=ANN), DrawClout(player=BEN))
    ann, ben = (NameToken(token=table.tokens(seat)[0], face="survey") for seat in (ANN, BEN))
    assert table.play(ann, DiscardClout(player=ANN, face_up=True), ann).against(ben) == ["setting:clout_mix"]


def test_the_token_that_is_spent_is_the_one_chosen():
    table = Table().play(DrawClout(player=ANN, count=2)).lead("survey")
    first, second = table.tokens(ANN)
    assert table.play(SpendClout(player=ANN, tokens=(second,))).tokens(ANN) == (first,)


@pytest.mark.parametrize(
    ("role", "choices"), [("politics", {}), ("survey", {"turns": False}), ("survey", {"app_bag": True})]
)
def test_no_face_is_shown_for_politics_an_untracked_role_or_a_bag_that_the_app_draws(role, choices):
    assert discards(Table(**choices).play(DrawClout(player=BEN)).lead(role).play(SpendClout(player=BEN))) == [None]


def test_a_token_that_a_card_discards_does_not_show_the_role():
    table = Table().give_planet(ANN, up=True, clout_slots=1).play(DrawClout(player=ANN), DrawClout(player=BEN))
    table.lead("survey").play(use(ANN, "Farming Subsidy"), SpendClout(player=BEN), SpendClout(player=ANN))
    table.play(SpendClout(player=ANN))
    assert discards(table) == [None, "survey", "survey"]


def test_only_an_agenda_that_takes_tokens_leaves_a_traded_ones_face_open():
    assert discards(active(5).play(DrawClout(player=BEN)).lead("trade").play(SpendClout(player=BEN))) == ["trade"]


def test_a_face_that_was_assumed_can_be_corrected_and_one_that_was_known_need_not():
    def assumed(table):
        token = clout.last_assumed(table.game, table.play(SpendClout(player=ANN)).game)
        return token and token.id

    table = Table().play(DrawClout(player=ANN, count=4))
    _, second, third, fourth = table.tokens(ANN)
    assert [assumed(table), assumed(table.lead("survey"))] == [None, second]
    assert [assumed(table.play(NameToken(token=third, face="survey"))), assumed(table)] == [None, fourth]


def test_recon_needs_a_token_to_find_and_from_the_apps_bag_its_face():
    assert Table().play(DrawClout(player=ANN, count=42)).impossible(Recon(player=BEN)) == "recon"
    assert Table(app_bag=True).impossible(Recon(player=BEN)) == "recon"


@pytest.mark.parametrize("face", [None, "trade"])
def test_a_token_found_by_recon_is_marked_as_chosen_and_known_if_it_was_named(face):
    table = Table().play(DrawClout(player=ANN), DiscardClout(player=ANN), Recon(player=BEN, face=face))
    (token,) = table.game.clout.tokens
    assert (token.owner, token.face, token.recorded, token.searched, token.shuffle) == (BEN, face, bool(face), True, 1)


def test_others_cannot_tell_which_token_left_a_hand_that_spans_a_reshuffle():
    table = Table().play(DrawClout(player=ANN, count=3), DiscardClout(player=ANN))
    assert [token.mixed for token in table.game.clout.tokens] == [False] * 3
    table.play(Reshuffle(), DrawClout(player=ANN), anyway=True).play(
        DiscardClout(player=ANN, tokens=table.tokens(ANN)[2:])
    )
    assert [(token.shuffle, token.mixed) for token in table.game.clout.tokens] == [(0, True), (0, True), (1, True)]
    assert [token.mixed for token in table.play(DiscardClout(player=ANN)).game.clout.tokens] == [True] * 3


def test_a_token_that_was_seen_keeps_its_face_when_an_edit_takes_away_the_reshuffle_before_it():
    table = Table(app_bag=True, clout_mix=(1, 1, 0, 0, 0, 0)).play(DrawClout(player=ANN))
    (face,) = faces(table.game, ANN)
    table.play(DrawClout(player=CHO), DiscardClout(player=ANN, face_up=True), DrawClout(player=BEN))
    game = table.edit(replace={1: None}).game
    assert faces(game, BEN) == [face]
    assert [(token.face, token.recorded, token.face_up) for token in game.clout.discards] == [(None, False, False)]


def test_a_slot_that_is_filled_in_a_round_played_again_gets_a_token_of_its_own():
    table = Table(2).give_planet(BEN, up=True, clout_slots=1).play(DiscardClout(player=BEN), EndTurn())
    table.play(DiscardClout(player=BEN), set_turn(round=1, player=ANN), EndTurn())
    assert len({token.id for token in table.game.clout.tokens}) == 3


@pytest.mark.parametrize("move", [SetTile(player=ANN, improved=False), SetBattlecruiser(player=ANN, held=False)])
def test_saying_what_is_already_so_is_no_entry(move):
    assert Table().ignores(move)


def test_an_unseen_discard_gives_way_before_one_that_all_have_seen():
    table = Table(app_bag=True, clout_mix=(2, 1, 0, 0, 0, 0), seed="c").play(DrawClout(player=ANN, count=2))
    assert faces(table.game, ANN) == ["survey"] * 2
    table.play(
        DrawClout(player=CHO), DiscardClout(player=ANN, face_up=True), DiscardClout(player=ANN), DrawClout(player=BEN)
    )
    assert discards(table.edit(replace={1: None})) == ["survey", None]


def test_a_token_that_was_discarded_earlier_is_not_the_one_just_assumed():
    table = Table().play(DrawClout(player=ANN))
    (token,) = table.tokens(ANN)
    before = table.play(DiscardClout(player=ANN)).game
    assert clout.last_assumed(before, table.play(NameToken(token=token, face="trade")).game) is None


def test_political_clout_told_twice_still_adds_one_token():
    political_clout = AddTech(player=ANN, tech=Tech(key="tech:political-clout"))
    table = Table().play(political_clout, political_clout, DrawClout(player=ANN), anyway=True)
    assert (table.held(ANN), table.give_planet(ANN, up=True, clout_slots=1).held(ANN)) == (2, 4)


def test_a_slots_token_keeps_its_face_whichever_tap_begins_its_owners_turn():
    table = Table(2, app_bag=True).give_planet(BEN, up=True, clout_slots=1).give_planet(BEN, up=True, clout_slots=1)
    table.play(DiscardClout(player=BEN), DiscardClout(player=BEN)).lead("survey", "survey")
    both = table.game.clout.held(BEN)
    assert table.edit(insert={5: [EndTurn()]}).game.clout.held(BEN) == both
    assert (
        table.edit(
            replace={2: DiscardClout(player=BEN, tokens=(table.journal.states[2].clout.held(BEN)[1].id,)), 3: None}
        ).game.clout.held(BEN)[1]
        == both[1]
    )


def test_a_token_that_is_taken_back_from_play_returns_to_its_slot():
    table = Table().play(DrawClout(player=BEN)).give_planet(BEN, up=True, clout_slots=1).lead("politics")
    before = table.game.clout.tokens
    assert (
        table.play(Answer(player=BEN, symbols=2, tokens=2), Answer(player=BEN, symbols=0)).game.clout.tokens == before
    )


def test_a_token_in_play_counts_toward_a_hand_that_spans_a_reshuffle():
    table = Table().play(DrawClout(player=BEN, count=2), DiscardClout(player=BEN)).play(Reshuffle(), anyway=True)
    table.lead("politics").play(PlayClout(player=BEN), DrawClout(player=BEN), PlayClout(player=BEN))
    assert [token.mixed for token in table.game.clout.played(BEN)] == [True, True]


def test_a_new_draw_put_before_one_that_was_seen_does_not_take_its_face():
    table = Table(app_bag=True, clout_mix=(1, 1, 0, 0, 0, 0)).play(DrawClout(player=ANN))
    seen = faces(table.game, ANN)
    assert faces(table.edit(insert={0: [DrawClout(player=BEN)]}).game, ANN) == seen != faces(table.game, BEN)


@pytest.mark.parametrize("seed", "abcdef")
def test_a_new_draw_takes_a_face_that_leaves_every_later_draw_possible(seed):
    table = Table(app_bag=True, clout_mix=(2, 1, 0, 0, 0, 0), seed=seed)
    table.play(*[DrawClout(player=ANN), DiscardClout(player=ANN)] * 3)
    assert faces(table.edit(insert={0: [DrawClout(player=BEN)]}).game, BEN) == ["survey"]


def test_a_slots_token_of_a_later_round_is_another_token():
    table = Table(2).give_planet(BEN, up=True, clout_slots=1).play(DiscardClout(player=BEN), EndTurn())
    first = table.tokens(BEN)
    assert table.play(DiscardClout(player=BEN), Reshuffle(), EndTurn(), EndTurn(), anyway=True).tokens(BEN) != first
