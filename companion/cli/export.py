"""`companion export`."""

import asyncio
import json
import os
import secrets
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from companion.cli.options import DataFolder, Json
from companion.core.errors import BadInput
from companion.core.text import count, listed, tidy
from companion.games import rules_for
from companion.host.folder import data_folder
from companion.store import backup
from companion.store.backend import StoreError
from companion.store.files import FileBackend, reason, write_whole
from companion.store.library import Library, Listed
from companion.store.results import results_csv, with_results


def export(
    out: Annotated[Path | None, typer.Argument(metavar="[FILE]", help="Default: a name with today's date.")] = None,
    game: Annotated[str | None, typer.Option(metavar="ID", help="One game, by its id or the start of it.")] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Results for a spreadsheet. A FILE.csv implies it.")] = False,
    as_list: Annotated[bool, typer.Option("--list", help="Only list the games and their ids.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace FILE if it exists.")] = False,
    data: DataFolder = None,
    as_json: Json = False,
) -> None:
    """Back up every game, or one, as JSON. This works while the app is running."""

    folder = data_folder(data)
    library = Library(FileBackend(folder), rules_for)
    if out is not None and folder.resolve() in out.resolve().parents:
        raise BadInput(f"{out} is inside the data folder. Put a backup somewhere else.")
    as_csv = as_csv or (out is not None and out.suffix.lower() == ".csv")
    try:
        ids = asyncio.run(_chosen(library, game, folder))
        if as_list:
            asyncio.run(_list(library, ids, as_json))
            return
        work = _results(library, ids, out, force) if as_csv else _back_up(library, ids, out, force, game is None)
        games, paths = asyncio.run(work)
    except StoreError as error:
        raise BadInput(str(error)) from None
    files = list(map(str, paths))
    print(json.dumps({"games": games, "files": files}) if as_json else f"{count(games, 'game')} in {listed(files)}")


async def _chosen(library: Library, wanted: str | None, folder: Path) -> list[str]:
    ids = await library.ids()
    if not ids:
        raise BadInput(f"There are no games in {folder}. Choose another folder with --data.")
    if wanted is not None:
        ids = [game_id for game_id in ids if game_id.startswith(wanted.strip().lower())]
        if len(ids) != 1:
            raise BadInput(f"--game {wanted} matches {count(len(ids), 'game')}. See: companion export --list")
    return ids


async def _sound(library: Library, ids: list[str]) -> list[Listed]:
    listing, wanted = await library.listing(write_index=False), set(ids)
    _warn({name.removeprefix("games/"): why for name, why in listing.damaged.items()})
    return [game for game in listing.games if game.id in wanted]


async def _list(library: Library, ids: list[str], as_json: bool) -> None:
    games = await _sound(library, ids)
    if as_json:
        # Whatever is printed is promised to scripts, so the rest of a header stays out.
        fields = {"id", "kind", "started", "updated", "deleted", "summary", "digest"}
        print(json.dumps({"games": [game.model_dump(mode="json", include=fields) for game in games]}))
        return
    for game in games:
        status = "deleted" if game.deleted else game.summary.status
        names = ", ".join(player.name for player in game.summary.players)
        print(f"{game.id[:8]}  {game.day}  {game.kind:<8}  {status:<9}  {names}")


async def _results(library: Library, ids: list[str], out: Path | None, force: bool) -> tuple[int, list[Path]]:
    games = with_results(await _sound(library, ids))
    path = out or Path(f"{backup.dated('results', time.time())}.csv")
    _write({path: results_csv(games)}, force)
    return len(games), [path]


async def _back_up(
    library: Library, ids: list[str], out: Path | None, force: bool, everything: bool
) -> tuple[int, list[Path]]:
    now = time.time()
    written = await backup.write_backup(library, ids, now, everything=everything)
    if not written.games:
        game_id, why = next(iter(written.unreadable.items()))
        raise BadInput(f"games/{game_id}.json cannot be read: {why}. Nothing was exported.")
    _warn(written.unreadable)
    out = out or Path(f"{backup.dated('backup' if everything else f'game-{ids[0][:8]}', now)}.json")
    parts = len(written.files)
    paths = [out] if parts == 1 else [out.parent / name for name in backup.file_names(out.stem, parts)]
    _write(dict(zip(paths, written.files, strict=True)), force)
    await backup.note_backup(library.backend, written, now if everything else None)
    return len(written.games), paths


def _warn(unreadable: dict[str, str]) -> None:
    for game_id, why in unreadable.items():
        print(tidy(f"companion: games/{game_id}.json is left out: {why}."), file=sys.stderr)


def _write(files: dict[Path, bytes], force: bool) -> None:
    for path in files:
        if os.path.exists(path) and not (force and os.path.isfile(path)):
            advice = "Choose another name, or add --force" if os.path.isfile(path) else "Name a file"
            raise BadInput(f"{path} already exists. {advice}.")
    try:
        write_whole(files, f".{secrets.token_hex(4)}.tmp")
    except OSError as error:
        raise BadInput(f"{listed(map(str, files))} cannot be written: {reason(error)}.") from None
