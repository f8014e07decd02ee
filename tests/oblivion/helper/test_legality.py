import pytest

from companion.oblivion.advice.questions import Inquiry
from companion.oblivion.helper import flipping, legality, proposing
from companion.oblivion.model import cards
from companion.oblivion.model.state import Proposal
from companion.oblivion.model.view import view
from companion.oblivion.play.abilities import Campaign, UseAbility
from companion.oblivion.play.clout import DrawClout, NameToken, SetTile
from companion.oblivion.play.corrections import SetVictory
from companion.oblivion.play.empires import from_card
from companion.oblivion.play.politics import Boost, Declare
from companion.oblivion.play.position import position_of
from tests.oblivion.tables import ANN, BEN, Table


def under(*active, **choices):
    return Table(
        upcoming=[27, 28, 29, 30], active=[None, None, None, None, *active][-4:], **{"empires": True, **choices}
    )


def tech(name):
    return cards.techs()[cards.tech_key(name)]


def about_planet(may, table, answers=None):
    return may(table.game, ANN, table.game.players[ANN].planets[-1], Inquiry(answers))


def symbols(table, role, answers=None, viewer=ANN):
    return legality.symbols_for(view(table.game, viewer), ANN, role, Inquiry(answers)).sums[0]


def rules(answer, mark):
    return [reason.rule for reason in answer.reasons if reason.mark == mark]


def test_a_planet_without_an_annex_cost_needs_the_improved_tile():
    table = under(22).give_planet(ANN, type="fertile")
    assert about_planet(proposing.may_annex, table).missing == [
        "an Annex cost, from the improved tile or Campaign Trail"
    ]
    answer = about_planet(proposing.may_annex, table.play(SetTile(player=ANN, improved=True)), {"hand:politics": 3})
    assert answer.sums[0].parts == (("Improved Political Influence", 7), ("Agenda: Annex costs +1", 1))
    assert (answer.verdict, answer.missing) == ("no", ["3 Politics symbols"])


def test_campaign_trail_gives_the_cheapest_cost():
    table = under().give_planet(ANN, annex=6).give_tech(ANN, "Campaign Trail")
    table.play(UseAbility(player=ANN, source="tech:campaign-trail"), Campaign(player=ANN, planet=table.planet(ANN)))
    answer = about_planet(proposing.may_annex, table, {"support": 3})
    assert (answer.verdict, answer.sums[0].parts) == ("yes", (("Campaign Trail", 4),))


def test_nothing_is_asked_when_what_is_tracked_already_pays():
    table, inquiry = under().give_planet(ANN, annex=4).play(DrawClout(player=ANN, count=3)), Inquiry()
    assert proposing.may_annex(table.game, ANN, table.game.players[ANN].planets[-1], inquiry).verdict == "yes"
    assert set(inquiry.asked) == {"way"}


def test_every_reason_is_given_at_once():
    answer = about_planet(proposing.may_annex, under(23).give_planet(ANN, annex=4), {"way": 1})
    assert rules(answer, "no") == ["tech:political-annexation", "agenda:23", "annex"]


@pytest.mark.parametrize("empires", [True, False])
def test_in_a_role_the_answer_follows_the_plans(empires):
    def answer(boost):
        table = under(22, empires=empires).give_planet(ANN, name="Capital", annex=4).lead("politics")
        table.play(Declare(proposal=Proposal(kind="activate", slot=3)), Boost(symbols=boost))
        return about_planet(proposing.may_annex, table)

    assert (answer(6).verdict, answer(4).missing) == ("yes", ["2 Politics symbols"])
    assert answer(6).reasons[0].text.startswith("You can annex")


def test_a_role_annexes_only_once():
    table = under().give_planet(ANN, annex=4).give_planet(ANN, annex=4).lead("politics")
    table.play(Declare(proposal=Proposal(kind="annex", planet=table.game.players[ANN].planets[1].id)), Boost(symbols=9))
    assert rules(about_planet(proposing.may_annex, table), "no") == ["further-proposals"]


def test_settling_adds_agendas_and_takes_off_empire_symbols():
    table = under(17, 2).give_tech(ANN, "Fertile Ground").give_planet(ANN, colonize=5)
    answer = about_planet(flipping.may_settle, table, {"colonies": 4})
    assert [amount for _, amount in answer.sums[0].parts] == [5, 2, -1, -1]
    assert answer.missing == ["1 Colony"]


def test_a_hostile_planet_cannot_be_settled_and_takes_a_destroyer():
    table = under().give_planet(ANN, **from_card(cards.planets()["Odonata"]).but(up=False).model_dump())
    assert about_planet(flipping.may_settle, table).verdict == "no"
    assert about_planet(flipping.may_attack, table).missing == ["a Destroyer"]
    assert about_planet(flipping.may_attack, table, {"destroyer": 1}).verdict == "yes"


def test_an_attack_never_costs_less_than_nothing():
    answer = about_planet(flipping.may_attack, under(15).give_tech(ANN, "Scorched Earth Policy"))
    assert (answer.verdict, answer.sums[0].total) == ("yes", 0)


def test_buying_names_all_that_is_missing():
    table = under(18).give_planet(ANN, type="prestige", up=True).give_tech(BEN, "Filibuster")
    answer = legality.may_buy(table.game, ANN, tech("Party Whip"), Inquiry({"hand:research": 4}))
    assert answer.missing == ["2 Research symbols", "1 face-up Prestige planet"]
    assert "double-sided" in rules(answer, "no")


@pytest.mark.parametrize(
    ("name", "planet", "verdict"),
    [
        ("Improved Survey", "fertile", "yes"),
        ("Improved Survey", "metallic", "yes"),
        ("Improved Survey", "prestige", "no"),
        ("Improved Survey", "utopian", "no"),
        ("Campaign Trail", "utopian", "no"),
        ("Double Time", "fertile", "no"),
    ],
)
def test_prerequisites_are_met_or_not_or_unknown(name, planet, verdict):
    table = under(escalation=True).give_planet(ANN, type=planet, up=True)
    assert legality.may_buy(table.game, ANN, tech(name), Inquiry({"hand:research": 2})).verdict == verdict


def test_upgrading_costs_five_under_agenda_18_and_is_done_once():
    table = under(18)
    assert legality.may_upgrade(table.game, BEN, Inquiry({"hand:research": 3})).missing == ["2 Research symbols"]
    assert legality.may_upgrade(table.game, BEN, Inquiry({"hand:research": 5})).verdict == "yes"
    assert legality.may_upgrade(table.play(SetTile(player=BEN, improved=True)).game, BEN, Inquiry()).verdict == "no"


@pytest.mark.parametrize("name", ["Call In A Favor", "Improved Survey"])
def test_playing_a_technology_is_bound_by_the_turn_and_the_agendas(name):
    assert rules(legality.may_play(under(23, empires=False).game, BEN, tech(name)), "no") == ["actions", "agenda:23"]
    answer = legality.may_play(under(26).give_tech(ANN, name).game, ANN, tech(name))
    assert (answer.verdict, rules(answer, "note")) == ("yes", ["agenda:26"])
    assert legality.may_play(under().game, ANN, tech(name)).verdict == "no"


def test_hostile_takeover_can_be_played_without_clout():
    table = under(escalation=True).give_tech(ANN, "Hostile Takeover")
    assert legality.may_play(table.game, ANN, tech("Hostile Takeover")).verdict == "yes"


def test_two_translators_count_each_politics_symbol_and_token_once():
    table = under(9, 10, 1).play(SetTile(player=ANN, improved=True), DrawClout(player=ANN, count=2))
    table.play(NameToken(token=table.game.clout.held(ANN)[0].id, face="warfare"))
    assert symbols(table, "warfare", {"hand:warfare": 1, "translated:politics": 2}).total == 1 + 1 + (2 + 2) + 2


def test_translators_do_not_chain():
    table = under(9).give_tech(ANN, "Grassroots Movement").give_planet(ANN, up=True, symbols=("colonize",))
    assert [symbols(table, role, {"leading": 0}).total for role in ("politics", "warfare")] == [1, 0]


def test_only_its_owner_has_a_tokens_face_counted():
    table = under().play(DrawClout(player=ANN))
    table.play(NameToken(token=table.game.clout.held(ANN)[0].id, face="survey"))
    assert [symbols(table, "survey", {"leading": 0}, viewer).total for viewer in (ANN, BEN, None)] == [1, 0, 0]


def test_an_empty_stack_gives_no_colonize_symbol_and_lost_symbols_stop_at_none():
    table = under(21, stacks=(0, 0, 0, 5, 5, 5))
    assert [symbols(table, role).total for role in ("warfare", "colonize", "survey")] == [1, 0, 0]


def test_an_alternate_victory_is_unknown_until_told_and_barred_by_traditional_victory():
    table = under(traditional=True)
    verdicts = [
        legality.may_win(table.game, Inquiry(told)).verdict for told in ({}, {"condition": 0}, {"condition": 1})
    ]
    assert verdicts == ["unknown", "no", "yes"]
    barred = legality.may_win(table.play(SetVictory(row="active")).game, Inquiry({"condition": 1}))
    assert barred.missing == ["its dismissal, for 8 Politics symbols"]


def test_adaptability_makes_plain_research_cards_wild():
    table = under().give_tech(ANN, "Adaptability")
    assert symbols(table, "warfare", {"wild:research": 2}).total == 1 + 2
    assert symbols(table, "research", {"wild:research": 2, "hand:research": 2}).total == 1 + 2


def test_some_symbols_count_only_for_a_follower():
    def trade(table, leading):
        return symbols(table, "trade", {"leading": leading, "translated:produce": 3}).total

    assert [trade(under(bureaucracy_errata=True).give_tech(ANN, "Bureaucracy"), each) for each in (0, 1)] == [1, 1]
    assert trade(under(bureaucracy_errata=False).give_tech(ANN, "Bureaucracy"), 0) == 0
    free = under(escalation=True).give_tech(ANN, "Freedom of Trade")
    assert [trade(free, each) for each in (0, 1)] == [2 + 3, 2 + 1]


def test_a_finished_role_annexes_no_more():
    table = under(empires=False).play(DrawClout(player=ANN, count=9)).enact(Proposal(kind="annex", printed=4))
    assert proposing.may_annex(table.game, ANN, None, Inquiry()).gist == "Your Politics role is over for this turn."


def test_a_ban_comes_before_the_symbols_that_are_missing():
    answer = about_planet(proposing.may_annex, under(23).give_planet(ANN, annex=4), {"way": 1})
    assert answer.in_order[0].rule == "agenda:23"
    assert answer.gist == answer.in_order[0].text


def test_may_i_and_the_suggestions_count_the_same_symbols():
    table = under().give_tech(ANN, "Grassroots Movement", "Lobbyist").give_planet(ANN, up=True, symbols=("colonize",))
    table.play(SetTile(player=ANN, improved=True), DrawClout(player=ANN, count=2)).give_planet(ANN, annex=5)
    assert about_planet(proposing.may_annex, table).sums[1].total == position_of(table.game, ANN).means == 6
