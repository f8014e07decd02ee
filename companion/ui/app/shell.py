"""One browser's app: its route, its game, and the one place where taps are run and errors are caught."""

import asyncio
import contextlib
import inspect
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import flet as ft

from companion.core.errors import BadInput
from companion.core.moves import Move
from companion.live.lobby import Lobby
from companion.live.seats import Visitor
from companion.live.table import Table
from companion.store.backend import StoreError
from companion.ui.app.back import Back
from companion.ui.app.device import Installation, Installer, InstallJob
from companion.ui.app.double_tap import Touch
from companion.ui.app.moves import Moves
from companion.ui.app.parting import Parting, new_key, parting
from companion.ui.app.phone import Phone
from companion.ui.app.routes import HOME, HOST_ONLY, AnyGame
from companion.ui.app.stage import Scene
from companion.ui.kit import art, kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Action, Route
from companion.ui.kit.overlay import Herald
from companion.ui.kit.panes import button_of

log = logging.getLogger(__name__)


class Screens(Protocol):
    """Finds the screen at an address. The shell knows none of them itself."""

    def page(self, shell: "Shell", name: str, args: list[str]) -> Scene | None: ...

    def game_page(self, shell: "Shell", kind: str, name: str, args: list[str]) -> Scene | None: ...

    def herald(self, kind: str, game: Any) -> Herald | None: ...

    def explain(self, shell: "Shell", kind: str | None, key: str) -> None: ...


@dataclass(frozen=True)
class Venue:
    """What all the screens of one running app share."""

    lobby: Lobby
    screens: Screens
    address: str | None = None
    """Where other phones reach the app, if they can."""
    qr: Callable[[str], str] | None = None
    """Draws a QR code as a PNG in base 64."""
    installer: Installer | None = None
    """Only the offline app has one."""


class Trouble(Scene):
    """A screen that could not be shown, and the way on from there."""

    def __init__(self, shell: "Shell", title: str, advice: str) -> None:
        super().__init__()
        self._shell, self._words = shell, (title, advice)

    def build(self) -> ft.Control:
        shell = self._shell
        ways = [kit.button("Try again", shell.reload, "primary")]
        if shell.table is not None and shell.table.can_undo and shell.admitted:
            ways.append(kit.button("Undo the last move", self._undo))
        if shell.visitor.is_host:
            ways.append(kit.button("Home", HOME))
        return kit.frame(kit.top_bar(t.APP_NAME, None), [kit.empty(ft.Icons.SATELLITE_ALT, *self._words, *ways)])

    async def _undo(self) -> None:
        await self._shell.moves.undo()
        await self._shell.reload()


class Shell(Phone):
    def __init__(
        self,
        page: ft.Page,
        venue: Venue,
        who: Callable[[], Visitor] = Visitor,
        linked: Callable[["Shell"], None] = lambda shell: None,
    ) -> None:
        """`who` and `linked` are called for each socket that the browser opens."""
        super().__init__(page, venue.lobby, who())
        self.venue = venue
        self.route = ""
        self.installation: Installation | None = None
        """How the offline app stood when it was last asked."""
        self.shown: set[tuple[str, str]] = set()
        """The games' great moments that this browser has had, which are not played again."""
        self._who, self._linked = who, linked
        self._back = Back(self)
        self._moves: Moves | None = None
        self._navigating = asyncio.Lock()
        self._requests = frozenset[int]()

    async def start(self) -> None:
        page = self.page
        ft.context.disable_auto_update()
        page.data = self
        page.title, page.padding = t.APP_NAME, 0
        page.theme, page.dark_theme = t.theme(t.LIGHT), t.theme(t.DARK)
        page.on_route_change, page.on_resize = self._route_changed, self._resized
        page.on_connect, page.on_disconnect, page.on_close = self._reconnected, self._unmount, self.close
        page.on_keyboard_event = self._key_pressed
        art.wear(page, light=False)
        self._mount()
        self._linked(self)
        await self.install("look")
        await self.perform(Route(page.route or "/"))
        self.spawn(self.device.recall_theme())
        self.spawn(self.device.ask_about_motion())

    # What screens ask

    @property
    def moves(self) -> Moves:
        if self._moves is None or not self.admitted:
            raise BadInput("No game is open on this screen.")
        return self._moves

    # What screens do

    async def install(self, job: InstallJob) -> None:
        if self.venue.installer:
            self.installation = await self.venue.installer(job)

    async def tapped(self, control: ft.Control, stamp: object) -> None:
        ft.context.disable_auto_update()
        self.device.touched()
        await self.taps.run(lambda: button_of(control), Touch.of(stamp))

    async def account_for(self, unanswered: Sequence[Touch]) -> None:
        """The link is back. Returns once the screen is up to date, and says what came of these taps."""
        async with self._navigating:
            table = self.table
        await self.taps.account_for(unanswered, table, self.viewer)

    async def perform(self, action: Action) -> None:
        """Run what a tap asked for, then draw."""
        ft.context.disable_auto_update()
        try:
            step: object = action
            while True:
                if isinstance(step, Move):
                    step = await self.moves.play(step)
                elif isinstance(step, Route):
                    await self._show(step)
                    break
                elif inspect.isawaitable(step):
                    step = await step
                elif callable(step):
                    step = step()
                else:
                    break
        except (BadInput, StoreError) as error:
            self.tell("That did not work", str(error))
        except Exception:
            log.exception("A tap failed on %s", self.route)
            self.tell("Something went wrong", "That tap did not work. Your game is saved as it was.")
        self.draw()

    def explain(self, key: str, kind: str | None = None) -> None:
        """Open the reference at a rule or a card."""
        self.venue.screens.explain(self, self.table.rules.kind if self.table else kind, key)

    async def reload(self) -> None:
        await self._show(Route(self.route))

    async def back(self, to: str) -> bool:
        """Back was pressed, and would lead to this address. True if something else was done instead."""
        within = self.screen.way_back() if self.screen and self.open_sheet is None else None
        instead = within or self._back.instead(self.route, to, self._playing, host=self.visitor.is_host)
        if instead is not None:
            await self.perform(instead)
        return instead is not None

    def banner(self) -> ft.Control | None:
        if self._moves is None or self._moves.mending is None:
            return None
        latest = self._moves.mended() or "Tap what was left out, as you would have then"
        return kit.banner(f"Back in turn {self._moves.mending.turn}", latest, self._back_to_now)

    def _back_to_now(self) -> Route:
        self.moves.mending = None
        return Route(self.route)

    def close(self) -> None:
        super().close()
        self._set_table(None)

    def draw(self) -> None:
        if not self.mounted or self.screen is None:
            return
        self._part_if_due()
        self._pass_on_requests()
        try:
            super().draw()
        except Exception:
            log.exception("%s could not be drawn", self.route)
            self._set_screen(Trouble(self, "This screen could not be drawn", "Your game is saved."))
            self._mount()  # What is kept of the screen may be half merged.
            super().draw()
        self._back.shown(self.route)
        self.device.playing(self._playing is not None)

    def _part_if_due(self) -> None:
        if self.table is None:
            return
        if due := parting(self.lobby.seats, self.table, self.visitor):
            if not (isinstance(self.screen, Parting) and self.screen.title == due.title):
                self._set_screen(due)
                self.drop_toast()
        elif isinstance(self.screen, Parting) and not self._navigating.locked():
            self.spawn(self.perform(self.reload))

    def _pass_on_requests(self) -> None:
        """The host hears once of each phone that asks for a seat."""
        if self.table is None or not self.visitor.is_host:
            return
        asked, seats = self.lobby.seats.asked_for(self.table.id), AnyGame.SEATS.of(self.table.id)
        for player in asked - self._requests if self.route != seats.address else ():
            name = self.table.summary.players[player].name
            self.toast(f"A phone asks for {name}'s seat.", ("Answer", seats), stay=True)
        self._requests = asked

    @property
    def _playing(self) -> Route | None:
        """The table of the unfinished game that is on the screen."""
        return AnyGame.TABLE.of(self.table.id) if self.table and self.table.summary.status == "playing" else None

    # Routes

    async def _show(self, route: Route) -> None:
        async with self._navigating:
            try:
                found = await self._arrive(route)
            except StoreError as error:
                self._set_table(None)
                found = Trouble(self, "That game cannot be opened", str(error))
            except Exception:
                log.exception("%s could not be opened", self.route)
                found = Trouble(self, "This screen could not be opened", "Your games are saved.")
            self._set_screen(found)
        self.spawn(self._push_route())

    async def _arrive(self, route: Route) -> Scene:
        self.route = route.address
        found = await self._resolve(route)
        if isinstance(found, Route):
            return await self._arrive(found)
        onward = await found.load()
        return found if onward is None else await self._arrive(onward)

    async def _push_route(self) -> None:
        if self.page.route != self.route:
            with contextlib.suppress(RuntimeError, TimeoutError):
                await self.page.push_route(self.route)

    async def _resolve(self, route: Route) -> Scene | Route:
        first, *rest = route.address.partition("?")[0].strip("/").split("/")
        if self.visitor.guest_key is not None:
            own = self.lobby.seats.game_of(self.visitor.guest_key)
            if own is None:
                self._set_table(None)
                return new_key()
            if [first, *rest[:1]] != ["game", own] or HOST_ONLY.intersection(rest[1:2]):
                seated = self.lobby.seats.seat_of(own, self.visitor.device) is not None
                return (AnyGame.TABLE if seated else AnyGame.SEATS).of(own)
        if first != "game" or not rest:
            self._set_table(None)
            return self.venue.screens.page(self, first, rest) or HOME
        game_id, page, *args = (*rest, "") if len(rest) == 1 else rest
        table = await self.lobby.open(game_id)
        self._set_table(table)
        return self.venue.screens.game_page(self, table.rules.kind, page, args) or AnyGame.TABLE.of(game_id)

    def _set_table(self, table: Table[Any] | None) -> None:
        if table is not self.table:
            if self._moves is not None:
                self._moves.close()
            self.table = table
            self._moves = Moves(self, table) if table else None

    # The browser's own events

    async def _route_changed(self, event: ft.RouteChangeEvent) -> None:
        ft.context.disable_auto_update()
        shown = self.route
        if event.route == shown or self._navigating.locked():
            return
        if not (self._back.pressed(event.route) and await self.back(event.route)):
            await self.perform(Route(event.route))
        elif self.route == shown:
            self.spawn(self._push_route())

    async def _resized(self) -> None:
        await self.perform(lambda: None)

    async def _reconnected(self) -> None:
        ft.context.disable_auto_update()
        self._mount()
        self._linked(self)
        self.device.renew()
        visitor, self.visitor = self.visitor, self._who()
        # After a reload or a sleep, someone else may be holding the phone.
        if visitor != self.visitor or self.screen is None or self.screen.peeked:
            await self.perform(self.reload)
            return
        self.draw()
        self.spawn(self._push_route())
        if self._moves is not None:
            self._moves.catch_up()
