"""What a group's finished games add up to. Everything comes from the summaries, so no game is opened."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from companion.core.people import is_guest, same_person
from companion.core.summary import Standing
from companion.store.library import Listed


class Form(NamedTuple):
    """How one player has done."""

    name: str
    played: int
    wins: int
    """A shared win counts for each who shares it."""
    scores: list[int]


def counted(games: Iterable[Listed], kind: str) -> list[Listed]:
    """The games that statistics are made of: finished, and not deleted, a sample or left out."""
    finished = (game for game in games if game.real and game.kind == kind and game.summary.status == "finished")
    return [game for game in finished if not game.summary.details.ignored]


def standing_of(game: Listed, name: str) -> Standing | None:
    return next((player for player in game.summary.players if same_person(player.name, name)), None)


def forms(games: Iterable[Listed]) -> dict[str, Form]:
    """Everyone's, by their name in lower case. A person is spelled as in the first game given. Guests are nobody."""
    results = defaultdict[str, list[Standing]](list)
    for player in (player for game in games for player in game.summary.players):
        results[player.name.casefold()].append(player)
    return {person: _form(standings) for person, standings in results.items() if not is_guest(person)}


def _form(results: list[Standing]) -> Form:
    scores = [result.score for result in results if result.score is not None]
    return Form(results[0].name, len(results), sum(result.rank == 1 for result in results), scores)


def regulars(games: Iterable[Listed]) -> list[str]:
    """Everyone who has played anything, most games first."""
    everyone = forms(game for game in games if game.real).values()
    return [form.name for form in sorted(everyone, key=lambda form: -form.played)]


def head_to_head(games: Iterable[Listed], name: str, rival: str) -> Counter[str]:
    """How often one was "ahead" of the other, "behind" or "level". Where only the winner is known, the rest are not."""
    record = Counter[str]()
    for game in games:
        own, other = standing_of(game, name), standing_of(game, rival)
        if own and other and ((own.rank and other.rank) or 1 in (own.rank, other.rank)):
            lead = (other.rank or 2) - (own.rank or 2)
            record["ahead" if lead > 0 else "behind" if lead else "level"] += 1
    return record


def seated(game: Listed) -> list[Standing]:
    """From the start player on. Empty if the seat order is not known."""
    return [game.summary.players[player] for player in game.summary.details.order]


def wins_by_seat(games: Iterable[Listed], size: int) -> list[list[bool]]:
    """Whether each seat won, for each game of so many players that has a winner and a known seat order."""
    tables = ([player.rank == 1 for player in seated(game)] for game in games if len(game.summary.players) == size)
    return [won for won in tables if any(won)]


def in_seat(games: Iterable[Listed], name: str, seat: int) -> list[Listed]:
    """The games in which a person had this place in the turn order, counted from 0."""
    return [game for game in games if any(same_person(each.name, name) for each in seated(game)[seat : seat + 1])]


def games_with(games: Iterable[Listed]) -> Counter[str]:
    """For each thing that summaries count, in how many games it came up."""
    return Counter(key for game in games for key, times in game.summary.counts.items() if times)
