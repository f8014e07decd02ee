"""What a group's finished games add up to. Everything comes from the summaries, so no game is opened."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.core.people import is_guest, same_person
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

    @property
    def rate(self) -> float:
        return self.wins / self.played


@dataclass
class Rivalry:
    """How one player has placed against another, in the games whose ranks tell."""

    rival: str
    ahead: int = 0
    behind: int = 0
    level: int = 0

    @property
    def games(self) -> int:
        return self.ahead + self.behind + self.level


@dataclass
class SeatWins:
    """At tables of one size."""

    games: int
    wins: list[int]
    """From the start player on."""


def standing_of(summary: Summary, name: str) -> Standing | None:
    return next((player for player in summary.players if same_person(player.name, name)), None)


def counted(games: Iterable[Listed], kind: str) -> list[Listed]:
    """The games that statistics are made of: finished, and not deleted, a sample or left out. Latest first."""
    finished = (game for game in games if game.real and game.kind == kind and game.summary.status == "finished")
    return sorted((game for game in finished if not game.summary.details.ignored), key=lambda game: -game.played)


def _people(games: Iterable[Listed]) -> list[list[Standing]]:
    """Each person's standings. Guests are nobody."""
    results: defaultdict[str, list[Standing]] = defaultdict(list)
    for game in games:
        for player in game.summary.players:
            results[player.name.casefold()].append(player)
    return [standings for name, standings in results.items() if not is_guest(name)]


def regulars(games: Iterable[Listed]) -> list[str]:
    """Everyone who has played anything, most games first."""
    return [
        standings[0].name for standings in sorted(_people(game for game in games if game.real), key=len, reverse=True)
    ]


def forms(games: Iterable[Listed]) -> list[Form]:
    """Most wins first. A person is spelled as in the first game given."""
    return sorted(map(_form, _people(games)), key=lambda form: (-form.wins, form.played, form.name.casefold()))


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


def rivalries(games: Iterable[Listed], name: str) -> list[Rivalry]:
    """Most games together first."""
    found: dict[str, Rivalry] = {}
    for game in games:
        own = standing_of(game.summary, name)
        for other in game.summary.players:
            if own is None or other is own or is_guest(other.name) or (lead := _lead(own, other)) is None:
                continue
            rivalry = found.setdefault(other.name.casefold(), Rivalry(other.name))
            rivalry.ahead += lead > 0
            rivalry.behind += lead < 0
            rivalry.level += lead == 0
    return sorted(found.values(), key=lambda rivalry: -rivalry.games)


def _lead(own: Standing, other: Standing) -> int | None:
    """Where only the winner is known, they are ahead of the others, and nothing is known of those."""
    if own.rank and other.rank:
        return other.rank - own.rank
    if own.rank == 1:
        return 1
    return -1 if other.rank == 1 else None


def wins_by_seat(games: Iterable[Listed]) -> dict[int, SeatWins]:
    """By the number of players, in the games that have a winner and a known seat order."""
    sizes: dict[int, SeatWins] = {}
    for game in games:
        players, order = game.summary.players, game.summary.details.order
        won = [seat for seat, player in enumerate(order) if players[player].rank == 1]
        if won:
            tally = sizes.setdefault(len(order), SeatWins(0, [0] * len(order)))
            tally.games += 1
            for seat in won:
                tally.wins[seat] += 1
    return dict(sorted(sizes.items()))


def in_seat(games: Iterable[Listed], name: str, seat: int) -> list[Listed]:
    """The games in which a person had this place in the turn order, counted from 0."""

    def sat_there(summary: Summary) -> bool:
        order = summary.details.order
        return seat < len(order) and same_person(summary.players[order[seat]].name, name)

    return [game for game in games if sat_there(game.summary)]


def games_with(games: Iterable[Listed]) -> Counter[str]:
    """For each thing that summaries count, in how many games it came up."""
    return Counter(key for game in games for key, times in game.summary.counts.items() if times)
