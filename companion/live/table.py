"""One open game: take a move, save it, then tell every screen."""

import asyncio
import logging
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal

from companion.core.journal import Entry, Journal
from companion.core.rules import Line, Move, Rules, S, Summary, Viewer
from companion.store.saved import SavedGame

log = logging.getLogger(__name__)


class Stale(Exception):
    """The tap was made on a screen that no longer showed the game as it is."""


@dataclass(frozen=True)
class Tap:
    """Who asked, and what they were looking at."""

    id: str
    revision: int
    actor: Viewer = None


@dataclass(frozen=True)
class Logged:
    """An entry of the journal, as one viewer may read it."""

    number: int
    at: float
    actor: Viewer
    lines: tuple[Line, ...]
    overruled: tuple[str, ...]

    @property
    def headline(self) -> str:
        return self.lines[0].text if self.lines else "A change"


Merged = Literal["updated", "same", "older", "different"]
Listener = Callable[[Tap | None], None]


class Table(Generic[S]):
    def __init__(self, saved: SavedGame) -> None:
        self._saved = saved
        self._lock = asyncio.Lock()
        self._taps = {entry.id for entry in saved.journal.entries}
        self._listeners: list[Listener] = []
        self._told: dict[tuple[int, Viewer], tuple[Entry, Logged]] = {}
        """Every screen reads the latest few entries at every draw."""

    @property
    def _journal(self) -> Journal[S]:
        return self._saved.journal

    @property
    def id(self) -> str:
        return self._saved.header.id

    @property
    def rules(self) -> Rules[S]:
        return self._journal.rules

    @property
    def summary(self) -> Summary:
        return self._saved.header.summary

    @property
    def started(self) -> float:
        return self._saved.header.started

    @property
    def updated(self) -> float:
        return self._saved.header.updated

    @property
    def deleted(self) -> bool:
        return self._saved.header.deleted

    @property
    def revision(self) -> int:
        return self._journal.revision

    @property
    def moves(self) -> int:
        """How many entries are in force, and so could be undone."""
        return self._journal.cursor

    @property
    def can_redo(self) -> bool:
        return self._journal.cursor < len(self._journal.entries)

    def view(self, viewer: Viewer, after: int | None = None) -> S:
        """The game as the viewer may know it: now, or after that many moves."""
        return self.rules.view(self._journal.states[self.moves if after is None else after], viewer)

    def logged(self, number: int, viewer: Viewer) -> Logged:
        """Entries count from 1."""
        entry = self._journal.entries[number - 1]
        told = self._told.get((number, viewer))
        if told is None or told[0] is not entry:
            lines = self.rules.narrate(self._journal.states[number - 1], entry.facts, viewer)
            told = (entry, Logged(number, entry.at, entry.actor, tuple(lines), entry.overruled))
            self._told[number, viewer] = told
        return told[1]

    def recent(self, viewer: Viewer, count: int) -> list[Logged]:
        """The latest entries in force, newest first."""
        return [self.logged(number, viewer) for number in range(self.moves, max(0, self.moves - count), -1)]

    async def submit(self, move: Move, tap: Tap, *, anyway: bool = False, instead: bool = False) -> None:
        """Make a move, or raise Refused, Stale or StoreError. With `instead`, it replaces the latest one."""

        def change(journal: Journal[S]) -> Journal[S]:
            before = journal.undo() if instead else journal
            return before.play(move, id=tap.id, at=_now(), actor=tap.actor, anyway=anyway)

        await self._change(change, tap, relative=move.relative and not instead)

    async def undo(self, tap: Tap) -> None:
        await self._change(Journal.undo, tap)

    async def redo(self, tap: Tap) -> None:
        await self._change(Journal.redo, tap)

    async def set_deleted(self, deleted: bool) -> None:
        """A deleted game only leaves the lists, so it can be brought back."""
        async with self._lock:
            await self._saved.save(self._journal, self.updated, deleted=deleted)

    async def amend(self, move: Move) -> None:
        """Make a move that is not play, such as a new name, so the game does not become the one last played."""
        async with self._lock:
            journal = self._journal.play(move, id=secrets.token_hex(6), at=_now())
            if journal is not self._journal:
                await self._saved.save(journal, self.updated)
                self.publish()

    async def catch_up(self, copy: SavedGame) -> Merged:
        """Take over a copy of this game, but only one that has all of its moves, the undone ones too."""
        async with self._lock:
            ours, theirs = self._journal, copy.journal
            shared = min(len(ours.entries), len(theirs.entries))
            start = (ours.rules.kind, ours.seed, ours.states[0], ours.entries[:shared])
            if start != (theirs.rules.kind, theirs.seed, theirs.states[0], theirs.entries[:shared]):
                return "different"
            if (len(ours.entries), ours.cursor) == (len(theirs.entries), theirs.cursor):
                return "same"
            if len(theirs.entries) < len(ours.entries) or theirs.revision <= ours.revision:
                return "older" if len(theirs.entries) <= len(ours.entries) else "different"
            if theirs.cursor < ours.cursor or copy.header.updated < self.updated:
                return "different"
            await self._saved.save(theirs, copy.header.updated)
            self._taps.update(entry.id for entry in theirs.entries)
            self.publish()
            return "updated"

    def subscribe(self, listener: Listener) -> Callable[[], None]:
        """Returns the way to unsubscribe."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def publish(self, tap: Tap | None = None) -> None:
        for listener in list(self._listeners):
            try:
                listener(tap)
            except Exception:
                log.exception("A screen could not be told of a change")

    async def _change(self, change: Callable[[Journal[Any]], Journal[Any]], tap: Tap, relative: bool = False) -> None:
        async with self._lock:
            if tap.id in self._taps:
                return
            if tap.revision != self.revision and not relative:
                raise Stale
            journal = change(self._journal)
            if journal is self._journal:
                return
            await self._saved.save(journal, _now())
            self._taps.add(tap.id)
            self.publish(tap)


def _now() -> float:
    return round(time.time(), 3)
