"""A screen's moves on their way to the table, and what is shown when one does not get there."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.core.changes import Change, Unsure
from companion.core.moves import Move, Viewer
from companion.core.refusal import Refused
from companion.live.table import Stale, Table, Tap
from companion.store.backend import StoreError
from companion.ui.app.device import Device
from companion.ui.app.stage import Stage
from companion.ui.app.taps import Taps
from companion.ui.kit import kit
from companion.ui.kit import theme as t


class Mending(NamedTuple):
    turn: int
    before: str
    """The id of the entry that new moves go before."""
    since: int


class Moves:
    """Knows which revision the browser has been shown, so that a tap is judged by what its maker saw."""

    def __init__(
        self,
        stage: Stage,
        device: Device,
        taps: Taps,
        table: Table[Any],
        viewer: Callable[[], Viewer],
        explain: Callable[[str], None],
    ) -> None:
        self._stage, self._device, self._viewer, self._explain = stage, device, viewer, explain
        self._taps, self._table = taps, table
        self._seen = self._drawn = table.revision
        self._behind = False
        self._mine: Tap | None = None
        self.mending: Mending | None = None
        self._in_order = asyncio.Lock()
        self.close = table.subscribe(self._changed)

    @property
    def place(self) -> int:
        """How many entries lie before the game as this screen shows it."""
        return self._table.place_of(self.mending.before if self.mending else None)

    def mend(self, turn: int, place: int) -> None:
        """Show the game as it was at that place, and put the next moves there."""
        table = self._table
        self.mending = Mending(turn, table.logged(place + 1, None).id, table.revision) if place < table.moves else None

    def mended(self) -> str:
        """What the latest move into the past has changed."""
        if self.mending is None or self.mending.since == self._table.revision:
            return ""
        return ". ".join(line.text for told in self._table.recent(None, 1) for line in told.lines)

    async def play(self, move: Move, *, anyway: bool = False) -> bool:
        before = self.mending.before if self.mending else None
        again = partial(self.play, move, anyway=True)
        return await self._send(lambda tap: self._table.submit(move, tap, anyway=anyway, before=before), again)

    async def apply(self, change: Change, revision: int) -> bool:
        """A change is to the entries of one revision, and to no other."""
        sheet = self._stage.open_sheet
        done = await self._send(lambda tap: self._table.submit(change, Tap(tap.id, revision, tap.actor), anyway=True))
        if self._stage.open_sheet is sheet:
            self._stage.close_sheet()
        return done

    async def undo(self) -> None:
        stage, table = self._stage, self._table
        if not table.can_undo:
            return
        last = table.recent(self._viewer(), 1)[0]
        if last.actor != self._viewer() and self._seen == table.revision:
            whose = "The shared screen" if last.actor is None else table.summary.players[last.actor].name
            revision = table.revision

            async def confirm() -> None:
                stage.close_sheet()
                await self._send(lambda tap: table.undo(Tap(tap.id, revision, tap.actor)))

            entered = kit.item(last.headline, f"{whose} entered this.", lead=ft.Icons.UNDO)
            stage.sheet(
                "Take back someone else's move?", lambda: [entered, kit.button("Take it back", confirm, "primary")]
            )
        elif await self._send(table.undo):
            stage.toast(f"Undone: {last.headline}")

    async def redo(self) -> None:
        if await self._send(self._table.redo):
            self._stage.toast(f"Redone: {self._table.recent(self._viewer(), 1)[0].headline}")

    def catch_up(self) -> None:
        self._stage.spawn(self._await_browser(self._table.revision))

    async def _await_browser(self, revision: int) -> None:
        await self._device.caught_up()
        async with self._taps.turn():
            self._seen = max(self._seen, revision)

    def _changed(self, tap: Tap | None) -> None:
        was_current, self._drawn = self._seen == self._drawn, self._table.revision
        if tap is not None and self._mine is not None and tap.id == self._mine.id and was_current:
            # Whoever made a move knows of it, and their screen is drawn when the tap has been dealt with.
            self._seen = self._table.revision
            return
        if not self._behind:
            self._behind = True
            self._stage.spawn(self._redraw())

    async def _redraw(self) -> None:
        # Whoever tapped gets their answer first, and moves that came together are drawn once.
        await asyncio.sleep(0)
        self._behind = False
        self._stage.draw()
        await self._await_browser(self._table.revision)

    async def _send(self, change: Callable[[Tap], Awaitable[None]], again: kit.Action | None = None) -> bool:
        stage = self._stage
        sheet = stage.open_sheet
        try:
            async with self._in_order:
                self._mine = Tap(self._taps.id_for_move(), self._seen, self._viewer())
                await change(self._mine)
        except Stale:
            latest = self._table.recent(self._viewer(), 1)
            news = f" Latest: {latest[0].headline}." if latest else ""
            stage.toast(f"Someone was quicker, so that tap was not counted.{news}")
            self.catch_up()
        except Unsure as unsure:
            self._ask(unsure)
        except Refused as refused:
            self._show_refusal(refused, again)
        except StoreError as error:
            problem = kit.item("The move was not made, because it could not be saved.", str(error), color=t.BAD_SOFT)
            stage.sheet(
                "Not saved", lambda: [problem, kit.note("Everything before it is safe. Mend that, then tap again.")]
            )
        else:
            if sheet is not None and sheet is stage.open_sheet and not sheet.stay:
                stage.open_sheet = None
            self._device.tapped()
            return True
        return False

    def _ask(self, unsure: Unsure) -> None:
        revision = self._table.revision
        answers = [(label, partial(self.apply, change, revision)) for label, change in unsure.answers.items()]
        self._stage.sheet(
            "One question", lambda: [kit.panel(kit.text(unsure.question)), *(kit.button(*each) for each in answers)]
        )

    def _show_refusal(self, refused: Refused, again: kit.Action | None) -> None:
        stage = self._stage

        def body() -> list[ft.Control | None]:
            reasons = [
                kit.item(
                    refusal.message,
                    lead=ft.Icons.GAVEL,
                    trail=kit.button("Rule", partial(self._explain, refusal.rule), "quiet") if refusal.rule else None,
                )
                for refusal in refused.refusals
            ]
            anyway = kit.button("Do it anyway", again, "gold") if refused.possible and again else None
            return [*reasons, kit.even([anyway, kit.button("Leave it", stage.close_sheet, "primary")])]

        stage.sheet("The rules say no" if refused.possible else "That cannot be done", body)
