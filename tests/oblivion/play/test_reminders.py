"""Which reminders there are at each moment, and what their buttons do."""

import pytest

from companion.oblivion.model import cards
from companion.oblivion.play import most, questions
from companion.oblivion.play.abilities import Claim
from companion.oblivion.play.agendas import SetResource
from companion.oblivion.play.clout import DrawClout
from companion.oblivion.play.corrections import SetTrigger
from companion.oblivion.play.politics import FinishPolitics
from companion.oblivion.play.questions import Silence
from companion.oblivion.play.reminders import reminders
from companion.oblivion.play.turns import EndTurn
from tests.oblivion.looking import leads
from tests.oblivion.tables import ANN, BEN, CHO, Table, activate, active, dismiss, use

TREATY = "tech:peace-treaty"


def sources(table):
    return [reminder.source for reminder in reminders(table.game)]


def buttons(table):
    return [(reply.player, reply.label, reply.move) for each in reminders(table.game) for reply in each.replies]


def test_before_the_role_come_the_actions_reminders_and_after_it_the_cleanups():
    table = active(23, 16, 14, 22)
    assert sources(table) == ["agenda:23"]
    assert sources(table.lead("survey")) == ["agenda:16", "agenda:14"]
    assert sources(table.lead("politics")) == ["agenda:22"]
    assert sources(table.play(FinishPolitics())) == ["agenda:16"]


def test_without_turns_only_a_politics_role_has_reminders():
    table = active(23, 5, 14, 22, turns=False).give_tech(BEN, "Filibuster")
    assert (sources(table), sources(table.lead("survey"))) == ([], [])
    assert sources(table.lead("politics")) == ["agenda:22"]


def test_a_finished_game_reminds_only_of_what_is_left_to_do():
    table = active(16, players=2).play(SetTrigger(round=1)).lead(*["survey"] * 4).play(use(BEN, "Survey Team"))
    assert sources(table.play(EndTurn())) == ["tech:survey-team"]


def test_a_followers_own_card_is_recalled_with_their_name():
    (reminder,) = reminders(Table().give_tech(CHO, "Police State").lead("politics").game)
    assert (reminder.source, reminder.text[:4]) == ("tech:police-state", "Cho:")


def test_a_chore_is_told_with_its_own_step_and_can_be_struck_off():
    table = Table(escalation=True).play(use(ANN, "Scientific Discovery"))
    assert [(each.text[:18], each.source, each.chore) for each in reminders(table.game)] == [
        ("Ann: take a 3-cost", "tech:scientific-discovery", table.game.chores[0]),
        ("Ann: take another ", "tech:scientific-discovery", table.game.chores[1]),
    ]


def test_the_resource_is_asked_for_only_while_its_agenda_is_active():
    table = active(27, upcoming=[4, 28, 29, 30]).enact(activate(0))
    assert sources(table) == ["agenda:4"]
    assert sources(table.enact(dismiss(0))) == []


def test_each_agenda_names_its_own_resource():
    table = active(None, 3, 4).play(SetResource(slot=2, resource="iron")).lead("trade")
    assert [(each.source, each.text.partition("traded ")[2]) for each in reminders(table.game)] == [
        ("agenda:3", "the Agenda's Resource"),
        ("agenda:4", "Iron"),
    ]


def test_agenda_26_asks_the_player_whose_action_it_is_until_they_answer():
    table, claim = active(4, 26).play(EndTurn()), Claim(player=BEN, source="agenda:26")
    assert (sources(table), buttons(table)) == (["agenda:26"], [(BEN, "+1", claim)])
    assert (sources(table.play(claim)), table.influence()) == ([], [0, 1, 0])
    assert sources(active(26).lead("survey")) == []


def test_a_trade_agenda_hides_no_other_payout():
    assert sources(active(3, 4).lead("trade")) == ["agenda:3", "agenda:4"]


def test_a_known_peace_treaty_is_offered_to_its_owner_alone_with_every_copy():
    table = Table(escalation=True).give_tech(CHO, "Peace Treaty", "Peace Treaty").lead("warfare")
    assert buttons(table) == [(CHO, "+2", Claim(player=CHO, source=TREATY))]
    assert buttons(table.lead("survey", "warfare")) == []


def test_with_no_treaty_known_the_opponents_are_asked_in_the_first_warfare_role():
    claims = [(seat, "+1", Claim(player=seat, source=TREATY)) for seat in (CHO, ANN)]
    table = Table(escalation=True).lead("survey", "warfare")
    assert buttons(table) == [*claims, (None, "Nobody", Silence(source=TREATY))]
    assert (sources(table), sources(Table().lead("warfare"))) == ([TREATY], [])


@pytest.mark.parametrize("answer", [[], [Silence(source=TREATY)]], ids=["passed over", "nobody"])
def test_a_question_that_found_no_treaty_is_not_asked_again(answer):
    table = Table(escalation=True).lead("warfare").play(*answer).lead("warfare")
    assert sources(table) == []
    assert table.ignores(Silence(source=TREATY))


def test_a_treaty_that_has_paid_is_asked_about_until_the_table_says_nobody():
    table = Table(escalation=True).lead("warfare").play(Claim(player=BEN, source=TREATY)).lead("warfare", "warfare")
    assert (sources(table), sources(table.play(Silence(source=TREATY)))) == ([TREATY], [])


@pytest.mark.parametrize(
    ("choices", "asked"), [({}, True), ({"small_board_checked": True}, False), ({"sample": True}, False)]
)
def test_slot_costs_that_were_never_checked_are_asked_about_in_the_first_politics_role(choices, asked):
    table = Table(**choices)
    assert questions.asked(table.game) == []
    assert questions.asked(table.lead("politics").game) == ["setting:small_board"] * asked
    assert questions.asked(table.lead("politics").game) == []


@pytest.mark.parametrize(("name", "leads"), [("Party Whip", True), ("Filibuster", False)])
def test_party_whip_is_offered_in_ones_own_roles_and_filibuster_in_the_others(name, leads):
    table, key = Table().give_tech(BEN, name), cards.tech_key(name)
    offer = [(BEN, "Draw", Claim(player=BEN, source=key))]
    assert buttons(table) == []
    assert buttons(table.lead("survey")) == offer * (not leads)
    assert (buttons(table.lead("survey")), sources(table)) == (offer * leads, [key] * leads)


def test_filibuster_draws_once_in_a_role():
    table = Table().give_tech(BEN, "Filibuster").lead("survey").play(Claim(player=BEN, source="tech:filibuster"))
    assert (table.held(BEN), sources(table)) == (1, [])


def test_a_once_a_turn_card_is_offered_to_the_turns_player_until_it_is_used():
    table = active(5).play(EndTurn())
    assert (sources(table), buttons(table)) == (["agenda:5"], [(BEN, "Use", use(BEN, "agenda:5"))])
    assert sources(table.play(use(BEN, "agenda:5"))) == []
    assert sources(active(5).lead("politics")) == []


def test_free_trade_agreement_is_offered_only_to_an_owner_who_has_a_token():
    table = Table().give_tech(BEN, "Free Trade Agreement").play(DrawClout(player=ANN))
    assert (sources(table), sources(table.play(EndTurn()))) == ([], [])
    assert sources(table.play(DrawClout(player=BEN))) == ["tech:free-trade-agreement"]


def test_a_payout_that_is_not_due_hides_none_that_is():
    assert sources(active(26, 4).lead("trade")) == ["agenda:4"]


def test_a_mosts_reminder_rests_on_everyones_count():
    game = active(27).play(leads(BEN, count=2), leads(CHO, "metallic")).game
    assert most.counts(game, cards.agendas()[27]) == "Ann 0, Ben 2, Cho 0"
