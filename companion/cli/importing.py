"""`companion import`."""

import asyncio
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from companion.cli.files import naming, read_up_to, warn
from companion.cli.options import DataFolder, Dates, Encoding, Json
from companion.core.errors import BadInput
from companion.core.files import Reading
from companion.core.text import count
from companion.games import rules_for
from companion.host.folder import locked_folder
from companion.importing.plays import read_plays
from companion.live.arrivals import Plays, add, settle, survey
from companion.live.differences import Conflict
from companion.live.lobby import Lobby
from companion.live.restore import ANSWERED, Report, restore
from companion.pace import no_collecting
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
    with naming(path), no_collecting():
        found = read_backup(str(path), content) or asyncio.run(read_plays(path.name, content, Reading(dates, encoding)))
    with locked_folder(data) as backend:
        lobby = Lobby(backend, rules_for)
        try:
            if isinstance(found, Backup):
                asyncio.run(_restore(lobby, found, keep, as_json))
            else:
                asyncio.run(_add(lobby, path, found, keep, as_json))
        except StoreError as error:
            raise BadInput(f"{error} Mend that and import again: no game will be doubled.") from None


async def _restore(lobby: Lobby, backup: Backup, keep: Keep | None, as_json: bool) -> None:
    report = await restore(lobby, backup, keep)
    lines = [line for found in report.findings() for line in (found.sentence, *(f"  {game}" for game in found.games))]
    _tell(report.counts(), lines, report.conflicts, as_json)
    if damaged := report.games["unreadable"]:
        raise BadInput(f"{backup.name}: {count(len(damaged), 'game')} could not be read. {damaged[0]}")


async def _add(lobby: Lobby, path: Path, plays: Plays, keep: Keep | None, as_json: bool) -> None:
    with no_collecting():
        arrival = await survey(lobby.library, plays)
        await add(lobby, arrival)
    while keep and arrival.corrections:
        await settle(lobby, arrival, arrival.corrections[0], keep)
    warn(path, plays.warnings, plays.code_page)
    counts: dict[Any, int] = {
        **Report().counts(),
        **{ANSWERED[answer]: number for answer, number in arrival.answers.items()},
        "added": arrival.added,
        "same": arrival.same,
        "deleted": arrival.deleted,
        "different": len(arrival.corrections),
        "other_games_skipped": plays.other_games,
    }
    offered = (
        [f"{count(len(arrival.corrections), 'possible correction')}, not made yet."] if arrival.corrections else []
    )
    _tell(counts, [*arrival.done(), *arrival.passed_over(), *offered], arrival.corrections, as_json)


def _tell(counts: Mapping[Any, int], lines: list[str], conflicts: list[Conflict], as_json: bool) -> None:
    if as_json:
        told = [{"id": each.id, "here": each.here, "backup": each.backup} for each in conflicts]
        print(json.dumps({**counts, **({"conflicts": told} if told else {})}))
        return
    print(*lines, sep="\n")
    for each in conflicts:
        print(f"\n{each.game}\n  Here:        {each.here}\n  In the file: {each.backup}")
    if conflicts:
        print(
            "\nImport again with --keep here, --keep backup (the file's) or --keep both. What gives way is set aside."
        )
