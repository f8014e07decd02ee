"""When a card may be used, how often, and what is left to do."""

import pytest

from companion.oblivion.model.settings import TechCorrection
from companion.oblivion.play import abilities
from companion.oblivion.play.abilities import Campaign, Claim, OrderAgenda, SettleChore
from companion.oblivion.play.clout import DiscardClout, DrawClout, SetTile
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.turns import EndTurn, LeadRole, MoveCards
from tests.oblivion.tables import ANN, BEN, CHO, Table, activate, active, numbers, use


def test_any_technology_of_the_games_boxes_may_be_in_a_hand_but_an_agenda_must_be_active():
    assert Table().play(use(ANN, "Soldiers of Fortune"), anyway=True).influence() == [3, 0, 0]
    assert Table().against(use(ANN, "Soldiers of Fortune")) == ["tech:soldiers-of-fortune"]
    assert Table(upcoming=[5, 6, 7, 8]).against(use(ANN, "agenda:5")) == ["agenda:5"]


def test_an_action_is_taken_only_in_ones_own_turn_but_as_often_as_one_has_actions():
    assert Table().against(use(CHO, "tile:plain")) == ["actions"]
    assert Table().play(use(ANN, "tile:plain"), use(ANN, "tile:plain")).held(ANN) == 2


def test_without_turns_nobody_is_out_of_turn():
    assert active(5, turns=False).play(use(CHO, "agenda:5"), use(CHO, "agenda:5")).influence() == [0, 0, 2]


def test_what_is_part_of_something_else_is_anyones_and_begins_no_turn():
    table = active(3).lead("survey").play(use(CHO, "agenda:3"), use(BEN, "agenda:3"), use(BEN, "agenda:3"))
    assert (table.influence(), table.game.turn.player) == ([0, 2, 1], ANN)


def test_each_once_a_turn_card_works_once_and_again_in_the_next_turn():
    table = active(5, 6, players=2).play(use(ANN, "agenda:5"), use(ANN, "agenda:6"))
    assert table.against(use(ANN, "agenda:6")) == ["agenda:6"]
    assert table.play(EndTurn(), EndTurn(), use(ANN, "agenda:6")).influence() == [3, 0]


def test_a_once_a_turn_card_is_not_the_action_that_a_bonus_gives():
    table = active(5, upcoming=[9, 28, 29, 30]).enact(activate(0))
    assert table.play(use(ANN, "agenda:5")).to_do() == [(ANN, "action")]
    assert table.play(use(ANN, "tile:plain")).to_do() == []


def test_agenda_23_leaves_the_actions_of_tiles_and_permanent_technologies():
    table = active(23).play(use(ANN, "tile:plain"), use(ANN, "Farming Subsidy"))
    assert (len(table.game.clout.discards), table.against(use(ANN, "Survey Team"))) == (1, ["agenda:23"])


@pytest.mark.parametrize(
    ("name", "paid"), [("Campaign Trail", 1), ("Survey Team", 0), ("Farming Subsidy", 0), ("tile:plain", 0)]
)
def test_agenda_26_pays_only_for_a_3_cost_card_that_is_played_from_the_hand(name, paid):
    assert active(26).play(DrawClout(player=ANN), use(ANN, name)).influence() == [paid, 0, 0]


def test_a_cost_that_was_corrected_is_the_printed_one_for_agenda_26():
    table = active(26, corrections={"tech:survey-team": TechCorrection(cost=3)})
    assert table.play(use(ANN, "Survey Team")).influence() == [1, 0, 0]


@pytest.mark.parametrize("tokens", [0, 1, 2])
def test_farming_subsidy_discards_any_number_of_the_tokens_held(tokens):
    table = Table().play(DrawClout(player=ANN, count=2))
    assert table.against(use(ANN, "Farming Subsidy", times=3)) == ["clout"]
    assert Table(app_bag=True).impossible(use(ANN, "Farming Subsidy")) == "clout"
    assert table.play(use(ANN, "Farming Subsidy", times=tokens)).held(ANN) == 2 - tokens


def test_a_discard_of_several_waits_until_each_is_chosen():
    table = Table(app_bag=True).play(DrawClout(player=ANN, count=5), use(ANN, "Farming Subsidy", times=4))
    assert table.play(DiscardClout(player=ANN, tokens=table.tokens(ANN)[:2])).game.chores[-1].count == 2
    assert [chore.count for chore in table.play(DiscardClout(player=ANN)).game.chores if chore.task == "discard"] == [1]
    assert (table.play(DiscardClout(player=ANN)).to_do(), table.held(ANN)) == ([(ANN, "remind")], 1)


def test_there_is_nothing_to_choose_when_all_the_tokens_go_or_none():
    table = Table(app_bag=True).play(DrawClout(player=ANN, count=2), use(ANN, "Farming Subsidy", times=0))
    assert table.play(use(ANN, "Farming Subsidy", times=2)).to_do() == [(ANN, "remind")] * 2
    assert table.held(ANN) == 0


def test_a_token_on_a_slot_makes_a_discard_a_choice_since_that_one_comes_back():
    table = Table().give_planet(ANN, up=True, clout_slots=1).play(DrawClout(player=ANN))
    assert (table.play(use(ANN, "Free Trade Agreement")).to_do(), table.influence()) == ([(ANN, "discard")], [1, 0, 0])


def test_each_repeat_of_wheel_and_deal_is_a_draw_for_political_clout():
    table = Table().give_tech(ANN, "Political Clout").give_planet(ANN, up=True, symbols=("politics",))
    assert table.against(use(ANN, "Wheel & Deal", times=3)) == ["tech:wheel-deal"]
    assert table.play(use(ANN, "Wheel & Deal", times=2)).held(ANN) == 4


def test_an_ability_that_does_not_repeat_is_done_once():
    assert Table().against(use(ANN, "Improved Trade", times=2)) == ["tech:improved-trade"]


@pytest.mark.parametrize("times", [-1, 1000])
def test_no_card_is_used_a_negative_or_absurd_number_of_times(times):
    assert Table().play(AddInfluence(player=ANN)).impossible(use(ANN, "Specialization", times=times)) == ""


def test_the_gold_symbols_that_the_table_tells_stand_in_for_the_empires():
    assert Table().play(use(ANN, "Call In A Favor", gold=3)).held(ANN) == 2


@pytest.mark.parametrize(
    ("planet", "asked"),
    [({}, True), ({"type": "prestige", "name": "Janus"}, False), ({"type": "prestige", "symbols": ("trade",)}, False)],
)
def test_gold_symbols_are_asked_for_while_a_planet_may_hide_one(planet, asked):
    game = Table().give_planet(ANN, up=True, type="fertile").give_planet(ANN, up=True, **planet).game
    assert bool(abilities.unknown(game, ANN, use(ANN, "Call In A Favor").use.ability)) == asked


def test_the_tile_is_used_on_the_side_that_an_edit_leaves_up():
    table = Table().play(SetTile(player=ANN, improved=True), use(ANN, "tile:improved"))
    assert (len(table.game.clout.discards), table.edit(replace={0: None}).game.clout.discards) == (1, [])
    assert len(table.edit(insert={0: [SetTile(player=ANN, improved=True)]}).game.clout.discards) == 1


def test_the_tiles_draw_is_that_of_the_side_which_is_up():
    game = Table().play(SetTile(player=BEN, improved=True)).game
    assert [abilities.tile_draw(game, seat) for seat in (ANN, BEN)] == [
        use(ANN, "tile:plain"),
        use(BEN, "tile:improved"),
    ]


@pytest.mark.parametrize("turns", [True, False])
def test_an_ability_is_worth_telling_if_it_changes_something_that_is_tracked(turns):
    game = Table(escalation=True, exotica=True, turns=turns).game
    offered = {(each.card.name, each.index) for each in abilities.worth_telling(game, ANN)}
    assert (("Political Influence", 0) in offered, ("Political Influence", 1) in offered) == (True, False)
    about_turns = ("Artificial Intelligence", "Cryptography", "Double Time", "Elevated Incentives")
    assert [(name, 0) in offered for name in about_turns] == [turns] * 4


def test_party_whip_draws_once_for_each_opponent_in_each_role():
    claim = Claim(player=ANN, source="tech:party-whip")
    table = Table().give_tech(ANN, "Party Whip").lead("survey").play(claim, claim)
    assert table.against(claim) == ["tech:party-whip"]
    assert table.play(LeadRole(role="trade", second=True), claim).held(ANN) == 3


def test_each_dissenter_has_a_peace_treatys_influence_once_in_a_role():
    ben, cho = (Claim(player=seat, source="tech:peace-treaty") for seat in (BEN, CHO))
    table = Table(escalation=True).lead("warfare").play(ben, cho)
    assert (table.influence(), table.held(BEN), table.against(ben)) == ([0, 1, 1], 0, ["tech:peace-treaty"])


def test_striking_off_a_reminder_leaves_the_others():
    table = Table().play(use(ANN, "War Path"), use(ANN, "Terraforming"), use(ANN, "Survey Team"))
    first, second, terraforming, team = table.game.chores
    assert table.play(SettleChore(chore=terraforming)).game.chores == (first, second, team)
    assert table.play(SettleChore(chore=first)).game.chores == (second, team)
    assert table.ignores(SettleChore(chore=team.but(player=BEN)))


def test_executive_order_needs_its_card_and_an_agenda():
    table = Table(upcoming=[27, 28, None, 30])
    assert table.impossible(OrderAgenda(player=ANN, slot=3)) == "tech:executive-order"
    table.play(use(ANN, "Executive Order"))
    assert [table.impossible(OrderAgenda(player=ANN, slot=slot)) for slot in (2, 4)] == ["tech:executive-order"] * 2
    assert (numbers(table.play(OrderAgenda(player=ANN, slot=3)).game.board.active)[0], table.to_do()) == (30, [])


def test_campaign_trail_needs_its_card_and_a_planet_of_ones_own():
    table = Table()
    assert table.impossible(Campaign(player=ANN, planet=table.planet(ANN))) == "tech:campaign-trail"
    table.play(use(ANN, "Campaign Trail"))
    assert table.impossible(Campaign(player=ANN, planet=table.planet(BEN))) == "tech:campaign-trail"


@pytest.mark.parametrize(
    ("name", "index", "task"),
    [
        ("Targeted Lobbying", 1, "recon"),
        ("Executive Order", 0, "executive"),
        ("Annex", 0, "seize"),
        ("Military Campaign", 0, "conquer"),
        ("Natural Order", 0, "destroy"),
        ("Farming Subsidy", 0, "discard"),
    ],
)
def test_a_choice_that_changes_the_books_waits_until_it_is_told(name, index, task):
    table = Table(escalation=True, app_bag=True).play(DrawClout(player=ANN, count=2), use(ANN, name, index))
    assert table.play(*[EndTurn()] * 4).to_do() == [(ANN, task)]


def test_an_agendas_resource_waits_until_it_is_told():
    assert Table(upcoming=[4, 28, 29, 30]).enact(activate(0)).play(*[EndTurn()] * 4).to_do() == [(ANN, "resource")]


def test_cards_that_go_back_to_the_stacks_are_struck_off_one_by_one():
    table = Table(exotica=True).play(use(ANN, "Cryptography"), use(ANN, "Rosetta Fish"))
    assert table.play(MoveCards(stack="survey", by=1)).to_do() == [(ANN, "return"), (ANN, "take")]
    assert (table.play(MoveCards(stack="warfare")).to_do(), table.game.stacks[:2]) == ([(ANN, "return")], (15, 12))


def test_without_turns_a_second_role_is_only_a_reminder():
    table = Table(escalation=True, turns=False).play(use(ANN, "Elevated Incentives"))
    assert (table.game.turn.roles_owed, table.to_do()) == (0, [(ANN, "role")])


def test_an_action_shows_that_something_was_done_in_the_turn_and_a_once_a_turn_card_does_not():
    assert [active(5).play(use(ANN, key)).game.turn.acted for key in ("tile:plain", "agenda:5")] == [True, False]


def test_the_next_players_action_is_not_out_of_turn_once_the_role_is_done():
    game = Table().lead("survey").game
    assert [bool(abilities.refusals(game, seat, use(seat, "tile:plain").use)) for seat in (BEN, CHO)] == [False, True]


def test_each_of_two_attacks_is_a_chore_of_its_own():
    assert [chore.count for chore in Table().play(use(ANN, "War Path")).game.chores] == [1, 1]


def test_the_plain_tiles_draw_becomes_the_improved_ones_after_an_edit():
    table = Table().play(use(ANN, "tile:plain")).edit(insert={0: [SetTile(player=ANN, improved=True)]})
    assert (table.held(ANN), len(table.game.clout.discards)) == (1, 1)


def test_a_table_that_insists_on_trading_two_tokens_gets_influence_for_each():
    table = Table().play(DrawClout(player=ANN, count=2), use(ANN, "Free Trade Agreement", times=2), anyway=True)
    assert (table.held(ANN), table.influence()) == (0, [2, 0, 0])
