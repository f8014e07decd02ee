"""A backup: saved games as they are stored, in one JSON file. It holds seeds and hidden faces, but no keys."""

import contextlib
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from companion.core.errors import BadInput
from companion.core.files import as_json, is_json
from companion.core.model import Frozen, Time
from companion.core.people import People
from companion.days import iso_day
from companion.pace import paced
from companion.store.backend import MAX_BYTES, Backend, StoreError
from companion.store.library import Library, Listed
from companion.store.older import without_erased
from companion.store.preferences import Preferences
from companion.store.record import Damaged, Row, as_tables
from companion.store.roster import Roster

APP = "oblivion-companion"
BACKUP_FORMAT = 1
_LAST = "last-backup"
"""A record of its own, because the command writes it while a server holds the preferences."""


@dataclass
class Written:
    stem: str
    """For the names of its files."""
    at: float | None
    """None unless it is of everything."""
    files: list[bytes] = field(default_factory=list)
    """More than one if a single file would be too large to import. Each is a backup by itself."""
    games: dict[str, str] = field(default_factory=dict)
    """The digest of each, by its id."""
    unreadable: dict[str, str] = field(default_factory=dict)

    def named(self, stem: str) -> dict[str, bytes]:
        parts = enumerate(self.files, 1)
        return {f"{stem}-part{part}.json" if self.files[1:] else f"{stem}.json": content for part, content in parts}

    async def note(self, backend: Backend) -> None:
        """That these games are backed up now."""
        before = await backed_up(backend)
        now = BackedUp(at=before.at if self.at is None else self.at, games=before.games | self.games)
        with contextlib.suppress(StoreError):  # The backup is made, and matters most when this folder is failing.
            await backend.write(_LAST, now.model_dump_json().encode())


@dataclass
class Backup:
    name: str
    games: list[Any]
    """Each as it was in the file, not checked yet."""
    preferences: dict[str, Row] = field(default_factory=dict)
    roster: Roster = field(default_factory=Roster)


class BackedUp(Frozen):
    """What has been backed up from here."""

    at: Time | None = None
    """When everything last was."""
    games: dict[str, str] = {}
    """As in `Written`."""

    def lacks(self, games: Iterable[Listed]) -> list[Listed]:
        """The games that are in no backup as they now stand, of those that anyone would miss."""
        return [game for game in games if game.real and self.games.get(game.id) != game.digest]


async def write_backup(library: Library, ids: Collection[str], at: float, *, everything: bool = False) -> Written:
    """Only reads, so it is safe beside a running server."""
    listing, roster = await library.listing(write_index=False), library.roster
    kept = await Preferences(library.backend).rows() if everything else {}
    if not everything:
        seated = {player.name for game in listing.games if game.id in ids for player in game.summary.players}
        known = {key: each for key, each in roster.people.spellings.items() if roster.people.name(key) in seated}
        roster = Roster(people=People(spellings=known))
    head = {"app": APP, "format": BACKUP_FORMAT, "made": at, "preferences": kept}
    opening = to_json({**head, "roster": roster.model_dump(exclude={"renamings"})}, inf_nan_mode="null")[:-1]
    stem = dated("backup" if everything else f"game-{''.join(ids)[:8]}", at)
    written, parts = Written(stem, at if everything else None), [bytearray()]
    async for game_id in paced(ids):
        try:
            if why := listing.damaged.get(f"games/{game_id}"):
                raise Damaged(why)
            tables, *_, mark = await library.read(f"games/{game_id}")
            game = await without_erased(game_id, tables, library.copy)
        except StoreError as error:
            written.unreadable[game_id] = str(error)
            continue
        written.games[game_id] = mark
        if parts[-1] and len(opening) + len(parts[-1]) + len(game) + 20 > MAX_BYTES:
            parts.append(bytearray())
        parts[-1] += game + b",\n"
    written.files = [b'%s,"games":[\n%s\n]}\n' % (opening, part.removesuffix(b",\n")) for part in parts]
    return written


def dated(what: str, at: float) -> str:
    return f"companion-{what}-{iso_day(at)}"


def read_backup(name: str, content: bytes) -> Backup | None:
    """Also takes a game's own file from a data folder. None if the file is of another kind.

    Raises BadInput, whose words follow the file's name.
    """
    if len(content) > MAX_BYTES:
        raise BadInput(f"over {MAX_BYTES // 1_000_000} MB, which is too large to import.")
    found = as_json(content) if is_json(name, content) else None
    if isinstance(found, dict) and "header" in found:
        found = {"app": APP, "format": BACKUP_FORMAT, "games": [found]}
    if not isinstance(found, dict) or found.get("app") != APP:
        return None
    if type(found.get("format")) is not int or not isinstance(found.get("games"), list):
        raise BadInput("damaged: its format or its list of games is missing.")
    if found["format"] > BACKUP_FORMAT:
        raise BadInput("of a newer format than this version of the app can read. Update the app first.")
    backup = Backup(name, found["games"])
    # Its games are whole without either: they have the names that the roster gave them.
    with contextlib.suppress(ValidationError):
        backup.roster = Roster.model_validate(found.get("roster", {}))
    rows = found.get("preferences")
    for subject, row in rows.items() if isinstance(rows, dict) else ():
        with contextlib.suppress(Damaged):
            backup.preferences[subject] = as_tables({subject: {"1": row}})[subject]["1"]
    return backup


async def backed_up(backend: Backend) -> BackedUp:
    try:
        return BackedUp.model_validate_json(await backend.read(_LAST) or b"")
    except (StoreError, ValidationError):
        return BackedUp()
