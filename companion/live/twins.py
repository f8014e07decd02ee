"""Knowing a play that is here under another id, by its day, its players and their scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import islice

from companion.core.people import is_guest
from companion.core.summary import Summary
from companion.store.header import Label

DAY = 24 * 3600
ZONES = 14 * 3600
"""The most by which a local time differs from UTC, in which the link to BG Stats gives a game's start."""
MOST_COMPARED = 50
"""Of the games that are like a play in one way."""


def results(summary: Summary) -> tuple[tuple[str, str], ...]:
    """Without a score, only who won tells one game from another."""
    names = ("" if is_guest(each.name) else each.name.casefold() for each in summary.players)
    scores = (str(each.rank == 1 if each.score is None else each.score) for each in summary.players)
    return tuple(sorted(zip(names, scores, strict=True)))


class Twins:
    """Each game stands for one play, so it can be claimed once."""

    def __init__(self, games: Iterable[Label] = ()) -> None:
        self._games: defaultdict[object, dict[str, Label]] = defaultdict(dict)
        for game in games:
            self.add(game)

    def add(self, game: Label) -> None:
        if game.summary.status != "playing" and not game.summary.sample:
            for key in _keys(game):
                self._games[key][game.id] = game

    def claim(self, play: Label, fits: Callable[[Label], bool] = lambda game: True) -> Label | None:
        """One with the same players and scores, at about the same time."""
        at = _when(play)
        near = self._like(play, [(results(play.summary), day) for day in _days(at)])
        return self._claim(game for game in near if abs((_when(game) or 0) - (at or 0)) <= ZONES and fits(game))

    def claim_near(self, play: Label, *, again: bool) -> Label | None:
        """The game of which the play may be a correction. `again` is for a file of which other plays are here."""
        at, own = _when(play), results(play.summary)
        names, scores = _columns(own)
        scored = any(each.score is not None for each in play.summary.players) and (again or at is not None)

        def alike(game: Label) -> int:
            return (Counter(own) & Counter(results(game.summary))).total()

        def that_day(column: tuple[str, ...]) -> list[Label]:
            games = self._like(play, ((column, day) for day in _days(at)))
            return sorted((game for game in games if at is None or game.day == play.day), key=alike, reverse=True)

        # A row that is missing from a file which came in before is most likely the one that was changed.
        replaced = [game for game in that_day(names) if again and at is not None and game.sources]
        rescored = [game for game in that_day(names) if scored and 2 * alike(game) >= len(own)]
        respelled = [game for game in that_day(scores) if scored and alike(game) == len(own) - 1]
        redated = [game for game in self._like(play, [own]) if scored and again and _is_row(game)]
        return self._claim(game for game in (*rescored, *respelled, *replaced, *redated) if not game.deleted)

    def _like(self, play: Label, keys: Iterable[object]) -> Iterable[Label]:
        """Two plays of a log are two games, however alike."""
        games = (game for key in keys for game in islice(self._games.get(key, {}).values(), MOST_COMPARED))
        return [game for game in games if not (game.summary.details.source and play.summary.details.source)]

    def _claim(self, games: Iterable[Label]) -> Label | None:
        if game := next(iter(games), None):
            for key in _keys(game):
                self._games[key].pop(game.id, None)
        return game


def from_other_files(one: Label, other: Label) -> bool:
    """Whether two alike games may be one play: they share a source, or have none of the same sort."""
    sorts = [{source.split()[0] for source in game.sources if " " in source} for game in (one, other)]
    return not {one.id, *one.sources}.isdisjoint({other.id, *other.sources}) or sorts[0].isdisjoint(sorts[1])


def _keys(game: Label) -> list[object]:
    own, day = results(game.summary), _days(_when(game))[0]
    return [own, *((each, day) for each in (own, *_columns(own)))]


def _columns(own: tuple[tuple[str, str], ...]) -> list[tuple[str, ...]]:
    """The names, and the scores."""
    return [tuple(sorted(column)) for column in zip(*own, strict=True)]


def _is_row(game: Label) -> bool:
    return game.id in game.sources and not game.summary.details.source


def _when(game: Label) -> float | None:
    """None for a play that came in without a date."""
    return game.summary.details.played if game.id in game.sources else game.played


def _days(at: float | None) -> list[int | None]:
    """Its own first."""
    return [None] if at is None else [int(at // DAY) + each for each in (0, -1, 1)]
