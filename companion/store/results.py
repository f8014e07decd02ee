"""Finished games as a table for a spreadsheet."""

import csv
import io
import time
from collections.abc import Iterable

from companion.core.text import UNSEEN
from companion.store.library import Listed

COLUMNS = ("date", "game", "options", "outcome", "players", "player", "rank", "total")
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _harmless(cell: str) -> str:
    """A leading apostrophe keeps a spreadsheet from running a name such as =SUM(A1)."""
    cell = cell.translate(UNSEEN)
    return f"'{cell}" if cell.lstrip().lstrip("'").startswith(_FORMULA_STARTS) else cell


def with_results(games: Iterable[Listed]) -> list[Listed]:
    ended = (game for game in games if game.real and game.summary.status != "playing")
    return sorted(ended, key=lambda game: game.played)


def results_csv(games: Iterable[Listed]) -> bytes:
    """A row for each player of each game, oldest first."""
    ended = with_results(games)
    parts = list(dict.fromkeys(part for game in ended for player in game.summary.players for part in player.parts))
    rows: list[Iterable[str | int | None]] = [(*COLUMNS, *parts, "id", "location", "note", "counted")]
    for game in ended:
        summary, date = game.summary, time.strftime("%Y-%m-%d %H:%M", time.localtime(game.played))
        outcome = summary.progress if summary.status == "finished" else summary.status
        shared = (date, game.kind, " ".join(summary.tags), outcome, len(summary.players))
        details = summary.details
        for player in summary.players:
            scored = (player.name, player.rank, player.score, *map(player.parts.get, parts))
            rows.append((*shared, *scored, game.id, details.place, details.note, "no" if details.ignored else "yes"))
    out = io.StringIO()
    # All text is quoted, so that a semicolon in a name starts no new cell where that is the separator.
    writer = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows([_harmless(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    # Without the byte-order mark, Excel garbles Zoë.
    return out.getvalue().encode("utf-8-sig")
