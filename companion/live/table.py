"""One open game: take a move, save it, then tell every screen."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from companion.core.changes import Change, Unsure, spelled
from companion.core.details import Amend
from companion.core.journal import Journal, Told
from companion.core.moves import Move, Phones, S, Viewer
from companion.core.refusal import Refusal, Refused
from companion.core.rules import Line, Rules, Summary
from companion.core.timeline import Entry, Stamp, Timeline
from companion.live.amendments import Amendments
from companion.live.echoes import Echo, Echoes, Telling
from companion.store.saved import SavedGame

log = logging.getLogger(__name__)

KEPT_STEPS = 20
P = ParamSpec("P")
T = TypeVar("T")


class Stale(Exception):
    """The tap was made on a screen that no longer showed the game as it is."""


@dataclass(frozen=True)
class Tap:
    """Who asked, and what they were looking at."""

    id: str
    revision: int
    actor: Viewer = None
    telling: Telling | None = None
    """To know it by, should another screen tell the same."""
    again: bool = False
    """It is meant to count even so."""


@dataclass(frozen=True)
class Logged:
    """An entry or an edit, as one viewer may read it."""

    number: int
    at: float
    actor: Viewer
    lines: tuple[Line, ...]
    overruled: tuple[str, ...] = ()
    kind: type | None = None
    """Of its move, if it has one that an edit can change."""
    id: str = ""
    misfit: str = ""

    @property
    def headline(self) -> str:
        return self.lines[0].text if self.lines else "A change"


Listener = Callable[[Tap | None], None]


class Table(Generic[S]):
    def __init__(self, saved: SavedGame) -> None:
        self._saved = saved
        self._amendments = Amendments(saved)
        self._lock = asyncio.Lock()
        self._taps = {*saved.header.steps, *(told.id for told in saved.journal.told)}
        self._listeners: list[Listener] = []
        self.echoes = Echoes(partial(_in_force, saved))
        self._told: dict[tuple[int, Viewer], tuple[Entry, S, Logged]] = {}
        """Every screen reads the latest few entries at every draw."""
        self._effects: dict[str, Line] = {}
        """What the latest edit changed, by its id."""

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
    def played(self) -> float:
        return self._saved.header.played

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
        """How many entries are in force."""
        return len(self._journal.entries)

    @property
    def can_undo(self) -> bool:
        return self._journal.cursor > 0 or bool(self._amendments.to_undo)

    @property
    def can_redo(self) -> bool:
        return self._journal.cursor < len(self._journal.told) or bool(self._amendments.to_redo)

    @property
    def misfits(self) -> tuple[int, ...]:
        return self._journal.timeline.misfits

    @property
    def reach(self) -> int:
        return self._journal.timeline.reach

    def read(self, reading: Callable[Concatenate[Timeline[S], P], T], *args: P.args, **named: P.kwargs) -> T:
        """The timeline holds every secret. So a screen names a function of the rules, and gets only its answer."""
        if reading.__module__.startswith("companion.ui"):
            raise TypeError("a screen may not read the timeline")
        return reading(self._journal.timeline, *args, **named)

    def place_of(self, entry_id: str | None) -> int:
        """Of an entry in force, or else the end."""
        entries = self._journal.entries if entry_id else ()
        return next((at for at, entry in enumerate(entries) if entry.id == entry_id), self.moves)

    def view(self, viewer: Viewer, after: int | None = None) -> S:
        """The game as the viewer may know it: now, or after that many entries."""
        return self.rules.view(self._journal.states[self.moves if after is None else after], viewer)

    def holds_secrets(self, player: int) -> bool:
        return self.view(player) != self.view(None)

    def logged(self, number: int, viewer: Viewer) -> Logged:
        """Entries count from 1."""
        entry, before = self._journal.entries[number - 1], self._journal.states[number - 1]
        known_entry, known_before, logged = self._told.get((number, viewer), (None, None, None))
        if logged is None or known_entry is not entry or known_before is not before:
            lines = tuple(self.rules.narrate(before, entry.facts, viewer))
            kind, misfit = None if entry.move is None else type(entry.move), self._spelled(entry.misfit)
            logged = Logged(number, entry.at, entry.actor, lines, entry.overruled, kind, entry.id, misfit)
            self._told[number, viewer] = entry, before, logged
        return logged

    def recent(self, viewer: Viewer, count: int) -> list[Logged]:
        """What was last told, newest first, as far back as the latest edit or amendment."""
        if amended := self._amendments.to_undo:
            return [Logged(0, self.updated, amended.actor, (amended.line,))]
        journal, found = self._journal, list[Logged]()
        for told in reversed(journal.told[max(0, journal.cursor - count) : journal.cursor]):
            if told.keep is not None:
                return [*found, self._edited(told)]
            found.append(self.logged(self.moves - len(found), viewer))
        return found

    def preview(self, change: Change) -> Logged | None:
        """What a change would do, or None if nothing. Raises Refused."""
        effect = self._journal.preview(change)
        return None if effect is None else Logged(0, 0, None, (Line(self._spelled(change.says)), effect))

    async def submit(
        self,
        move: Move | Change,
        tap: Tap,
        *,
        anyway: bool = False,
        before: str | None = None,
        phones: Phones | None = None,
    ) -> None:
        """Make a move, now or before an entry, or a change. Raises Refused, Unsure, Stale, Echo or StoreError."""
        if isinstance(move, Amend):
            await self._amend(lambda: self._amendments.make(move.values(self._journal.state), tap.actor), tap)
            return

        def change(journal: Journal[S]) -> Journal[S]:
            stamp = Stamp(tap.id, _now(), tap.actor)
            if isinstance(move, Change):
                return journal.change(move, stamp, anyway=anyway)
            if phones and (placed := self.rules.from_phone(journal.timeline, move, phones)):
                return journal.change(placed, stamp, anyway=anyway)
            return journal.play(move, stamp, anyway=anyway, at=self.place_of(before))

        await self._change(change, tap, relative=isinstance(move, Move) and move.relative)

    async def undo(self, tap: Tap) -> None:
        await (self._amend(self._amendments.undo, tap) if self._amendments.to_undo else self._change(Journal.undo, tap))

    async def redo(self, tap: Tap) -> None:
        await (self._amend(self._amendments.redo, tap) if self._amendments.to_redo else self._change(Journal.redo, tap))

    async def counted(self, taps: Sequence[str], viewer: Viewer) -> list[str]:
        """For each of these taps that changed the game, its headline, or "" if it has none in force."""
        async with self._lock:
            journal = self._journal
            said = {
                entry.id: self.logged(number, viewer).headline
                for number, entry in enumerate(journal.entries, 1)
                if entry.id in taps
            }
            said |= {told.id: self._spelled(told.says) for told in journal.told[: journal.cursor] if told.says}
            return [said.get(tap, "") for tap in taps if tap in self._taps]

    async def set_deleted(self, deleted: bool) -> None:
        """A deleted game only leaves the lists, so it can be brought back."""
        async with self.held() as saved:
            await saved.amend({"deleted": deleted})

    @asynccontextmanager
    async def held(self) -> AsyncIterator[SavedGame]:
        """The saved game, for an import to compare or replace. No tap comes between."""
        async with self._lock:
            before = self._journal
            yield self._saved
            if self._journal is not before:
                self._taps.update(told.id for told in self._journal.told)
                self.publish()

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

    async def _amend(self, amend: Callable[[], Awaitable[None]], tap: Tap) -> None:
        async with self._lock:
            if tap.id not in self._taps:
                if tap.revision != self.revision:
                    raise Stale
                await amend()
                self._taps.add(tap.id)
                self.publish(tap)

    async def _change(self, change: Callable[[Journal[Any]], Journal[Any]], tap: Tap, relative: bool = False) -> None:
        async with self._lock:
            if tap.id in self._taps:
                return
            if self.deleted:
                raise Refused(Refusal("", "This game was deleted.", possible=False))
            if tap.telling and not tap.again and (first := self.echoes.first_to_tell(tap.telling)):
                raise Echo(first, self._would_count(change))
            if tap.revision != self.revision and not relative:
                raise Stale
            before, journal = self._journal, change(self._journal)
            if journal is before:
                return
            # An Undo or a Redo leaves no entry, yet a phone may ask after it when the server has restarted.
            steps = self._saved.header.steps
            if journal.told is before.told:
                steps = (*steps, tap.id)[-KEPT_STEPS:]
            await self._saved.save(journal, _now(), steps=steps)
            if journal.told is not before.told:
                self._amendments.undone.clear()
            if journal.cursor > before.cursor and (edit := journal.told[journal.cursor - 1]).keep is not None:
                self._effects = {edit.id: before.effect(journal.timeline)} if edit.keep < len(before.entries) else {}
            self._taps.add(tap.id)
            if tap.telling:
                self.echoes.hear(tap.telling, tap.id, tap.actor)
            self.publish(tap)

    def _would_count(self, change: Callable[[Journal[Any]], Journal[Any]]) -> bool:
        try:
            return change(self._journal) is not self._journal
        except Refused as refused:
            return refused.possible
        except Unsure:
            return True

    def _edited(self, edit: Told) -> Logged:
        effect = self._effects.get(edit.id)
        lines = (Line(self._spelled(edit.says)), *([effect] if effect and effect.text else []))
        return Logged(0, edit.at, edit.actor, lines, id=edit.id)

    def _spelled(self, words: str) -> str:
        return words and spelled(words, [player.name for player in self.summary.players])


def _in_force(saved: SavedGame, tap: str) -> bool:
    journal = saved.journal
    return any(told.id == tap for told in reversed(journal.told[: journal.cursor]))


def _now() -> float:
    return round(time.time(), 3)
