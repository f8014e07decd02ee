"""What every back end must do. It imports no pytest, because it also runs inside the browser.

Each promise gets `reopen`, which gives a new back end over the same storage, as a restart would.
"""

import asyncio
import uuid

from companion.core.chance import Chance
from companion.core.model import Frozen
from companion.core.timeline import Stamp
from companion.games import rules_for
from companion.oblivion.play.influence import AddInfluence
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.rules import RULES
from companion.store.library import Library
from companion.store.preferences import Preferences

PROMISES = {}


def promise(check):
    PROMISES[check.__name__] = check
    return check


async def saved_game(backend, moves):
    game = await Library(backend, rules_for).create(RULES, open_game(Setup(), Chance("setup")), 1.0)
    journal = game.journal
    for number in range(moves):
        journal = journal.play(AddInfluence(player=0, amount=-1 if number % 2 else 1), Stamp(str(number), 2.0))
    await game.save(journal, 2.0)
    return game


@promise
async def a_missing_record_reads_as_none(reopen):
    assert await reopen().read("games/none") is None
    assert await reopen().stamps("games") == {}


@promise
async def any_bytes_come_back_as_they_went_in(reopen):
    for content in (b"", bytes(range(256)), "Zoë 星 🚀".encode(), b"x" * 3_000_000):
        await reopen().write("games/a", content)
        found = await reopen().read("games/a")
        assert type(found) is bytes
        assert found == content


@promise
async def a_shorter_record_replaces_a_longer_one_whole(reopen):
    backend = reopen()
    await backend.write("index", b"a long record")
    await backend.write("index", b"short")
    assert await reopen().read("index") == b"short"


@promise
async def many_records_are_written_at_once(reopen):
    await reopen().write_all({"games/a": b"1", "games/b": b"2"})
    assert [await reopen().read(name) for name in sorted(await reopen().stamps("games"))] == [b"1", b"2"]


@promise
async def a_removed_record_is_gone_and_the_others_stay(reopen):
    backend = reopen()
    await backend.write_all({"games/a": b"1", "games/b": b"2"})
    for _ in range(2):
        await backend.remove("games/a")
    assert (await reopen().read("games/a"), list(await reopen().stamps("games"))) == (None, ["games/b"])


@promise
async def stamps_list_one_folder_only(reopen):
    backend = reopen()
    for name in ("games/a", "games/b", "games-old/c", "gamesd", "index"):
        await backend.write(name, b"{}")
    assert set(await reopen().stamps("games")) == {"games/a", "games/b"}


@promise
async def a_stamp_changes_with_its_record_and_with_nothing_else(reopen):
    backend = reopen()
    await backend.write("games/a", b"1")
    await backend.write("games/b", b"1")
    before = await backend.stamps("games")
    await backend.read("games/b")
    await backend.write("games/a", b"2")
    after = await reopen().stamps("games")
    assert after["games/a"] != before["games/a"]
    assert after["games/b"] == before["games/b"]


@promise
async def writes_made_at_once_all_arrive_in_order(reopen):
    backend = reopen()
    await asyncio.gather(*(backend.write(f"games/{number % 5}", b"%d" % number) for number in range(20)))
    assert [await backend.read(f"games/{number}") for number in range(5)] == [b"15", b"16", b"17", b"18", b"19"]


@promise
async def a_game_comes_back_with_its_undo_and_redo(reopen):
    game = await saved_game(reopen(), 4)
    await game.save(game.journal.step("undo"), 3.0)
    loaded = await Library(reopen(), rules_for).load(game.header.id)
    assert loaded.journal.state == game.journal.state
    assert loaded.journal.state.players[0].influence == 1
    assert loaded.journal.step("redo").state.players[0].influence == 0


@promise
async def a_damaged_game_is_reported_and_kept(reopen):
    backend = reopen()
    good = await saved_game(backend, 1)
    await backend.write("games/broken", b'{"header": ')
    listing = await Library(reopen(), rules_for).listing()
    assert [game.id for game in listing.games] == [good.header.id]
    assert list(listing.damaged) == ["games/broken"]
    assert await backend.read("games/broken") == b'{"header": '


class Names(Frozen):
    names: tuple[str, ...]


@promise
async def preferences_outlive_a_restart(reopen):
    await Preferences(reopen()).set("group", Names(names=("Zoë", "星")))
    assert await Preferences(reopen()).get("group", Names) == Names(names=("Zoë", "星"))


@promise
async def it_holds_two_hundred_long_games(reopen):
    backend = reopen()
    game = await saved_game(backend, 400)
    content = await backend.read(f"games/{game.header.id}")
    assert 200 * len(content) > 10_000_000, "twice what localStorage holds"
    copies = [str(uuid.UUID(int=number)) for number in range(199)]
    for copy in copies:
        await backend.write(f"games/{copy}", content.replace(game.header.id.encode(), copy.encode()))
    library = Library(reopen(), rules_for)
    listing = await library.listing()
    assert (len(listing.games), listing.damaged) == (200, {})
    assert (await library.load(copies[-1])).journal.cursor == 400
