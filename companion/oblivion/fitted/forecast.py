"""How many rounds are left, and what will end the game."""

from math import log
from operator import mul
from typing import NamedTuple

from companion.oblivion.fitted.weights import weights
from companion.oblivion.model.effects import Most
from companion.oblivion.model.sizes import table_size
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import STACKS, stack_of
from companion.oblivion.play import ending, in_force, setup

CAUSES = ("supply", *STACKS)
FROM_ROUND, FAIRLY_SURE = 3, 0.75
RECENT, FURTHEST = 3, 20
"""Rounds."""


class Forecast(NamedTuple):
    rounds: int
    """After this one."""
    cause: str | None
    """One of `CAUSES`, if it is fairly sure."""


def forecast(game: Game) -> Forecast | None:
    """None before there is a pace to go by, and once the end is certain."""
    if not game.tracking.turns or game.ending.trigger or game.turn.round < FROM_ROUND:
        return None
    rounds, *chances = _estimate(game)
    return Forecast(round(rounds), CAUSES[chances.index(max(chances))] if max(chances) >= FAIRLY_SURE else None)


def later_turns(game: Game, rounds: float | None = None) -> list[float]:
    """For each player, the turns still to begin: exact once the end is triggered, or with so many more rounds."""
    if rounds is None and (left := ending.turns_left(game)):
        return [max(0, turns - (seat == game.turn.player)) for seat, turns in enumerate(left)]
    rounds, now = _estimate(game)[0] if rounds is None else rounds, game.place_in_round(game.turn.player)
    return [rounds + (game.place_in_round(seat) > now) for seat in game.seats]


def _estimate(game: Game) -> list[float]:
    """A small neural network. Each row of a layer begins with its constant."""
    *hidden, last = weights()["pace"]
    figures = [1, *pace_figures(game)]
    for layer in hidden:
        figures = [1, *[max(0, sum(map(mul, row, figures))) for row in layer]]
    rounds, *chances = (sum(map(mul, row, figures)) for row in last)
    return [min(FURTHEST, max(1, rounds)), *chances]


def pace_figures(game: Game) -> list[float]:
    """For each player and round where that makes sense, so that every size of table reads alike."""
    players, needed = len(game.players), ending.stacks_needed(game)
    part = (game.place_in_round(game.turn.player) + bool(game.turn.roles)) / players
    rounds = min(FURTHEST, game.turn.round - 1 + part)
    opening = setup.opening_stacks([player.scenario for player in game.players], game.options, game.settings)
    recent: list[str] = [stack_of(role) for player in game.players for role in player.led[-RECENT:]]
    figures, lasting = [players, needed, part, rounds, game.turn.round], []
    piles = [(game.supply, table_size(players, game.options).supply), *zip(game.stacks, opening, strict=True)]
    for cause, (left, full) in zip(CAUSES, piles, strict=True):
        left = max(0, min(left, 2 * full))
        pace = (max(0, full - left) + players / 2) / (rounds + 3)
        lasting.append(log(1 + min(2 * FURTHEST, left / pace)))
        figures += [left / players, min(left, 3), pace / players, recent.count(cause) / players, lasting[-1]]
    figures += [
        *sorted(lasting[1:])[:3],
        sorted(lasting[1:])[needed - 1],
        *sorted(min(each, 12) for each in game.stacks)[:3],
    ]
    active = in_force.named(game.board.active)
    figures += [sum(bool(card.having(Most)) for card in active), sum(card.look == "resources" for card in active)]
    return figures
