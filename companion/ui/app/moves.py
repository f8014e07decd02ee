"""A screen's moves on their way to the table, and what is shown when one does not get there."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple

import flet as ft

from companion.core.changes import Change, Unsure
from companion.core.moves import Move, Viewer
from companion.core.refusal import Refused
from companion.live.echoes import Echo, Telling
from companion.live.table import Stale, Table, Tap
from companion.store.backend import StoreError
from companion.ui.app.phone import Phone
from companion.ui.app.surprises import Surprise
from companion.ui.app.taps import PRESSED
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Button, serial

TWICE_SECONDS = 20
"""No turn is played quicker than this."""
Retry = Callable[..., object]


class Mending(NamedTuple):
    turn: int
    before: str
    """The id of the entry that new moves go before."""
    since: int


class Moves:
    """Knows which revision the browser has been shown, so that a tap is judged by what its maker saw."""

    def __init__(self, phone: Phone, table: Table[Any]) -> None:
        self._phone, self._table = phone, table
        self._screen = secrets.token_hex(6)
        self._seen = self._drawn = table.revision
        self._behind = False
        self._mine = ""
        self.made_the_latest = False
        self._others: Tap | None = None
        """Another screen's tap, until it is drawn."""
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

    async def play(self, move: Move, *, anyway: bool = False, again: bool = False) -> bool:
        """True if the game now has it, whoever was first."""
        phone, before = self._phone, self.mending.before if self.mending else None
        telling = self._telling(move, before)
        phones = None if before or anyway else phone.phones

        def submit(tap: Tap) -> Awaitable[None]:
            tap = replace(tap, telling=telling, again=again)
            return self._table.submit(move, tap, anyway=anyway, before=before, phones=phones)

        revision = self._table.revision
        done = await self._send(submit, partial(self.play, move, anyway=anyway, again=again), telling)
        moved = done and self._seen == self._table.revision == revision + 1 and before is None
        if moved and move.a_turn and self._table.echoes.twice(self._screen, TWICE_SECONDS):
            phone.toast(self._latest(), ("That was twice", partial(self._step, "undo", revision + 1)))
        return done

    async def apply(self, change: Change, revision: int, telling: Telling | None = None) -> bool:
        """A change is to the entries of one revision, and to no other."""
        sheet = self._phone.open_sheet
        done = await self._send(
            lambda tap: self._table.submit(
                change, replace(tap, revision=revision, telling=telling, again=True), anyway=True
            )
        )
        if self._phone.open_sheet is sheet:
            self._phone.close_sheet()
        return done

    async def undo(self) -> None:
        phone, table = self._phone, self._table
        if not table.can_undo:
            return
        last, revision = table.recent(phone.viewer, 1)[0], table.revision
        if last.actor == phone.seat or self._seen != revision:
            await self._step("undo")
            return

        async def confirm() -> None:
            phone.close_sheet()
            await self._step("undo", revision)

        entered = kit.item(last.headline, f"{self._name(last.actor)} entered this.", lead=ft.Icons.UNDO)
        phone.sheet("Take back someone else's move?", lambda: [entered, kit.button("Take it back", confirm, "primary")])

    async def redo(self) -> None:
        await self._step("redo")

    async def _step(self, way: Literal["undo", "redo"], revision: int | None = None, *, again: bool = False) -> None:
        """Given a revision, the tapper has been told which move it is."""
        table, telling = self._table, Telling(self._screen, way, way.title())

        async def step(tap: Tap) -> None:
            tap = replace(tap, telling=telling, again=again)
            if revision is not None:
                tap = replace(tap, revision=revision, again=True)
            undone = self._latest()
            await (table.undo if way == "undo" else table.redo)(tap)
            self._phone.toast(f"Undone: {undone}" if way == "undo" else f"Redone: {self._latest()}")

        await self._send(step, partial(self._step, way), telling)

    def catch_up(self) -> None:
        self._phone.spawn(self._await_browser(self._table.revision))

    async def _await_browser(self, revision: int) -> None:
        await self._phone.device.caught_up()
        async with self._phone.taps.turn():
            self._seen = max(self._seen, revision)

    def _changed(self, tap: Tap | None) -> None:
        was_current, self._drawn = self._seen == self._drawn, self._table.revision
        mine = tap is not None and tap.id == self._mine
        self.made_the_latest = mine if tap else self.made_the_latest
        if mine and was_current:
            # Whoever made a move knows of it, and their screen is drawn when the tap has been dealt with.
            self._seen = self._table.revision
            return
        if tap is not None and not mine:
            self._others = tap
        if not self._behind:
            self._behind = True
            self._phone.spawn(self._redraw(serial(), self._shape))

    async def _redraw(self, since: int, shape: object) -> None:
        # Whoever tapped gets their answer first, and moves that came together are drawn once.
        await asyncio.sleep(0)
        tap, self._others, self._behind = self._others, None, False
        self._phone.draw()
        words = partial(self._overtaken, tap.actor if tap else None)
        surprise = Surprise(since, serial(), shape != self._shape, words, self._repeats)
        if tap is not None:
            self._phone.taps.surprises.add(surprise)
        await self._await_browser(self._table.revision)
        surprise.shown()

    @property
    def _shape(self) -> object:
        return self._phone.screen.shape if self._phone.screen and not self._phone.open_sheet else None

    def _repeats(self, button: Button) -> bool:
        lately = (heard.telling for heard in self._table.echoes.open_to(self._screen))
        return any(button.name == telling.button or button.action == telling.what for telling in lately)

    def _telling(self, move: Move, before: str | None) -> Telling:
        button = PRESSED.get(Button("", None))
        return Telling(self._screen, move, button.about or button.name, button.counter, button.chosen, before)

    def _name(self, actor: Viewer) -> str:
        return "Another screen" if actor is None else self._table.summary.players[actor].name

    def _latest(self) -> str:
        return next((told.headline for told in self._table.recent(self._phone.viewer, 1)), "")

    def _overtaken(self, actor: Viewer) -> str:
        news = f" Latest: {latest}." if (latest := self._latest()) else ""
        return f"{self._name(actor)} was quicker, so that tap was not counted.{news}"

    async def _send(
        self, change: Callable[[Tap], Awaitable[None]], retry: Retry | None = None, telling: Telling | None = None
    ) -> bool:
        """`retry` tells the same once more: `again`, though another screen has, or `anyway`, against the rules."""
        phone = self._phone
        sheet, again = phone.open_sheet, retry and partial(retry, again=True)
        try:
            async with self._in_order:
                self._mine = phone.taps.id_for_move()
                await change(Tap(self._mine, self._seen, phone.seat))
            phone.device.tapped()
        except Echo as echo:
            await self._show_echo(echo, again, takes_back=telling is not None and telling.chosen)
        except Stale:
            phone.toast(phone.taps.surprises.latest() or self._overtaken(None))
            self.catch_up()
            return False
        except Unsure as unsure:
            self._ask(unsure, again, telling)
            return False
        except Refused as refused:
            self._show_refusal(refused, retry and partial(retry, anyway=True))
            return False
        except StoreError as error:
            problem = kit.item("The move was not made, because it could not be saved.", str(error), color=t.BAD_SOFT)
            phone.sheet(
                "Not saved", lambda: [problem, kit.note("Everything before it is safe. Mend that, then tap again.")]
            )
            return False
        if sheet is not None and sheet is phone.open_sheet and not sheet.stay:
            phone.open_sheet = None
        return True

    async def _show_echo(self, echo: Echo, again: kit.Action | None, *, takes_back: bool) -> None:
        first = echo.first
        what = "".join(await self._table.counted([first.tap], self._phone.viewer)) or first.telling.button
        words = f"{self._name(first.actor)} was first: {what}. It counts once."
        label = "Take it back" if takes_back else "Count it again"
        self._phone.toast(words, (label, again) if echo.adds and again else None)

    def _ask(self, unsure: Unsure, again: kit.Action | None, telling: Telling | None) -> None:
        phone, revision = self._phone, self._table.revision

        def body() -> kit.Parts:
            leave = kit.button("Not now", phone.close_sheet, "quiet")
            if self._table.revision != revision:
                return [kit.panel(kit.text(f"Meanwhile: {self._latest()}.")), kit.button("Go on", again), leave]
            answers = (
                kit.button(label, partial(self.apply, way, revision, telling)) for label, way in unsure.answers.items()
            )
            return [kit.panel(kit.text(unsure.question)), *answers, leave]

        phone.sheet("One question", body)

    def _show_refusal(self, refused: Refused, again: kit.Action | None) -> None:
        phone = self._phone

        def body() -> list[ft.Control | None]:
            reasons = [
                kit.item(
                    refusal.message,
                    lead=ft.Icons.GAVEL,
                    trail=kit.button("Rule", partial(phone.explain, refusal.rule), "quiet") if refusal.rule else None,
                )
                for refusal in refused.refusals
            ]
            anyway = kit.button("Do it anyway", again, "gold") if refused.possible and again else None
            return [*reasons, kit.even([anyway, kit.button("Leave it", phone.close_sheet, "primary")])]

        phone.sheet("The rules say no" if refused.possible else "That cannot be done", body)
