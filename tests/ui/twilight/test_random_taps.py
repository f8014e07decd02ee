"""Seeded taps on whatever is offered. The headless driver fails on any error that the shell catches."""

import random
import re

import pytest

from tests.ui.headless import Headless
from tests.ui.twilight.test_screens import seated, table

LEAVING = ("Home", "Phones and seats", "Dark or light")
ONWARD = re.compile("Go there|Land|Raze|Probe|anyway|Turn it|Back|Table tab|explores|planets?$|End act|Roll ")
"""Favoured, so that the taps get somewhere."""


def pick(app, rng):
    buttons = [(name, control) for name, control in app.buttons() if not name.startswith(LEAVING)]
    weights = [12 if ONWARD.search(name) else 1 for name, _ in buttons]
    return rng.choices(buttons, weights)[0][1]


@pytest.mark.parametrize(("seed", "dealt", "size"), [(1, False, (390, 844)), (2, True, (1024, 768))])
async def test_random_taps_on_two_screens_break_nothing(seed, dealt, size):
    rng = random.Random(seed)
    host = await table(size, dealt=dealt, territorial=dealt)
    guest = await seated(host, 1)
    for _ in range(110):
        app = host if rng.random() < 0.8 else guest
        await app.press(pick(app, rng))
    assert host.shell.table.moves > 15
    again = await Headless.open(host.venue, f"/game/{host.shell.table.id}")
    assert again.game == host.game
