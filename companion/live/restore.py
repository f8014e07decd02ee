"""Bringing a backup in. Every sound game arrives, and devices that go on exchanging backups end with the same games."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, Literal

from companion.core.errors import BadInput
from companion.core.people import People
from companion.core.text import count
from companion.live.arrivals import undouble
from companion.live.differences import Conflict, conflict_of, named
from companion.live.lobby import Lobby
from companion.pace import Pace
from companion.store import copies
from companion.store.backend import StoreError
from companion.store.backup import Backup
from companion.store.copies import Keep
from companion.store.copy import Copy, slots
from companion.store.library import Library
from companion.store.older import is_second
from companion.store.record import Damaged, as_tables, digest
from companion.store.rows import Newer, read_header
from companion.store.saved import SavedGame
from companion.store.versions import disputes

Outcome = Literal[
    "added", "added_deleted", "updated", "mended", "replaced", "kept", "both", "same", "older", "deleted",
    "deleted_there", "erased", "different", "blocked", "unreadable",
]  # fmt: skip
_TOLD: dict[Outcome, str] = {
    "added": "added",
    "added_deleted": "put among the deleted games, as in the backup",
    "updated": "brought up to date",
    "mended": "restored in place of a damaged file, which is kept",
    "replaced": "taken from the backup. What was here is among the deleted games",
    "kept": "kept as it is here. The backup's copy is among the deleted games",
    "both": "kept both as it is here and as in the backup",
    "same": "already here",
    "older": "already here, and newer",
    "deleted": "deleted here, and not brought back",
    "deleted_there": "deleted where the backup was made, and now among the deleted games here",
    "erased": "deleted for good where the backup was made, and now here too",
    "different": "changed differently here, and left as it is",
    "blocked": "left out, because the file here cannot be read and may be newer, or has too many copies",
    "unreadable": "left out as unreadable",
}
ANSWERED: dict[Keep, Outcome] = {"here": "kept", "backup": "replaced", "both": "both"}
_NAMED: tuple[Outcome, ...] = ("deleted_there", "erased", "different", "blocked", "unreadable")
MOST_NAMED = 5


@dataclass(frozen=True)
class Finding:
    """What became of some of a backup's games."""

    sentence: str
    games: tuple[str, ...] = ()
    """Named only where something went or was left undone."""


@dataclass
class Report:
    games: defaultdict[Outcome, list[str]] = field(default_factory=lambda: defaultdict(list))
    conflicts: list[Conflict] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def counts(self) -> dict[Outcome, int]:
        return {outcome: len(self.games.get(outcome, ())) for outcome in _TOLD}

    def findings(self) -> list[Finding]:
        found = []
        for outcome, number in self.counts().items():
            if number:
                names = self.games[outcome] if outcome in _NAMED else []
                rest = [f"And {len(names) - MOST_NAMED} more."] if len(names) > MOST_NAMED else []
                found.append(Finding(f"{count(number, 'game')} {_TOLD[outcome]}.", (*names[:MOST_NAMED], *rest)))
        return [*(found or [Finding("The backup holds no games.")]), *map(Finding, self.notes)]


async def restore(lobby: Lobby, backup: Backup, keep: Keep | None = None) -> Report:
    """One damaged game does not keep the others out. Running it again after a failure goes on where it stopped."""
    library, report, pace = lobby.library, Report(), Pace()
    async with lobby.importing:
        here = set(await library.ids())
        sound = _sound(library, backup, library.roster.people.merged(backup.roster.people), report)
        first = list(islice(sound, 1))
        if backup.games and not first:
            raise BadInput(f"{backup.name}: nothing was imported. {report.games['unreadable'][0]}")
        await _learn(lobby, backup, report)
        for copy in chain(first, sound):
            # An answer waits for the rest of the backup, which may hold one that was given there.
            await _take(lobby, here, copy, None if copy.header.apart else keep, report)
            await pace.breathe()
        await _rejoin(lobby)
        listing = await library.listing(write_index=False)
        suspects = [
            (await library.load(game.id)).copy for game in listing.games if library.roster.lost(game.root or game.id)
        ]
        erased = list(filter(library.roster.erases, suspects))
        await lobby.erase(*(copy.header.id for copy in erased))
        report.games["erased"] += [named(copy.header) for copy in erased]
        await _try_again(lobby, report, list(report.conflicts), keep)
        if doubled := await undouble(lobby):
            report.notes.append(f"{count(doubled, 'game')} came in from two files. The second is among the deleted.")
    return report


async def settle(lobby: Lobby, report: Report, conflict: Conflict, keep: Keep) -> None:
    """Do as the user chose, and tell the report. The answer may settle other copies of that game too."""
    async with lobby.importing:
        if conflict in report.conflicts:
            await _try_again(lobby, report, [conflict], keep)
            await _try_again(lobby, report, [each for each in report.conflicts if each.copy.root == conflict.copy.root])


async def _rejoin(lobby: Lobby) -> None:
    """Two copies that an earlier release kept as two games become a pair again, so that its answer stands."""
    library = lobby.library
    games = [game for game in (await library.listing(write_index=False)).games if game.root is None]
    for second in (game for game in games if is_second(game) and not game.deleted):
        copy = (await library.load(second.id)).copy
        for first in (game for game in games if game.started == second.started and not is_second(game)):
            # One that was set aside and brought back is a game of its own.
            if (await library.load(first.id)).header.seed == copy.header.seed and not copy.seen("deleted"):
                await _take(lobby, set(await library.ids()), copy.but(root=first.id), "both", report := Report())
                if not report.games["blocked"]:
                    await lobby.erase(second.id)
                break


async def _try_again(lobby: Lobby, report: Report, conflicts: list[Conflict], keep: Keep | None = None) -> None:
    """What came in since may have settled a question, or changed what it is about."""
    here = set(await lobby.library.ids())
    for conflict in conflicts:
        await _take(lobby, here, conflict.copy, keep, report)
        report.conflicts.remove(conflict)
        report.games["different"].remove(named(conflict.copy.header))


def _sound(library: Library, backup: Backup, people: People, report: Report) -> Iterator[Copy]:
    """One at a time, since a phone has no room for thousands. The report is told of the others."""
    for number, tables in enumerate(backup.games, 1):
        try:
            yield library.checked(tables, people)
        except Damaged as error:
            report.games["unreadable"].append(f"Game {number}{_whose(tables)}: {error}.")


async def _learn(lobby: Lobby, backup: Backup, report: Report) -> None:
    """The people, and the preferences of which there are none here."""
    before = lobby.library.roster
    if (roster := before.merged(backup.roster)) != before:
        await lobby.set_roster(roster)
    if any(roster.people.name(key) != before.people.name(key) for key in roster.people.spellings):
        report.notes.append("Players who were renamed or merged there are so here too.")
    if await lobby.preferences.fill(backup.preferences):
        report.notes.append("My box and the settings here differ from the backup's, and stay as they are.")


def _whose(game: Any) -> str:
    try:
        header = read_header(as_tables({"header": game["header"]}))
    except (Damaged, LookupError, TypeError):
        return ""
    return f" ({named(header)}, id {header.id[:8]})"


async def _take(lobby: Lobby, here: set[str], copy: Copy, keep: Keep | None, report: Report) -> None:
    """`here` has the ids of the games that are stored, and is kept so."""
    library, ids, mended = lobby.library, slots(copy.root), False
    async with AsyncExitStack() as stack:
        family: dict[str, SavedGame] = {}
        for game_id in filter(here.__contains__, ids):
            try:
                family[game_id] = await stack.enter_async_context((await lobby.open(game_id)).held())
            except StoreError as error:
                if not (mended := await _keep_damaged(library, game_id, error)):
                    report.games["blocked"].append(named(copy.header))
                    return
        # A game that is about to be erased is not what the backup's copy differs from.
        ours = [saved.copy for saved in family.values() if not library.roster.erases(saved.copy)]
        outcome, members, aside = _joined(library, ours, copy, keep, report)
        if 2 * len(members) > len(ids):
            outcome = "blocked"
        elif outcome != "different":
            await library.add(each for each in aside if each.header.id not in here and not library.roster.erases(each))
            await _store(lobby, family, members, ids)
            here.difference_update(family)
            here.update(ids[: len(members)], (each.header.id for each in aside))
    report.games["mended" if mended else outcome].append(named(copy.header))


def _joined(
    library: Library, ours: list[Copy], theirs: Copy, keep: Keep | None, report: Report
) -> tuple[Outcome, list[Copy], list[Copy]]:
    """The copies of one game with one more taken in, and whatever is to be set aside."""
    if library.roster.erases(theirs):
        return "deleted", ours, []
    members, aside, copy = list(ours), list[Copy](), theirs
    outcome: Outcome = "added_deleted" if theirs.header.deleted else "added"
    while kin := [each for each in members if not copies.parted(each, copy)]:
        match = max(kin, key=lambda each: len(each.known & copy.known))
        if (disputed := disputes(match, copy)) and keep is None:
            report.conflicts.append(conflict_of(match, copy, disputed))
            return "different", ours, []
        copy, lost = copies.merged(match, copy, keep)
        outcome = ANSWERED[keep] if disputed and keep else _change(match, theirs, copy)
        members.remove(match)
        aside += lost
    for place, rival in enumerate(members):
        is_open = not (copy.header.deleted or copies.settled(rival, copy))
        # The same file again, with another answer than the one that set its copy aside.
        gave_way = copy.header.deleted and copy.seen("deleted")[-1:] == rival.seen("deleted")[-1:]
        wanted_now = keep in ("backup", "both") and not (theirs.header.apart or theirs.header.deleted)
        if rival.header.deleted or not (is_open or (gave_way and wanted_now)):
            continue
        if keep is None:
            report.conflicts.append(conflict_of(rival, theirs))
            return "different", ours, []
        if keep == "backup":
            copy, members[place] = copies.part(copy, rival, library.new_version(), both=False)
        else:
            members[place], copy = copies.part(rival, copy, library.new_version(), both=keep == "both")
        outcome = ANSWERED[keep]
    return outcome, copies.in_order([*members, copy]), aside


def _change(ours: Copy, theirs: Copy, now: Copy) -> Outcome:
    if now.header.deleted and not ours.header.deleted:
        return "deleted_there"
    if now.header.deleted and not theirs.header.deleted:
        return "same" if ours.header.apart and now.moves == ours.moves else "deleted"
    if (now.moves, now.values) != (ours.moves, ours.values):
        return "updated"
    return "same" if (now.moves, now.values) == (theirs.moves, theirs.values) else "older"


async def _store(lobby: Lobby, family: dict[str, SavedGame], members: list[Copy], ids: list[str]) -> None:
    """Each copy under the id of its place. One that moves is stored twice meanwhile, so that a crash loses none."""
    placed = {slot: each.placed(slot) for slot, each in zip(ids, members, strict=False)}
    moving = [each for slot, each in zip(ids, members, strict=False) if each.header.id in family.keys() - {slot}]
    spares = [each.placed(slot) for slot, each in zip(reversed(ids), moving, strict=False)]
    await lobby.library.add([*spares, *(each for slot, each in placed.items() if slot not in family)])
    for slot, saved in family.items():
        if slot in placed and placed[slot].differs_from(saved.copy):
            await saved.become(placed[slot])
    for slot in (family.keys() - placed.keys()) | {each.header.id for each in spares}:
        await lobby.remove(slot, family.get(slot))


async def _keep_damaged(library: Library, game_id: str, trouble: StoreError) -> bool:
    """Keep a damaged file under another name, unless a later version may have written it."""
    if isinstance(trouble, Newer) or not isinstance(trouble, Damaged):
        return False
    content = await library.backend.read(f"games/{game_id}") or b""
    await library.backend.write(f"damaged/{game_id}-{digest(content)}", content)
    return True
