"""The same game, however it is told, ends in the same state. `python3 run.py bench evenings` plays many more."""

import pytest

from tests.evenings.notation import written
from tests.evenings.outcome import told
from tests.evenings.scribes import SCRIBES, Habits, Scribe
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


@pytest.mark.parametrize("scribe", [name for name in SCRIBES if name not in NOTICING])
async def test_a_scribe_who_does_not_notice_still_gets_the_totals_and_the_winner(scribe):
    outcome = await told(written("three"), SCRIBES[scribe])
    assert (outcome.right_winner, outcome.differences.get("totals")) == (True, None)
    # The last turn is a matter of chance for one who misses whole turns, so the benchmark measures it.
    assert outcome.right_end or SCRIBES[scribe].misses


async def test_the_race_is_true_in_the_middle_of_a_game():
    scribe = Scribe(written("four"), Habits(mends="Log"))
    await scribe.sit_down()
    # Added up by hand from the game's record, with the "most" payout of the turn just played.
    for turn, race in (
        (20, {"Ann": 15, "Dev": 11, "Ben": 10, "Cho": 9}),
        (33, {"Ann": 28, "Cho": 21, "Dev": 19, "Ben": 17}),
    ):
        await scribe.play(until=turn)
        await scribe.phone.tap("Score tab")
        shown = [label for label in scribe.phone.labels if " points" in label]
        assert shown == [f"{name}, {points} points" for name, points in race.items()]
        await scribe.phone.tap("Table tab")
