"""Finished games as a table for a spreadsheet."""

import csv
import io
import re
import time
from collections.abc import Iterable, Iterator

from companion.core.text import UNSEEN
from companion.store.library import Listed

COLUMNS = ("date", "game", "options", "outcome", "players", "player", "rank", "total")
_FORMULA = re.compile(r"^(?=\s*'*[-=+@＝＋－＠])")


def _harmless(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running a name such as =SUM(A1)."""
    return _FORMULA.sub("'", cell.translate(UNSEEN)) if isinstance(cell, str) else cell


def with_results(games: Iterable[Listed]) -> list[Listed]:
    ended = (game for game in games if game.real and game.summary.status != "playing")
    return sorted(ended, key=lambda game: game.played)


def results_csv(games: Iterable[Listed]) -> bytes:
    """A row for each player of each game, oldest first."""
    out = io.StringIO()
    # All text is quoted, so that a semicolon in a name starts no new cell where that is the separator.
    csv.writer(out, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_harmless, row) for row in _rows(with_results(games)))
    # Without the byte-order mark, Excel garbles Zoë.
    return out.getvalue().encode("utf-8-sig")


def _rows(games: list[Listed]) -> Iterator[tuple[object, ...]]:
    parts = list(dict.fromkeys(part for game in games for player in game.summary.players for part in player.parts))
    yield *COLUMNS, *parts, "id", "location", "note", "counted"
    for game in games:
        summary, date = game.summary, time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played))
        outcome = summary.progress if summary.status == "finished" else summary.status
        before = (date, game.kind, " ".join(summary.tags), outcome, len(summary.players))
        after = (game.id, summary.details.place, summary.details.note, "no" if summary.details.ignored else "yes")
        for player in summary.players:
            yield *before, player.name, player.rank, player.score, *map(player.parts.get, parts), *after
