"""A whole game from a seed."""

from collections.abc import Sequence
from random import Random

from selfplay.engine.table import Game, Listener
from selfplay.engine.turns import new_game
from selfplay.players.planner import Chooser, planner
from selfplay.players.politicians import Politician
from selfplay.players.tastes import STRATEGIES, Taste, taste


def tastes(seed: int, players: int, among: Sequence[str] = tuple(STRATEGIES)) -> list[Taste]:
    rng = Random(f"tastes {seed}")
    return [taste(rng.choice(among), rng) for _ in range(players)]


def seated(seed: int, table: Sequence[Taste]) -> list[Chooser]:
    return [planner(each, Random(f"seat {seat} {seed}")) for seat, each in enumerate(table)]


def finish(game: Game, seats: Sequence[Chooser]) -> Game:
    while game.todo:
        game.apply(seats[game.step.seat](game))
    return game


def play(seed: int, players: int, politics: Sequence[Politician | None] = (), listener: Listener | None = None) -> Game:
    """The strategies, the first player and the decks come from the seed alone, whoever makes the Politics choices."""
    seats = seated(seed, tastes(seed, players))
    for seat, politician in enumerate(politics):
        seats[seat] = politician(seats[seat]) if politician else seats[seat]
    return finish(new_game(Random(seed), players, listener), seats)
