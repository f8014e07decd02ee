import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.settings import Costs
from companion.oblivion.model.state import Agenda, Proposal
from companion.oblivion.play import politics, position
from companion.oblivion.play.agendas import SetSlot
from companion.oblivion.play.clout import DiscardClout, DrawClout, SetTile
from companion.oblivion.play.corrections import SetSettings
from companion.oblivion.play.politics import (
    Answer,
    Boost,
    CarryOut,
    ChoosePlayed,
    Declare,
    FinishPolitics,
    PlanAhead,
    PlayClout,
    SetLeader,
)
from companion.oblivion.play.reminders import reminders
from companion.oblivion.play.resolution import at_once, chosen_slots, resolution, tokens_drawn
from companion.oblivion.play.turns import EndTurn, LeadRole
from tests.oblivion.looking import set_clout, set_stack, set_turn
from tests.oblivion.tables import ANN, BEN, CHO, DEV, Table, activate, active, annex, dismiss, numbers

UPCOMING = [27, 28, 29, 30]


def example(clout, **choices):
    """The rulebook's: the 5-cost Agenda is declared with no boost, and one of three opponents follows with 2."""
    table = Table(4, upcoming=UPCOMING, **choices).play(set_clout(player=ANN, tokens=clout)).lead("politics")
    return table.play(Declare(proposal=activate(0)), Boost(symbols=0), Answer(player=BEN, symbols=2))


def point_at(table, *proposals):
    for proposal in proposals:
        table.play(politics.choosing(table.game, table.game.politics, proposal))
    return table


@pytest.mark.parametrize("finish", [FinishPolitics(), EndTurn(), LeadRole(role="survey")])
def test_two_tokens_must_be_spent_on_the_declared_proposal_however_the_role_ends(finish):
    table = example(2).play(finish)
    assert numbers(table.game.board.active) == [27, None, None, None]
    assert (table.held(ANN), table.held(BEN), len(table.game.clout.discards)) == (0, 2, 2)


def test_with_one_token_the_leader_may_do_one_other_proposal_and_no_more():
    table = example(1, active=[None, None, None, 17])
    assert table.impossible(PlanAhead(further=(dismiss(3),), fallback=activate(3))) == "fallback"
    point_at(table, activate(1)).play(FinishPolitics())
    assert (numbers(table.game.board.active), table.held(ANN)) == ([28, None, None, 17], 0)


def test_a_failed_proposal_changes_only_the_upcoming_row():
    table = example(1).play(FinishPolitics())
    assert (numbers(table.game.board.upcoming), table.held(ANN), table.held(BEN)) == ([0, 27, 28, 29], 1, 2)


def test_late_support_that_carries_the_declaration_sets_the_fallback_aside():
    table = point_at(example(0), activate(3)).play(Answer(player=CHO, symbols=2), FinishPolitics())
    assert numbers(table.game.board.active) == [27, None, None, None]


def test_every_reason_is_given_at_once():
    assert example(2).against(PlanAhead(further=(activate(1),))) == ["further-proposals", "pool"]


def test_a_boost_left_untold_is_taken_to_be_enough_and_spends_only_the_tokens_told():
    table = Table(upcoming=UPCOMING).play(set_clout(player=ANN, tokens=3)).lead("politics")
    table.play(Declare(proposal=activate(0)), PlayClout(player=ANN), FinishPolitics())
    assert (numbers(table.game.board.active)[0], table.held(ANN)) == (27, 2)


@pytest.mark.parametrize("boost", [[], [Boost(symbols=2)]], ids=["by outcome", "step by step"])
def test_more_or_less_detail_gives_the_same_tokens_and_bonus(boost):
    table = Table(4, upcoming=[8, 28, 29, 30])
    table.give_tech(ANN, "Party Whip").give_tech(BEN, "Political Clout")
    table.lead("politics").play(Answer(player=BEN, symbols=2), Declare(proposal=activate(0)), *boost)
    assert reminders(table.game) == []
    table.play(EndTurn())
    assert [table.held(player) for player in table.game.seats] == [1 + 2, 2 + 1, 0, 0]


def test_filibuster_draws_for_whoever_has_not_followed():
    table = Table(upcoming=UPCOMING).give_tech(CHO, "Filibuster").enact(activate(0))
    assert (table.held(CHO), "Cho: draw 1 Clout (Filibuster)" in [line.todo for line in table.last_lines()]) == (
        1,
        True,
    )


def test_a_bonus_is_told_though_the_next_role_finished_the_politics_role():
    table = Table(upcoming=[15, 28, 29, 30]).lead("politics").play(Declare(proposal=activate(0))).lead("survey")
    assert "Ann: take 2 ships" in [each.text for each in reminders(table.game)]


def test_pointing_at_a_second_card_replaces_one_of_its_kind_and_follows_one_of_another():
    table = Table(upcoming=UPCOMING, active=[13, 14, None, 17]).lead("politics")
    point_at(table, activate(0), activate(1), dismiss(3), dismiss(1))
    assert chosen_slots(table.game, table.game.politics) == [("upcoming", 1), ("active", 1)]
    assert numbers(table.play(FinishPolitics()).game.board.active) == [28, 13, None, 17]


def test_pointing_at_a_chosen_card_withdraws_it():
    table = point_at(Table(upcoming=UPCOMING, active=[13, None, None, None]).lead("politics"), activate(0), dismiss(0))
    assert resolution(point_at(table, dismiss(0)).game, table.game.politics).proposals == [activate(0)]
    assert point_at(table, activate(0)).game.politics.declared is None


def test_followers_draw_before_the_played_tokens_are_discarded():
    table = Table(3).play(DrawClout(player=BEN, count=2), DrawClout(player=CHO, count=40), DiscardClout(player=CHO))
    table.lead("politics").play(PlayClout(player=BEN), PlayClout(player=BEN), FinishPolitics())
    assert (table.held(BEN), table.game.bag, len(table.game.clout.discards)) == (1, 0, 2)


def test_a_follower_who_changes_their_mind_gets_the_tokens_back():
    table = example(0).play(DrawClout(player=CHO, count=2), Answer(player=CHO, symbols=2, tokens=2))
    assert table.held(CHO) == 0
    assert table.play(Answer(player=CHO, symbols=0)).held(CHO) == 2


def test_an_answer_that_arrives_just_after_the_finish_still_counts():
    table = Table(upcoming=UPCOMING).enact(activate(0)).play(Answer(player=CHO, symbols=2))
    assert (table.held(CHO), table.game.politics, table.game.supports) == (2, None, ((None, 0, 2),))


def test_the_leader_chooses_which_tokens_are_spent():
    table = example(3, app_bag=True)
    first, *others = (token.id for token in table.game.clout.held(ANN))
    table.play(ChoosePlayed(player=ANN, tokens=tuple(others)), FinishPolitics())
    assert [token.id for token in table.game.clout.held(ANN)] == [first]


def test_the_boost_starts_at_the_leaders_gold_symbols():
    table = Table(active=[1, None, None, None]).play(SetTile(player=ANN, improved=True)).lead("politics")
    assert table.game.politics.pool == 3


@pytest.mark.parametrize(("cards", "pool"), [(1, 1), (0, 2)])
def test_an_empty_politics_stack_gives_what_the_setting_says(cards, pool):
    table = Table(4, empty_politics_symbols=2).play(set_stack(stack="politics", cards=cards)).lead("politics")
    assert table.game.politics.pool == pool


@pytest.mark.parametrize(("tokens", "active"), [(1, None), (2, 29)])
def test_without_tracked_clout_the_leaders_own_count_decides(tokens, active):
    table = Table(upcoming=UPCOMING).lead("politics").play(Declare(proposal=activate(2)), Boost(symbols=0))
    assert numbers(table.play(set_clout(0, tokens), FinishPolitics()).game.board.active)[0] == active


def test_party_whip_counts_when_clout_is_not_tracked():
    table = Table(upcoming=UPCOMING).give_tech(ANN, "Party Whip").lead("politics")
    table.play(Declare(proposal=activate(2)), Boost(symbols=0), Answer(player=BEN, symbols=1))
    assert resolution(table.game, table.game.politics).standing == "forced"
    assert numbers(table.play(FinishPolitics()).game.board.active)[0] == 29


def test_a_planet_without_an_annex_cost_cannot_be_declared():
    table = Table().give_planet(ANN, id=1, type="prestige", annex="none").lead("politics")
    assert table.against(Declare(proposal=Proposal(kind="annex", planet=1))) == ["annex"]


def test_an_annexed_planets_slot_token_can_be_spent_at_once():
    table = Table(upcoming=UPCOMING).give_planet(ANN, type="prestige", annex=4, clout_slots=1)
    table.lead("politics").play(Declare(proposal=Proposal(kind="annex", planet=table.planet(ANN))), Boost(symbols=4))
    game = table.play(PlanAhead(further=(activate(3),)), FinishPolitics()).game
    assert (game.players[ANN].planets[-1].up, numbers(game.board.active)[0], table.held(ANN)) == (True, 30, 0)


def test_traditional_victorys_annex_costs_one_under_agenda_22_and_is_not_the_roles_own():
    table = Table(traditional=True, active=[22, None, None, None]).give_planet(ANN, annex=4)
    both = (Proposal(kind="annex", planet=1, bonus=True), Proposal(kind="annex", planet=table.planet(ANN)))
    table.lead("politics").play(Declare(proposal=activate(None)), Boost(symbols=13), PlanAhead(further=both))
    assert [offer.price for _, offer in resolution(table.game, table.game.politics).steps] == [8, 1, 5]
    assert table.play(FinishPolitics()).game.chores == ()


def test_correcting_whose_turn_it_is_hands_over_the_role_and_its_bonus():
    table = Table(upcoming=[8, 28, 29, 30]).lead("survey", "survey", "politics").play(Declare(proposal=activate(0)))
    table.play(set_turn(round=1, player=ANN), FinishPolitics())
    assert (table.held(ANN), table.held(CHO)) == (2, 0)


@pytest.mark.parametrize("slots", [(6, 5, 4, 3, 2), (4, 3, 2)])
def test_a_proposal_keeps_its_card_when_the_board_gains_or_loses_a_slot(slots):
    table = Table(upcoming=UPCOMING).lead("politics").play(Declare(proposal=activate(1)))
    settings = table.game.settings.with_costs(3, Costs(upcoming=slots))
    table.play(SetSettings(settings=settings, options=table.game.options), FinishPolitics())
    assert numbers(table.game.board.active)[0] == 28


@pytest.mark.parametrize(("players", "entered", "cost"), [(3, 10, 8), (4, None, "untold"), (4, 10, 10), (5, 10, 10)])
def test_traditional_victory_costs_eight_only_up_to_three_players(players, entered, cost):
    game = Table(players, traditional=True, large_victory_cost=entered).game
    assert position.price(position.position_of(game, ANN), Proposal(kind="activate")) == cost


def test_a_proposal_is_told_by_the_name_of_what_it_is_about():
    at = position.position_of(Table(upcoming=[27, 28, 29, 30], active=[17, None, None, None]).game, ANN)
    told = [position.describe(at, Proposal(kind=kind, slot=0)) for kind in ("activate", "dismiss")]
    assert told == ["activate Most Fertile", "dismiss Colonize costs +2"]
    assert "planet" in position.describe(at, Proposal(kind="annex", printed=4))


def test_an_agenda_may_be_dismissed_in_the_role_that_activates_it_if_the_pool_pays_for_both():
    def offered(boost):
        table = Table(upcoming=[27, 28, 29, 30]).lead("politics")
        game = table.play(Declare(proposal=Proposal(kind="activate", slot=3)), Boost(symbols=boost)).game
        return at_once(resolution(game, game.politics))

    assert (offered(5), offered(6)) == (None, Proposal(kind="dismiss", slot=0))


def test_a_follower_says_which_of_their_tokens_was_played():
    table = Table(app_bag=True).play(DrawClout(player=BEN, count=2)).lead("politics").play(PlayClout(player=BEN))
    (played,), (kept,) = table.game.clout.played(BEN), table.game.clout.held(BEN)
    clout = table.play(ChoosePlayed(player=BEN, tokens=(kept.id,))).game.clout
    assert ([each.id for each in clout.played(BEN)], [each.id for each in clout.held(BEN)]) == ([kept.id], [played.id])
    with pytest.raises(Refused, match="as many tokens"):
        table.play(ChoosePlayed(player=BEN, tokens=(kept.id, played.id)))


@pytest.mark.parametrize(
    "move", [Declare(proposal=None), PlanAhead(), Boost(symbols=1), SetLeader(player=BEN), FinishPolitics()]
)
def test_nothing_of_politics_is_told_in_another_role(move):
    assert Table().lead("survey").impossible(move) == "politics-role"


@pytest.mark.parametrize(
    ("move", "rule"),
    [
        (Boost(symbols=-1), ""),
        (Answer(player=BEN, symbols=-1), ""),
        (Answer(player=ANN, symbols=1), "support"),
        (Answer(player=CHO, symbols=1, tokens=2), "support"),
        (Answer(player=CHO, symbols=1, tokens=-1), "support"),
        (Answer(player=CHO, symbols=1, tokens=1), "clout"),
        (PlayClout(player=ANN), "must-spend"),
    ],
)
def test_support_is_an_opponents_and_its_tokens_are_among_its_symbols(move, rule):
    assert example(2).impossible(move) == rule


def test_a_played_token_is_one_of_the_symbols_told_or_one_more():
    table = example(0).play(DrawClout(player=BEN, count=3))
    assert [table.play(PlayClout(player=BEN)).game.politics.support[BEN] for _ in range(3)] == [2, 2, 3]
    assert (
        table.play(Answer(player=BEN, symbols=4)).held(BEN),
        table.play(Answer(player=BEN, symbols=1)).held(BEN),
    ) == (0, 2)
    assert table.ignores(Answer(player=BEN, symbols=1))


def test_the_leaders_tokens_are_not_support_and_go_back_when_the_boost_is_told():
    table = Table().give_planet(ANN, up=True, clout_slots=1).play(DrawClout(player=ANN)).lead("politics")
    assert table.play(*[PlayClout(player=ANN)] * 2).game.politics.pool == 1
    assert [token.place for token in table.play(Boost(symbols=0)).game.clout.held(ANN)] == ["slot", "hand"]


def test_a_leader_whose_boost_is_untold_says_which_token_was_played():
    table = Table(app_bag=True).play(DrawClout(player=ANN, count=2))
    first, second = table.tokens(ANN)
    table.lead("politics").play(PlayClout(player=ANN), ChoosePlayed(player=ANN, tokens=(second,)), FinishPolitics())
    assert table.tokens(ANN) == (first,)


def test_a_new_leader_starts_afresh_but_the_declaration_and_the_others_support_stand():
    table = example(0, empty_politics_symbols=2, stacks=(9, 9, 9, 9, 9, 0)).play(SetTile(player=BEN, improved=True))
    table.play(DrawClout(player=BEN), PlayClout(player=BEN), Answer(player=CHO, symbols=1))
    assert table.ignores(SetLeader(player=ANN))
    role = table.play(SetLeader(player=BEN)).game.politics
    assert (role.leader, role.declared, role.support, role.assumed) == (BEN, activate(0), (None, None, 1, None), True)
    assert (role.pool, table.held(BEN)) == (2 + 1 + 1, 1)


def test_a_new_leader_does_not_annex_the_old_ones_planet():
    table = Table().give_planet(ANN, id=1, annex=4).lead("politics").play(Declare(proposal=annex(1)))
    assert table.play(SetLeader(player=BEN)).game.politics.declared is None


@pytest.mark.parametrize("proposal", [activate(1), dismiss(1)])
def test_a_declaration_follows_its_card_to_the_slot_where_an_edit_puts_it(proposal):
    table = Table(upcoming=UPCOMING, active=[13, 14, 15, 17]).lead("politics").play(Declare(proposal=proposal))
    name, number = ("upcoming", 28) if proposal.kind == "activate" else ("active", 14)
    table.edit(insert={0: [SetSlot(row=name, slot=3, card=Agenda(number=number))]})
    assert table.game.politics.declared == proposal.but(slot=3)


@pytest.mark.parametrize(("app_deck", "declared"), [(False, activate(1)), (True, None)])
def test_a_card_that_an_edit_takes_away_leaves_the_slot_declared_only_with_a_physical_deck(app_deck, declared):
    table = Table(upcoming=UPCOMING, app_deck=app_deck).lead("politics").play(Declare(proposal=activate(1)))
    table.edit(insert={0: [SetSlot(row="upcoming", slot=1, card=Agenda(number=9))]})
    assert table.game.politics.declared == declared


@pytest.mark.parametrize(
    ("proposal", "leader"), [(activate(0), ANN), (activate(1), BEN), (dismiss(0), BEN), (activate(None), BEN)]
)
def test_the_leader_of_a_role_that_will_activate_an_oe_agenda_leads_the_next_too(proposal, leader):
    table = active(35, upcoming=[33, 8, 29, 30], escalation=True, traditional=True).lead("politics")
    assert table.play(Declare(proposal=proposal)).lead("survey").game.turn.player == leader


def test_the_tokens_of_a_role_are_the_same_whichever_tap_finishes_it():
    def tokens(*finish):
        table = example(0).give_tech(CHO, "Filibuster").play(Answer(player=DEV, symbols=1), *finish)
        return table.game.clout.tokens

    assert tokens(FinishPolitics()) == tokens(set_stack("survey", 5), EndTurn())


def test_a_boost_that_is_taken_back_is_assumed_to_be_enough_again():
    assert numbers(example(0).play(Boost(symbols=None), FinishPolitics()).game.board.active)[0] == 27


def test_a_followers_first_token_is_their_first_symbol():
    table = Table().play(DrawClout(player=BEN)).lead("politics")
    assert table.play(PlayClout(player=BEN)).game.politics.support == (None, 1, None)
    assert table.impossible(ChoosePlayed(player=BEN, tokens=())) == "clout"


def test_each_planet_that_is_annexed_untold_is_another():
    assert len(Table(2, turns=False).enact(annex(printed=4)).enact(annex(printed=4)).game.players[ANN].planets) == 3


def test_the_planet_that_is_annexed_is_the_one_declared():
    table = Table().give_planet(ANN, id=1, annex=4).enact(annex(1))
    assert [(planet.id, planet.up) for planet in table.game.players[ANN].planets] == [(1, True)]


def test_whoever_has_not_followed_draws_nothing():
    game = example(0).play(Answer(player=CHO, symbols=0)).game
    assert [tokens_drawn(game, game.politics, seat) for seat in game.seats] == [0, 2, 0, 0]


@pytest.mark.parametrize(
    ("boost", "plan"), [(9, PlanAhead(further=(dismiss(0),))), (0, PlanAhead(fallback=activate(3)))]
)
def test_proposals_that_were_carried_out_are_not_done_again_at_the_finish_whoever_leads(boost, plan):
    def finished(*moves):
        table = example(0, active=[13, 14, None, None]).give_tech(CHO, "Filibuster")
        table.play(Boost(symbols=boost), plan, *moves, FinishPolitics())
        return table.game.board, table.held(CHO)

    assert finished(CarryOut()) == finished(CarryOut(), SetLeader(player=DEV)) == finished()


def test_each_followers_tokens_stay_theirs_when_an_edit_changes_anothers_support():
    table = example(0, app_bag=True).give_tech(DEV, "Filibuster")
    table.play(Answer(player=CHO, symbols=2), FinishPolitics())
    hands = [table.game.clout.held(seat) for seat in (CHO, DEV)]
    place = next(at for at, entry in enumerate(table.journal.entries) if isinstance(entry.move, Answer))
    table.edit(replace={place: None})
    assert [table.game.clout.held(seat) for seat in (CHO, DEV)] == hands


def test_a_fallback_that_was_carried_out_is_no_longer_planned():
    assert example(0).play(PlanAhead(fallback=activate(3)), CarryOut()).game.politics.fallback is None
