import textwrap

import pytest

from companion.oblivion.model import cards
from companion.oblivion.model.words import RESOURCES
from companion.oblivion.play import abilities
from tests.oblivion.tables import ANN, Table

AGENDAS = cards.agendas().values()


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
    game = Table(active=[number, None, None, None]).game
    actions = {use.card.key for use in abilities.usable(game, ANN) if use.ability.timing == "action"}
    assert {key for key in actions if not key.startswith("tech:")} == {"tile:plain"}
