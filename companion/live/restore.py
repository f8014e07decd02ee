"""Bringing a backup in. Every sound game arrives, and nothing that is here is ever lost to it."""

import time
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import ConfigDict

from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.core.text import count, listed, tidy
from companion.live.lobby import Lobby
from companion.store import copies
from companion.store.backend import StoreError
from companion.store.backup import Backup
from companion.store.days import day
from companion.store.header import Header
from companion.store.library import Library, Listed, Missing
from companion.store.pace import Pace
from companion.store.record import Damaged, Record, as_tables, digest
from companion.store.rows import Newer, read_header, up_to_date
from companion.store.saved import SavedGame

Keep = Literal["here", "backup", "both"]
"""Of two copies that differ."""
Outcome = Literal[
    copies.Relation, "added", "mended", "replaced", "kept", "both", "deleted", "deleted_there", "blocked", "unreadable"
]
_TOLD: dict[Outcome, str] = {
    "added": "added",
    "updated": "brought up to date",
    "mended": "restored in place of a damaged file, which is kept",
    "replaced": "replaced from the backup. What was here is among the deleted games",
    "kept": "kept as played here. The backup's copy is among the deleted games",
    "both": "kept both as played here and as in the backup",
    "same": "already here",
    "older": "already here, and newer",
    "deleted": "already here, among the deleted games of the history",
    "deleted_there": "deleted where the backup was made, and still here",
    "different": "played differently here, and left unchanged",
    "blocked": "left out, because the file here cannot be read and may be newer",
    "unreadable": "left out as unreadable",
}
_NAMED: tuple[Outcome, ...] = ("deleted_there", "different", "blocked", "unreadable")
MOST_NAMED = 5


class _Anything(Frozen):
    model_config = ConfigDict(extra="allow")


@dataclass(frozen=True)
class Conflict:
    """Two copies of a game that went different ways, each by its date and score."""

    here: str
    backup: str
    copy: SavedGame


@dataclass(frozen=True)
class Finding:
    """What became of some of a backup's games."""

    sentence: str
    games: tuple[str, ...] = ()
    """Named only where something was left undone."""


@dataclass
class Report:
    games: defaultdict[Outcome, list[str]] = field(default_factory=lambda: defaultdict(list))
    """A game has one outcome, and may be `deleted_there` besides."""
    conflicts: list[Conflict] = field(default_factory=list)
    settings_differ: bool = False

    def counts(self) -> dict[Outcome, int]:
        return {outcome: len(self.games.get(outcome, ())) for outcome in _TOLD}

    def findings(self) -> list[Finding]:
        found = []
        for outcome, number in self.counts().items():
            if number:
                named = self.games[outcome] if outcome in _NAMED else []
                rest = [f"And {len(named) - MOST_NAMED} more."] if len(named) > MOST_NAMED else []
                found.append(Finding(f"{count(number, 'game')} {_TOLD[outcome]}.", (*named[:MOST_NAMED], *rest)))
        settings = [Finding("The settings here, My box included, stay as they are.")] if self.settings_differ else []
        return [*(found or [Finding("The backup holds no games.")]), *settings]


async def restore(lobby: Lobby, backup: Backup, keep: Keep | None = None) -> Report:
    """One damaged game does not keep the others out. Running it again after a failure goes on where it stopped."""
    report, pace = Report(), Pace()
    async with lobby.importing:
        for number, tables in enumerate(backup.games, 1):
            try:
                copy = _checked(lobby.library, tables)
            except Damaged as error:
                report.games["unreadable"].append(f"Game {number}{_whose(tables)}: {error}.")
            else:
                await _take(lobby, copy, keep, report)
            await pace.breathe()
        if backup.games and len(bad := report.games["unreadable"]) == len(backup.games):
            raise BadInput(f"{backup.name}: nothing was imported. {bad[0]}")
        for subject, row in backup.preferences.items():
            ours, theirs = await lobby.preferences.get(subject, _Anything), _Anything.model_validate(row)
            if ours is None:
                await lobby.preferences.set(subject, theirs)
            elif ours != theirs:
                report.settings_differ = True
    return report


async def settle(lobby: Lobby, report: Report, conflict: Conflict, keep: Keep) -> None:
    """Do as the user chose, and tell the report."""
    async with lobby.importing:
        if conflict in report.conflicts:
            await _take(lobby, conflict.copy, keep, report)
            report.conflicts.remove(conflict)
            report.games["different"].remove(_named(conflict.copy.header))


def _checked(library: Library, game: Any) -> SavedGame:
    """Replayed from its first move, and not stored yet."""
    tables, header = up_to_date(as_tables(game), library.rules_for)
    return SavedGame.read(Record(library.backend, f"games/{header.id}", tables), header, library.rules_for)


def _whose(game: Any) -> str:
    try:
        header = read_header(as_tables({"header": game["header"]}))
    except (Damaged, LookupError, TypeError):
        return ""
    return f" ({_named(header)}, id {header.id[:8]})"


async def _take(lobby: Lobby, copy: SavedGame, keep: Keep | None, report: Report) -> None:
    outcome: Outcome
    try:
        table = await lobby.open(copy.header.id)
    except StoreError as error:
        outcome = "added" if isinstance(error, Missing) else await _set_aside(lobby.library, copy, error)
        if outcome != "blocked":
            await copy.write(copy.header, copy.journal)
    else:
        async with table.held() as ours:
            outcome = await _merge(lobby, ours, copy, keep)
            if outcome == "different":
                report.conflicts.append(Conflict(_described(ours), _described(copy), copy))
            elif ours.header.deleted and not copy.header.deleted and outcome in ("same", "older", "updated"):
                outcome = "deleted"
            elif copy.header.deleted and not ours.header.deleted:
                report.games["deleted_there"].append(_named(copy.header))
    report.games[outcome].append(_named(copy.header))


async def _merge(lobby: Lobby, ours: SavedGame, theirs: SavedGame, keep: Keep | None) -> Outcome:
    """A copy that gives way is kept as a deleted game, unless the other still holds all of it."""
    library, relation = lobby.library, copies.compare(ours, theirs)
    if relation == "older" and not copies.holds(ours, theirs):
        await library.keep_twin(theirs, deleted=True)
    elif relation == "updated":
        if not copies.holds(theirs, ours):
            await library.keep_twin(ours, deleted=True)
        await ours.become(theirs)
    if relation != "different":
        return relation
    if keep == "both" or ours.header.kind != theirs.header.kind:
        if not await library.keep_twin(theirs, deleted=False):
            await (await lobby.open(copies.twin_id(theirs))).set_deleted(False)
        return "both"
    if keep == "backup":
        await library.keep_twin(ours, deleted=True)
        await ours.become(theirs)
        return "replaced"
    if keep == "here":
        await library.keep_twin(theirs, deleted=True)
        return "kept"
    # It was settled at an earlier import.
    return "same" if await library.has(copies.twin_id(theirs)) else "different"


async def _set_aside(library: Library, copy: SavedGame, trouble: StoreError) -> Outcome:
    """Keep a damaged file under another name, unless a later version may have written it."""
    if isinstance(trouble, Newer) or not isinstance(trouble, Damaged):
        return "blocked"
    content = await library.backend.read(f"games/{copy.header.id}") or b""
    await library.backend.write(f"damaged/{copy.header.id}-{digest(content)}", content)
    return "mended"


def _named(header: Header) -> str:
    return tidy(f"{listed(player.name for player in header.summary.players)}, {day(Listed.of(header).played)}")


def _described(game: SavedGame) -> str:
    summary = game.header.summary
    players = sorted(summary.players, key=lambda player: player.rank or len(summary.players))
    scores = ", ".join(player.name if player.score is None else f"{player.name} {player.score}" for player in players)
    played, updated = day(Listed.of(game.header).played), game.header.updated
    changed = f"{day(updated)} at {time.strftime('%H:%M', time.localtime(updated))}"
    moves = count(len(game.journal.entries), "move")
    return tidy(f"{scores} ({summary.progress}). Played {played}; {moves}, the last on {changed}.")
