"""Knowing a play that is here under another id, by its day, its players and their scores."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator

from companion.core.people import is_guest
from companion.core.rules import Summary
from companion.store.days import iso_day
from companion.store.library import Listed

DAY = 24 * 3600
ZONES = 14 * 3600
"""The most by which a local time differs from UTC, in which the link to BG Stats gives a game's start."""


def day_of(summary: Summary) -> str | None:
    return None if summary.details.played is None else iso_day(summary.details.played)


def results(summary: Summary) -> tuple[tuple[str, str], ...]:
    """Without a score, only who won tells one game from another."""
    names = ("" if is_guest(each.name) else each.name.casefold() for each in summary.players)
    scores = (str(each.rank == 1 if each.score is None else each.score) for each in summary.players)
    return tuple(sorted(zip(names, scores, strict=True)))


class Twins:
    """Each game stands for one play, so it can be claimed once."""

    def __init__(self, games: Iterable[Listed]) -> None:
        self._by_day: defaultdict[int | None, list[Listed]] = defaultdict(list)
        self._by_results: defaultdict[object, list[Listed]] = defaultdict(list)
        for game in games:
            if game.summary.status != "playing" and not game.summary.sample:
                self.add(game)

    def add(self, game: Listed) -> None:
        self._by_day[_day(_when(game))].append(game)
        self._by_results[results(game.summary)].append(game)

    def claim(self, play: Summary) -> Listed | None:
        """Two plays of a log are two games, however alike."""
        return self._claim(self._same(play, play.details.played), lambda game: not _both_logged(game, play))

    def claim_other_source(self, game: Listed) -> Listed | None:
        """One with no source of the same sort as this game's, unless it is the same source."""

        def fits(other: Listed) -> bool:
            shared = {other.id, *other.sources} & {game.id, *game.sources}
            return bool(shared) or (not _sorts(other) & _sorts(game) and not _both_logged(other, game.summary))

        return self._claim(self._same(game.summary, _when(game)), fits) if game.id in game.sources else None

    def claim_near(self, play: Summary, *, again: bool) -> Listed | None:
        """The game of which the play may be a correction. `again` is for a file of which other plays are here."""
        own = Counter(results(play))
        names, scores = (sorted(column) for column in zip(*own.elements(), strict=True))
        scored = any(each.score is not None for each in play.players)

        def alike(game: Listed) -> int:
            return (own & Counter(results(game.summary))).total()

        def fits(game: Listed) -> bool:
            theirs = [sorted(column) for column in zip(*results(game.summary), strict=True)]
            if theirs[0] == names:
                near = (again and bool(game.sources)) or (scored and 2 * alike(game) >= len(names))
            else:
                near = scored and alike(game) >= max(len(names), len(theirs[0])) - 1 and (again or theirs[1] == scores)
            return near and not game.deleted and not _both_logged(game, play)

        that_day = sorted(self._around(play.details.played), key=alike, reverse=True)
        redated = self._by_results.get(results(play), []) if again and scored else []
        return self._claim((game for game in that_day if day_of(play) in (None, game.day)), fits) or self._claim(
            redated, lambda game: game.id in game.sources and not (game.deleted or game.summary.details.source)
        )

    def _around(self, at: float | None) -> Iterator[Listed]:
        day = _day(at)
        for each in (None,) if day is None else (day, day - 1, day + 1):
            yield from self._by_day.get(each, ())

    def _same(self, play: Summary, at: float | None) -> list[Listed]:
        near = ((game, _when(game)) for game in self._by_results.get(results(play), ()))
        return [game for game, then in near if then == at or (then and at and abs(then - at) <= ZONES)]

    def _claim(self, games: Iterable[Listed], fits: Callable[[Listed], bool]) -> Listed | None:
        if game := next(filter(fits, games), None):
            self._by_day[_day(_when(game))].remove(game)
            self._by_results[results(game.summary)].remove(game)
        return game


def _when(game: Listed) -> float | None:
    """None for a play that came in without a date."""
    return game.summary.details.played if game.id in game.sources else game.played


def _day(at: float | None) -> int | None:
    return None if at is None else int(at // DAY)


def _both_logged(game: Listed, play: Summary) -> bool:
    return bool(game.summary.details.source and play.details.source)


def _sorts(game: Listed) -> set[bool]:
    """A sheet's rows have ids that are made from their words, which a UUID's version digit shows."""
    return {source[14] == "5" for source in game.sources if len(source) == len(game.id)}
