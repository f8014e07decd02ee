import pytest

from companion.oblivion.model import cards
from companion.oblivion.model.state import Planet, Player, Tech
from companion.oblivion.play import empires, in_force
from companion.oblivion.play.clout import DiscardClout, DrawClout
from companion.oblivion.play.empires import AddTech, RemovePlanet, RemoveTech, SetBattlecruiser, SetOtherTile, SetPlanet
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.purchases import Buy
from companion.oblivion.play.turns import EndTurn, LeadRole
from companion.oblivion.rules import RULES
from tests.oblivion.looking import add_planet, add_tech, leads
from tests.oblivion.tables import ANN, BEN, CHO, Table, activate, use


def planets(table, player=ANN):
    return [(planet.type, planet.influence, planet.up) for planet in table.game.players[player].planets]


def techs(table, player=ANN):
    return [empires.tech_name(tech) for tech in table.game.players[player].techs]


def tech(name):
    return empires.tech_from_card(cards.techs()[cards.tech_key(name)])


def buy(player, name):
    return Buy(player=player, tech=tech(name))


START = (None, None, False)


def test_a_score_is_tokens_face_up_planets_technologies_and_two_for_a_battlecruiser():
    table = Table(escalation=True).give_planet(ANN, up=True, influence=3).give_planet(ANN, influence=4)
    table.give_tech(ANN, "Logistics", "Improved Trade").play(AddInfluence(player=ANN))
    assert empires.running_total(table.play(SetBattlecruiser(player=ANN, held=True)).game, ANN) == 1 + 3 + 5 + 2
    assert empires.running_total(table.play(SetBattlecruiser(player=ANN, held=False)).game, ANN) == 1 + 3 + 5


def test_oblivions_technologies_are_worth_what_the_settings_say():
    table = Table(influence_at_3=1, influence_at_5=4).give_tech(ANN, "Lobbyist", "Trade Deal", "War Path")
    assert empires.running_total(table.game, ANN) == 4 + 1 + 2


@pytest.mark.parametrize(
    ("told", "is_the_start"),
    [({"influence": 2}, True), ({"influence": 3}, False), ({"influence": 2, "name": "Oknow"}, False)],
)
def test_a_nameless_planet_worth_two_is_taken_for_the_start_planet(told, is_the_start):
    table = Table().give_planet(ANN, up=True, type="advanced", **told)
    assert planets(table) == [START] * (not is_the_start) + [("advanced", told["influence"], True)]


@pytest.mark.parametrize(
    ("field", "back", "other"),
    [
        ("type", "fertile", "metallic"),
        ("influence", 3, 4),
        ("colonize", 4, 5),
        ("warfare", 5, 4),
        ("name", "Styku", "Voson"),
    ],
)
def test_a_planet_that_is_flipped_is_the_face_down_one_if_nothing_says_otherwise(field, back, other):
    def after(front):
        table = Table().give_planet(ANN, annex=4, **{field: back}).give_planet(ANN, up=True, **{field: front})
        return [(planet.up, planet.annex) for planet in table.game.players[ANN].planets[1:]]

    assert (after(back), after(other)) == ([(True, 4)], [(False, 4), (True, None)])


def test_two_face_down_planets_that_look_alike_are_two():
    assert len(planets(Table().give_planet(ANN, type="fertile").give_planet(ANN, type="fertile"))) == 3


def test_a_planet_that_a_look_counted_gets_its_value_unless_this_one_was_only_just_flipped():
    def after(just_flipped):
        planet = Planet(type="fertile", influence=3, up=True)
        return planets(Table().play(leads(ANN), SetPlanet(player=ANN, planet=planet, just_flipped=just_flipped)))[1:]

    assert (after(False), after(True)) == ([("fertile", 3, True)], [("fertile", None, True), ("fertile", 3, True)])


def test_a_value_goes_to_a_counted_planet_before_a_face_down_one_and_to_its_own_type_first():
    table = Table().give_planet(ANN, type="fertile").give_planet(ANN, up=True, type="metallic")
    table.play(leads(ANN, "types", 2), EndTurn(), leads(ANN), add_planet(ANN, 3, "fertile"))
    assert planets(table)[1:] == [
        ("fertile", None, False),
        ("metallic", None, True),
        (None, None, True),
        ("fertile", 3, True),
    ]


def test_a_listed_planet_is_in_one_empire_but_a_name_of_ones_own_may_repeat():
    table = Table().give_planet(BEN, name="Styku", up=True).give_planet(BEN, name="Home").give_planet(ANN, name="Home")
    assert table.against(SetPlanet(player=ANN, planet=Planet(name="Styku"))) == ["empires"]
    styku = table.game.players[BEN].planets[1]
    assert table.ignores(SetPlanet(player=BEN, planet=styku))
    assert planets(table.play(SetPlanet(player=BEN, planet=styku.but(influence=3))), BEN)[1] == (None, 3, True)


@pytest.mark.parametrize(("escalation", "listed"), [(False, 27 + 6), (True, 27 + 6 + 15 + 6)])
def test_the_planets_left_are_those_of_the_boxes_that_nobody_has(escalation, listed):
    game = Table(escalation=escalation).give_planet(BEN, name="Styku").give_planet(ANN, name="Home").game
    left = [planet.name for planet in empires.planets_left(game, (Planet(name="Home"), Planet(name="Away")))]
    assert (len(left), "Styku" in left, "Home" in left, "Away" in left) == (listed, False, False, True)


def test_an_empire_holds_sixty_planets_and_sixty_technologies():
    full = Player(name="Ann", planets=[Planet(id=id) for id in range(3, 62)], techs=[Tech(id=id) for id in range(59)])
    table = Table(2)
    table.journal = table.journal.replay(RULES, "seed", table.game.but(players=(full, table.game.players[BEN])))
    planet = SetPlanet(player=ANN, planet=Planet())
    table.play(planet, add_tech(ANN, 2))
    assert (table.impossible(planet), table.impossible(add_tech(ANN, 2))) == ("", "")
    assert planets(table.give_planet(ANN, id=3, influence=999))[0] == (None, 999, False)
    assert table.impossible(SetPlanet(player=ANN, planet=Planet(id=3, influence=1000))) == ""


def test_a_new_planet_strikes_off_the_taking_and_a_flip_the_flipping():
    table = Table().play(use(ANN, "Survey Team"), use(ANN, "Political Annexation"), use(ANN, "Terraforming"))
    assert table.give_planet(ANN, id=1, type="fertile").to_do() == [(ANN, "planet"), (ANN, "annex"), (ANN, "flip")]
    assert table.give_planet(ANN, id=1, up=True).to_do() == [(ANN, "planet"), (ANN, "flip")]
    assert table.give_planet(ANN, id=1, up=True, influence=2).to_do() == [(ANN, "planet"), (ANN, "flip")]
    assert table.give_planet(ANN, type="metallic").to_do() == [(ANN, "flip")]


def test_a_planet_flipped_after_traditional_victory_is_its_annex():
    table = Table(traditional=True).enact(activate(None))
    assert (table.to_do(), table.give_planet(ANN, up=True).to_do()) == ([(ANN, "claim")], [])


def test_a_removed_planet_leaves_its_token_in_the_hand_and_the_others_on_their_slots():
    table = Table().give_planet(ANN, up=True, clout_slots=1).give_planet(ANN, up=True, clout_slots=1)
    remove = RemovePlanet(player=ANN, id=table.planet(ANN))
    assert [token.place for token in table.play(remove).game.clout.held(ANN)] == ["slot", "hand"]
    assert (len(planets(table)), table.ignores(remove)) == (2, True)


def test_a_slot_is_filled_only_when_its_planet_is_face_up_and_each_slot_once():
    table = Table(2).give_planet(ANN, id=1, clout_slots=2)
    assert table.play(EndTurn(), EndTurn()).held(ANN) == 0
    assert table.give_planet(ANN, id=1, clout_slots=2, up=True).held(ANN) == 2
    assert table.give_planet(ANN, id=1, clout_slots=3, up=True).held(ANN) == 3
    assert table.play(DiscardClout(player=ANN), DrawClout(player=ANN), EndTurn(), EndTurn()).held(ANN) == 4


def test_a_named_permanent_takes_the_place_of_one_that_a_look_counted():
    table = Table().play(add_tech(ANN, 2), leads(ANN, "permanents"))
    assert techs(table.give_tech(ANN, "War Path", "Lobbyist")) == ["Technology", "Lobbyist", "War Path"]


def test_a_technology_entered_by_value_can_be_named_later():
    table = Table().play(add_tech(ANN, 2))
    named = tech("War Path").but(id=table.game.players[ANN].techs[0].id)
    assert techs(table.play(AddTech(player=ANN, tech=named))) == ["War Path"]


def test_a_technology_entered_by_mistake_can_be_had_again_but_not_one_that_was_destroyed():
    table = Table().give_tech(ANN, "War Path", "Lobbyist")
    first, second = (each.id for each in table.game.players[ANN].techs)
    assert table.ignores(RemoveTech(player=BEN, id=first))
    table.play(RemoveTech(player=ANN, id=first), RemoveTech(player=ANN, id=second, destroyed=True))
    assert (techs(table), techs(table.give_tech(BEN, "War Path"), BEN)) == ([], ["War Path"])
    assert table.against(AddTech(player=BEN, tech=tech("Lobbyist"))) == ["double-sided"]


def test_the_improved_fleet_takes_the_plain_ones_place():
    def tiles(table):
        return [card.name for card in in_force.own_cards(table.game, ANN)]

    table, improve = Table(escalation=True), SetOtherTile(player=ANN, tile="tile:improved-fleet")
    assert tiles(Table()) == ["Political Influence"]
    assert (tiles(table.play(improve)), table.ignores(improve)) == (["Political Influence", "Improved Fleet"], True)
    assert tiles(table.play(improve.but(held=False))) == ["Political Influence", "Fleet"]


UPGRADES = [Buy(player=BEN), Buy(player=BEN, tile="tile:improved-fleet")]


@pytest.mark.parametrize("first", [buy(BEN, "War Path"), *UPGRADES])
def test_a_research_role_gives_each_player_one_technology_or_one_upgrade(first):
    table = Table(escalation=True).give_tech(BEN, "Terraforming").lead("research").play(first, buy(CHO, "Logistics"))
    assert table.against(buy(BEN, "Lobbyist")) == ["research"]
    assert techs(table.play(LeadRole(role="research", second=True), buy(BEN, "Lobbyist")), BEN)[-1] == "Lobbyist"


def test_an_upgrade_turns_over_only_the_tile_that_was_bought():
    bought = [Table(escalation=True).play(upgrade).game.players[BEN] for upgrade in UPGRADES]
    assert [(player.improved, player.tiles) for player in bought] == [(True, ()), (False, ("tile:improved-fleet",))]


def test_scientific_method_buys_a_second_technology_only_for_the_leader():
    table = Table(escalation=True).give_tech(ANN, "Scientific Method").lead("research")
    assert table.play(buy(ANN, "War Path"), buy(ANN, "Lobbyist")).against(Buy(player=ANN)) == ["research"]
    assert table.lead("research").play(buy(ANN, "Logistics")).against(Buy(player=ANN)) == ["research"]


def test_a_purchase_that_is_removed_again_or_told_outside_the_role_does_not_count():
    table = Table().lead("research").play(buy(ANN, "War Path"))
    table.play(RemoveTech(player=ANN, id=table.game.players[ANN].techs[0].id), buy(ANN, "Lobbyist"))
    assert techs(table.lead("survey").play(buy(ANN, "War Path"), buy(ANN, "Logistics"))) == [
        "Lobbyist",
        "War Path",
        "Logistics",
    ]


def test_a_technology_that_a_card_gives_is_not_the_roles_purchase():
    table = Table(escalation=True).play(use(ANN, "Scientific Discovery")).lead("research")
    assert table.play(buy(BEN, "Logistics")).against(buy(BEN, "War Path")) == ["research"]
    table.play(buy(ANN, "Trade Deal"), buy(ANN, "Lobbyist"))
    assert (table.to_do(), table.against(Buy(player=ANN))) == ([(ANN, "action")], ["research"])


@pytest.mark.parametrize(("role", "may"), [("colonize", True), ("warfare", True), ("survey", False)])
def test_bureaucracy_lets_its_owner_settle_or_attack_as_a_follower(role, may):
    game = Table().give_tech(BEN, "Bureaucracy").lead(role).game
    assert [in_force.flips_as_follower(game, seat) for seat in (BEN, CHO)] == [may, False]


def test_a_listed_planet_comes_face_up_with_its_printed_figures():
    styku = next(planet for planet in empires.planets_left(Table().game) if planet.name == "Styku")
    assert styku == Planet(
        name="Styku", type="fertile", up=True, influence=3, warfare=5, colonize=4, symbols=("colonize",)
    )


def test_a_technology_knows_its_stack_only_if_it_is_in_just_one():
    assert [tech(name).stack for name in ("War Path", "Improved Trade")] == ["metallic", None]


def test_a_planet_that_is_pointed_at_is_that_one_though_another_would_fit():
    table = Table().give_planet(ANN, type="fertile")
    table.give_planet(ANN, id=table.planet(ANN), up=True, influence=2)
    assert planets(table) == [START, (None, 2, True)]
