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
from companion.core.text import count
from companion.games import rules_for
from companion.host.folder import locked_folder
from companion.importing.plays import read_plays
from companion.live.arrivals import Plays, add, survey
from companion.live.lobby import Lobby
from companion.live.restore import Keep, Report, restore
from companion.store.backend import StoreError
from companion.store.backup import Backup, read_backup
from companion.store.files import MAX_BYTES
from companion.store.pace import no_collecting


def register(app: typer.Typer) -> None:
    app.command("import")(import_)


def import_(
    path: Annotated[Path, typer.Argument(metavar="FILE")],
    keep: Annotated[
        Keep | None,
        typer.Option(help="Which copy to keep of a game that differs from the backup's. The other is set aside."),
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
    with naming(path), no_collecting():
        found = read_backup(str(path), content) or asyncio.run(read_plays(path.name, content, Reading(dates, encoding)))
    with locked_folder(data) as backend:
        lobby = Lobby(backend, rules_for)
        try:
            if isinstance(found, Backup):
                asyncio.run(_restore(lobby, found, keep, as_json))
            else:
                asyncio.run(_add(lobby, path, found, as_json))
        except StoreError as error:
            raise BadInput(f"{error} Mend that and import again: no game will be doubled.") from None


async def _restore(lobby: Lobby, backup: Backup, keep: Keep | None, as_json: bool) -> None:

    report = await restore(lobby, backup, keep)
    if as_json:
        conflicts = [{"id": each.copy.header.id, "here": each.here, "backup": each.backup} for each in report.conflicts]
        print(json.dumps(report.counts() | ({"conflicts": conflicts} if conflicts else {})))
    else:
        for finding in report.findings():
            print(finding.sentence, *(f"  {game}" for game in finding.games), sep="\n")
        for each in report.conflicts:
            print(f"\nHere:          {each.here}\nIn the backup: {each.backup}")
        if report.conflicts:
            print("\nImport again with --keep here, --keep backup or --keep both. A copy that gives way is set aside.")
    if damaged := report.games["unreadable"]:
        raise BadInput(f"{backup.name}: {count(len(damaged), 'game')} could not be read. {damaged[0]}")


async def _add(lobby: Lobby, path: Path, plays: Plays, as_json: bool) -> None:

    with no_collecting():
        arrival = await survey(lobby.library, plays)
        added = await add(lobby, arrival)
    warn(path, plays.warnings, plays.code_page)
    if as_json:
        counts = {"added": added, "same": arrival.same, "deleted": arrival.deleted}
        print(json.dumps({**Report().counts(), **counts, "other_games_skipped": plays.other_games}))
    else:
        print("\n".join((f"{count(added, 'game')} added.", *arrival.passed_over())))
