from companion.oblivion.advice import advice, taking
from companion.oblivion.advice.outlook import estimated_turns, outlook_of
from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.model.state import Proposal
from companion.oblivion.play import position
from companion.oblivion.play.clout import DrawClout, SetTile
from companion.oblivion.play.corrections import SetInfluence, SetTrigger
from companion.oblivion.play.politics import Answer, Boost, CloseSupport, Declare
from companion.oblivion.play.turns import SkipTo
from tests.oblivion.tables import ANN, BEN, CHO, Table, numbers

DEAREST, CHEAPEST = Proposal(kind="activate", slot=0), Proposal(kind="activate", slot=3)


def declaring(table, proposal, boost):
    return table.lead("politics").play(Declare(proposal=proposal), Boost(symbols=boost))


def ranked(table, inquiry=None, **answers):
    game, inquiry = table.game, inquiry or Inquiry(answers)
    at = advice.supported(game, game.politics, inquiry)
    return advice.ranked_plans(at, outlook_of(game, game.politics.leader, inquiry, own=True))


def declarations(table, **answers):
    game, inquiry = table.game, Inquiry(answers)
    at, outlook = advice.opening(game, ANN, inquiry), outlook_of(game, ANN, inquiry, own=True)
    return {each.ranked.plan.words: each for each in advice.declarations(at, outlook, advice.whip_tokens(game, ANN))}


def supports(table, player, **answers):
    return list(advice.supports(table.game, table.game.politics, player, Inquiry(answers)))


def test_the_sole_holder_of_most_fertile_planets_is_told_to_activate_it():
    table = Table(upcoming=[13, 2, 27, 8], active=[17, None, None, None], empires=True)
    table.give_planet(ANN, type="fertile", up=True).give_planet(ANN, type="prestige", annex=4)
    assert next(iter(declarations(table, boost=4, turns=4))) == "activate Most Fertile"
    best = ranked(declaring(table, DEAREST, 3), turns=4)[0]
    assert (best.plan.words, best.lead) == ("activate Most Fertile", 4)
    assert best.why == "About +4 Influence: Most Fertile pays you for 4 turns."


def test_an_agenda_that_an_opponent_is_milking_is_dismissed_first():
    table = Table(upcoming=[13, 2, 14, 8], active=[17, 28, 19, None], empires=True)
    table.give_planet(CHO, type="metallic", up=True, influence=3)
    best = ranked(declaring(table, DEAREST, 3), turns=4)[0]
    assert best.plan.words == "dismiss Most Metallic"
    assert "stops paying Cho for 4 turns" in best.why


def test_on_the_last_turn_annexing_beats_an_agenda_that_would_pay_once():
    table = Table(upcoming=[13, 2, 27, 8], empires=True).play(SetTrigger(round=1))
    table.give_planet(ANN, type="fertile", up=True).give_planet(ANN, name="Capital", annex=4)
    table.play(DrawClout(player=ANN), SkipTo(player=ANN))
    inquiry = Inquiry()
    found = ranked(declaring(table, DEAREST, 2), inquiry)
    assert [(each.plan.words, round(each.lead)) for each in found[:2]] == [
        ("annex Capital", 3),
        ("activate Most Fertile", 1),
    ]
    assert inquiry.asked == {}


def test_an_agenda_that_pays_an_opponent_comes_last():
    table = Table(upcoming=[13, 2, 27, 8], empires=True).give_planet(BEN, type="fertile", up=True)
    assert ranked(declaring(table, DEAREST, 3), turns=4)[-1].plan.words == "activate Most Fertile"


def test_an_annex_that_takes_the_lead_counts_the_payouts_too():
    table = Table(upcoming=[13, 2, 14, 8], active=[30, None, None, None], empires=True)
    table.give_planet(ANN, name="Farm", type="fertile", annex=4).give_planet(
        ANN, name="Court", type="prestige", annex=4
    )
    best = ranked(declaring(table, DEAREST, 3), turns=3)[0]
    assert (best.plan.words, best.lead) == ("annex Court", 3 + 3)


def test_the_best_placed_opponent_matters_more_than_one_far_behind():
    table = Table(upcoming=[13, 2, 14, 9], active=[None, None, 27, 28], empires=True)
    table.give_planet(BEN, type="fertile", up=True).give_planet(CHO, type="metallic", up=True)
    table.play(SetInfluence(player=BEN, influence=10))
    assert ranked(declaring(table, DEAREST, 2), turns=4)[0].plan.words == "dismiss Most Fertile"


def test_an_agenda_bumped_off_the_row_stops_paying():
    table = Table(upcoming=[13, 2, 14, 21], active=[9, 10, 11, 27], empires=True)
    table.give_planet(ANN, type="fertile", up=True)
    (only,) = ranked(declaring(table, CHEAPEST, 1), turns=4)
    assert "Most Fertile stops paying you for 4 turns" in only.why


def test_without_empires_it_asks_who_leads_only_for_agendas_within_reach():
    table = declaring(Table(upcoming=[28, 29, 27, 21], active=[30, None, None, None]), DEAREST, 2)
    inquiry = Inquiry()
    ranked(table, inquiry)
    assert set(inquiry.asked) == {"turns", "planet", "most:27"}
    assert ranked(table, **{"most:27": ANN})[0].plan.words == "activate Most Fertile"
    assert ranked(table, **{"most:27": BEN})[-1].plan.words == "activate Most Fertile"


def test_without_empires_an_annex_is_conditional_until_the_table_says():
    table = declaring(Table(upcoming=[13, 2, 14, 21]), DEAREST, 3)
    assert "if you have one" in ranked(table)[0].why
    assert not any("annex" in each.plan.words for each in ranked(table, planet=0))
    assert ranked(table, planet=2)[0].plan.words == "annex a planet marked Annex 3"


def test_untracked_clout_is_asked_for_only_when_it_could_be_needed():
    def asked(boost):
        inquiry = Inquiry({"boost": boost})
        advice.opening(Table(clout=False).game, ANN, inquiry)
        return "clout" in inquiry.asked

    assert (asked(1), asked(4)) == (True, False)


def test_an_unnamed_agenda_is_not_given_a_value():
    (only,) = ranked(declaring(Table(), CHEAPEST, 1))
    assert only.why == "About 0 Influence: an Agenda that is not named cannot be valued."


def test_downgrading_is_worth_something_only_against_an_improved_tile():
    def worth(improved):
        table = Table(2, upcoming=[13, 2, 14, 22]).play(SetTile(player=BEN, improved=improved))
        return ranked(declaring(table, CHEAPEST, 1), turns=4)[0].lead

    assert worth(True) > worth(False) + 1


def test_declarations_are_certain_or_force_out_clout_or_need_support():
    found = declarations(Table(upcoming=[27, 28, 29, 30]).play(DrawClout(player=ANN)), boost=2, planet=0)
    assert {words: (each.standing, each.terms) for words, each in found.items()} == {
        "activate Most Prestige": ("certain", "Costs 2, leaving 1 for a further proposal."),
        "activate Most Advanced": ("certain", "Costs 3."),
        "activate Most Metallic": (
            "forced",
            "Costs 4. Unsupported, it forces out 1 Clout; 1 from followers spares it.",
        ),
        "activate Most Fertile": (
            "support",
            "Costs 5. Needs 1 from followers, which forces out 1 Clout; 2 from followers spares it.",
        ),
    }


def test_party_whip_lowers_the_support_needed():
    table = Table(upcoming=[27, 28, 29, 30], empires=True).give_tech(ANN, "Party Whip")
    dearest = declarations(table)["activate Most Fertile"]
    assert (dearest.support, dearest.forced) == (3, 1)


def test_a_follower_sees_the_tokens_gained_and_what_tips_the_declaration():
    table = Table(upcoming=[27, 21, 19, 20], empires=True).give_planet(ANN, type="fertile", up=True, influence=3)
    declaring(table.give_tech(BEN, "Political Clout", "Filibuster").play(DrawClout(player=ANN)), DEAREST, 1)
    found = supports(table, BEN, turns=4)
    assert [(each.drawn, each.carried) for each in found] == [(2, False), (2, False), (3, True), (4, True)]
    assert found[2].lead < -2 < found[1].lead
    told = advice.consequence(table.game, table.game.politics, found[2])
    assert told == "With 4 in the pool Ann must activate Most Fertile, spending 1 Clout token."


def test_a_followers_advice_does_not_depend_on_the_front_of_the_leaders_planet():
    def advised(**front):
        table = Table(upcoming=[27, 21, 19, 20], empires=True).give_planet(ANN, annex=4, **front)
        found = supports(declaring(table, Proposal(kind="annex", planet=4), 2), BEN, most=5)
        return [(each.lead, each.likely.words) for each in found]

    assert advised(influence=7, clout_slots=2) == advised(influence=1)


def test_the_turns_left_are_estimated_from_whatever_runs_out_first():
    assert estimated_turns(Table().game) == 9
    assert estimated_turns(Table(supply=3).game) == 2
    assert estimated_turns(Table(stacks=(2, 9, 9, 9, 9, 9)).game) == 3
    assert estimated_turns(Table(turns=False, influence=False).game) == 4


def test_taking_the_advice_plays_the_ordinary_moves():
    table = Table(upcoming=[27, 28, 29, 30], active=[None, None, None, 17]).lead("survey")
    assert taking.next_leader(table.game) == BEN
    table.play(taking.Open(player=BEN, proposal=CHEAPEST, pool=3, tokens=0), Answer(player=CHO, symbols=1))
    assert position.position_of(table.game, BEN).pool == 4
    table.play(CloseSupport(), taking.Adopt(proposals=(Proposal(kind="dismiss", slot=3),), tokens=0))
    assert numbers(table.play(taking.Adopt(proposals=(), tokens=0)).game.board.active) == [30, None, None, None]
    assert (table.game.politics, table.held(CHO)) == (None, 1)
