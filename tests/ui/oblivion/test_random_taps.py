import os
import random

import pytest

from tests.oblivion.random_play import random_table
from tests.ui.games import at_table, guest, lan_venue

SEEDS = int(os.environ.get("COMPANION_RANDOM_GAMES", "4"))
# These wait for a file, or for a long run to end.
LEFT_ALONE = ("Simulate", "Import", "Restore from", "Renew the key")


@pytest.mark.parametrize("seed", range(SEEDS))
async def test_random_taps_on_two_screens_raise_no_error(seed):
    rng = random.Random(seed)
    size = rng.choice([(320, 568), (390, 844), (1024, 768), (844, 390)])
    host = await at_table(random_table(rng), lan_venue(), size)
    table, start = host.shell.table, host.shell.route
    phones = [host, await guest(host, "Ben")]
    for tap in range(250):
        phone = rng.choice(phones)
        if tap % 12 == 0:
            await phone.go(start)
        buttons = [button for name, button in phone.buttons() if not name.startswith(LEFT_ALONE)]
        await phone.press(rng.choice(buttons))
    assert table.revision > 20
