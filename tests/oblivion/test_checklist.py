import pytest

from companion.oblivion import checklist
from companion.oblivion.model.settings import Options, Tracking
from companion.oblivion.play.setup import Setup


def jobs(**choices):
    return checklist.jobs(Setup(**choices))


def words(**choices):
    return "\n".join(f"{job.title}. {job.detail}" for job in jobs(**choices))


def test_two_players_count_out_the_rulebooks_stacks_then_their_decks():
    counted = [job.cards for job in jobs(players=2) if job.cards]
    assert counted == [(16, 14, 16, 12, 16, 20), (2, 1, 2, 2, 2, 2), (12, 12, 12, 8, 12, 16)]


@pytest.mark.parametrize(
    ("choices", "mentions"),
    [
        ({"options": Options(escalation=True)}, ["Fleet tile", "Battlecruisers", "marked OE", "Shuffle 33 Agendas"]),
        ({"options": Options(exotica=True)}, ["Mining tile", "marked OX", "Shuffle 34 Agendas"]),
        ({"options": Options(traditional=True)}, ["Traditional Victory"]),
        ({"players": 5}, ["32 Influence", "8 blue tokens", "fifth Political Influence tile", "Fleet tile"]),
        ({"players": 4}, ["check it against your rulebook"]),
        ({"tracking": Tracking(app_bag=True, app_deck=True)}, ["The app draws", "The app deals"]),
    ],
)
def test_a_choice_brings_its_own_pieces(choices, mentions):
    for mention in mentions:
        assert mention in words(**choices) and mention not in words()


def test_a_scenario_has_a_deck_of_its_own():
    decks = {job.title: job.cards for job in jobs(scenarios=(None, "Mobilized", None, None, None))}
    assert decks["A starting deck for Player 1 and Player 3"] == (2, 1, 2, 2, 2, 2)
    assert decks["Player 2's scenario: Mobilized"] == (1, 1, 0, 2, 2, 3)


def test_the_end_takes_one_stack_with_three_players_and_two_in_the_extended_game():
    assert checklist.ending(Setup()).endswith(" 1 role stack.")
    assert checklist.ending(Setup(options=Options(extended=True))).endswith(" 2 role stacks.")
