"""A backup: saved games as they are stored, in one JSON file. It holds seeds and hidden faces, but no keys."""

import contextlib
import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from pydantic_core import from_json, to_json

from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.store.backend import Backend, StoreError
from companion.store.files import MAX_BYTES
from companion.store.library import Library
from companion.store.pace import Pace
from companion.store.record import Record
from companion.store.saved import FORMAT, Time

APP = "oblivion-companion"
BACKUP_FORMAT = 1
_LAST = "last-backup"
"""A record of its own, because the command writes it while a server holds the preferences."""


@dataclass
class Written:
    files: list[bytes] = field(default_factory=list)
    """More than one if a single file would be too large to import. Each is a backup by itself."""
    games: int = 0
    unreadable: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Backup:
    name: str
    games: list[Any]
    """Each as it was in the file, not checked yet."""
    preferences: dict[str, dict[str, Any]]


class _Made(Frozen):
    at: Time


async def all_ids(library: Library) -> list[str]:
    return sorted(name.removeprefix("games/") for name in await library.backend.stamps("games"))


async def write_backup(library: Library, ids: Iterable[str], at: float, *, preferences: bool = False) -> Written:
    """Only reads, so it is safe beside a running server."""
    head = {"app": APP, "format": BACKUP_FORMAT, "made": at}
    opening = to_json({**head, "preferences": await _preferences(library.backend) if preferences else {}})[:-1]
    written, pace = Written(), Pace()
    parts: list[list[bytes]] = [[]]
    empty = size = len(opening) + 20
    for game_id in ids:
        try:
            record, _ = await library.read(f"games/{game_id}")
        except StoreError as error:
            written.unreadable[game_id] = str(error)
            continue
        game = to_json(record.db.storage.read())
        if parts[-1] and size + len(game) > MAX_BYTES:
            parts.append([])
            size = empty
        parts[-1].append(game)
        size += len(game) + 2
        written.games += 1
        await pace.breathe()
    written.files = [b'%s,"games":[\n%s\n]}\n' % (opening, b",\n".join(part)) for part in parts]
    return written


async def _preferences(backend: Backend) -> dict[str, Any]:
    try:
        record = await Record.load(backend, "preferences")
    except StoreError:
        return {}
    return {subject: row for subject in sorted(record.db.tables()) if (row := record.only(subject))}


def file_names(stem: str, files: int) -> list[str]:
    return [f"{stem}.json"] if files == 1 else [f"{stem}-part{part}.json" for part in range(1, files + 1)]


def dated(what: str, at: float) -> str:
    return f"companion-{what}-{time.strftime('%Y-%m-%d', time.localtime(at))}"


def read_backup(name: str, content: bytes) -> Backup:
    """Also takes a game's own file from a data folder."""

    from companion.core.files import as_text  # Slow to import, and seldom needed.

    def refused(why: str) -> BadInput:
        return BadInput(f"{name} {why}. Nothing was imported.")

    if len(content) > MAX_BYTES:
        raise refused(f"is over {MAX_BYTES // 1_000_000} MB, which no backup is")
    if not content.strip():
        raise refused("is empty")
    try:
        found = from_json(as_text(content), allow_inf_nan=False)
    except ValueError as error:
        place = re.search(r"at line \d+ column \d+", str(error))
        raise refused("is cut short, or is not a JSON backup" + (f" ({place[0]})" if place else "")) from error
    if isinstance(found, dict) and "header" in found:
        found = {"app": APP, "format": BACKUP_FORMAT, "games": [found]}
    if not isinstance(found, dict) or found.get("app") != APP or type(found.get("format")) is not int:
        raise refused("is not a backup from this app")
    games, preferences = found.get("games"), found.get("preferences") or {}
    if found["format"] > BACKUP_FORMAT or (isinstance(games, list) and any(map(_is_newer, games))):
        raise refused("has a newer format than this version of the app can read. Update the app first")
    if not isinstance(games, list) or not isinstance(preferences, dict):
        raise refused("is damaged: its list of games or its preferences are missing")
    return Backup(name, games, {subject: row for subject, row in preferences.items() if isinstance(row, dict)})


def _is_newer(game: Any) -> bool:
    try:
        return any(row["format"] > FORMAT for row in game["header"].values())
    except (LookupError, TypeError, AttributeError):
        return False


async def last_backup(backend: Backend) -> float | None:
    """When everything was last backed up from here."""
    try:
        return _Made.model_validate_json(await backend.read(_LAST) or b"").at
    except (StoreError, ValidationError):
        return None


async def note_backup(backend: Backend, at: float) -> None:
    with contextlib.suppress(StoreError):  # The backup is made, and matters most when this folder is failing.
        await backend.write(_LAST, _Made(at=at).model_dump_json().encode())
