"""Adding finished games from a play log or a score sheet. None that is here already is doubled."""

import time
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from companion.core.journal import Journal
from companion.core.model import Frozen
from companion.core.people import is_guest
from companion.core.rules import Rules, Summary
from companion.core.text import count
from companion.live.lobby import Lobby
from companion.store.header import Header
from companion.store.library import Library, Listed
from companion.store.pace import Pace
from companion.store.saved import header_for

DAY = 24 * 3600
ZONES = 14 * 3600
"""The most by which a local time differs from UTC, in which the link to BG Stats gives a game's start."""
BATCH = 100


@dataclass
class Plays:
    """What a file holds."""

    rules: Rules[Any]
    games: dict[str, Frozen] = field(repr=False)
    """Each finished game's state, by an id that is the same whenever the file is read."""
    other_games: int = 0
    warnings: list[str] = field(default_factory=list)
    code_page: str = ""
    """The one that was taken, where another would have given other letters."""


@dataclass
class Arrival:
    """What importing a file would do."""

    plays: Plays
    new: list[tuple[Header, Journal[Any]]] = field(default_factory=list)
    same: int = 0
    deleted: int = 0

    def passed_over(self) -> list[str]:
        told = {
            f"{count(self.same, 'game')} already here.": self.same,
            f"{count(self.deleted, 'game')} already here, among the deleted games of the history.": self.deleted,
            f"{count(self.plays.other_games, 'play')} of other games passed over.": self.plays.other_games,
        }
        return [sentence for sentence, number in told.items() if number]


async def survey(library: Library, plays: Plays) -> Arrival:
    """Only reads."""
    listing, arrival, pace, now = await library.listing(), Arrival(plays), Pace(), time.time()
    by_id = {game.id: game for game in listing.games}
    twins = _Twins([game for game in listing.games if game.id not in plays.games and game.kind == plays.rules.kind])
    for game_id, state in plays.games.items():
        # The id is the seed, so that two devices that import one play hold the same game.
        journal: Journal[Any] = Journal.replay(plays.rules, game_id, state)
        header = header_for(game_id, journal, now)
        if known := by_id.get(game_id) or twins.claim(header.summary):
            arrival.deleted += known.deleted
            arrival.same += not known.deleted
        elif f"games/{game_id}" in listing.damaged:
            plays.warnings.append(f"games/{game_id}.json is here already but cannot be read, and is kept as it is.")
        else:
            # Or an old play would count as the game last played.
            at = min(now, header.summary.details.played or now)
            arrival.new.append((header.but(started=at, updated=at), journal))
        await pace.breathe()
    return arrival


async def add(lobby: Lobby, arrival: Arrival) -> int:
    """Returns how many were added. Running it again after a failure goes on where it stopped."""
    library, pace = lobby.library, Pace()
    async with lobby.importing:
        here = await library.backend.stamps("games")
        new = [(header, journal) for header, journal in arrival.new if f"games/{header.id}" not in here]
        for start in range(0, len(new), BATCH):
            await library.add(new[start : start + BATCH])
            await pace.breathe()
    return len(new)


class _Twins:
    """Finds a play that is here under another id, by its time, players and scores. Each game stands for one play."""

    def __init__(self, games: list[Listed]) -> None:
        self._games: defaultdict[object, list[Listed]] = defaultdict(list)
        for game in games:
            if game.summary.status != "playing" and not game.summary.sample:
                self._games[_players(game.summary), int(game.played // DAY)].append(game)

    def claim(self, summary: Summary) -> Listed | None:
        for games, game in self._near(summary):
            # Two plays of one log are two games, however alike.
            if not (summary.details.source and game.summary.details.source):
                games.remove(game)
                return game
        return None

    def _near(self, summary: Summary) -> Iterator[tuple[list[Listed], Listed]]:
        if (played := summary.details.played) is None:
            return
        players, day = _players(summary), int(played // DAY)
        for games in (self._games.get((players, each), []) for each in (day, day - 1, day + 1)):
            yield from ((games, game) for game in games if abs(game.played - played) <= ZONES)


def _players(summary: Summary) -> tuple[str, ...]:
    """Without a score, only who won tells one game from another."""
    names = ("" if is_guest(each.name) else each.name.casefold() for each in summary.players)
    results = (each.rank == 1 if each.score is None else each.score for each in summary.players)
    return tuple(sorted(f"{name} {result}" for name, result in zip(names, results, strict=True)))
