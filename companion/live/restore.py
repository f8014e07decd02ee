"""Bringing a backup in. Nothing that is here is ever lost to it."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import ConfigDict
from pydantic_core import to_json

from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.core.text import count, listed, tidy
from companion.live.lobby import Lobby
from companion.live.table import Merged
from companion.store.backend import StoreError
from companion.store.backup import Backup
from companion.store.library import Missing
from companion.store.pace import Pace
from companion.store.record import Damaged, Record, parse
from companion.store.saved import SavedGame, read_header, read_journal

Outcome = Literal[Merged, "added", "deleted", "mended", "blocked", "unreadable"]
_TOLD: dict[Outcome, str] = {
    "added": "added",
    "updated": "brought up to date",
    "mended": "restored in place of a damaged file, which is kept",
    "same": "already here",
    "older": "already here, and newer",
    "deleted": "already here, among the deleted games of the history",
    "different": "played differently here, and left unchanged",
    "blocked": "left out, because the file here cannot be read and may be newer",
    "unreadable": "damaged in the backup, and left out",
}
_NAMED: tuple[Outcome, ...] = ("different", "blocked", "unreadable")
MOST_NAMED = 5


class _Anything(Frozen):
    model_config = ConfigDict(extra="allow")


@dataclass
class Report:
    games: defaultdict[Outcome, list[str]] = field(default_factory=lambda: defaultdict(list))

    def counts(self) -> dict[Outcome, int]:
        return {outcome: len(self.games.get(outcome, ())) for outcome in _TOLD}

    def sentences(self) -> list[str]:
        told = []
        for outcome, number in self.counts().items():
            if number:
                which = f": {'; '.join(self.games[outcome][:MOST_NAMED])}" if outcome in _NAMED else ""
                told.append(f"{count(number, 'game')} {_TOLD[outcome]}{which}.")
        return told or ["The backup holds no games."]


async def restore(lobby: Lobby, backup: Backup) -> Report:
    """One damaged game does not keep the others out. Running it again after a failure goes on where it stopped."""
    report, pace = Report(), Pace()
    async with lobby.importing:
        for number, tables in enumerate(backup.games, 1):
            try:
                copy = _checked(lobby, tables)
            except Damaged as error:
                report.games["unreadable"].append(f"game {number} ({error})")
            else:
                report.games[await _take(lobby, copy)].append(_players(copy))
            await pace.breathe()
        if backup.games and len(bad := report.games["unreadable"]) == len(backup.games):
            raise BadInput(f"{backup.name} is damaged at {bad[0]}. Nothing was imported.")
        for subject, row in backup.preferences.items():
            if await lobby.preferences.get(subject, _Anything) is None:
                await lobby.preferences.set(subject, _Anything.model_validate(row))
    return report


def _players(game: SavedGame) -> str:
    return tidy(listed(player.name for player in game.header.summary.players))


def _checked(lobby: Lobby, game: Any) -> SavedGame:
    """Replayed from its first move, and not stored yet."""
    library, tables = lobby.library, parse(to_json(game))
    header = read_header(Record(library.backend, "", tables))
    record = Record(library.backend, f"games/{header.id}", tables)
    return SavedGame(record, header, read_journal(record, header, library.rules_for))


async def _take(lobby: Lobby, copy: SavedGame) -> Outcome:
    outcome: Outcome = "added"
    try:
        table = await lobby.open(copy.header.id)
    except Missing:
        pass
    except StoreError:
        if not await _set_aside(lobby, copy):
            return "blocked"
        outcome = "mended"
    else:
        merged = await table.catch_up(copy)
        return "deleted" if table.deleted and not copy.header.deleted and merged != "different" else merged
    await copy.save(copy.journal, copy.header.updated)
    return outcome


async def _set_aside(lobby: Lobby, copy: SavedGame) -> bool:
    """Keep a damaged file under another name. False if it may be a later game, or one from a later version."""
    backend, name = lobby.library.backend, f"games/{copy.header.id}"
    try:
        content = await backend.read(name) or b""
    except StoreError:
        return False
    if _may_be_newer(Record(backend, name, _tables(content)), copy):
        return False
    await backend.write(f"damaged/{copy.header.id}-{hashlib.sha256(content).hexdigest()[:8]}", content)
    return True


def _tables(content: bytes) -> Any:
    try:
        return parse(content)
    except Damaged:
        return {}


def _may_be_newer(record: Record, copy: SavedGame) -> bool:
    try:
        return record.only("header") is not None and read_header(record).revision > copy.header.revision
    except Damaged:
        return True
