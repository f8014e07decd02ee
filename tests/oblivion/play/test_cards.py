import pytest

from companion.core.refusal import Refused
from companion.oblivion.model import cards
from companion.oblivion.model.effects import Ability
from companion.oblivion.model.state import Proposal
from companion.oblivion.play import abilities, ending, position, questions
from companion.oblivion.play.abilities import Campaign, Claim, OrderAgenda, UseAbility
from companion.oblivion.play.agendas import SetResource
from companion.oblivion.play.clout import DiscardClout, DrawClout, Recon, SetTile
from companion.oblivion.play.influence import AddInfluence, Trade
from companion.oblivion.play.politics import Answer, Boost, Declare, FinishPolitics
from companion.oblivion.play.reminders import reminders
from companion.oblivion.play.resolution import tokens_drawn
from companion.oblivion.play.turns import EndTurn, MoveCards
from tests.oblivion.holding import holding
from tests.oblivion.tables import ANN, BEN, CHO, Table, active, numbers, use

EVERYTHING = {"escalation": True, "exotica": True}
OBLIVIONS = [card for card in cards.techs().values() if card.box in ("oblivion", "promo")]


def activated(number, table=None, **choices):
    table = table or Table(upcoming=[number, None, None, None], **EVERYTHING, **choices)
    return table.enact(Proposal(kind="activate", slot=0))


def told(table):
    return [reminder.text for reminder in reminders(table.game)]


def test_the_boxes_are_complete():
    assert (list(cards.agendas()), len(OBLIVIONS)) == (list(range(1, 38)), 18)
    assert all(2 <= len(card.name.split()) <= 5 for card in cards.agendas().values())


def outcome(before, after):
    """All that changed of what a card can change. Lists are by seat."""

    def tracked(game):
        return {
            "influence": [player.influence for player in game.players],
            "clout": [len(game.clout.held(seat)) for seat in game.seats],
            "improved": [player.improved for player in game.players],
            "battlecruiser": [player.battlecruiser for player in game.players],
            "to do": [chore.task for chore in game.chores],
            "roles": game.turn.roles_owed,
        }

    return {what: now for what, now in tracked(after).items() if now != tracked(before)[what]}


def to_do(*tasks):
    return {"to do": list(tasks)}


BONUSES = {
    1: {"improved": [True, True, False]},
    **dict.fromkeys((2, 17, 20), to_do("flip")),
    **dict.fromkeys((3, 4, 5, 6, 7), to_do("resource")),
    8: {"clout": [2, 0, 0]},
    **dict.fromkeys((9, 10, 11, 12, 16), to_do("action")),
    **dict.fromkeys((13, 15, 19, 24), to_do("remind")),
    14: to_do("planet"),
    **dict.fromkeys((18, 23, 26), to_do("tech")),
    22: {"improved": [False, False, False]},
    **{number: {"roles": 1} for number in (33, 35)},
    **{number: {} for number in (21, 25, 27, 28, 29, 30, 31, 32, 34, 36)},
}


@pytest.mark.parametrize("number", range(1, 37))
def test_an_agendas_activation_bonus(number):
    table = Table(upcoming=[number, None, None, None], **EVERYTHING).play(SetTile(player=BEN, improved=True))
    assert outcome(table.game, activated(number, table).game) == BONUSES[number]


# Ann has 2 Clout, 2 gold symbols and no Influence; Ben has 2 Influence. Each list has a card's abilities in order.
ABILITIES = {
    "tile:plain": [{"clout": [3, 0, 0]}, to_do("remind")],
    "tile:improved": [{"clout": [3, 0, 0]}, to_do("remind")],
    "tile:fleet": [{"battlecruiser": [True, False, False]}],
    "tile:improved-fleet": [{"battlecruiser": [True, False, False]}],
    "tile:improved-mining": [to_do("flip")],
    "agenda:3": [{"influence": [1, 2, 0]}],
    "agenda:5": [{"influence": [1, 2, 0], "clout": [3, 0, 0]}],
    "agenda:6": [{"influence": [1, 2, 0], "clout": [3, 0, 0]}],
    "agenda:7": [{"influence": [1, 2, 0], **to_do("remind")}],
    "agenda:8": [{"influence": [1, 2, 0], "clout": [1, 0, 0]}],
    "agenda:32": [{"influence": [1, 2, 0], "clout": [3, 0, 0]}],
    "tech:political-annexation": [to_do("annex")],
    "tech:wheel-deal": [{"clout": [3, 0, 0], **to_do("remind")}],
    "tech:call-in-a-favor": [{"influence": [1, 2, 0], "clout": [3, 0, 0]}],
    "tech:campaign-trail": [to_do("campaign")],
    "tech:targeted-lobbying": [{"clout": [4, 0, 0]}, to_do("recon")],
    "tech:executive-order": [to_do("executive")],
    "tech:farming-subsidy": [{"clout": [1, 0, 0], **to_do("remind")}],
    "tech:free-trade-agreement": [{"influence": [1, 2, 0], "clout": [1, 0, 0]}],
    "tech:secret-service": [to_do("flip")],
    "tech:hostile-takeover": [{"clout": [1, 0, 0], **to_do("flip")}],
    "tech:improved-warfare": [to_do("flip")],
    "tech:improved-colonize": [to_do("flip"), to_do("flip", "flip")],
    "tech:improved-trade": [{"influence": [1, 2, 0]}],
    "tech:diverse-markets": [{"influence": [1, 2, 0]}],
    "tech:specialization": [{"influence": [1, 2, 0]}],
    "tech:genetic-engineering": [{"influence": [1, 2, 0]}],
    "tech:specialized-production": [{"influence": [1, 2, 0]}],
    "tech:artificial-intelligence": [to_do("take", "take")],
    "tech:terraforming": [to_do("flip")],
    "tech:mobilization": [to_do("flip")],
    "tech:survey-team": [to_do("planet")],
    "tech:war-path": [to_do("flip", "flip"), to_do("flip")],
    "tech:double-time": [to_do("action", "action")],
    "tech:elevated-incentives": [{"roles": 1}],
    "tech:scientific-discovery": [to_do("tech", "action")],
    "tech:soldiers-of-fortune": [{"influence": [3, 2, 0]}],
    "tech:deep-space-probes": [to_do("action")],
    "tech:synthesize": [to_do("action")],
    "tech:annex": [to_do("seize")],
    "tech:defense-contract": [{"influence": [1, 2, 0]}],
    "tech:oversight-committee": [{}],
    "tech:military-campaign": [to_do("conquer")],
    "tech:industrial-espionage": [{"influence": [1, 1, 0]}],
    "tech:natural-order": [to_do("destroy")],
    "tech:tour-de-force": [to_do("flip")],
    "tech:cryptography": [to_do("return", "return"), to_do("return")],
    "tech:rosetta-fish": [to_do("take")],
    "planet:Ny'Seia": [{}],
    "planet:Otto Erdesz": [{"influence": [2, 2, 0]}, {"influence": [1, 2, 0]}],
    "planet:Terra Prime": [to_do("flip")],
    "planet:Vierra": [{}],
    "planet:Nalarad": [to_do("flip")],
    "planet:Monos": [{}],
}


@pytest.mark.parametrize("key", [key for key, card in cards.by_key().items() if card.having(Ability)])
def test_what_a_cards_abilities_do(key):
    def used(index):
        table = holding(key).give_planet(ANN, up=True, symbols=("politics", "politics"))
        table.play(DrawClout(player=ANN, count=2), AddInfluence(player=BEN, amount=2))
        return outcome(table.game, table.play(use(ANN, key, index)).game)

    assert [used(index) for index, _ in enumerate(cards.by_key()[key].having(Ability))] == ABILITIES[key]


def test_no_ability_that_is_expected_has_gone():
    assert [key for key in ABILITIES if not cards.by_key()[key].having(Ability)] == []


@pytest.mark.parametrize(
    ("number", "kinds"),
    [
        (27, ["fertile"]),
        (28, ["metallic"]),
        (29, ["advanced"]),
        (30, ["prestige"]),
        (34, ["asteroid"]),
        (36, ["exotic"]),
        (31, ["utopian", "exotic"]),
    ],
)
def test_each_most_counts_its_own_planets(number, kinds):
    table = active(number, **EVERYTHING)
    for player, kind in (*((ANN, kind) for kind in kinds), (BEN, "utopian"), (BEN, "utopian"), (BEN, "utopian")):
        table.give_planet(player, type=kind, up=True)
    assert table.play(EndTurn(), EndTurn()).influence() == [1, 0, 0]


def test_most_permanent_technologies_leaves_out_the_others():
    table = active(25).give_tech(ANN, "Lobbyist").give_tech(BEN, "War Path", "Survey Team")
    assert table.play(EndTurn(), EndTurn()).influence() == [1, 0, 0]


def test_a_bonus_is_forgotten_after_the_next_turn():
    table = activated(15)
    assert "Ann: take 2 ships" in told(table)
    assert "Ann: take 2 ships" not in told(table.play(EndTurn(), EndTurn()))


def test_a_reminder_comes_with_its_role_and_only_then():
    table = active(17)
    assert told(table.lead("survey")) == []
    assert told(table.lead("colonize")) == ["Settling takes 2 more Colonies"]


def test_agenda_1_improves_the_activators_tile_and_22_downgrades_the_others():
    assert [player.improved for player in activated(1).game.players] == [True, False, False]
    table = Table(upcoming=[22, None, None, None]).play(*(SetTile(player=each, improved=True) for each in (ANN, BEN)))
    assert [player.improved for player in activated(22, table).game.players] == [True, False, False]


def test_an_oe_agenda_keeps_the_next_role_in_the_same_turn():
    assert activated(33).lead("survey").game.turn.player == ANN
    assert activated(33).lead("survey", "survey").game.turn.player == BEN


@pytest.mark.parametrize(("ties_pay", "others", "paid"), [(False, 0, 1), (False, 1, 0), (True, 1, 1), (True, 2, 0)])
def test_most_pays_the_turns_player_for_face_up_planets(ties_pay, others, paid):
    table = active(27, ties_pay=ties_pay).give_planet(ANN, type="fertile", up=True)
    for _ in range(others):
        table.give_planet(BEN, type="fertile", up=True)
    table.give_planet(CHO, type="fertile").give_planet(CHO, type="fertile")
    assert table.lead("survey").play(EndTurn()).influence() == [paid, 0, 0]


def test_having_none_never_pays():
    assert active(27, 25, 31, ties_pay=True).lead("survey", "survey").influence() == [0, 0, 0]


def test_a_trade_agenda_is_a_reminder_and_adds_nothing():
    table = active(4).play(SetResource(slot=0, resource="iron")).lead("trade").play(Trade(player=BEN, amount=2))
    assert told(table) == ["Count in +1 for whoever traded Iron"]
    assert (table.influence(), reminders(table.game)[0].replies) == ([0, 2, 0], ())


def test_once_a_turn_means_once_and_on_your_own_turn():
    table = active(5).play(use(ANN, "agenda:5"))
    assert (table.influence(), table.held(ANN)) == ([1, 0, 0], 1)
    for player, reason in ((ANN, "once a turn"), (CHO, "not Cho's turn")):
        with pytest.raises(Refused, match=reason):
            table.play(use(player, "agenda:5"))
    assert table.lead("survey").play(use(BEN, "agenda:5")).game.turn.player == BEN


def one_follower(table):
    declare = Declare(proposal=Proposal(kind="activate", slot=2))
    return table.lead("politics").play(declare, Boost(symbols=0), Answer(player=BEN, symbols=1), FinishPolitics())


def test_party_whips_tokens_can_be_compulsory():
    table = one_follower(Table(upcoming=[27, 28, 29, 30]).give_tech(ANN, "Party Whip"))
    assert (numbers(table.game.board.active)[0], table.held(ANN)) == (29, 0)
    assert told(table) == []


def test_filibuster_draws_on_a_dissent_only():
    assert one_follower(Table().give_tech(CHO, "Filibuster")).held(CHO) == 1
    assert one_follower(Table().give_tech(BEN, "Filibuster")).held(BEN) == 1  # For following.


def test_party_whip_is_offered_once_for_each_opponent_in_other_roles():
    table = Table().give_tech(ANN, "Party Whip").lead("survey")
    claim = Claim(player=ANN, source="tech:party-whip")
    assert reminders(table.game)[0].replies[0].move == claim
    assert (table.play(claim, claim).held(ANN), told(table)) == (2, [])


def test_political_clout_adds_one_token_to_a_draw_but_not_to_recon():
    table = Table().give_tech(ANN, "Political Clout")
    assert table.play(DrawClout(player=ANN, count=3)).held(ANN) == 4
    assert table.play(Recon(player=ANN), DrawClout(player=ANN, exactly=True)).held(ANN) == 6


def test_call_in_a_favor_draws_per_gold_symbol_and_trades_just_one():
    table = active(1).give_tech(ANN, "Call In A Favor", "Lobbyist").play(SetTile(player=ANN, improved=True))
    table.play(use(ANN, "Call In A Favor"))
    assert (table.held(ANN), table.influence()[ANN]) == (2, 1)
    assert Table().play(use(ANN, "Call In A Favor", gold=0)).influence()[ANN] == 0


def test_the_improved_tile_draws_two_and_lets_its_owner_choose_the_discard():
    table = Table(app_bag=True).play(SetTile(player=ANN, improved=True), use(ANN, "tile:improved"))
    assert (table.held(ANN), told(table)) == (2, ["Ann: discard 1 Clout token"])
    assert (
        table.play(DiscardClout(player=ANN, tokens=(table.game.clout.held(ANN)[1].id,))).held(ANN),
        told(table),
    ) == (1, [])


def test_executive_order_reaches_three_cards_gives_the_bonus_and_leaves_the_gap():
    table = Table(upcoming=[8, 28, None, 30]).play(
        use(ANN, "Executive Order"), OrderAgenda(player=ANN, slot=0), EndTurn()
    )
    assert (numbers(table.game.board.upcoming), table.held(ANN)) == ([None, 28, None, 30], 2)
    with pytest.raises(Refused, match="rightmost"):
        Table().play(use(ANN, "Executive Order"), OrderAgenda(player=ANN, slot=0))


def test_campaign_trail_lasts_for_the_turn():
    table = (
        Table(2)
        .give_planet(ANN, id=1, type="fertile", start=True)
        .give_tech(ANN, "Campaign Trail")
        .play(use(ANN, "Campaign Trail"), Campaign(player=ANN, planet=1))
    )
    annex = Proposal(kind="annex", planet=1)
    assert position.price(position.position_of(table.game, ANN), annex) == 4
    assert position.price(position.position_of(table.play(EndTurn(), EndTurn()).game, ANN), annex) == "none"


def test_agenda_26_pays_for_a_3_cost_technology_and_23_forbids_it():
    table = active(26).play(use(ANN, "Targeted Lobbying"))
    assert (table.influence(), told(table)) == ([1, 0, 0], [])
    with pytest.raises(Refused, match="cannot be played"):
        active(23).play(use(ANN, "Targeted Lobbying"))


def test_free_trade_agreement_needs_a_token():
    table = Table().give_tech(ANN, "Free Trade Agreement")
    with pytest.raises(Refused, match="holds 0"):
        table.play(use(ANN, "Free Trade Agreement"))
    table.play(DrawClout(player=ANN), use(ANN, "Free Trade Agreement"))
    assert (table.held(ANN), table.influence()[ANN]) == (0, 1)


def test_peace_treaties_pay_in_one_tap_on_anothers_warfare_and_add_up():
    table = Table(escalation=True).give_tech(BEN, "Peace Treaty").give_planet(BEN, up=True, influence=4, treaty=True)
    (reminder,) = reminders(table.lead("warfare").game)
    assert table.play(reminder.replies[0].move).influence() == [0, 2, 0]
    assert told(table.lead("warfare")) == []


def test_buying_one_side_of_a_card_takes_the_other():
    with pytest.raises(Refused, match="other side"):
        Table().give_tech(ANN, "Lobbyist").give_tech(BEN, "Political Clout")


def test_the_three_peace_treaties_are_the_backs_of_three_other_cards():
    table = Table(escalation=True).give_tech(ANN, "Peace Treaty", "Peace Treaty", "Thorough Survey")
    with pytest.raises(Refused, match="already taken"):
        table.give_tech(BEN, "Biosphere")


def test_party_whip_counts_and_followers_are_told_to_draw():
    table = one_follower(Table(upcoming=[27, 28, 29, 30]).give_tech(ANN, "Party Whip"))
    assert numbers(table.game.board.active)[0] == 29
    assert "Followers draw Clout: Ben 1" in [line.todo for line in table.last_lines()]


def test_filling_a_slot_is_a_draw_for_political_clout():
    table = Table().give_tech(ANN, "Political Clout").give_planet(ANN, up=True, clout_slots=1)
    assert [token.place for token in table.game.clout.held(ANN)] == ["slot", "hand"]


def test_well_oiled_machine_keeps_two_roles_in_its_owners_turn():
    table = Table(escalation=True).give_tech(BEN, "Well Oiled Machine").lead("survey", "trade", "warfare")
    assert (table.game.turn.player, table.lead("survey").game.turn.player) == (BEN, CHO)


def test_a_card_that_pays_by_the_resource_takes_the_number_told():
    assert Table().play(use(ANN, "Specialization", times=4)).influence() == [4, 0, 0]


def test_industrial_espionage_refills_the_supply_but_does_not_lift_the_end():
    table = Table(escalation=True).play(AddInfluence(player=BEN, amount=20), AddInfluence(player=CHO, amount=4))
    table.play(use(ANN, "Industrial Espionage"))
    assert (table.influence(), table.game.supply, table.game.ending.trigger.cause) == ([1, 19, 3], 1, "supply")


def test_war_path_is_struck_off_one_planet_at_a_time():
    table = holding("tech:war-path").play(use(ANN, "War Path")).give_planet(ANN, up=True, influence=3)
    assert told(table) == ["Ann: attack a planet"]
    assert told(table.give_planet(ANN, up=True, influence=4)) == []


def test_double_times_actions_are_not_used_up_by_the_cards_that_one_of_them_takes():
    table = Table(escalation=True).play(use(ANN, "Double Time"), use(ANN, "Artificial Intelligence"))
    table.play(MoveCards(stack="survey"), MoveCards(stack="survey"))
    assert (told(table), table.game.left("survey")) == (["Ann: take another Action"], 12)


def test_a_player_holds_one_battlecruiser():
    with pytest.raises(Refused, match="only one"):
        holding("tile:fleet").play(use(ANN, "tile:fleet"), use(ANN, "tile:fleet"))


def test_logistics_gives_the_last_turn_only_in_its_errata_printing():
    def turns_left(errata):
        table = Table(2, logistics_errata=errata).give_tech(ANN, "Logistics")
        return ending.turns_left(table.play(AddInfluence(player=ANN, amount=24)).game)

    assert (turns_left(True), turns_left(False)) == ((3, 2), (2, 2))


def test_campaign_trails_choice_lapses_with_its_turn():
    table = Table().give_tech(ANN, "Campaign Trail")
    table.play(UseAbility(player=ANN, source="tech:campaign-trail"))
    assert [chore.task for chore in table.game.chores] == ["campaign"]
    assert table.lead("survey").play(EndTurn()).game.chores == ()


@pytest.mark.parametrize(
    ("key", "choices", "asked"),
    [
        ("tech:call-in-a-favor", {}, ("gold", range(6))),
        ("tech:call-in-a-favor", {"type": "fertile"}, None),
        ("tech:wheel-deal", {}, ("times", range(1, 7))),
        ("tech:wheel-deal", {"type": "fertile"}, None),
        ("tech:farming-subsidy", {}, ("times", range(3))),
        ("tech:call-in-a-favor", {"type": "prestige"}, ("gold", range(6))),
        ("tech:diverse-markets", {}, ("times", range(1, 11))),
        ("tile:plain", {}, None),
    ],
)
def test_an_ability_asks_only_for_a_number_that_the_app_lacks(key, choices, asked):
    game = Table().give_planet(ANN, up=True, **choices).play(DrawClout(player=ANN, count=2)).game
    unknown = abilities.unknown(game, ANN, UseAbility(player=ANN, source=key).use.ability)
    assert (unknown and (unknown.field, unknown.answers)) == asked


def test_wheel_and_deal_is_repeated_once_for_each_gold_symbol():
    game = Table().give_planet(ANN, type="fertile", up=True).play(SetTile(player=ANN, improved=True)).game
    assert abilities.unknown(game, ANN, UseAbility(player=ANN, source="tech:wheel-deal").use.ability).answers == range(
        1, 3
    )


def test_choosing_the_resource_or_the_token_strikes_off_its_reminder():
    table = Table(upcoming=[27, 28, 29, 3], app_bag=True).enact(Proposal(kind="activate", slot=3))
    table.play(UseAbility(player=ANN, source="tech:targeted-lobbying", index=1))
    assert [chore.task for chore in table.game.chores] == ["resource", "recon"]
    assert table.play(SetResource(slot=0, resource="food"), Recon(player=ANN, face="trade")).game.chores == ()


def test_wheel_and_deal_is_refused_more_repeats_than_gold_symbols():
    table = Table().give_planet(ANN, type="fertile", up=True).give_tech(ANN, "Wheel & Deal")
    with pytest.raises(Refused, match="1 time at most"):
        table.play(UseAbility(player=ANN, source="tech:wheel-deal", times=2))


def test_a_peace_treaty_that_has_paid_once_is_asked_about_in_later_warfare_roles():
    table = Table(escalation=True).lead("warfare").play(Claim(player=BEN, source="tech:peace-treaty"))
    assert "tech:peace-treaty" in questions.asked(table.lead("survey", "warfare").game)


@pytest.mark.parametrize(("escalation", "whose"), [(True, ANN), (False, BEN)])
def test_influence_after_a_warfare_role_may_be_a_peace_treatys_so_it_begins_no_turn(escalation, whose):
    assert Table(escalation=escalation).lead("warfare").play(AddInfluence(player=BEN)).game.turn.player == whose


def test_a_bonus_action_is_struck_off_when_its_card_is_taken():
    table = Table(upcoming=[27, 28, 29, 9]).enact(Proposal(kind="activate", slot=3))
    assert [chore.task for chore in table.game.chores] == ["action"]
    assert table.play(MoveCards(stack="survey", player=ANN)).game.chores == ()


def test_a_followers_draw_is_known_before_the_role_ends():
    table = Table().give_tech(BEN, "Political Clout").lead("politics")
    game = table.play(Answer(player=BEN, symbols=2), Answer(player=CHO, symbols=1)).game
    assert [tokens_drawn(game, game.politics, player) for player in (BEN, CHO)] == [3, 1]
