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
from companion.store.files import FileBackend, explained, write_whole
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
    ids = _chosen(asyncio.run(library.ids()), game, folder)
    if as_list:
        print(_listed(_sound(library, ids), as_json))
        return
    if as_csv or (out is not None and out.suffix.lower() == ".csv"):
        ended = with_results(_sound(library, ids))
        games, files = (
            len(ended),
            _write({out or Path(f"{backup.dated('results', time.time())}.csv"): results_csv(ended)}, force),
        )
    else:
        games, files = asyncio.run(_back_up(library, ids, out, force, everything=game is None))
    print(json.dumps({"games": games, "files": files}) if as_json else f"{count(games, 'game')} in {listed(files)}")


def _chosen(ids: list[str], wanted: str | None, folder: Path) -> list[str]:
    if not ids:
        raise BadInput(f"There are no games in {folder}. Choose another folder with --data.")
    ids = [game_id for game_id in ids if game_id.startswith((wanted or "").strip().lower())]
    if wanted is not None and len(ids) != 1:
        raise BadInput(f"--game {wanted} matches {count(len(ids), 'game')}. See: companion export --list")
    return ids


def _sound(library: Library, ids: list[str]) -> list[Listed]:
    listing, wanted = asyncio.run(library.listing(write_index=False)), set(ids)
    _warn({name.removeprefix("games/"): why for name, why in listing.damaged.items()})
    return [game for game in listing.games if game.id in wanted]


def _listed(games: list[Listed], as_json: bool) -> str:
    if as_json:
        # Whatever is printed is promised to scripts, so the rest of a header stays out.
        fields = {"id", "kind", "started", "updated", "deleted", "summary", "digest"}
        return json.dumps({"games": [game.model_dump(mode="json", include=fields) for game in games]})
    return "\n".join(map(_line, games))


def _line(game: Listed) -> str:
    status = "deleted" if game.deleted else game.summary.status
    names = ", ".join(player.name for player in game.summary.players)
    return f"{game.id[:8]}  {game.day}  {game.kind:<8}  {status:<9}  {names}"


async def _back_up(
    library: Library, ids: list[str], out: Path | None, force: bool, *, everything: bool
) -> tuple[int, list[str]]:
    written = await backup.write_backup(library, ids, time.time(), everything=everything)
    if not written.games:
        raise BadInput(f"games/{ids[0]}.json cannot be read: {written.unreadable[ids[0]]}. Nothing was exported.")
    _warn(written.unreadable)
    out = out or Path(f"{written.stem}.json")
    parts = {out.parent / name: content for name, content in written.named(out.stem).items()}
    files = _write(parts if len(parts) > 1 else {out: written.files[0]}, force)
    await written.note(library.backend)
    return len(written.games), files


def _warn(unreadable: dict[str, str]) -> None:
    for game_id, why in unreadable.items():
        print(tidy(f"companion: games/{game_id}.json is left out: {why}."), file=sys.stderr)


def _write(files: dict[Path, bytes], force: bool) -> list[str]:
    """Returns their names."""
    for path in files:
        if os.path.exists(path) and not (force and os.path.isfile(path)):
            advice = "Choose another name, or add --force" if os.path.isfile(path) else "Name a file"
            raise BadInput(f"{path} already exists. {advice}.")
    with explained(f"{listed(map(str, files))} cannot be written"):
        write_whole(files, f".{secrets.token_hex(4)}.tmp")
    return list(map(str, files))
