from tests.browser.harness import Server
from tests.browser.positions import save
from tests.host.wire import kill_in_mid_play
from tests.oblivion.tables import opening


async def test_a_killed_server_loses_no_move_that_it_had_shown(tmp_path):
    game, _ = save(tmp_path / "data", opening())
    server = Server(tmp_path / "data")
    results = [await kill_in_mid_play(server, game, seed) for seed in range(5)]
    assert all(saved >= shown for shown, saved in results)
    assert results[-1][0] > 0
