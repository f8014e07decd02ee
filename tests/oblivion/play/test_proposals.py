"""What may be proposed in a Politics role, at what price, and what pointing at it means."""

import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.settings import Costs
from companion.oblivion.model.state import Agenda
from companion.oblivion.play import in_force, plans, politics, position, steps
from companion.oblivion.play.abilities import Campaign
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.clout import SetTile
from companion.oblivion.play.corrections import SetVictory
from companion.oblivion.play.politics import Answer, Boost, Declare, FinishPolitics, PlanAhead
from companion.oblivion.play.resolution import annexes, at_once, chosen_slots, resolution, tokens_drawn
from tests.oblivion.looking import set_clout
from tests.oblivion.tables import ANN, BEN, CHO, Table, activate, active, annex, dismiss, use

UPCOMING = [27, 28, 29, 30]
FREE = annex(bonus=True)


def declared(proposal, boost=None, table=None, tokens=0):
    table = (table or Table(upcoming=UPCOMING, active=[13, 14, None, 17], traditional=True)).play(
        set_clout(ANN, tokens)
    )
    return table.lead("politics").play(Declare(proposal=proposal), Boost(symbols=boost))


def now(table):
    return resolution(table.game, table.game.politics)


def prices(table):
    return [offer.price for _, offer in now(table).steps]


def pointing(table, proposal):
    return politics.choosing(table.game, table.game.politics, proposal)


@pytest.mark.parametrize(
    ("boost", "tokens", "standing", "spent", "short"),
    [
        (None, 0, "assumed", 0, 0),
        (2, 1, "passes", 0, 0),
        (1, 2, "forced", 1, 0),
        (0, 1, "fails", 0, 1),
        (0, 0, "fails", 0, 2),
    ],
)
def test_the_pool_is_spent_first_and_then_the_tokens_must_be(boost, tokens, standing, spent, short):
    role = now(declared(activate(2), boost, tokens=tokens))
    assert (role.cost, role.standing, role.tokens, role.short) == (3, standing, spent, short)


def test_a_proposal_that_the_followers_pay_for_is_not_merely_assumed():
    table = Table().lead("politics")
    assert (now(table).standing, now(table).short) == ("undeclared", 0)
    assert now(table.play(Declare(proposal=activate(2)), Answer(player=BEN, symbols=1))).standing == "assumed"
    assert now(table.play(Answer(player=CHO, symbols=1))).standing == "passes"


def test_party_whip_and_political_clout_bring_two_tokens_for_each_follower_while_the_bag_lasts():
    table = declared(activate(0), 0, Table().give_tech(ANN, "Party Whip", "Political Clout"), tokens=1)
    table.play(Answer(player=BEN, symbols=1), Answer(player=CHO, symbols=1))
    assert (now(table).whipped, tokens_drawn(table.game, table.game.politics, ANN)) == (4, 4)
    assert now(table.play(set_clout(BEN, 38), set_clout(None, 1))).whipped == 3


def test_a_cost_that_nobody_has_told_is_taken_to_pass_and_booked_as_free():
    table = declared(activate(None), 1, Table(4, traditional=True, upcoming=UPCOMING))
    assert (now(table).standing, now(table).unpriced, now(table).cost, prices(table)) == (
        "unpriced",
        activate(None),
        None,
        [0],
    )
    assert position.unpriced(now(table).start) == [activate(None)]
    assert now(declared(activate(3), 1)).unpriced is None


@pytest.mark.parametrize("proposal", [activate(4), activate(-1), dismiss(2), dismiss(None), annex(99)])
def test_a_proposal_needs_a_target(proposal):
    assert declared(None).impossible(Declare(proposal=proposal)) == "declare"


@pytest.mark.parametrize(
    ("planet", "improved", "campaign", "agenda", "price"),
    [
        ({"type": "fertile"}, False, False, 22, "none"),
        ({"type": "fertile"}, True, False, None, 7),
        ({"type": "fertile"}, True, True, 22, 5),
        ({"annex": 3}, True, True, 17, 3),
        ({"annex": 6}, False, True, None, 4),
        ({"type": "prestige"}, True, False, None, "untold"),
    ],
)
def test_an_annex_costs_the_cheapest_that_the_planet_has_and_one_more_under_agenda_22(
    planet, improved, campaign, agenda, price
):
    table = active(agenda).give_planet(ANN, id=1, **planet).play(SetTile(player=ANN, improved=improved))
    if campaign:
        table.play(use(ANN, "Campaign Trail"), Campaign(player=ANN, planet=1))
    assert position.price(position.position_of(table.game, ANN), annex(1)) == price


def test_each_proposal_is_priced_after_the_one_before():
    table = declared(activate(3), 20)
    assert prices(table.play(PlanAhead(further=(dismiss(2), annex(printed=4))))) == [2, 3, 4]
    table = declared(activate(3), 20, Table(upcoming=[27, 28, 29, 22]))
    assert prices(table.play(PlanAhead(further=(annex(printed=4), dismiss(0))))) == [2, 5, 5]
    assert prices(table.play(PlanAhead(further=(dismiss(0), annex(printed=4))))) == [2, 5, 4]


def test_the_rows_have_their_own_costs():
    table = declared(activate(0), 20, active(13, small_board=Costs(upcoming=(9, 4, 3), active=(8, 7, 3, 2))))
    assert prices(table.play(PlanAhead(further=(dismiss(1),)))) == [9, 7]


def test_agenda_1_opens_annex_at_seven_at_once():
    table = declared(activate(3), 8, Table(upcoming=[27, 28, 29, 1])).play(PlanAhead(further=(annex(),)))
    assert (prices(table), table.play(FinishPolitics()).game.players[ANN].planets[-1].up) == ([2, 7], True)


@pytest.mark.parametrize(("clout", "tokens"), [([], 2), (["Political Clout"], 3)])
def test_agenda_8s_tokens_can_be_spent_at_once(clout, tokens):
    table = declared(activate(3), 1, Table(upcoming=[27, 28, 29, 8]).give_tech(ANN, *clout))
    assert table.against(PlanAhead(further=(annex(printed=tokens + 1),))) == ["pool"]
    table.play(PlanAhead(further=(annex(printed=tokens),)), FinishPolitics())
    assert (table.held(ANN), len(table.game.clout.discards)) == (0, tokens)


@pytest.mark.parametrize(("slots", "tokens"), [(0, 0), (1, 2)])
def test_political_clout_adds_to_an_annexed_planets_slot_only_if_it_has_one(slots, tokens):
    table = Table().give_tech(ANN, "Political Clout").give_planet(ANN, id=1, annex=2, clout_slots=slots)
    assert now(declared(annex(1), 1, table)).end.tokens == tokens


def test_what_one_proposal_spends_is_gone_for_the_next():
    table = declared(activate(2), 3, tokens=3)
    assert table.against(PlanAhead(further=(dismiss(0),))) == ["pool"]
    assert table.play(PlanAhead(further=(dismiss(3),)), FinishPolitics()).held(ANN) == 2


def test_a_proposal_that_can_no_longer_be_paid_for_stops_the_finish_unless_the_table_insists():
    table = declared(activate(3), 3, tokens=1).play(PlanAhead(further=(dismiss(3),)), Boost(symbols=1))
    assert table.against(FinishPolitics()) == ["pool"]
    assert (table.play(FinishPolitics(), anyway=True).game.board.active[3], table.held(ANN)) == (None, 0)


@pytest.mark.parametrize(
    ("proposal", "boost", "plan", "rule"),
    [
        (None, 9, PlanAhead(further=(activate(3),)), "declare"),
        (activate(0), 9, PlanAhead(fallback=activate(3)), "must-spend"),
        (activate(0), 1, PlanAhead(further=(dismiss(3),)), "fallback"),
        (activate(0), 1, PlanAhead(fallback=dismiss(2)), "declare"),
        (dismiss(0), 9, PlanAhead(further=(dismiss(0),)), "declare"),
    ],
)
def test_further_proposals_follow_a_success_and_a_fallback_a_failure(proposal, boost, plan, rule):
    assert declared(proposal, boost).impossible(plan) == rule


def test_declaring_again_drops_what_was_planned():
    assert now(
        declared(activate(0)).play(PlanAhead(further=(dismiss(0),)), Declare(proposal=activate(1)))
    ).proposals == [activate(1)]
    table = declared(activate(0), 1).play(PlanAhead(fallback=activate(3)), Declare(proposal=activate(1)))
    assert now(table).proposals == []


def test_traditional_victorys_annex_comes_only_straight_after_it():
    assert declared(None).against(Declare(proposal=FREE)) == ["agenda:37"]
    assert declared(activate(0)).against(PlanAhead(further=(FREE,))) == ["agenda:37"]
    assert declared(activate(None)).against(PlanAhead(further=(dismiss(0), FREE))) == ["agenda:37"]
    table = declared(activate(None)).play(PlanAhead(further=(FREE, dismiss(None))), FinishPolitics())
    assert (table.game.board.victory, table.game.players[ANN].planets[-1].up, table.to_do()) == ("upcoming", True, [])


def test_an_annex_is_offered_at_four_at_any_cost_or_for_each_face_down_planet_that_was_told():
    assert annexes(now(declared(None))) == [annex(printed=4), annex()]
    assert annexes(now(declared(None)), every_cost=True) == [annex(printed=cost) for cost in (2, 3, 4, 5, 6, 7, None)]
    assert annexes(now(declared(annex(printed=6))))[-1] == annex(printed=6)
    assert annexes(now(declared(activate(None))))[0] == FREE
    table = (
        Table(traditional=True)
        .give_planet(ANN, annex=4)
        .give_planet(ANN, up=True, type="fertile", annex=3, influence=2)
    )
    planet = table.game.players[ANN].planets[1].id
    assert annexes(now(declared(activate(None), table=table))) == [annex(planet, bonus=True), annex(planet)]


@pytest.mark.parametrize(
    ("proposal", "boost", "improved", "kind"),
    [
        (annex(printed=4), None, False, "prestige"),
        (annex(printed=4), 9, True, "prestige"),
        (annex(printed=4), None, True, None),
        (annex(), 9, True, None),
    ],
)
def test_a_planet_annexed_at_a_printed_cost_is_a_prestige_planet(proposal, boost, improved, kind):
    table = declared(proposal, boost, Table().play(SetTile(player=ANN, improved=improved))).play(FinishPolitics())
    assert [(planet.type, planet.up) for planet in table.game.players[ANN].planets] == [(None, False), (kind, True)]


def test_translated_symbols_in_the_empire_join_the_boost_but_are_not_gold():
    table = active(2, 14).give_tech(ANN, "Grassroots Movement", "Lobbyist", "Freedom of Trade")
    table.give_planet(ANN, up=True, symbols=("colonize", "trade")).give_planet(ANN, symbols=("colonize", "politics"))
    assert (position.position_of(table.game, ANN).pool, in_force.gold(table.game, ANN)) == (1 + 1 + 2, 1)
    assert position.position_of(table.lead("politics").play(Boost(symbols=9)).game, BEN).pool == 1


def test_pointing_after_a_failure_falls_back_on_what_can_be_paid_for_and_otherwise_declares():
    table = declared(activate(0), 1)
    assert pointing(table, activate(1)) == Declare(proposal=activate(1))
    assert chosen_slots(table.play(pointing(table, dismiss(3))).game, table.game.politics) == [
        ("upcoming", 0),
        ("active", 3),
    ]
    assert now(table).proposals == [dismiss(3)]
    assert now(table.play(pointing(table, dismiss(3)))).proposals == []


def test_pointing_again_withdraws_a_proposal_and_those_after_it():
    table = declared(annex(printed=4))
    for proposal in (activate(0), dismiss(1)):
        table.play(pointing(table, proposal))
    assert now(table).proposals == [annex(printed=4), activate(0), dismiss(2)]
    assert pointing(table, dismiss(1)) == PlanAhead(further=(activate(0),))
    assert pointing(table, activate(0)) == PlanAhead()
    assert pointing(table, activate(1)) == PlanAhead(further=(activate(1),))
    assert pointing(table, dismiss(3)) == PlanAhead(further=(activate(0), dismiss(3)))


def test_pointing_at_the_card_that_an_activation_pushes_off_declares_its_dismissal():
    table = declared(activate(0), table=active(13, 14, 15, 17))
    assert pointing(table, dismiss(3)) == Declare(proposal=dismiss(3))
    assert pointing(table, dismiss(2)) == PlanAhead(further=(dismiss(3),))


def test_traditional_victory_pushes_no_card_and_its_annex_replaces_no_other():
    table = declared(activate(None))
    assert (pointing(table, dismiss(0)), at_once(now(table))) == (PlanAhead(further=(dismiss(0),)), None)
    assert chosen_slots(table.game, table.game.politics) == [("upcoming", None)]
    assert pointing(table.play(pointing(table, FREE)), annex(printed=4)) == PlanAhead(further=(FREE, annex(printed=4)))


def test_only_an_activation_leaves_a_card_to_dismiss_at_once():
    assert [at_once(now(declared(proposal))) for proposal in (None, annex(printed=4), activate(0))] == [
        None,
        None,
        dismiss(0),
    ]


def test_the_offers_are_the_declared_proposal_or_else_all_that_can_be_paid_for():
    def offers(proposal, boost, **choices):
        table = declared(proposal, boost, active(None, None, 15, 17, **choices), tokens=1)
        return [(offer.proposal, offer.price, offer.tokens) for offer in position.offers(now(table).start)]

    assert offers(annex(printed=3), 1) == [(annex(printed=3), 3, 1)]
    assert offers(activate(0), 0, players=4, traditional=True) == [(activate(3), 2, 1), (dismiss(3), 2, 1)]


def test_a_fallback_may_bring_traditional_victorys_annex_but_no_further_proposal():
    table = declared(activate(0), 3, active(None, None, None, 17, players=4, traditional=True, large_victory_cost=2))
    assert [each.rule for each in position.refusals(now(declared(activate(3), 9)).start, activate(2))] == ["must-spend"]
    end = now(table.play(PlanAhead(fallback=activate(None)))).end
    assert [[each.rule for each in position.refusals(end, proposal)] for proposal in (FREE, dismiss(3))] == [
        [],
        ["fallback"],
    ]


def test_tokens_pay_only_what_the_pool_cannot_and_each_only_once():
    table = declared(activate(2), 0, tokens=4)
    assert (now(table).end.pool, now(table).end.tokens) == (0, 2)
    assert table.against(PlanAhead(further=(dismiss(1), annex(printed=2)))) == ["pool", "pool"]


def test_what_a_proposal_has_moved_is_not_there_for_the_next():
    def is_left(proposal, table):
        return position.exists(now(declared(proposal, table=table)).end, proposal)

    assert not is_left(annex(1), Table().give_planet(ANN, id=1, annex=4))
    assert not is_left(activate(1), Table())
    table = Table(traditional=True).play(SetVictory(row="active"))
    assert prices(declared(dismiss(None), 20, table).play(PlanAhead(further=(activate(None),)))) == [8, 8]


def test_a_bonus_draws_no_more_than_party_whip_left_in_the_bag():
    table = Table(upcoming=[8, 28, 29, 30]).give_tech(ANN, "Party Whip").play(set_clout(CHO, 40))
    assert now(declared(activate(0), 9, table).play(Answer(player=BEN, symbols=1))).end.tokens == 2


@pytest.mark.parametrize(("planet", "worth"), [({"start": True}, 2), ({"start": True, "influence": 4}, 4), ({}, None)])
def test_a_start_planet_to_be_annexed_is_worth_two_unless_it_was_told(planet, worth):
    game = Table().give_planet(ANN, id=1, annex=4, **planet).game
    assert [target.influence for target in position.position_of(game, ANN).planets] == [worth]


def test_an_annex_or_an_unnamed_agenda_is_described_by_what_is_known_of_it():
    table = Table(small_board=Costs(active=(9, 8, 7, 6))).play(SetSlot(row="active", slot=0, card=Agenda()))
    at = position.position_of(table.game, ANN)
    assert [position.subject(at, each) for each in (activate(0), dismiss(0), annex(), annex(printed=4))] == [
        "the Agenda that costs 5",
        "the Agenda that costs 9",
        "a planet",
        "a planet marked Annex 4",
    ]


def test_every_way_to_finish_a_role_is_a_plan_and_doing_nothing_only_after_a_failure():
    def every(proposal, boost):
        start = now(declared(proposal, boost, active(None, None, None, 17))).start
        return [(plan.proposals, plan.spare) for plan in plans.plans(plans.Plan(start))]

    assert every(activate(3), 3) == [([activate(3)], 2), ([activate(3), dismiss(3)], 0)]
    assert every(activate(0), 1) == [([], 2), ([activate(3)], 0), ([dismiss(3)], 0)]


def test_a_proposal_is_about_its_agenda_if_that_is_named():
    at = position.position_of(active(17, traditional=True).game, ANN)
    about = [plans.agenda_of(at, each) for each in (dismiss(0), activate(None), activate(0), annex())]
    assert [card and card.number for card in about] == [17, 37, None, None]


def test_a_dismissal_that_replaces_one_before_the_activation_is_of_the_card_as_it_lies():
    table = declared(annex(printed=4)).play(PlanAhead(further=(dismiss(1), activate(0))))
    assert (pointing(table, dismiss(0)), pointing(table, dismiss(1))) == (PlanAhead(further=(dismiss(0),)), PlanAhead())


def test_the_last_slot_of_a_longer_upcoming_row_can_be_chosen():
    game = declared(activate(4), table=Table(small_board=Costs(upcoming=(6, 5, 4, 3, 2)))).game
    assert chosen_slots(game, game.politics) == [("upcoming", 4)]


def test_a_refusal_says_by_how_much_the_means_fall_short():
    with pytest.raises(Refused, match=r"1 in the pool and 2 Clout, that is 1 short"):
        declared(activate(3), 2, tokens=2).play(PlanAhead(further=(annex(printed=4),)))


@pytest.mark.parametrize(("number", "downgrades"), [(22, True), (1, False)])
def test_only_agenda_22s_bonus_downgrades_the_others(number, downgrades):
    assert steps.bonus_tried(number).downgrades == downgrades
