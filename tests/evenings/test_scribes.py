"""The same game, however it is told, ends in the same state. `python3 run.py bench evenings` plays a thousand."""

import pytest

from tests.evenings.scribes import SCRIBES, evening


@pytest.mark.parametrize(("seed", "scribe"), list(enumerate(SCRIBES)))
async def test_each_scribe_ends_where_the_table_did(seed, scribe):
    assert (await evening(seed, SCRIBES[scribe])).differences == {}


@pytest.mark.parametrize("seed", [43, 45])
async def test_so_does_a_scribe_of_mixed_habits(seed):
    assert (await evening(seed)).differences == {}
