"""Bringing a backup in. Every sound game arrives, and devices that go on exchanging backups end with the same games."""

from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any

from companion.core.errors import BadInput
from companion.core.text import count
from companion.live.arrivals import undouble
from companion.live.differences import Conflict, conflict_of, named
from companion.live.lobby import Lobby
from companion.live.report import ANSWERED, Report
from companion.pace import paced
from companion.store import copies
from companion.store.backend import StoreError
from companion.store.backup import Backup
from companion.store.copies import Keep
from companion.store.copy import Copy, slots
from companion.store.older import kept_both
from companion.store.record import Damaged, as_tables, keep_damaged
from companion.store.rows import read_header
from companion.store.saved import SavedGame
from companion.store.versions import disputes


async def restore(lobby: Lobby, backup: Backup, keep: Keep | None = None) -> Report:
    """One damaged game does not keep the others out. Running it again after a failure goes on where it stopped."""
    async with lobby.importing:
        restoring = _Restoring(lobby, backup, set(await lobby.library.ids()))
        await restoring.run(keep)
    return restoring


class _Question(Exception):
    """Nothing is stored until its conflict is answered."""


@dataclass(repr=False)
class _Restoring(Report):
    backup: Backup
    here: set[str]
    """The ids of the games that are stored."""

    async def run(self, keep: Keep | None) -> None:
        sound = self._sound()
        first = list(islice(sound, 1))
        if self.backup.games and not first:
            raise BadInput(f"{self.backup.name}: nothing was imported. {self.games['unreadable'][0]}")
        self.notes += [] if first else ["The backup holds no games."]
        await self._learn()
        async for copy in paced(chain(first, sound)):
            # An answer waits for the rest of the backup, which may hold one that was given there.
            await self._bring(copy, None if copy.header.apart else keep)
        library = self.lobby.library
        async for copy in kept_both((await library.listing(write_index=False)).games, library.copy):
            if await self._take(copy, "both") != "blocked":
                await self.lobby.erase(copy.header.id)
        await self._erase()
        await self._try_again(list(self.conflicts), keep)
        if doubled := await undouble(self.lobby):
            self.notes.append(f"{count(doubled, 'game')} came in from two files. The second is among the deleted.")

    async def _answer(self, conflict: Conflict, keep: Keep) -> None:
        """It may settle other copies of that game too."""
        await self._try_again([conflict], keep)
        await self._try_again([each for each in self.conflicts if each.copy.root == conflict.copy.root])

    def _sound(self) -> Iterator[Copy]:
        """One at a time, since a phone has no room for thousands."""
        people = self.lobby.library.roster.people.merged(self.backup.roster.people)
        for number, tables in enumerate(self.backup.games, 1):
            try:
                yield self.lobby.library.checked(tables, people)
            except Damaged as error:
                self.games["unreadable"].append(f"Game {number}{_whose(tables)}: {error}.")

    async def _learn(self) -> None:
        """The people, and the preferences of which there are none here."""
        before = self.lobby.library.roster
        if (roster := before.merged(self.backup.roster)) != before:
            await self.lobby.set_roster(roster)
        if any(roster.people.name(key) != before.people.name(key) for key in roster.people.spellings):
            self.notes.append("Players who were renamed or merged there are so here too.")
        if await self.lobby.preferences.fill(self.backup.preferences):
            self.notes.append("My box and the settings here differ from the backup's, and stay as they are.")

    async def _erase(self) -> None:
        """What was deleted for good elsewhere."""
        library = self.lobby.library
        games = (await library.listing(write_index=False)).games
        suspects = [await library.copy(game.id) for game in games if library.roster.lost(game.root or game.id)]
        erased = [copy.header for copy in suspects if library.roster.erases(copy)]
        await self.lobby.erase(*(game.id for game in erased))
        self.games["erased"] += map(named, erased)

    async def _try_again(self, conflicts: list[Conflict], keep: Keep | None = None) -> None:
        """What came in since may have settled a question, or changed what it is about."""
        self.here = set(await self.lobby.library.ids())
        for conflict in conflicts:
            await self._bring(conflict.copy, keep)
            self.conflicts.remove(conflict)

    async def _bring(self, copy: Copy, keep: Keep | None) -> None:
        try:
            self.games[await self._take(copy, keep)].append(named(copy.header))
        except _Question as question:
            self.conflicts += question.args

    async def _take(self, copy: Copy, keep: Keep | None) -> str:
        """Returns the outcome."""
        library, ids, family = self.lobby.library, slots(copy.root), dict[str, SavedGame]()
        stored = [game_id for game_id in ids if game_id in self.here]
        async with AsyncExitStack() as stack:
            for game_id in stored:
                try:
                    family[game_id] = await stack.enter_async_context((await self.lobby.open(game_id)).held())
                except StoreError as error:
                    # What a later version wrote is not just damaged.
                    if type(error) is not Damaged or not await keep_damaged(library.backend, f"games/{game_id}"):
                        return "blocked"
            # A game that is about to be erased is not what the backup's copy differs from.
            ours = [saved.copy for saved in family.values() if not library.roster.erases(saved.copy)]
            outcome, members, aside = self._joined(ours, copy, keep)
            if 2 * len(members) > len(ids):
                return "blocked"
            await library.add(one for one in aside if one.header.id not in self.here and not library.roster.erases(one))
            await _store(self.lobby, family, members, ids)
        self.here -= family.keys()
        self.here |= {*ids[: len(members)], *(each.header.id for each in aside)}
        return outcome if len(family) == len(stored) else "mended"

    def _joined(self, ours: list[Copy], theirs: Copy, keep: Keep | None) -> tuple[str, list[Copy], list[Copy]]:
        """The outcome, the copies of one game with one more taken in, and whatever is to be set aside."""
        library = self.lobby.library
        if library.roster.erases(theirs):
            return "deleted", ours, []
        members, aside, copy = list(ours), list[Copy](), theirs
        outcome = "added_deleted" if theirs.header.deleted else "added"
        while kin := [each for each in members if not copies.parted(each, copy)]:
            match = max(kin, key=lambda each: len(each.known & copy.known))
            if (disputed := disputes(match, copy)) and keep is None:
                raise _Question(conflict_of(match, copy, disputed))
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
                raise _Question(conflict_of(rival, theirs))
            if keep == "backup":
                copy, members[place] = copies.part(copy, rival, library.new_version(), both=False)
            else:
                members[place], copy = copies.part(rival, copy, library.new_version(), both=keep == "both")
            outcome = ANSWERED[keep]
        return outcome, copies.in_order([*members, copy]), aside


def _whose(game: Any) -> str:
    with suppress(Damaged, LookupError, TypeError):
        header = read_header(as_tables({"header": game["header"]}))
        return f" ({named(header)}, id {header.id[:8]})"
    return ""


def _change(ours: Copy, theirs: Copy, now: Copy) -> str:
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
