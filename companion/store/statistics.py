"""What a group's finished games add up to. Everything comes from the summaries, so no game is opened."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.core.rules import Standing, Summary
from companion.store.library import Listed


@dataclass(frozen=True)
class Form:
    """How one player has done."""

    name: str
    played: int
    wins: int
    """A shared win counts for each who shares it."""
    average: float | None
    best: int | None


def same_player(one: str, other: str) -> bool:
    return one.casefold() == other.casefold()


def standing_of(summary: Summary, name: str) -> Standing | None:
    return next((player for player in summary.players if same_player(player.name, name)), None)


def counted(games: Iterable[Listed], kind: str) -> list[Listed]:
    """The games that statistics are made of: finished, not deleted, not a sample. Latest first."""
    real = (game for game in games if game.kind == kind and not game.deleted and not game.summary.sample)
    return sorted((game for game in real if game.summary.status == "finished"), key=lambda game: -game.played)


def forms(games: Iterable[Listed]) -> list[Form]:
    """Most wins first. Names that differ only in case are one player, spelled as in the first game given."""
    results: defaultdict[str, list[Standing]] = defaultdict(list)
    for game in games:
        for player in game.summary.players:
            results[player.name.casefold()].append(player)
    return sorted(map(_form, results.values()), key=lambda form: (-form.wins, form.played, form.name.casefold()))


def form_of(games: Iterable[Listed], name: str) -> Form | None:
    results = [standing for game in games if (standing := standing_of(game.summary, name))]
    return _form(results) if results else None


def _form(results: Sequence[Standing]) -> Form:
    scores = [result.score for result in results if result.score is not None]
    return Form(
        name=results[0].name,
        played=len(results),
        wins=sum(result.rank == 1 for result in results),
        average=sum(scores) / len(scores) if scores else None,
        best=max(scores, default=None),
    )


def games_with(games: Iterable[Listed]) -> Counter[str]:
    """For each thing that summaries count, in how many games it came up."""
    return Counter(key for game in games for key, times in game.summary.counts.items() if times)
