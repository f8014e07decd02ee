import uuid

import pytest

from companion.core.details import SetDetails
from companion.core.summary import Details
from companion.store.library import Missing
from tests.store.memory import MemoryBackend
from tests.store.past_games import finished, new_lobby, play, tokens


class Watched(MemoryBackend):
    def __init__(self):
        super().__init__()
        self.calls = []

    async def read(self, name):
        self.calls.append(f"read {name}")
        return await super().read(name)

    async def write(self, name, content):
        self.calls.append(f"write {name}")
        await super().write(name, content)

    async def stamps(self, folder):
        self.calls.append(f"list {folder}")
        return await super().stamps(folder)


async def three_games():
    lobby = new_lobby(Watched())
    ids = [(await finished(lobby, {"Ann": 3, "Ben": 2})).id for _ in range(3)]
    await lobby.library.listing()
    lobby.library.backend.calls.clear()
    return lobby.library.backend, ids


async def test_opening_a_game_and_saving_a_move_touch_that_game_alone():
    backend, (game, *_) = await three_games()
    await play(await new_lobby(backend).open(game), tokens(0, 9))
    assert backend.calls == ["read people", f"read games/{game}", f"write games/{game}"]


async def test_a_list_reads_only_the_games_that_changed():
    backend, (game, *_) = await three_games()
    await play(await new_lobby(backend).open(game), tokens(0, 9))
    backend.calls.clear()
    listing = await new_lobby(backend).library.listing(write_index=False)
    assert backend.calls == ["read people", "read index", "list games", f"read games/{game}"]
    assert sorted(each.summary.players[0].score for each in listing.games) == [3, 3, 9]


async def test_a_long_index_is_not_written_for_one_move_but_keeps_no_erased_note():
    lobby = new_lobby(backend := Watched())
    table = await play(await finished(lobby, {"Ann": 3, "Ben": 2}), SetDetails(details=Details(note="Secret")))
    other = (await finished(lobby, {"Ann": 1, "Ben": 2})).id
    for game in (str(uuid.UUID(int=number)) for number in range(1000)):
        backend.records[f"games/{game}"] = backend.records[f"games/{other}"].replace(other.encode(), game.encode())
    await lobby.library.listing()
    await play(table, tokens(0, 9))
    await lobby.library.listing()
    assert backend.calls.count("write index") == 1
    await play(table, SetDetails(details=Details()))
    await lobby.library.listing()
    assert not any(b"Secret" in content for content in backend.records.values())


@pytest.mark.parametrize("game", ["../keys", "00000000-0000-0000-0000-000000000000"])
async def test_a_game_that_is_not_here_is_missing_and_not_damaged(game):
    library = new_lobby().library
    with pytest.raises(Missing):
        await library.load(game)
    assert (await library.listing()).damaged == {}
