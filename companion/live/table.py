"""One open game: take a move, save it, then tell every screen."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from typing import Concatenate, Generic, ParamSpec, TypeVar

from companion.core.changes import Change, Unsure, spelled
from companion.core.details import Amend
from companion.core.journal import Journal
from companion.core.moves import Move, Phones, S, Viewer
from companion.core.refusal import Refused, cannot
from companion.core.rules import Line, Rules
from companion.core.summary import Summary
from companion.core.timeline import Stamp, Timeline
from companion.live.amendments import Amendments
from companion.live.echoes import Echo, Echoes, Tap, Tapped
from companion.store.copy import Copy
from companion.store.saved import SavedGame

log = logging.getLogger(__name__)

KEPT_STEPS = 20
P = ParamSpec("P")
T = TypeVar("T")


class Stale(Exception):
    """The tap was made on a screen that no longer showed the game as it is."""


@dataclass(frozen=True)
class Logged(Stamp):
    """An entry or an edit, as one viewer may read it."""

    lines: tuple[Line, ...] = ()
    number: int = 0
    """Of an entry, from 1."""
    overruled: tuple[str, ...] = ()
    kind: type | None = None
    """Of its move, if it has one that an edit can change."""
    misfit: str = ""

    @property
    def headline(self) -> str:
        return self.lines[0].text if self.lines else "A change"


Listener = Callable[[Tap | None], None]


class Table(Generic[S]):
    def __init__(self, saved: SavedGame, share: Callable[[Copy], Awaitable[None]]) -> None:
        """`share` is told whenever a tap has changed its details."""
        self.id = saved.header.id
        self.rules: Rules[S] = saved.journal.rules
        self._saved, self._share = saved, share
        self._amendments = Amendments(saved)
        self._lock = asyncio.Lock()
        self._taps = {*saved.header.steps, *(told.id for told in saved.journal.told)}
        self._listeners: list[Listener] = []
        self.echoes = Echoes(saved)
        self._effects: dict[str, Line] = {}
        """What the latest edit changed, by its id."""

    @property
    def _journal(self) -> Journal[S]:
        return self._saved.journal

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
        return self._journal.cursor > 0 or bool(self._amendments.due("undo"))

    @property
    def can_redo(self) -> bool:
        return self._journal.cursor < len(self._journal.told) or bool(self._amendments.due("redo"))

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
        return self._journal.timeline.view(self.moves if after is None else after, viewer)

    def holds_secrets(self, player: int) -> bool:
        return self.view(player) != self.view(None)

    def logged(self, number: int, viewer: Viewer) -> Logged:
        """Entries count from 1."""
        entry, before = self._journal.entries[number - 1], self._journal.states[number - 1]
        lines = tuple(self.rules.narrate(before, entry.facts, viewer))
        kind, misfit = None if entry.move is None else type(entry.move), self._spelled(entry.misfit)
        return Logged(entry.id, entry.at, entry.actor, lines, number, entry.overruled, kind, misfit)

    def latest(self, viewer: Viewer) -> Logged:
        """What Undo would take back. Only a plain tap has a number, and before any tap the headline is blank."""
        if amended := self._amendments.due("undo"):
            return Logged("", self.updated, amended.actor, (amended.line,))
        told = self._journal.latest
        if told.then and told.keep is None:
            return self.logged(self.moves, viewer)
        effect = self._effects.get(told.id, Line(""))
        lines = (Line(self._spelled(told.says)), *([effect] if effect.text else []))
        return Logged(told.id, told.at, told.actor, lines)

    def preview(self, change: Change) -> Logged | None:
        """What a change would do, or None if nothing. Raises Refused."""
        effect = self._journal.preview(change)
        return None if effect is None else Logged("", 0, None, (Line(self._spelled(change.says)), effect))

    async def submit(self, what: Tapped, tap: Tap, *, anyway: bool = False, phones: Phones | None = None) -> None:
        """Every tap comes through here. Raises Refused, Unsure, Stale, Echo or StoreError."""
        decide = partial(self._decide, what, tap, anyway, phones)
        async with self._lock:
            if tap.id in self._taps:
                return
            if self.deleted:
                raise cannot("This game was deleted.")
            if not tap.again and (first := self.echoes.first_to_tell(tap.telling)):
                raise Echo(first, self._would_count(what, decide))
            if tap.revision != self.revision and not (isinstance(what, Move) and what.relative):
                raise Stale
            versions = self._saved.header.versions
            if isinstance(what, Amend):
                await self._amendments.make(what.values(), tap.actor)
            elif isinstance(what, str) and self._amendments.due(what):
                await self._amendments.take(what)
            elif (journal := decide()) is self._journal:
                return
            else:
                await self._save(journal, tap)
            self._taps.add(tap.id)
            self.echoes.hear(tap)
            self.publish(tap)
        # Outside the lock, since an import takes those of a game's copies in an order of its own.
        if self._saved.header.versions != versions:
            await self._share(self._saved.copy)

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

    def _decide(self, what: Tapped, tap: Tap, anyway: bool, phones: Phones | None) -> Journal[S]:
        journal = self._journal
        if isinstance(what, str):
            return journal.step(what)
        if isinstance(what, Move):
            placed = self.rules.from_phone(journal.timeline, what, phones) if phones else None
            what = placed or self.rules.place(journal.timeline, what, self.place_of(tap.telling.before))
        return journal.change(what, Stamp(tap.id, _now(), tap.actor), anyway=anyway)

    def _would_count(self, what: Tapped, decide: Callable[[], Journal[S]]) -> bool:
        if isinstance(what, str):
            return self.can_undo if what == "undo" else self.can_redo
        try:
            return decide() is not self._journal
        except (Refused, Unsure) as doubt:
            return isinstance(doubt, Unsure) or doubt.possible

    async def _save(self, journal: Journal[S], tap: Tap) -> None:
        before, edit = self._journal, journal.latest
        if journal.told is before.told:
            # An Undo or a Redo leaves no entry, yet a phone may ask after it when the server has restarted.
            await self._saved.save(journal, _now(), steps=(*self._saved.header.steps, tap.id)[-KEPT_STEPS:])
        else:
            await self._saved.save(journal, _now())
            self._amendments.awaiting["redo"].clear()
        if journal.cursor > before.cursor and edit.keep is not None:
            self._effects = {edit.id: before.effect(journal.timeline)} if edit.keep < len(before.entries) else {}

    def _spelled(self, words: str) -> str:
        return words and spelled(words, [player.name for player in self.summary.players])


def _now() -> float:
    return round(time.time(), 3)
