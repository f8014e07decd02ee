import textwrap

import pytest

from companion.oblivion.model import cards
from companion.oblivion.model.words import RESOURCES
from companion.oblivion.play import abilities
from tests.oblivion.tables import ANN, Table

AGENDAS = cards.agendas().values()


def actions(game):
    return {use.card.key for use in abilities.usable(game, ANN) if use.ability.timing == "action"}


def test_every_label_fits_a_tile_and_cannot_run_into_its_cost():
    for label in {agenda.label_with(resource) for agenda in AGENDAS for resource in (None, *RESOURCES)}:
        assert len(textwrap.wrap(label, 16)) <= 3, label
        assert label[0].isalpha(), label


def test_no_two_agendas_read_alike():
    assert len({agenda.name for agenda in AGENDAS}) == len({agenda.label for agenda in AGENDAS}) == 37


def test_a_label_names_the_resource_on_the_card():
    naming = [agenda.number for agenda in AGENDAS if "Iron" in agenda.label_with("iron")]
    assert naming == [3, 4, 5, 6, 7]


@pytest.mark.parametrize("number", [3, 26])
def test_an_agenda_that_rewards_an_action_is_not_itself_one(number):
    # Any technology might be in a hand, so those are offered whatever is active.
    technologies = {key for key in actions(Table().game) if key.startswith("tech:")}
    assert actions(Table(active=[number, None, None, None]).game) == {"tile:plain", *technologies}


def test_the_technologies_offered_as_actions_are_those_of_the_boxes_in_play():
    oblivion = "Political Annexation, Wheel & Deal, Call In A Favor, Campaign Trail, Targeted Lobbying, Executive Order"
    printed = {cards.tech_key(name) for name in (*oblivion.split(", "), "Farming Subsidy")}
    promos = {cards.tech_key("Secret Service"), cards.tech_key("Hostile Takeover")}
    for escalation, expected in ((False, printed), (True, printed | promos)):
        offered = [cards.techs()[key] for key in actions(Table(escalation=escalation).game) if key in cards.techs()]
        assert {card.key for card in offered if card.box in ("oblivion", "promo")} == expected
        assert escalation or {card.box for card in offered} == {"base", "oblivion"}
