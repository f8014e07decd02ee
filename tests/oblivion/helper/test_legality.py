import pytest

from companion.oblivion.helper import flipping, legality, proposing
from companion.oblivion.helper.sums import symbols as free_symbols
from companion.oblivion.model import cards
from companion.oblivion.model.state import Proposal
from companion.oblivion.model.view import view
from companion.oblivion.play.abilities import Campaign, UseAbility
from companion.oblivion.play.clout import DrawClout, NameToken, SetTile
from companion.oblivion.play.corrections import SetVictory
from companion.oblivion.play.empires import from_card
from companion.oblivion.play.politics import Answer, Boost, Declare
from companion.oblivion.play.position import position_of
from companion.oblivion.play.purchases import Buy
from tests.oblivion.tables import ANN, BEN, CHO, Table


def under(*active, **choices):
    return Table(
        upcoming=[27, 28, 29, 30], active=[None, None, None, None, *active][-4:], **{"empires": True, **choices}
    )


def tech(name):
    return cards.techs()[cards.tech_key(name)]


def about_planet(may, table, **how):
    return may(table.game, ANN, table.game.players[ANN].planets[-1], **how)


def symbols(table, role, leading=True, viewer=ANN):
    return free_symbols(view(table.game, viewer), ANN, role, leading=leading).total


def rules(answer, mark):
    return [reason.rule for reason in answer.reasons if reason.mark == mark]


def test_a_planet_without_an_annex_cost_needs_the_improved_tile():
    table = under(22).give_planet(ANN, type="fertile")
    assert about_planet(proposing.may_annex, table).gist.startswith("No. It has no Annex cost.")
    answer = about_planet(proposing.may_annex, table.play(SetTile(player=ANN, improved=True)))
    assert answer.sums[0].parts == (("Improved Political Influence", 7), ("Agenda: Annex costs +1", 1))
    assert answer.gist == "With 6 more Politics symbols."
    assert "Any planet, for 8 at most" in proposing.may_annex_any(table.game, ANN).gist


def test_campaign_trail_gives_the_cheapest_cost():
    table = under().give_planet(ANN, annex=6).give_tech(ANN, "Campaign Trail")
    table.play(UseAbility(player=ANN, source="tech:campaign-trail"), Campaign(player=ANN, planet=table.planet(ANN)))
    assert about_planet(proposing.may_annex, table).sums[0].parts == (("Campaign Trail", 4),)


def test_the_role_card_and_clout_may_pay_by_themselves_but_an_action_has_no_role_card():
    table = under().give_planet(ANN, annex=4).give_tech(ANN, "Political Annexation")
    table.play(DrawClout(player=ANN, count=3))
    assert about_planet(proposing.may_annex, table).mark == "yes"
    assert about_planet(proposing.may_annex, table, by_card=True).gist == "With 1 more Politics symbol."


def test_every_reason_is_given_at_once_and_a_ban_comes_first():
    answer = about_planet(proposing.may_annex, under(23).give_planet(ANN, annex=4), by_card=True)
    assert [each.rule for each in answer.in_order[:3]] == ["agenda:23", "annex", "tech:political-annexation"]
    assert answer.gist.startswith("No. Technology cards cannot be played")


def test_in_a_role_the_answer_follows_the_plans():
    def answer(boost):
        table = under(22).give_planet(ANN, name="Capital", annex=4).lead("politics")
        table.play(Declare(proposal=Proposal(kind="activate", slot=3)), Boost(symbols=boost))
        return about_planet(proposing.may_annex, table)

    assert answer(6).gist.startswith("Yes. You can annex")
    assert answer(4).gist == "With 2 more Politics symbols."


def test_support_given_before_the_declaration_is_counted():
    table = under().lead("politics").play(Boost(symbols=1), Answer(player=BEN, symbols=2))
    assert proposing.may_propose(table.game, ANN, Proposal(kind="activate", slot=0)).missing == [
        "1 more Politics symbol"
    ]


def test_a_role_annexes_only_once():
    table = under().give_planet(ANN, annex=4).give_planet(ANN, annex=4).lead("politics")
    table.play(Declare(proposal=Proposal(kind="annex", planet=table.game.players[ANN].planets[1].id)), Boost(symbols=9))
    assert rules(about_planet(proposing.may_annex, table), "no") == ["further-proposals"]
    assert proposing.may_annex_any(table.game, ANN).mark == "no"


def test_settling_adds_agendas_and_takes_off_empire_symbols():
    table = under(17, 2).give_tech(ANN, "Fertile Ground").give_planet(ANN, colonize=5)
    answer = about_planet(flipping.may_settle, table)
    assert [amount for _, amount in answer.sums[0].parts] == [5, 2, -1, -1]
    assert answer.missing == ["5 Colonies"]


def test_a_hostile_planet_cannot_be_settled_and_takes_a_destroyer():
    table = under().give_planet(ANN, **from_card(cards.planets()["Odonata"]).but(up=False).model_dump())
    assert about_planet(flipping.may_settle, table).mark == "no"
    assert about_planet(flipping.may_attack, table).missing == ["a Destroyer"]


def test_an_attack_never_costs_less_than_nothing():
    answer = about_planet(
        flipping.may_attack, under(15).give_tech(ANN, "Scorched Earth Policy").give_planet(ANN, warfare=3)
    )
    assert (answer.mark, answer.sums[0].total) == ("yes", 0)


def test_buying_names_all_that_is_missing_unless_the_card_is_gone():
    table = under(18).give_planet(ANN, type="prestige", up=True)
    gist = legality.may_buy(table.game, ANN, "tech:party-whip").gist
    assert gist == "With 6 more Research symbols and 1 more Prestige planet."
    assert rules(legality.may_buy(table.give_tech(BEN, "Filibuster").game, ANN, "tech:party-whip"), "no") == [
        "double-sided"
    ]
    assert legality.may_buy(table.game, ANN, "tech:double-time").gist == "No. It is not in this game."


@pytest.mark.parametrize(
    ("name", "planet", "mark"),
    [
        ("Improved Survey", "fertile", "yes"),
        ("Improved Survey", "metallic", "yes"),
        ("Improved Survey", "prestige", "short"),
        ("Improved Survey", "utopian", "short"),
        ("Improved Survey", None, "unknown"),
        ("Double Time", "fertile", "short"),
    ],
)
def test_prerequisites_are_met_or_not_or_unknown(name, planet, mark):
    table = under(escalation=True).give_planet(ANN, type=planet, up=True, symbols=("research",) * 2)
    assert legality.may_buy(table.game, ANN, tech(name).key).mark == mark


def test_upgrading_costs_five_under_agenda_18_and_is_done_once():
    table = under(18)
    assert [legality.may_upgrade(table.game, each).missing for each in (ANN, BEN)] == [
        ["4 more Research symbols"],
        ["5 more Research symbols"],
    ]
    assert legality.may_upgrade(table.play(SetTile(player=BEN, improved=True)).game, BEN).mark == "no"


def test_a_role_buys_only_once():
    table = under().lead("research").play(Buy(player=CHO))
    assert "has bought" in legality.may_buy(table.game, CHO, "tech:lobbyist").gist


@pytest.mark.parametrize("name", ["Call In A Favor", "Improved Survey"])
def test_playing_a_technology_is_bound_by_the_turn_and_the_agendas(name):
    assert rules(legality.may_play(under(23).game, BEN, tech(name)), "no") == ["actions", "agenda:23"]
    answer = legality.may_play(under(26).give_tech(ANN, name).game, ANN, tech(name))
    assert (answer.mark, rules(answer, "note")) == ("yes", ["agenda:26"])
    assert legality.may_play(under().game, ANN, tech(name)).gist == "With the card, which is not entered."


def test_hostile_takeover_can_be_played_without_clout():
    table = under(escalation=True).give_tech(ANN, "Hostile Takeover")
    assert legality.may_play(table.game, ANN, tech("Hostile Takeover")).mark == "yes"


def test_two_translators_count_each_politics_symbol_and_token_once():
    table = under(9, 10, 1).play(SetTile(player=ANN, improved=True), DrawClout(player=ANN, count=2))
    table.play(NameToken(token=table.game.clout.held(ANN)[0].id, face="warfare"))
    assert symbols(table, "warfare") == 1 + 2 + 2


def test_translators_do_not_chain():
    table = under(9).give_tech(ANN, "Grassroots Movement").give_planet(ANN, up=True, symbols=("colonize",))
    assert [symbols(table, role, leading=False) for role in ("politics", "warfare")] == [1, 0]


def test_only_its_owner_has_a_tokens_face_counted():
    table = under().play(DrawClout(player=ANN))
    table.play(NameToken(token=table.game.clout.held(ANN)[0].id, face="survey"))
    assert [symbols(table, "survey", False, viewer) for viewer in (ANN, BEN, None)] == [1, 0, 0]


def test_an_empty_stack_gives_no_colonize_symbol_and_lost_symbols_stop_at_none():
    table = under(21, stacks=(0, 0, 0, 5, 5, 5))
    assert [symbols(table, role) for role in ("warfare", "colonize", "survey")] == [1, 0, 0]


def test_an_alternate_victory_turns_on_its_card_and_is_barred_by_traditional_victory():
    table = under(traditional=True)
    assert legality.may_win(table.game).mark == "unknown"
    assert legality.may_win(table.play(SetVictory(row="active")).game).mark == "no"


def test_some_symbols_count_only_for_a_follower():
    def trade(table):
        return [symbols(table, "trade", leading) for leading in (False, True)]

    assert trade(under(bureaucracy_errata=True).give_tech(ANN, "Bureaucracy")) == [1, 1]
    assert trade(under(bureaucracy_errata=False).give_tech(ANN, "Bureaucracy")) == [0, 1]
    assert trade(under(13, escalation=True).give_tech(ANN, "Freedom of Trade")) == [2 + 2, 2 + 1]


def test_a_finished_role_annexes_no_more():
    table = under().enact(Proposal(kind="activate", slot=3))
    assert proposing.may_annex_any(table.game, ANN).gist == "No. Your Politics role is over for this turn."


def test_the_list_and_the_suggestions_count_the_same_symbols():
    table = under().give_tech(ANN, "Grassroots Movement", "Lobbyist").give_planet(ANN, up=True, symbols=("colonize",))
    table.play(SetTile(player=ANN, improved=True), DrawClout(player=ANN, count=2)).give_planet(ANN, annex=5)
    assert about_planet(proposing.may_annex, table).sums[1].total == position_of(table.game, ANN).means == 6


def test_traditional_victorys_bonus_annexes_any_planet_even_after_the_roles_own_annex():
    table = under(traditional=True).give_planet(ANN, annex=4).lead("politics")
    table.play(Declare(proposal=Proposal(kind="annex", planet=table.planet(ANN))), Boost(symbols=11))
    assert proposing.may_annex_any(table.game, ANN).gist.startswith("Yes. You can activate Traditional Victory")
