"""A screen's moves on their way to the table, and what is shown when one does not get there."""

import asyncio
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.core.changes import Change, UndoOrRedo, Unsure
from companion.core.moves import Move
from companion.core.refusal import Refused
from companion.live.echoes import Echo, Tap, Tapped, Telling
from companion.live.table import Stale, Table
from companion.store.backend import StoreError
from companion.ui.app.phone import Phone
from companion.ui.app.sheets import Titled, sheet
from companion.ui.app.sight import Sight
from companion.ui.app.taps import PRESSED, Taps
from companion.ui.kit import kit
from companion.ui.kit import theme as t


class Mending(NamedTuple):
    turn: int
    before: str
    """The id of the entry that new moves go before."""
    since: int


class Moves:
    def __init__(self, shell: Phone, taps: Taps, table: Table[Any]) -> None:
        self.shell, self._taps, self._table = shell, taps, table
        self.sight = Sight(shell, table)
        self.mending: Mending | None = None
        self._in_order = asyncio.Lock()

    @property
    def place(self) -> int:
        """How many entries lie before the game as this screen shows it."""
        return self._table.place_of(self.mending.before if self.mending else None)

    def mend(self, turn: int, place: int) -> None:
        """Show the game as it was at that place, and put the next moves there."""
        table = self._table
        self.mending = Mending(turn, table.logged(place + 1, None).id, table.revision) if place < table.moves else None

    def banner(self) -> ft.Control | None:
        """While an earlier turn is shown, with what the latest move into it has changed."""
        if self.mending is None:
            return None
        changed = () if self.mending.since == self._table.revision else self._table.latest(None).lines
        words = ". ".join(line.text for line in changed) or "Tap what was left out, as you would have then"
        return kit.banner(f"Back in turn {self.mending.turn}", words, self._back_to_now)

    def _back_to_now(self) -> kit.Action:
        self.mending = None
        return self.shell.reload

    async def play(self, move: Move) -> bool:
        """True if the game now has it, whoever was first."""
        (_, button), before = PRESSED.get(), self.mending.before if self.mending else None
        name = button.about or button.name
        return await self._send(move, Telling(self.sight.screen, move, name, button.counter, button.chosen, before))

    async def apply(self, change: Change, revision: int, telling: Telling | None = None) -> bool:
        """A change is to the entries of one revision, and to no other."""
        asked_in = self.shell.open_sheet
        done = await self._send(change, telling or Telling(self.sight.screen, change), revision, anyway=True)
        if self.shell.open_sheet is asked_in:
            self.shell.close_sheet()
        return done

    async def undo(self) -> None:
        shell, table = self.shell, self._table
        if not table.can_undo:
            return
        last, revision = table.latest(shell.viewer), table.revision
        if last.actor == shell.seat or self.sight.revision != revision:
            await self.step("undo")
            return
        confirm = partial(shell.close_sheet, partial(self.step, "undo", revision))
        entered = kit.item(last.headline, f"{self.sight.name(last.actor)} entered this.", lead=ft.Icons.UNDO)
        shell.sheet("Take back someone else's move?", lambda: [entered, kit.button("Take it back", confirm, "primary")])

    async def step(self, step: UndoOrRedo, revision: int | None = None) -> None:
        await self._send(step, Telling(self.sight.screen, step, step.title()), revision)

    async def _send(
        self,
        what: Tapped,
        telling: Telling,
        revision: int | None = None,
        *,
        anyway: bool = False,
        again: bool = False,
    ) -> bool:
        """`anyway` is against the rules, and `again` is though another screen has told it.

        Given a revision, the tapper has been told what it does to that one, so it is no echo.
        """
        shell, sight, asked_in = self.shell, self.sight, self.shell.open_sheet
        phones = None if anyway or self.mending else shell.phones
        retry = partial(self._send, what, telling, anyway=anyway, again=again)
        try:
            async with self._in_order:
                was = self._latest()
                seen = sight.revision if revision is None else revision
                tap = Tap(self._taps.id_for_move(), seen, shell.seat, telling, again or revision is not None)
                await self._table.submit(what, tap, anyway=anyway, phones=phones)
            self._acknowledge(what, tap, was)
        except Echo as echo:
            await self._show_echo(echo, partial(retry, again=True), takes_back=telling.chosen)
        except Stale:
            shell.toast(sight.latest_surprise() or sight.overtaken_by(None))
            shell.spawn(sight.catch_up())
            return False
        except Unsure as unsure:
            self._ask(unsure, self._table.revision, partial(retry, again=True), telling)
            return False
        except Refused as refused:
            self._show_refusal(refused, partial(retry, anyway=True))
            return False
        except StoreError as error:
            self._show_failure(error)
            return False
        if asked_in is not None and asked_in is shell.open_sheet and not asked_in.stay:
            shell.open_sheet = None
        return True

    def _latest(self) -> str:
        return self._table.latest(self.shell.viewer).headline

    def _acknowledge(self, what: Tapped, tap: Tap, undone: str) -> None:
        shell, table = self.shell, self._table
        shell.device.tapped()
        if isinstance(what, str):
            shell.toast(f"Undone: {undone}" if what == "undo" else f"Redone: {self._latest()}")
        elif isinstance(what, Move) and what.a_turn and not self.mending and table.echoes.twice(tap):
            shell.toast(self._latest(), ("That was twice", partial(self.step, "undo", table.revision)))

    async def _show_echo(self, echo: Echo, again: kit.Action, *, takes_back: bool) -> None:
        first = echo.first
        what = "".join(await self._table.counted([first.id], self.shell.viewer)) or first.telling.button
        words = f"{self.sight.name(first.actor)} was first: {what}. It counts once."
        self.shell.toast(words, ("Take it back" if takes_back else "Count it again", again) if echo.adds else None)

    @sheet()
    def _ask(self, unsure: Unsure, revision: int, again: kit.Action, telling: Telling) -> Titled:
        ways = {label: partial(self.apply, way, revision, telling) for label, way in unsure.answers.items()}
        if self._table.revision == revision:
            words, buttons = unsure.question, [kit.button(*way) for way in ways.items()]
        else:
            words, buttons = f"Meanwhile: {self._latest()}.", [kit.button("Go on", again)]
        leave = kit.button("Not now", self.shell.close_sheet, "quiet")
        return "One question", [kit.panel(kit.text(words)), *buttons, leave]

    @sheet()
    def _show_refusal(self, refused: Refused, anyway: kit.Action) -> Titled:
        shell = self.shell
        reasons = [
            kit.item(
                refusal.message,
                lead=ft.Icons.GAVEL,
                trail=kit.button("Rule", partial(shell.explain, refusal.rule), "quiet") if refusal.rule else None,
            )
            for refusal in refused.refusals
        ]
        insist = kit.button("Do it anyway", anyway, "gold") if refused.possible else None
        title = "The rules say no" if refused.possible else "That cannot be done"
        return title, [*reasons, kit.even([insist, kit.button("Leave it", shell.close_sheet, "primary")])]

    @sheet()
    def _show_failure(self, error: StoreError) -> Titled:
        problem = kit.item("The move was not made, because it could not be saved.", str(error), color=t.BAD_SOFT)
        return "Not saved", [problem, kit.note("Everything before it is safe. Mend that, then tap again.")]
