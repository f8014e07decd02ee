"""When a look is asked for, and at what."""

import pytest

from companion.oblivion.looking import figures, looks
from companion.oblivion.looking.figures import Look
from companion.oblivion.looking.looks import wanted
from companion.oblivion.model.state import Ending, Planet, Player, Sighting, Tech, Trigger, Turn
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.corrections import SetTrigger
from companion.oblivion.play.empires import AddTech
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.oblivion.play.politics import Boost, Declare
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards
from tests.oblivion.looking import add_planet, leads, set_clout, set_stack, set_turn
from tests.oblivion.tables import ANN, BEN, CHO, NAMES, Table, activate, active, opening

FAR = (50,) * 6
COUNTS = ("fertile 0", "fertile 1", "fertile 2")
INFLUENCE = ("influence 0", "influence 1", "influence 2")


def asked(table):
    look = wanted(table.game)
    return look and look.figures


def right(table):
    return table.play(Look(figures={name: figures.value(table.game, name) for name in asked(table)}))


def telling(table, planets=1):
    """A table that tells its planets."""
    return table.play(*(add_planet(seat, 3, "advanced") for seat in table.game.seats for _ in range(planets)))


def turns_to_the_look(table, role="research", at_most=20):
    return next((turn for turn in range(1, at_most + 1) if asked(table.lead(role))), None)


def low(survey, players=3, **choices):
    return Table(players, stacks=(survey, *FAR[1:]), **choices)


def seen(table, **told):
    return table.play(Look(figures=told))


def test_nothing_is_asked_while_the_end_is_far_off():
    assert turns_to_the_look(Table(), at_most=6) is None


def test_a_low_stack_is_asked_about_as_the_round_ends_until_someone_looks():
    table = low(2)
    assert (asked(table.lead("research")), asked(table.lead("research", "research"))) == (None, ("next", "survey"))
    assert (wanted(table.game).question, looks.end_is_sure(table.game)) == ("Survey 2 left, and Ann is next?", False)
    assert asked(table.lead("research")) == ("next", "survey")
    assert (asked(right(table)), looks.end_is_sure(table.game)) == (None, True)


def test_nothing_is_asked_without_turns_during_a_politics_role_or_after_the_end():
    table = low(2, turns=False).play(AddInfluence(player=ANN, amount=24))
    assert (asked(table), looks.end_is_sure(table.game)) == (None, True)
    assert asked(low(2).lead("research", "research", "politics")) is None
    assert asked(active(27).play(SetTrigger(round=1), *[EndTurn()] * 6)) is None


@pytest.mark.parametrize(
    ("table", "causes"),
    [
        (lambda: low(1).lead("survey"), ("survey",)),
        (lambda: Table(4, stacks=(1, 0, *FAR[2:])).lead("survey"), ("survey", "warfare")),
        (lambda: Table().lead("trade").play(Trade(player=ANN, amount=24)), ("supply",)),
    ],
)
def test_what_triggered_the_end_is_asked_about_at_once_and_then_no_more(table, causes):
    table = table()
    assert (asked(table), asked(right(table))) == (("next", *causes), None)


def test_a_cause_last_seen_with_cards_in_it_is_asked_about_for_a_round():
    table = seen(low(1), survey=1).lead("survey")
    assert ["survey" in asked(table.lead("research")) for _ in range(3)] == [True, True, False]


def test_an_end_that_the_table_declared_has_no_cause_to_ask_about():
    assert asked(Table().play(SetTrigger(round=1)).lead("survey")) is None


def test_with_four_players_one_low_stack_is_no_risk_and_one_seen_empty_is_not_asked_again():
    assert turns_to_the_look(seen(low(1, 4), survey=1), at_most=8) is None
    table = seen(low(1, 4), survey=0, warfare=1)
    assert (turns_to_the_look(table) <= 4, asked(table)) == (True, ("next", "warfare"))


def test_a_stack_that_is_nearly_as_low_is_asked_about_too_and_the_supply_after_a_slip():
    assert asked(seen(Table(), survey=1, warfare=2, colonize=6).lead(*["research"] * 3)) == (
        "next",
        "survey",
        "warfare",
    )
    assert asked(seen(Table(), survey=1, next=ANN).lead(*["research"] * 3)) == ("next", "survey", "supply")


@pytest.mark.parametrize(("role", "looked"), [("trade", ("next", "supply")), ("research", None)])
def test_trade_roles_at_a_table_that_tells_little_make_the_supply_doubtful(role, looked):
    assert asked(seen(Table(), supply=12).lead(*[role] * 3)) == looked
    assert asked(seen(telling(Table()), supply=12).lead(*[role] * 3)) is None
    assert asked(seen(Table().lead(*[role] * 3), supply=12).lead(*["survey"] * 3)) is None


@pytest.mark.parametrize(("slips", "looked"), [(0, None), (1, ("next", "survey", "supply"))])
def test_a_table_whose_looks_found_nothing_wrong_is_trusted_more(slips, looked):
    table = telling(low(1, turn=Turn(round=6), slips=slips), planets=2)
    assert asked(seen(table, next=ANN, supply=24, survey=1).lead(*["research"] * 3)) == looked


@pytest.mark.parametrize(("played", "planets", "tells"), [(0, 0, False), (0, 1, True), (15, 3, True), (16, 3, False)])
def test_a_table_tells_its_planets_if_it_has_told_one_for_every_four_turns_after_the_first_round(
    played, planets, tells
):
    table = Table(turn=Turn(round=played // 3 + 1, player=played % 3)).play(leads(BEN), *[add_planet(ANN, 3)] * planets)
    assert looks.tells_planets(table.game) == tells


@pytest.mark.parametrize(("round_", "tells"), [(5, True), (6, False)])
def test_a_table_tells_its_clout_for_three_rounds_after_a_draw_by_hand(round_, tells):
    table = Table(turn=Turn(round=2)).play(DrawClout(player=ANN), set_turn(round_, ANN))
    assert [looks.tells_clout(each.game) for each in (table, Table(), Table(app_bag=True))] == [tells, False, True]


def last_turns(left, **choices):
    """At a table that tells all, and has just said who is next."""
    table = telling(Table(ending=Ending(trigger=Trigger(cause="declared", round=1, player=ANN)), **choices))
    return seen(table.lead(*["research"] * (6 - left)), next=-left % 3)


def test_who_is_next_is_asked_when_one_untold_turn_would_have_ended_the_game():
    assert [asked(last_turns(left).lead("survey")) for left in (3, 2, 1)] == [None, ("next", "logistics"), None]
    assert asked(last_turns(2, logistics_errata=False).lead("survey")) == ("next",)
    assert asked(last_turns(1)) is None


@pytest.mark.parametrize(
    ("permanent", "errata", "left", "looked"), [(1, 1, 1, 1), (0, 1, 1, 0), (1, 0, 1, 0), (1, 1, 2, 0)]
)
def test_a_permanent_technology_without_a_name_may_be_logistics_before_the_last_turn(permanent, errata, left, looked):
    table = last_turns(left, logistics_errata=errata).play(
        AddTech(player=BEN, tech=Tech(influence=5, permanent=permanent))
    )
    assert asked(table) == (("next", "logistics") if looked else None)
    assert asked(seen(table, logistics=-1)) is None


def test_a_permanent_that_has_a_name_or_was_only_counted_is_not_taken_for_logistics():
    assert asked(last_turns(1).give_tech(BEN, "Bureaucracy").play(leads(ANN, "permanents"))) is None


def most_fertile(*counts, **choices):
    table = active(27, stacks=FAR, **choices)
    return table.play(*(add_planet(seat, 3, "fertile") for seat, count in enumerate(counts) for _ in range(count)))


def test_a_most_asks_for_its_counts_as_it_comes_and_for_influence_if_a_turn_may_have_been_paid():
    assert asked(Table(upcoming=[27, 28, 29, 30]).enact(activate(0))) == (*COUNTS, "next")
    assert asked(most_fertile().lead("survey")) == (*COUNTS, *INFLUENCE, "next")


@pytest.mark.parametrize(("counts", "looked"), [((1, 0, 2), True), ((1, 0, 3), False), ((3, 3, 0), True)])
def test_where_planets_are_told_only_a_close_lead_is_asked_about_and_only_once(counts, looked):
    table = most_fertile(*counts)
    assert bool(asked(table)) == looked
    assert turns_to_the_look(right(table) if looked else table, at_most=12) is None


@pytest.mark.parametrize(("lead", "turns"), [(1, 3), (2, 6)])
def test_where_planets_go_untold_the_counts_are_asked_for_every_other_round_or_each_if_close(lead, turns):
    table = right(most_fertile().play(leads(CHO, count=lead)))
    assert (turns_to_the_look(table), asked(table)) == (turns, (*COUNTS, "next"))


def test_after_a_slip_the_counts_are_asked_for_every_fourth_round():
    assert turns_to_the_look(right(most_fertile(1, 1, 4, slips=1))) == 12


def test_counts_that_are_a_round_old_are_asked_for_along_with_the_end():
    table = right(most_fertile().play(leads(CHO, count=2), set_stack("survey", 1), DrawClout(player=ANN))).lead(
        *["research"] * 3
    )
    assert asked(table) == ("next", "survey", *COUNTS)


def test_one_most_that_is_sure_hides_no_other():
    assert asked(active(28, 27).play(*[add_planet(ANN, 3, "metallic")] * 2))[:3] == COUNTS


@pytest.mark.parametrize(("agenda", "permanent", "turns"), [(25, False, 3), (25, True, None), (27, False, None)])
def test_a_technology_entered_by_value_may_be_permanent(agenda, permanent, turns):
    table = right(telling(active(agenda))).play(AddTech(player=ANN, tech=Tech(influence=2, permanent=permanent)))
    assert turns_to_the_look(table, at_most=3) == turns


@pytest.mark.parametrize(
    ("proposal", "boost", "looked"),
    [
        (activate(2), 1, ("clout 1",)),
        (activate(2), 2, None),
        (activate(2), None, None),
        (None, 0, None),
        (activate(None), 0, None),
    ],
)
def test_a_table_that_taps_no_clout_is_asked_for_the_leaders_when_a_proposal_hangs_on_it(proposal, boost, looked):
    def politics(table):
        return table.lead("survey", "politics").play(Declare(proposal=proposal), Boost(symbols=boost))

    assert asked(politics(Table(4, traditional=True))) == looked
    assert asked(politics(Table(4, traditional=True).play(DrawClout(player=CHO)))) is None


def test_the_leaders_clout_is_asked_for_once_in_each_role():
    hangs = (Declare(proposal=activate(0)), Boost(symbols=0))
    table = right(Table().lead("politics").play(*hangs))
    assert asked(table) is None
    assert asked(table.play(LeadRole(role="politics", second=True), *hangs)) == ("clout 0",)


def doubted_from(figure, played, told=0, tells=True, players=3, slips=0, trades=0):
    """The most that the app may have left of something, last seen so many turns ago, and still ask about it."""

    def is_asked(left):
        seen = {figure: Sighting(value=left + told)}
        stacks, supply = (FAR, left) if figure == "supply" else ((left, *FAR[1:]), 999)
        turn = Turn(round=played // players + 1, player=played % players)
        empires = tuple(
            Player(name=name, planets=[Planet(up=True, influence=2)] * 9 * tells) for name in NAMES[:players]
        )
        game = opening(players, stacks=stacks, supply=supply, turn=turn, seen=seen, slips=slips, trades=trades)
        look = wanted(game.but(players=empires, seen={"supply": Sighting(value=999), **seen}))
        return look and figure in look.figures

    return next(left for left in range(1, 99) if not is_asked(left)) - 1


@pytest.mark.parametrize("figure", ["survey", "supply"])
def test_doubt_grows_with_the_turns_since_a_look_with_what_was_told_and_at_a_table_that_tells_little(figure):
    usual = doubted_from(figure, 30)
    assert (
        doubted_from(figure, 3) < usual < min(doubted_from(figure, 30, told=18), doubted_from(figure, 30, tells=False))
    )


def test_each_untold_trade_role_may_have_paid_every_player():
    doubts = [
        doubted_from("supply", 6, tells=False, players=players, trades=trades)
        for players, trades in ((2, 0), (2, 4), (3, 4))
    ]
    assert doubts == sorted(set(doubts))


def test_a_stack_is_doubted_once_one_entry_in_ten_may_have_emptied_it():
    # Of 9 cards told, 1 more is expected untold. By Poisson's law, 3 or more then have 8%, and 5 or more 0.4%.
    assert doubted_from("survey", 3, told=9) in (3, 4)


def test_the_supply_is_judged_as_it_will_be_once_the_turn_has_paid():
    table = most_fertile(0, 0, 2, supply=1).lead(*["research"] * 2)
    assert "supply" in asked(seen(table, supply=1, next=CHO).lead("research"))


def test_a_cause_is_asked_about_however_late_in_the_game_it_ran_out():
    assert asked(low(1, turn=Turn(round=5)).lead("survey")) == ("next", "survey")


def test_a_stack_that_was_seen_empty_and_has_a_card_again_may_be_asked_about():
    table = seen(low(1, 4), survey=0, warfare=1).play(MoveCards(stack="survey", by=1), MoveCards(stack="warfare"))
    assert asked(table.lead(*["research"] * 4)) == ("next", "survey", "warfare")


def test_after_the_last_role_logistics_is_asked_for_if_a_permanent_has_no_name():
    table = last_turns(1).lead("research").play(AddTech(player=CHO, tech=Tech(influence=5, permanent=True)))
    assert (asked(table), asked(right(table))) == (("logistics",), None)


def test_counts_are_as_old_as_the_look_that_found_them():
    table = most_fertile().play(leads(CHO, count=2)).lead(*["research"] * 3)
    assert turns_to_the_look(right(table)) == 6


def test_a_stack_that_was_low_as_the_round_began_is_asked_about_though_a_card_came_back():
    table = seen(low(1), survey=1).lead(*["research"] * 4).play(MoveCards(stack="survey", by=9, player=ANN))
    assert asked(table) == ("next", "survey")
    assert asked(seen(table, survey=10).lead("research")) is None


def test_a_stack_that_has_just_been_seen_with_its_last_card_is_not_asked_about_again():
    assert asked(seen(low(1).lead(*["research"] * 3), next=ANN, survey=1)) is None


def test_a_look_asks_with_the_figures_that_the_app_has():
    table = Table().play(set_clout(ANN, 2)).lead("politics").play(Declare(proposal=activate(0)), Boost(symbols=0))
    assert wanted(table.game).question == "Does Ann hold 2 Clout tokens?"
    assert "Ben has Logistics" in wanted(last_turns(1).give_tech(BEN, "Logistics").lead("survey").game).question
    assert wanted(low(1, 2).lead("survey").game).question == "Survey 0 left, and Ben is next?"


def test_a_stack_that_got_low_in_this_round_is_asked_about_when_one_untold_turn_would_have_ended_it():
    table = Table().lead(*["research"] * 4).play(MoveCards(stack="survey", by=-13, player=ANN))
    assert asked(table.lead("warfare")) == ("next", "survey")


def test_a_stack_that_has_just_been_seen_empty_leaves_only_one_more_to_doubt():
    assert asked(seen(low(1, 4).lead(*["research"] * 4), warfare=0)) == ("next", "survey")


def test_a_trigger_that_turns_out_to_be_another_stack_is_asked_about_once():
    table = Table(stacks=(1, 9, 1, 9, 9, 9)).lead("survey").play(Look(figures={"survey": 1, "colonize": 0}))
    assert (table.game.ending.trigger.stacks, asked(table)) == (("colonize",), None)


def test_one_answer_settles_a_trigger_whose_card_has_come_back():
    table = Table(stacks=(1, 9, 9, 9, 9, 9)).lead("survey").play(MoveCards(stack="survey", by=1))
    assert "survey" in asked(table)
    assert (asked(right(table)), table.game.ending.trigger.round) == (None, 1)
