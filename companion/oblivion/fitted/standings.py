"""Who will probably win, and what would change that."""

from companion.oblivion.fitted import outcome
from companion.oblivion.fitted.forecast import later_turns
from companion.oblivion.fitted.outcome import SeatPoints
from companion.oblivion.fitted.sides import Sides, sides_of
from companion.oblivion.model.cards import Card, TechCard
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


def lead_with(game: Game, sides: Sides, seat: int, card: Card, influence: int) -> float:
    """The player's lead at the end, if they bought this technology or tile now."""
    after = outcome.with_more(sides, seat, ["permanents"] if isinstance(card, TechCard) and card.permanent else [])
    terms = outcome.standing(after, game.board.active, game.board.upcoming)
    terms += outcome.bought(sides, seat, card.key, influence)
    return outcome.lead(outcome.points(after, terms), seat, outcome.spread(sides))


def untold(game: Game) -> list[str]:
    """The players whose Empires seem not to have been told, so that little is known of them."""
    return [side.name for side in sides_now(game, 0) if side.traits["untold"]]
