"""`companion import`."""

import asyncio
import json
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.files import naming, read_up_to, warn
from companion.cli.options import DataFolder, Dates, Encoding, Json
from companion.core.errors import BadInput
from companion.core.files import Reading
from companion.core.plays import Plays
from companion.core.text import count
from companion.games import rules_for
from companion.host.folder import locked_folder
from companion.live.arrivals import survey
from companion.live.lobby import Lobby
from companion.live.report import Report
from companion.live.restore import restore
from companion.oblivion.importing.plays import read_plays
from companion.store.backend import MAX_BYTES, StoreError
from companion.store.backup import Backup, read_backup
from companion.store.copies import Keep


def importing(
    path: Annotated[Path, typer.Argument(metavar="FILE")],
    keep: Annotated[
        Keep | None,
        typer.Option(help="Which copy to keep of a game that differs from the file's. The other is set aside."),
    ] = None,
    dates: Dates = None,
    encoding: Encoding = None,
    data: DataFolder = None,
    as_json: Json = False,
) -> None:
    """Add the games of a backup, a BG Stats export or play file, or a score sheet in CSV or .xlsx.

    None is doubled, and none that is here is lost.
    """

    content = read_up_to(path, MAX_BYTES)
    with naming(path):
        found = read_backup(str(path), content) or asyncio.run(read_plays(path.name, content, Reading(dates, encoding)))
    with locked_folder(data) as backend:
        try:
            report = asyncio.run(_bring(Lobby(backend, rules_for), found, keep))
        except StoreError as error:
            raise BadInput(f"{error} Mend that and import again: no game will be doubled.") from None
    counts = report.counts()
    if isinstance(found, Plays):
        warn(path, found.warnings, found.code_page)
        counts["other_games_skipped"] = found.other_games
    conflicts = [{"id": each.id, "here": each.here, "backup": each.backup} for each in report.conflicts]
    print(json.dumps(counts | ({"conflicts": conflicts} if conflicts else {})) if as_json else _told(report))
    if damaged := report.games["unreadable"]:
        raise BadInput(f"{path}: {count(len(damaged), 'game')} could not be read. {damaged[0]}")


async def _bring(lobby: Lobby, found: Backup | Plays, keep: Keep | None) -> Report:
    if isinstance(found, Backup):
        return await restore(lobby, found, keep)
    arrival = await survey(lobby, found)
    await arrival.add()
    while keep and arrival.conflicts:
        await arrival.settle(arrival.conflicts[0], keep)
    return arrival


def _told(report: Report) -> str:
    lines = ["\n  ".join((sentence, *games)) for sentence, games in report.findings().items()] or ["0 games added."]
    lines += [f"\n{each.game}\n  Here:        {each.here}\n  In the file: {each.backup}" for each in report.conflicts]
    advice = "\nImport again with --keep here, --keep backup (the file's) or --keep both. What gives way is set aside."
    return "\n".join([*lines, advice] if report.conflicts else lines)
