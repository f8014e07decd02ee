"""Saved games for a server to start on."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from companion.games import rules_for
from companion.live.lobby import Lobby
from companion.oblivion.rules import RULES
from companion.store.files import FileBackend


def save(folder, game, rules=RULES):
    """Returns the game's id and its guest key."""

    async def store():
        lobby = Lobby(FileBackend(folder), rules_for)
        await lobby.seats.load()
        table = await lobby.start(rules, game)
        await lobby.seats.invite(table.id)
        return table.id, lobby.seats.guest_key(table.id)

    # Playwright holds this thread's event loop.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, store()).result()
