"""`companion score`: totals and ranks from a score sheet."""

import json
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.files import naming, read_up_to, warn
from companion.cli.options import Dates, Encoding, Json
from companion.core.errors import BadInput
from companion.core.files import Reading
from companion.core.text import count
from companion.days import day_of
from companion.oblivion.importing.reading import read_log
from companion.oblivion.score import past, scoring, telling
from companion.oblivion.score.past import PastGame, PastPlayer
from companion.store.backend import MAX_BYTES


def score(
    path: Annotated[Path, typer.Argument(metavar="SHEET", help="CSV or .xlsx, with one game or many.")],
    dates: Dates = None,
    encoding: Encoding = None,
    as_json: Json = False,
) -> None:
    """Total and rank a score sheet.

    Players may be rows or columns. Give a total, or its parts: tokens, planets, techs, battlecruiser and other, with
    resources and fighters for a tie. Only player is required. A figure may be a sum, such as 2+3+4.
    """
    content = read_up_to(path, MAX_BYTES)
    with naming(path):
        if len(content) > MAX_BYTES:
            raise BadInput(f"over {MAX_BYTES // 1_000_000} MB, which is too large for a score sheet.")
        log = read_log(path.name, content, Reading(dates, encoding), to_score=True)
        if not log.games:
            raise BadInput(f"it has no game of Eminent Domain, and {count(log.other_games, 'play')} of other games.")
    others = [f"{count(log.other_games, 'play')} of other games passed over."] if log.other_games else []
    warn(path, log.left_out + log.warnings + others, log.code_page)
    if as_json:
        games = [{"date": day_of(game.details), "players": _standings(game)} for game in log.games]
        only = {"players": games[0]["players"]} if len(games) == 1 else {}
        print(json.dumps({**only, "games": games, "other_games_skipped": log.other_games}))
    else:
        print("\n\n".join(map(_table, log.games)))


def _ranked(game: PastGame) -> list[tuple[int | None, PastPlayer]]:
    ranks = scoring.result_of(past.finished_sheet(game)).ranks
    return sorted(zip(ranks, game.players, strict=True), key=lambda pair: pair[0] or len(ranks) + 1)


def _standings(game: PastGame) -> list[dict[str, object]]:
    return [{"name": player.name, "total": player.line.score, "rank": rank} for rank, player in _ranked(game)]


def _table(game: PastGame) -> str:
    names, sheet = [player.name or "Guest" for player in game.players], past.finished_sheet(game)
    labels = scoring.LABELS if any(line.parts for line in sheet.lines) else {}
    width = max(map(len, ("Player", *names)))
    rows = [["Rank", "Player".ljust(width), "Total", *labels.values()]]
    for rank, player in _ranked(game):
        parts = (str(points).rjust(len(labels[part])) for part, points in player.line.parts.items())
        total = "?" if player.line.score is None else str(player.line.score)
        rows.append([str(rank or "").rjust(4), (player.name or "Guest").ljust(width), total.rjust(5), *parts])
    verdict = f"\n{telling.headline(names, sheet)}. {telling.reason(names, sheet)}"
    return "\n".join(filter(None, (day_of(game.details), *map("  ".join, rows), verdict)))
