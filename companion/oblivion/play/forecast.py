"""How many rounds are left, going by this game's own pace."""

from typing import NamedTuple

from companion.oblivion.model.sizes import table_size
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import STACKS, Stack
from companion.oblivion.play import ending, setup

FROM_ROUND, FURTHEST = 3, 30
STEADYING = 6
"""Turns' worth of an even pace that each stack's own is mixed with, so that a few early cards do not decide it."""


class Forecast(NamedTuple):
    rounds: int
    """After this one."""
    stack: Stack | None
    """The one whose running out would trigger the end. None is the Influence supply."""


def forecast(game: Game) -> Forecast | None:
    """None before there is a pace to go by, and once the end is certain."""
    if not game.tracking.turns or game.ending.trigger or game.turn.round < FROM_ROUND:
        return None
    players = len(game.players)
    played = (game.turn.round - 1) * players + game.place_in_round(game.turn.player) + bool(game.turn.roles)
    opening = setup.opening_stacks([player.scenario for player in game.players], game.options, game.settings)
    taken = {stack: max(0, full - game.left(stack)) for stack, full in zip(STACKS, opening, strict=True)}
    even = max(1, sum(taken.values()) / played) / len(STACKS)
    lasts = {stack: game.left(stack) * (played + STEADYING) / (taken[stack] + even * STEADYING) for stack in STACKS}
    stack = sorted(STACKS, key=lasts.__getitem__)[ending.stacks_needed(game) - 1]
    turns, cause = lasts[stack], Forecast(0, stack)
    earned = table_size(players, game.options).supply - game.supply
    if earned > 0 and (supply_lasts := game.supply * played / earned) < turns:
        turns, cause = supply_lasts, Forecast(0, None)
    triggered = int(played + max(1, turns) - 1) // players + 1
    rounds = triggered + 1 - game.turn.round
    return cause._replace(rounds=rounds) if rounds <= FURTHEST else None
