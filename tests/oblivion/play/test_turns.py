import pytest

from companion.core.refusal import Refused
from companion.oblivion.model.facts import TurnBegan
from companion.oblivion.model.settings import Tracking
from companion.oblivion.model.state import Proposal
from companion.oblivion.play import turns
from companion.oblivion.play.clout import DiscardClout
from companion.oblivion.play.corrections import SetTracking, SetTrigger
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.oblivion.play.politics import FinishPolitics
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards, SkipTo
from tests.oblivion.looking import set_clout, set_influence, set_stack, set_supply, set_turn
from tests.oblivion.tables import ANN, BEN, CHO, DEV, Table, active, use


def where(table):
    return table.game.turn.round, table.game.turn.player


def test_a_role_after_a_role_starts_the_next_turn():
    table = Table(2).lead("survey", "warfare", "survey")
    assert (where(table), table.game.left("survey")) == ((2, ANN), 10)


def test_end_turn_is_the_same_as_leaving_it_out():
    assert where(Table(2).lead("survey").play(EndTurn()).lead("warfare")) == where(Table(2).lead("survey", "warfare"))


def test_a_second_role_stays_in_the_turn_and_takes_its_card():
    table = Table(2).lead("survey").play(LeadRole(role="trade", second=True))
    assert (where(table), table.game.left("produce_trade")) == ((1, ANN), 7)


def test_an_empty_stacks_role_can_be_led_but_no_card_taken():
    table = Table(4).play(set_stack(stack="survey", cards=0)).lead("survey")
    assert (table.game.turn.roles, table.game.left("survey")) == (("survey",), 0)
    with pytest.raises(Refused, match="0 left"):
        table.play(MoveCards(stack="survey"), anyway=True)


def test_a_skipped_turn_takes_no_card_but_is_paid_and_refilled():
    table = Table(3, active=[27, None, None, None])
    table.give_planet(BEN, type="fertile", up=True, clout_slots=1).play(DiscardClout(player=BEN))
    before = table.lead("survey").game
    table.play(SkipTo(player=CHO))
    assert (where(table), table.game.stacks) == ((1, CHO), before.stacks)
    assert (table.influence(), table.held(BEN)) == ([0, 1, 0], 1)


def test_a_skip_closes_the_turn_under_way():
    table = Table(3, upcoming=[27, 28, 29, 30], active=[28, None, None, None])
    table.give_planet(ANN, type="metallic", up=True).lead("politics").play(SkipTo(player=CHO))
    assert (table.game.politics, table.influence()) == (None, [1, 0, 0])


def test_a_reminder_lasts_through_the_next_turn_and_no_longer():
    table = Table(upcoming=[15, 14, 27, 28]).enact(Proposal(kind="activate", slot=0)).play(EndTurn())
    assert [(chore.player, chore.task) for chore in table.game.chores] == [(ANN, "remind")]
    table.enact(Proposal(kind="activate", slot=2)).lead("survey", "survey", "survey", "survey")
    assert [(chore.player, chore.task) for chore in table.game.chores] == []


def test_an_action_can_open_the_next_turn():
    table = Table(3).lead("survey").play(MoveCards(stack="research", player=BEN)).lead("warfare")
    assert (where(table), table.game.left("research")) == ((1, BEN), 13)


def test_a_trade_is_entered_once_for_everyone_and_can_be_changed():
    table = (
        Table(3)
        .lead("trade")
        .play(Trade(player=ANN, amount=3), Trade(player=CHO, amount=2), Trade(player=ANN, amount=1))
    )
    assert (table.influence(), table.game.supply) == ([1, 0, 2], 21)


@pytest.mark.parametrize(
    "move",
    [
        set_stack(stack="survey", cards=-1),
        set_influence(player=ANN, influence=-1),
        AddInfluence(player=ANN, amount=-1),
        set_supply(supply=-1),
        set_clout(player=ANN, tokens=-1),
        set_clout(player=ANN, tokens=43),
        set_turn(round=0, player=ANN),
    ],
)
def test_an_impossible_count_is_refused_even_if_the_table_insists(move):
    with pytest.raises(Refused) as refused:
        Table().play(move, anyway=True)
    assert not refused.value.possible


def test_without_turns_a_reminder_lapses_at_the_next_role():
    table = Table(upcoming=[11, 14, 27, 28], turns=False).enact(Proposal(kind="activate", slot=0))
    assert [chore.task for chore in table.game.chores] == ["action"]
    assert table.lead("politics").game.chores == ()


def test_a_role_that_was_led_while_turns_were_not_tracked_stays_where_it_is_when_a_turn_is_skipped():
    table = Table(turns=False).lead("trade").play(SetTracking(tracking=Tracking()), SkipTo(player=BEN))
    assert (table.game.turn.player, table.game.turn.roles) == (BEN, ())


def test_the_table_waits_for_the_next_player_once_the_role_is_done():
    def waiting(table):
        return turns.awaited(table.game).player, turns.leads_next(table.game)

    table = Table()
    assert [waiting(table), waiting(table.lead("survey"))] == [(ANN, ANN), (BEN, BEN)]
    assert [waiting(table.lead("politics")), waiting(table.play(FinishPolitics()))] == [(BEN, CHO), (CHO, CHO)]


def test_nobody_leads_after_the_last_role_and_nothing_is_played_after_the_end():
    table = Table(2).play(SetTrigger(round=1)).lead(*["survey"] * 4)
    assert (turns.leads_next(table.game), turns.likely_actor(table.game), turns.awaited(table.game).player) == (
        None,
        BEN,
        BEN,
    )
    assert table.impossible(LeadRole(role="survey", player=ANN)) == "final-round"
    table.play(EndTurn())
    late = (LeadRole(role="survey", second=True), EndTurn(), SkipTo(player=ANN))
    assert [table.impossible(move) for move in late] == ["final-round"] * 3


def test_a_game_that_ended_without_its_last_role_waits_for_nobody():
    assert turns.leads_next(Table(2).play(SetTrigger(round=1), *[EndTurn()] * 4).game) is None


@pytest.mark.parametrize(
    ("ends", "told", "actor"),
    [
        (0, [LeadRole(role="survey")], BEN),
        (1, [LeadRole(role="survey")], CHO),
        (2, [LeadRole(role="survey")], CHO),
        (2, [MoveCards(stack="survey"), LeadRole(role="survey")], DEV),
        (2, [LeadRole(role="politics")], DEV),
    ],
)
def test_an_action_after_a_role_is_the_next_players_unless_the_table_keeps_tapping_end_turn(ends, told, actor):
    assert turns.likely_actor(Table(4).play(*[EndTurn()] * ends, *told).game) == actor


def test_a_role_told_for_another_player_passes_the_turns_between():
    assert where(Table().play(LeadRole(role="survey", player=CHO))) == (1, CHO)
    assert where(Table().lead("survey").play(LeadRole(role="survey", player=ANN))) == (2, ANN)


def test_a_turn_is_known_to_have_begun_by_its_role_by_end_turn_or_by_a_skip():
    begun = [
        Table().play(move).game.turn for move in (LeadRole(role="survey", player=CHO), EndTurn(), SkipTo(player=CHO))
    ]
    assert [(turn.implied, turn.ends) for turn in begun] == [(True, 0), (False, 1), (False, 0)]
    assert Table().play(SkipTo(player=CHO, implied=True)).game.turn.implied


def test_the_log_tells_which_turns_were_passed_over():
    facts = Table(4).play(LeadRole(role="survey", player=CHO), SkipTo(player=ANN)).journal.entries
    assert [fact.how for entry in facts for fact in entry.facts if isinstance(fact, TurnBegan)] == [
        "skipped",
        "implied",
        "skipped",
        "skipped",
    ]


@pytest.mark.parametrize(("roles", "ended", "then"), [(0, CHO, (1, ANN)), (1, CHO, (2, ANN)), (0, BEN, (1, CHO))])
def test_ending_another_players_turn_skips_to_it_unless_it_has_only_just_ended(roles, ended, then):
    assert where(Table().lead(*["survey"] * roles).play(EndTurn(player=ended))) == then


def test_a_turn_that_was_only_read_from_an_entry_begins_if_it_is_the_next():
    table = Table().lead("survey")
    assert [table.ignores(SkipTo(player=seat, implied=True, if_next=True)) for seat in (ANN, BEN, CHO)] == [
        True,
        False,
        True,
    ]
    assert table.ignores(SkipTo(player=ANN))


def test_a_role_that_a_card_granted_is_still_that_players_after_an_edit():
    table = Table(escalation=True).play(use(ANN, "Elevated Incentives")).lead("survey", "trade")
    assert (table.edit(replace={0: None}).game.turn.roles, where(table)) == (("survey", "trade"), (1, ANN))


def test_without_turns_a_role_takes_no_card_and_no_most_is_paid():
    table = active(27, turns=False).give_planet(ANN, type="fertile", up=True).lead("survey", "survey")
    assert (table.game.left("survey"), where(table), table.play(EndTurn()).influence()) == (14, (1, ANN), [0, 0, 0])


def test_an_action_may_take_the_last_card_and_a_stack_holds_999():
    table = Table(stacks=(1, 998, 9, 9, 9, 9)).play(MoveCards(stack="survey"), MoveCards(stack="warfare", by=1))
    assert (table.game.stacks[:2], table.game.turn.acted) == ((0, 999), True)
    assert [table.impossible(MoveCards(stack=stack, by=by)) for stack, by in (("survey", -1), ("warfare", 1))] == [
        "stacks",
        "",
    ]


def test_an_amount_is_traded_only_in_a_trade_role_and_is_never_negative():
    table = Table().play(AddInfluence(player=ANN, amount=2)).lead("produce")
    assert table.impossible(Trade(player=ANN, amount=1)) == "trade"
    assert table.lead("trade").impossible(Trade(player=ANN, amount=-1)) == ""
    assert table.ignores(Trade(player=ANN, amount=0))


@pytest.mark.parametrize(("role", "whose"), [("trade", ANN), ("survey", BEN)])
def test_influence_after_a_role_begins_the_next_turn_unless_followers_earn_in_it(role, whose):
    assert Table(escalation=True).lead(role).play(AddInfluence(player=BEN)).game.turn.player == whose


def test_end_turn_ends_the_same_players_turn_after_an_edit():
    table = Table().lead("survey", "survey").play(EndTurn())
    assert where(table.edit(replace={1: None})) == (1, CHO)


def test_a_second_role_that_no_card_granted_uses_up_none_that_one_grants_later():
    table = Table(escalation=True).lead("survey").play(LeadRole(role="trade", second=True))
    assert table.play(use(ANN, "Elevated Incentives")).lead("warfare").game.turn.player == ANN
