"""A game that was played without the app, made from what a play log or a score sheet kept of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from companion.core.chance import Chance
from companion.core.errors import BadInput
from companion.core.people import is_guest, same_person, with_guests
from companion.core.summary import Details
from companion.core.text import MAX_NAME, player_names, tidy
from companion.oblivion.model.by_value import with_line
from companion.oblivion.model.settings import Options, Tracking
from companion.oblivion.model.sheet import ScoreLine, ScoreSheet
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FEWEST_PLAYERS, MOST_PLAYERS
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.score import scoring

UNKNOWN = ScoreLine(alone="unknown")


@dataclass(frozen=True)
class PastPlayer:
    name: str | None
    """None is an unnamed guest."""
    line: ScoreLine = UNKNOWN
    rank: int | None = None
    """Used only if every player has one."""


@dataclass(frozen=True)
class PastGame:
    players: Sequence[PastPlayer]
    winners: Sequence[int] | None = None
    """Trusted over the scores, and empty if nobody won. None leaves it to the scores."""
    options: Options = field(default_factory=Options)
    details: Details = field(default_factory=Details)
    outcome: Literal["points", "alternate", "abandoned"] = "points"


def unscored_game(names: Sequence[str], options: Options, details: Details) -> Game:
    """A game of which nothing was tracked."""
    laid_out = _laid_out(len(names))
    players = tuple(each.but(name=name) for each, name in zip(laid_out.players, player_names(names), strict=True))
    return laid_out.but(players=players, options=options, details=details, scored_only=True)


@cache
def _laid_out(players: int) -> Game:
    """Once, since a play log may hold thousands of games."""
    return open_game(Setup(players=players, tracking=Tracking(turns=False)), Chance(""))


def finished_game(past: PastGame) -> Game:
    """The opening state of a game that needs no moves. Raises BadInput."""
    if not FEWEST_PLAYERS <= len(past.players) <= MOST_PLAYERS:
        raise BadInput(f"A game has {FEWEST_PLAYERS} to {MOST_PLAYERS} players, not {len(past.players)}.")
    game = unscored_game(_names(past.players), past.options, past.details)
    players = tuple(with_line(each, told.line) for each, told in zip(game.players, past.players, strict=True))
    return game.but(players=players, sheet=finished_sheet(past).verdict)


def finished_sheet(past: PastGame) -> ScoreSheet:
    sheet = ScoreSheet(lines=tuple(player.line for player in past.players), final=True)
    if past.outcome != "points":
        sheet = sheet.but(outcome=past.outcome, winner=next(iter(past.winners or ()), None))
        return sheet.but(result=scoring.decide(sheet))
    sheet = scoring.won_by(sheet, past.winners)
    # Nobody is there to ask for a tie-break, so those who are level share their rank.
    result = scoring.decide(sheet, ask=False)
    kept = result.but(ranks=tuple(player.rank for player in past.players))
    if all(kept.ranks) and (past.winners is None or kept.winners == result.winners):
        sheet, result = scoring.won_by(sheet, kept.winners), kept
    return sheet.but(result=result)


def _names(players: Sequence[PastPlayer]) -> tuple[str, ...]:
    """Other apps allow longer names, and two people with the same one."""
    names: list[str] = []
    for player in players:
        name = tidy(player.name or "")[:MAX_NAME].strip()
        if name and any(same_person(name, other) for other in names):
            name = "" if is_guest(name) else f"{name[: MAX_NAME - 4].strip()} ({len(names) + 1})"
        names.append(name)
    return with_guests(names)
