"""What a look sets."""

import pytest

from companion.oblivion.looking import figures
from companion.oblivion.looking.figures import Look
from companion.oblivion.model.state import Planet, Tech
from companion.oblivion.play.clout import DiscardClout, DrawClout, NameToken, Reshuffle
from companion.oblivion.play.corrections import SetFirst, SetTrigger
from companion.oblivion.play.empires import AddTech, SetPlanet
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards, SkipTo
from tests.oblivion.looking import add_planet, leads, set_clout, set_influence, set_stack, set_supply
from tests.oblivion.tables import ANN, BEN, CHO, DEV, Table, active, use

LOW = (1, 9, 9, 9, 9, 9)


def look(**told):
    return Look(figures=told)


def read(table, *names):
    return [figures.value(table.game, name) for name in names]


def where(table):
    return table.game.turn.round, table.game.turn.player


def trigger(table):
    return table.game.ending.trigger.round, table.game.ending.trigger.player


def ann_has_most(**choices):
    return active(27, **choices).give_planet(ANN, type="fertile", up=True, influence=3)


def kinds(table):
    return [(planet.type, planet.influence) for planet in table.game.players[ANN].planets if planet.up]


def test_each_figure_reads_as_it_was_set():
    told = {"round": 4, "turn": BEN, "logistics": CHO, "supply": 9, "survey": 3, "produce_trade": 2, "discards": 5}
    told |= {"influence 0": 6, "clout 2": 3, "metallic 1": 2, "types 1": 3, "permanents 2": 2}
    table = Table().play(Look(figures=told))
    assert read(table, *told, "next") == [*told.values(), BEN]
    assert {name: seen.value for name, seen in table.game.seen.items()} == told | {"next": BEN}
    assert read(table.play(look(logistics=-1)), "logistics") == [-1]


def test_figures_are_set_in_the_order_in_which_they_move_each_other():
    table = active(27).play(Look(figures={"supply": 20, "influence 0": 3, "next": BEN, "fertile 0": 1}))
    assert (table.influence(), table.game.supply) == ([3, 0, 0], 20)
    assert active(27).play(Look(figures={"next": BEN, "fertile 0": 1})).influence() == [1, 0, 0]


@pytest.mark.parametrize(
    ("told", "slips"), [({"next": ANN, "survey": 14}, 0), ({"next": ANN, "survey": 13}, 1), ({"survey": 13}, 0)]
)
def test_only_a_wrong_figure_that_the_app_asked_about_is_a_slip(told, slips):
    assert Table().play(Look(figures=told)).game.slips == slips


def test_a_look_after_the_role_counts_what_the_turn_pays_and_it_is_paid_once():
    table = ann_has_most()
    assert read(table, "influence 0", "supply") == [0, 24]
    assert read(table.lead("survey"), "influence 0", "influence 1", "supply") == [1, 0, 23]
    assert read(ann_has_most().lead("politics"), "influence 0", "supply") == [0, 24]
    assert (table.play(set_supply(20), EndTurn()).influence(), table.game.supply) == ([1, 0, 0], 20)
    assert ann_has_most().lead("survey").play(set_influence(ANN, 4), EndTurn()).influence() == [4, 0, 0]


def test_a_look_at_something_else_leaves_the_payout_to_the_end_of_the_turn():
    assert ann_has_most().lead("survey").play(set_stack("survey", 3), leads(BEN, count=2), EndTurn()).influence() == [
        0,
        0,
        0,
    ]
    assert ann_has_most().play(set_supply(20)).influence() == [0, 0, 0]


def test_a_supply_that_is_overdrawn_reads_as_empty():
    table = Table().play(AddInfluence(player=ANN, amount=26), set_supply(0))
    assert (read(table, "supply"), table.game.supply) == ([0], -2)


@pytest.mark.parametrize(
    ("seen", "influence", "supply"), [(20, 8, 16), (17, 5, 17), (17, 9, 15), (17, 3, 18), (23, 2, 23), (21, 2, 22)]
)
def test_corrected_influence_comes_from_the_supply_unless_a_look_had_found_it_gone(seen, influence, supply):
    table = Table().play(AddInfluence(player=BEN, amount=4), set_supply(seen), DrawClout(player=ANN))
    assert table.play(set_influence(BEN, influence)).game.supply == supply


def test_a_figure_that_is_stepped_too_far_and_back_leaves_no_trace():
    assert Table(stacks=LOW).play(set_stack("survey", 0), set_stack("survey", 1)).game.ending.trigger is None


def test_tokens_that_were_not_there_are_the_latest_and_the_unknown_ones():
    table = Table().play(DrawClout(player=ANN, count=4))
    first, _, _, last = table.tokens(ANN)
    assert table.play(NameToken(token=last, face="trade"), set_clout(ANN, 2)).tokens(ANN) == (first, last)


def test_a_hand_may_take_bag_and_discards_but_the_discards_only_the_bag():
    table = Table().give_tech(ANN, "Political Clout").play(DrawClout(player=BEN), set_clout(None, 41), EndTurn())
    assert [table.impossible(set_clout(player, 42)) for player in (None, ANN)] == ["setting:clout_mix"] * 2
    assert table.play(set_clout(ANN, 41)).held(ANN) == 41


def test_discards_that_nobody_saw_have_no_faces_and_belong_to_the_present_bag():
    table = Table(app_bag=True).play(DrawClout(player=ANN), DiscardClout(player=ANN), Reshuffle(), anyway=True)
    assert [(token.face, token.shuffle) for token in table.play(set_clout(None, 1)).game.clout.tokens] == [(None, 1)]


@pytest.mark.parametrize(("what", "most"), [("types", 7), ("fertile", 60), ("permanents", 60)])
def test_no_empire_has_more_types_than_there_are_or_more_than_sixty_cards(what, most):
    assert Table().impossible(leads(ANN, what, most + 1)) == ""
    assert read(Table().play(leads(ANN, what, most)), f"{what} 0") == [most]


def test_a_planet_that_was_only_counted_is_the_first_to_go_again():
    table = Table().play(leads(ANN)).give_planet(ANN, type="metallic", up=True)
    table.play(SetPlanet(player=ANN, planet=Planet(type="fertile", influence=3, up=True), just_flipped=True))
    assert kinds(table.play(leads(ANN))) == [("metallic", None), ("fertile", 3)]


def test_a_type_too_many_is_one_that_was_only_counted_or_else_the_rarest():
    table = Table().play(add_planet(ANN, 3, "metallic"), *[add_planet(ANN, 4, "fertile")] * 2, leads(ANN, "types", 3))
    assert kinds(table)[3:] == [(None, None)]
    assert kinds(table.play(EndTurn(), leads(ANN, "types", 2))) == [("metallic", 3), ("fertile", 4), ("fertile", 4)]
    assert kinds(table.play(EndTurn(), leads(ANN, "types", 1))) == [("fertile", 4), ("fertile", 4)]


def test_a_planet_told_by_its_value_alone_is_no_type():
    assert read(Table().play(add_planet(ANN, 3), add_planet(ANN, 4, "fertile")), "types 0") == [1]


def test_a_permanent_that_was_only_counted_is_the_first_to_go_again():
    table = Table().play(leads(ANN, "permanents")).give_tech(ANN, "War Path")
    table.play(AddTech(player=ANN, tech=Tech(id=9, influence=5, permanent=True)), leads(ANN, "permanents"))
    assert [tech.influence for tech in table.game.players[ANN].techs] == [2, 5]


def test_another_round_keeps_the_turn_under_way_and_another_player_begins_one():
    table = Table().lead("survey", "trade")
    assert (where(table.play(look(round=5))), table.game.turn.roles) == ((5, BEN), ("trade",))
    assert (where(table.play(look(turn=ANN))), table.game.turn.roles) == ((5, ANN), ())
    assert table.impossible(look(turn=3)) == ""


def test_a_politics_role_goes_with_the_turn_to_its_real_leader():
    game = Table().lead("politics").play(look(turn=CHO)).game
    assert (game.turn.player, game.turn.roles, game.politics.leader) == (CHO, ("politics",), CHO)


def test_saying_whose_turn_it_is_lets_a_finished_game_go_on():
    table = Table(2).play(SetTrigger(round=1)).lead(*["survey"] * 4).play(EndTurn())
    assert read(table, "next") == [-1]
    assert (read(table.play(look(turn=BEN)), "next"), table.game.ending.over) == ([BEN], False)


def test_turns_that_went_untold_are_passed_and_paid():
    table = ann_has_most().lead("survey").play(look(next=ANN))
    assert (where(table), table.influence(), table.game.left("survey")) == ((2, ANN), [1, 0, 0], 13)


def test_nobody_is_next_only_after_the_trigger():
    assert Table().impossible(look(next=-1)) == "end-trigger"
    table = Table(stacks=LOW).lead("warfare", "survey").play(look(next=-1))
    assert (table.game.ending.over, where(table), trigger(table)) == (True, (2, CHO), (1, BEN))


@pytest.mark.parametrize(("players", "more", "then"), [(4, 0, (1, BEN)), (3, 0, (2, BEN)), (3, 4, (2, CHO))])
def test_after_the_trigger_a_turn_was_told_twice_rather_than_a_whole_round_lost(players, more, then):
    table = Table(players).play(SetTrigger(round=1)).lead(*["survey"] * (2 + more))
    assert (where(table.play(look(next=then[1]))), table.game.turn.roles, trigger(table)) == (then, (), (1, ANN))


@pytest.mark.parametrize(
    ("before", "after", "coming", "triggered"),
    [(0, 0, CHO, (1, BEN)), (1, 0, BEN, (2, ANN)), (2, 0, BEN, (2, ANN)), (0, 1, ANN, (1, BEN)), (4, 0, ANN, (2, CHO))],
)
def test_turns_that_went_untold_came_before_the_one_that_triggered_the_end(before, after, coming, triggered):
    table = Table(stacks=LOW).lead(*["warfare"] * before, "survey", *["warfare"] * after)
    assert trigger(table.play(look(next=coming))) == triggered


def test_the_trigger_is_moved_in_the_order_of_play():
    table = Table(stacks=LOW).play(SetFirst(player=CHO)).lead("warfare", "survey")
    assert trigger(table.play(look(next=CHO))) == (1, BEN)


@pytest.mark.parametrize(("looked", "triggered"), [(1, CHO), (2, BEN)])
def test_a_trigger_stays_where_a_later_look_found_the_turns_in_order(looked, triggered):
    table = Table(stacks=LOW)
    for turn, role in enumerate(("warfare", "survey", "warfare"), 1):
        table.lead(role).play(*[look(next=turn)] * (turn == looked))
    assert trigger(table.play(look(next=BEN))) == (1, triggered)


@pytest.mark.parametrize(
    ("players", "last", "found", "turn"),
    [
        (3, [LeadRole(role="warfare")], "survey", (1, CHO)),
        (3, [LeadRole(role="survey")], "survey", (2, ANN)),
        (3, [LeadRole(role="produce")], "produce_trade", (2, ANN)),
        (3, [MoveCards(stack="warfare", player=ANN)], "survey", (2, ANN)),
        (3, [LeadRole(role="warfare")] * 2, "survey", (2, BEN)),
        (3, [look(survey=1), LeadRole(role="warfare")], "survey", (2, ANN)),
        (3, [look(warfare=1), LeadRole(role="colonize")], "survey", (1, CHO)),
        (3, [LeadRole(role="survey")], "supply", (1, CHO)),
        (3, [LeadRole(role="trade")], "supply", (2, ANN)),
        (3, [use(ANN, "agenda:5"), LeadRole(role="survey")], "supply", (2, ANN)),
        (2, [LeadRole(role="survey")], "supply", (1, BEN)),
        (4, [LeadRole(role="survey")] * 2, "supply", (1, DEV)),
        (5, [LeadRole(role="survey")] * 3, "supply", (2, CHO)),
    ],
)
def test_what_is_found_empty_early_in_a_round_ran_out_in_the_last_unless_this_turn_took_some(
    players, last, found, turn
):
    table = active(5, players=players).lead(*["research"] * players).play(*last)
    assert trigger(table.play(look(**{found: 0}))) == turn


def test_what_is_found_empty_in_the_first_round_ran_out_in_it():
    assert trigger(Table().play(SetFirst(player=BEN), set_supply(0))) == (1, BEN)
    assert trigger(Table().play(SetFirst(player=BEN)).lead("survey", "survey").play(set_supply(0))) == (1, CHO)


def test_a_look_at_a_finished_game_reopens_it_only_by_its_supply_or_stacks():
    table = Table(2).play(AddInfluence(player=ANN, amount=24), *[EndTurn()] * 4)
    assert table.play(set_influence(ANN, 20)).game.ending.over
    assert not Table(2).play(AddInfluence(player=ANN, amount=24), *[EndTurn()] * 4, set_supply(4)).game.ending.over


def test_a_look_at_a_finished_game_that_finds_all_right_is_no_slip_and_reopens_nothing():
    game = Table(2).play(SetTrigger(round=1), *[EndTurn()] * 4, look(next=-1, round=2)).game
    assert (game.ending.over, game.slips, list(game.seen)) == (True, 0, ["round", "next"])
    assert list(Table().play(look(survey=14)).game.seen) == ["survey"]


def test_nobody_having_logistics_leaves_it_to_the_empires():
    table = Table().play(look(logistics=BEN), EndTurn(), look(logistics=-1)).give_tech(CHO, "Logistics")
    assert read(table, "logistics") == [CHO]


def test_the_discards_are_corrected_from_what_they_were():
    table = Table().play(DrawClout(player=ANN, count=3), *[DiscardClout(player=ANN)] * 3)
    assert (read(table.play(set_clout(None, 2)), "discards"), table.game.bag) == ([2], 40)


def test_of_named_permanents_the_latest_goes():
    table = Table().give_tech(ANN, "Lobbyist", "Logistics", "Trade Deal").play(leads(ANN, "permanents", 2))
    assert [tech.key for tech in table.game.players[ANN].techs] == ["tech:lobbyist", "tech:logistics"]


def test_a_type_whose_count_the_same_look_gives_is_not_the_one_too_many():
    table = Table().play(add_planet(ANN, 3, "metallic"), *[add_planet(ANN, 4, "fertile")] * 2)
    assert kinds(table.play(Look(figures={"types 0": 1, "metallic 0": 1}))) == [("metallic", 3)]


def test_one_token_that_a_look_found_gone_is_not_taken_again():
    assert Table().play(set_supply(23), EndTurn(), set_influence(BEN, 1)).game.supply == 23


def test_a_trigger_is_never_moved_past_the_last_turn_that_was_played():
    table = Table(supply=1).lead("survey").play(EndTurn(), AddInfluence(player=BEN))
    assert trigger(table.play(look(next=ANN))) == (1, CHO)


@pytest.mark.parametrize(
    ("first", "found"), [(LeadRole(role="survey"), "survey"), (AddInfluence(player=ANN), "supply")]
)
def test_what_an_earlier_turn_of_this_round_took_from_ran_out_in_this_round(first, found):
    table = Table(4).play(set_stack("politics", 0)).lead(*["research"] * 4).play(EndTurn(), first)
    table.play(SkipTo(player=BEN, implied=True)).lead("colonize")
    assert trigger(table.play(look(**{found: 0}))) == (2, BEN)


def test_a_look_in_an_earlier_round_does_not_show_that_a_stack_outlasted_the_last():
    table = Table().lead("research").play(look(survey=3)).lead(*["research"] * 3)
    assert trigger(table.play(look(survey=0))) == (1, CHO)


def test_what_is_found_empty_after_an_action_and_a_role_ran_out_in_that_turn():
    table = Table().play(MoveCards(stack="warfare")).lead("research")
    assert trigger(table.play(look(survey=0))) == (1, ANN)


def test_a_most_that_paid_in_this_turn_may_have_taken_the_last_influence():
    table = ann_has_most().lead(*["research"] * 4)
    assert trigger(table.play(set_influence(BEN, 0), DrawClout(player=BEN), look(supply=0))) == (2, ANN)


def test_one_influence_left_is_not_what_ran_out():
    assert trigger(Table(supply=1).lead(*["research"] * 3, "survey").play(look(survey=0))) == (2, ANN)


def test_a_turn_that_end_turn_began_and_a_look_passes_over_is_not_one_told_twice():
    table = Table(4).play(SetTrigger(round=1)).lead("survey").play(EndTurn())
    assert where(table.play(look(next=DEV))) == (1, DEV)
