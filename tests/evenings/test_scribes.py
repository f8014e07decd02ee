"""The same game, however it is told, ends in the same state. `python3 run.py bench evenings` plays many more."""

import pytest

from tests.evenings.notation import written
from tests.evenings.outcome import told
from tests.evenings.scribes import SCRIBES
from tests.evenings.selfplayed import self_played

NOTICING = [name for name, habits in SCRIBES.items() if habits.notices]


def test_the_realistic_games_add_up_as_they_were_scored_by_hand():
    four, three = written("four"), written("three")
    assert [player.total for player in four.table.players] == [31, 26, 32, 27]
    assert [*four.table.stacks.values()] == [6, 7, 2, 0, 6, 4]
    # A trades 9, and is paid for the most Fertile planets in rounds 4 to 10.
    assert [player.influence for player in three.table.players] == [16, 3, 8]


@pytest.mark.parametrize(("name", "scribe"), list(zip(["four", "three"] * 3, NOTICING, strict=True)))
async def test_a_scribe_who_notices_ends_where_the_table_did(name, scribe):
    outcome = await told(written(name), SCRIBES[scribe])
    assert (outcome.differences, outcome.refusals, outcome.right_end, outcome.right_winner) == ({}, [], True, True)


@pytest.mark.parametrize("seed", [0, 1])
async def test_the_app_and_the_self_played_game_agree(seed):
    outcome = await told(self_played(seed), SCRIBES["careful"], seed)
    assert (outcome.differences, outcome.refusals, outcome.right_end, outcome.right_winner) == ({}, [], True, True)
