"""`companion score`: totals and ranks from a CSV sheet."""

import json
import sys
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.files import read_up_to
from companion.cli.options import Json
from companion.core.errors import BadInput


def register(app: typer.Typer) -> None:
    app.command()(score)


def score(
    path: Annotated[Path, typer.Argument(metavar="SHEET.csv", help="A row for each player.")], as_json: Json = False
) -> None:
    """Total and rank a score sheet.

    Its columns are player, tokens, planets, techs, battlecruiser, other, resources and fighters. Only player is
    required. Planets and techs are Influence, as a total or a sum such as 2+3+4.
    """
    from companion.oblivion.model.sheet import ScoreSheet
    from companion.oblivion.score import scoring, sheet_file, telling

    content = read_up_to(path, sheet_file.MAX_BYTES)
    try:
        sheet = sheet_file.read_sheet(content)
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    for warning in sheet.warnings:
        print(f"companion: {path}: {warning}", file=sys.stderr)
    ranked = sorted(zip(scoring.ranks(sheet.lines), sheet.names, sheet.lines, strict=True), key=lambda row: row[0])
    if as_json:
        players = [{"name": name, "total": line.total, "rank": rank} for rank, name, line in ranked]
        print(json.dumps({"players": players}))
        return
    width = max(map(len, ("Player", *sheet.names)))
    print("  ".join(("Rank", "Player".ljust(width), "Total", *scoring.LABELS.values())))
    for rank, name, line in ranked:
        parts = (str(points).rjust(len(scoring.LABELS[part])) for part, points in line.parts.items())
        print("  ".join((f"{rank:>4}", name.ljust(width), f"{line.total:>5}", *parts)))
    result = ScoreSheet(lines=tuple(sheet.lines))
    print(f"\n{telling.headline(sheet.names, result)}. {telling.reason(sheet.names, result)}")
