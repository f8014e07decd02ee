"""How lists speak of days and games."""

from datetime import date

from companion.core.text import count, listed
from companion.days import day
from companion.store.header import Label
from companion.ui.app.descriptor import Descriptor


def ago(at: float, now: float) -> str:
    days = (date.fromtimestamp(now) - date.fromtimestamp(at)).days
    return "today" if days <= 0 else "yesterday" if days == 1 else f"{count(days, 'day')} ago"


def title(game: Label) -> str:
    summary = game.summary
    if summary.status == "playing":
        return f"Unfinished: {summary.progress}"
    winners = [player.name for player in summary.players if player.rank == 1]
    if summary.status == "abandoned" or not winners:
        return "Abandoned" if summary.status == "abandoned" else f"Finished: {summary.progress}"
    return f"{listed(winners)} won"


def scores(game: Label, space: str = " ") -> str:
    players = sorted(
        game.summary.players, key=lambda player: (player.rank != 1, -(player.score or 0), player.rank or 0)
    )
    # Without the colon, "Player 3 12" is hard to read.
    colon = ":" if any(player.name[-1:].isdigit() for player in players) else ""
    return " · ".join(
        player.name if player.score is None else f"{player.name}{colon}{space}{player.score}" for player in players
    )


def about(game: Label, kind: Descriptor, usual: Descriptor) -> str:
    summary = game.summary
    won = any(player.rank == 1 for player in summary.players)
    unscored = won and all(player.score is None for player in summary.players)
    words = (
        day(game.played),
        summary.details.place,
        None if kind is usual else kind.title,
        "Sample" if summary.sample else None,
        "Not in the statistics" if summary.details.ignored else None,
        summary.progress if unscored else None,
        *(kind.tags.get(tag) for tag in summary.tags),
    )
    return " · ".join(filter(None, words))
