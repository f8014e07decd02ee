import asyncio
import gc

import pytest

from companion.core.errors import BadInput
from companion.games import rules_for
from companion.live.echoes import Tap
from companion.live.lobby import Lobby
from companion.live.table import Stale
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.turns import EndTurn, LeadRole
from companion.oblivion.rules import RULES
from companion.store.backend import StoreError
from tests.oblivion.tables import opening
from tests.store.memory import MemoryBackend


class SlowBackend(MemoryBackend):
    full = False

    async def write(self, name, content):
        await asyncio.sleep(0)
        if self.full:
            raise StoreError("No space left.")
        await super().write(name, content)


async def start(backend=None):
    return await Lobby(backend or SlowBackend(), rules_for).start(RULES, opening())


async def test_two_players_plus_ones_both_count():
    table = await start()
    await asyncio.gather(*(table.submit(AddInfluence(player=0), Tap(str(tap), 0)) for tap in range(5)))
    assert table.view(None).players[0].influence == 5


async def test_two_end_turn_taps_end_one_turn():
    table = await start()
    taps = (table.submit(EndTurn(), Tap(tap, 0)) for tap in "ab")
    first, second = await asyncio.gather(*taps, return_exceptions=True)
    assert (first, type(second), table.view(None).turn.player) == (None, Stale, 1)


async def test_a_repeated_tap_does_nothing_even_after_a_restart():
    backend = SlowBackend()
    table = await start(backend)
    await table.submit(AddInfluence(player=0), Tap("once", 0))
    await table.submit(AddInfluence(player=0), Tap("once", 0))
    again = await Lobby(backend, rules_for).open(table.id)
    await again.submit(AddInfluence(player=0), Tap("once", 0))
    assert again.view(None).players[0].influence == 1


async def test_undo_and_redo_work_across_restarts():
    backend = SlowBackend()
    table = await start(backend)
    await table.submit(LeadRole(role="survey"), Tap("a", 0))
    await table.submit("undo", Tap("b", 1))
    again = await Lobby(backend, rules_for).open(table.id)
    assert again.view(None) == opening()
    await again.submit("redo", Tap("c", 2))
    assert again.view(None).turn.roles == ("survey",)


async def test_a_move_that_cannot_be_saved_is_neither_applied_nor_shown_nor_saved_later():
    backend = SlowBackend()
    table, told = await start(backend), []
    await table.submit(LeadRole(role="survey"), Tap("a", 0))
    table.subscribe(told.append)
    backend.full = True
    with pytest.raises(StoreError):
        await table.submit(LeadRole(role="warfare"), Tap("b", 1))
    assert (table.revision, told) == (1, [])
    backend.full = False
    await table.submit(LeadRole(role="research"), Tap("c", 1))
    again = await Lobby(backend, rules_for).open(table.id)
    assert again.moves == 2
    assert [again.logged(number, None).headline for number in (1, 2)] == ["Ann leads Survey", "Ben leads Research"]


async def test_a_broken_screen_does_not_keep_the_others_from_hearing():
    table, told = await start(), []
    table.subscribe(lambda _: 1 / 0)
    table.subscribe(told.append)
    await table.submit(EndTurn(), Tap("a", 0))
    assert told == [Tap("a", 0)]


async def test_a_game_is_open_once_and_let_go_with_its_last_screen():
    lobby = Lobby(SlowBackend(), rules_for)
    game = (await lobby.start(RULES, opening())).id
    one, other = await asyncio.gather(lobby.open(game), lobby.open(game))
    assert one is other
    del one, other
    await asyncio.sleep(0)  # Lets go of what gathered them.
    gc.collect()
    assert not lobby._tables


async def test_seats_and_keys_outlive_the_server():
    backend = SlowBackend()
    seats = Lobby(backend, rules_for).seats
    await seats.load()
    await seats.take("game", "phone", 1)
    with pytest.raises(BadInput, match="taken"):
        await seats.take("game", "other phone", 1)
    with pytest.raises(BadInput, match="already has a seat"):
        await seats.take("game", "phone", 2)
    again = Lobby(backend, rules_for).seats
    await again.load()
    assert (again.host_key, again.at("game").devices["phone"]) == (seats.host_key, 1)
    assert again.game_of(seats.guest_key("game")) == "game"
    await again.renew_key("game")
    assert again.game_of(seats.guest_key("game")) is None
