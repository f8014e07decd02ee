"""Who will probably win, and what would change that."""

from collections.abc import Mapping

from companion.oblivion.fitted import outcome
from companion.oblivion.fitted.forecast import later_turns
from companion.oblivion.fitted.outcome import SeatPoints
from companion.oblivion.fitted.sides import Sides, sides_of
from companion.oblivion.model import cards
from companion.oblivion.model.state import Game

USUAL_TURNS = 4
"""Taken to be left, the present one included, where nothing tells how far the game has come."""


def sides_now(game: Game, rounds: float | None = None) -> Sides:
    if game.tracking.turns:
        return sides_of(game, later_turns(game, rounds), game.turn.player)
    return sides_of(game, [rounds or (1 if game.ending.trigger else USUAL_TURNS - 1)] * len(game.players), None)


def ends(game: Game, sides: Sides) -> SeatPoints:
    return outcome.points(sides, outcome.standing(sides, game.board.active, game.board.upcoming))


def chances(game: Game, rounds: float | None = None) -> SeatPoints:
    """Of winning, for each player. With `rounds`, if just so many more were played after this one."""
    sides = sides_now(game, rounds)
    return outcome.chances(ends(game, sides), outcome.spread(sides))


def in_percent(chance: float) -> str:
    """In fives, which is as close as it has been measured to be."""
    return "under 5%" if chance < 0.05 else "over 95%" if chance > 0.95 else f"{5 * round(20 * chance)}%"


def tech_worths(game: Game, seat: int, influence: Mapping[str, int]) -> dict[str, float]:
    """What each of these technologies, or the tile, would add to the player's points by the end. Best first."""
    sides, worths = sides_now(game), {}
    for key, points in influence.items():
        after = outcome.with_more(sides, seat, ["permanents"] * (key in cards.techs() and cards.techs()[key].permanent))
        terms = outcome.bought(sides, seat, key, points) + outcome.standing(
            after, game.board.active, game.board.upcoming
        )
        worths[key] = outcome.lead(outcome.points(after, terms), seat, outcome.spread(sides))
    before = outcome.lead(ends(game, sides), seat, outcome.spread(sides))
    return {key: worths[key] - before for key in sorted(worths, key=lambda key: -worths[key])}


def untold(game: Game) -> list[str]:
    """The players whose Empires seem not to have been told, so that little is known of them."""
    return [side.name for side in sides_now(game, 0) if side.traits["untold"]]
