"""Finished games for the history's tests, written compactly."""

import secrets

from companion.core.changes import Change
from companion.games import rules_for
from companion.live import renaming
from companion.live.echoes import Tap
from companion.live.lobby import Lobby
from companion.oblivion.rules import RULES
from companion.oblivion.score.filling import Finish, SetCount
from tests.oblivion.tables import opening
from tests.store.memory import MemoryBackend


def new_lobby(backend=None):
    return Lobby(backend or MemoryBackend(), rules_for)


def tap(table):
    return Tap(secrets.token_hex(6), table.revision)


async def play(table, *moves):
    for move in moves:
        # As a change it is made as it is, so these short games need no confirmed totals.
        await table.submit(Change({table.moves: (move,)}) if isinstance(move, Finish) else move, tap(table))
    return table


def tokens(player, count):
    return SetCount(player=player, part="tokens", count=count)


async def finished(lobby, scores, **choices):
    """`scores` is each player's tokens, by name."""
    game = opening(len(scores), **choices)
    players = tuple(player.but(name=name) for player, name in zip(game.players, scores, strict=True))
    table = await lobby.start(RULES, game.but(players=players))
    return await play(table, *(tokens(seat, count) for seat, count in enumerate(scores.values())), Finish())


async def rename(lobby, old, new):
    games = (await lobby.library.listing()).games
    await renaming.carry_out(lobby, *renaming.plan(lobby.library.roster.people, games, old, new))
