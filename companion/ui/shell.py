"""One browser's app: its route, its screen, and the one place where taps are run and errors are caught."""

import asyncio
import contextlib
import inspect
import logging
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Any

import flet as ft

from companion.core.errors import BadInput
from companion.core.rules import Move, Viewer
from companion.live.lobby import Lobby
from companion.live.seats import Visitor
from companion.live.table import Table
from companion.store.backend import StoreError
from companion.ui import kit, routes
from companion.ui import theme as t
from companion.ui.device import Device
from companion.ui.moves import Moves
from companion.ui.overlay import Body, Sheet, sheet_layer, toast_layer
from companion.ui.regions import Regions, fill, tagged
from companion.ui.screen import Screen

log = logging.getLogger(__name__)
TOAST_SECONDS = 4


@dataclass(frozen=True)
class Venue:
    """What all the screens of one running app share."""

    lobby: Lobby
    address: str | None = None
    """Where other phones reach the app, if they can."""
    qr: Callable[[str], str] | None = None
    """Draws a QR code as a PNG in base 64."""


class Notice(Screen):
    """A screen that could not be shown, and the way on from there."""

    def build(self) -> ft.Control:
        title, advice = self.args
        ways = [kit.button("Try again", self.shell.reload, "primary")]
        if self.shell.table is not None and self.shell.table.moves and self.shell.admitted:
            ways.append(kit.button("Undo the last move", self._undo))
        if self.shell.visitor.is_host:
            ways.append(kit.button("Home", "/home"))
        return kit.frame(kit.top_bar(t.APP_NAME, None), [kit.empty(ft.Icons.SATELLITE_ALT, title, advice, *ways)])

    async def _undo(self) -> None:
        await self.shell.moves.undo()
        await self.shell.reload()


class Shell:
    def __init__(self, page: ft.Page, venue: Venue, who: Callable[[], Visitor] = Visitor) -> None:
        self.page = page
        self.venue = venue
        self.lobby = venue.lobby
        self.visitor = who()
        self.device = Device(page)
        self.route = ""
        self.table: Table[Any] | None = None
        self.screen: Screen | None = None
        self.open_sheet: Sheet | None = None
        self._who = who
        self._moves: Moves | None = None
        self._toast: str | None = None
        self._connected = True
        self._tasks: set[asyncio.Task[None]] = set()
        self._navigating = asyncio.Lock()

    async def start(self) -> None:
        page = self.page
        ft.context.disable_auto_update()
        page.data = self
        page.title, page.padding = t.APP_NAME, 0
        page.theme, page.dark_theme = t.theme(t.LIGHT), t.theme(t.DARK)
        page.on_route_change, page.on_resize = self._route_changed, self._resized
        page.on_connect, page.on_disconnect, page.on_close = self._reconnected, self._disconnected, self.close
        page.theme_mode = ft.ThemeMode.DARK
        self._mount()
        await self.perform(lambda: self._show(page.route or "/"))
        self.spawn(self._recall_theme())

    async def _recall_theme(self) -> None:
        if await self.device.recall("theme") == "light":
            self.page.theme_mode = ft.ThemeMode.LIGHT
            self.page.update()

    # What screens ask

    @property
    def viewer(self) -> Viewer:
        """The seat that this device has taken at the open game."""
        return self.lobby.seats.seat_of(self.table.id, self.visitor.device) if self.table else None

    def may_peek(self, player: int) -> bool:
        """A seat's secrets go to its own phone. Those of a player without one go to the host's screens."""
        if self.table is None or self.viewer == player:
            return True
        return self.visitor.is_host and player not in self.lobby.seats.taken(self.table.id)

    @property
    def admitted(self) -> bool:
        key = self.visitor.guest_key
        return key is None or (self.table is not None and self.lobby.seats.game_of(key) == self.table.id)

    @property
    def moves(self) -> Moves:
        if self._moves is None or not self.admitted:
            raise BadInput("No game is open on this screen.")
        return self._moves

    @property
    def size(self) -> tuple[float, float]:
        return self.page.width or 390, self.page.height or 844

    @property
    def wide(self) -> bool:
        return self.size[0] >= t.TWO_COLUMNS

    # What screens do

    async def perform(self, action: kit.Action) -> None:
        """Run what a tap asked for, then draw."""
        ft.context.disable_auto_update()
        try:
            step: object = action
            while True:
                if isinstance(step, Move):
                    step = await self.moves.play(step)
                elif isinstance(step, str):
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

    def sheet(self, title: str, body: Body, *, stay: bool = False) -> None:
        """Open a sheet in place of any other. `body` is called at every draw, so it follows the game."""
        self.open_sheet = Sheet(title, body, stay)

    def close_sheet(self) -> None:
        self.open_sheet = None

    def tell(self, title: str, words: str) -> None:
        self.sheet(title, lambda: [kit.panel(kit.text(words)), kit.button("OK", self.close_sheet, "primary")])

    def toast(self, words: str) -> None:
        async def fade() -> None:
            await asyncio.sleep(TOAST_SECONDS)
            if self._toast is words:
                self._toast = None
                self.draw()

        self._toast = words
        self.spawn(fade())

    def explain(self, key: str) -> None:
        """Open the reference at a rule or a card."""
        routes.find(routes.EXPLAIN[self.table.rules.kind if self.table else "oblivion"])(self, key)

    async def switch_theme(self) -> None:
        light = self.page.theme_mode != ft.ThemeMode.LIGHT
        self.page.theme_mode = ft.ThemeMode.LIGHT if light else ft.ThemeMode.DARK
        self.page.update()
        await self.device.remember("theme", "light" if light else "dark")

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """Run something in the background for as long as this browser is here."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def reload(self) -> None:
        await self._show(self.route)

    def close(self) -> None:
        self._connected = False
        self._set_screen(None)
        self._set_table(None)
        for task in list(self._tasks):
            task.cancel()

    # Drawing

    def _start_afresh(self) -> None:
        if self.screen is not None:
            self.screen.region = Regions()
        # Even an empty container takes the touches meant for what lies under it.
        self._body, self._sheet = ft.Container(), ft.Container(visible=False)
        self._message = ft.Container(ignore_interactions=True)
        self._behind = ft.Semantics(content=self._body)

    def _mount(self) -> None:
        self._start_afresh()
        layers = ft.Stack([self._behind, self._sheet, self._message], fit=ft.StackFit.EXPAND)
        self.page.controls.clear()
        self.page.add(ft.SafeArea(layers, expand=True))

    def draw(self) -> None:
        if not self._connected or self.screen is None:
            return
        if not self.admitted and not isinstance(self.screen, Notice):
            self._set_screen(self._shut_out())
        try:
            changed = self._draw_screen(self.screen)
        except Exception:
            log.exception("%s could not be drawn", self.route)
            self._set_screen(Notice(self, ["This screen could not be drawn", "Your game is saved."]))
            changed = self._draw_screen(self.screen)
        changed += self._draw_overlays()
        if changed:
            self.page.update(*changed)
        self.device.playing(self.table is not None and self.table.summary.status == "playing")

    def _draw_screen(self, screen: Screen) -> list[ft.Control]:
        return fill(self._body, tagged(screen.build(), screen.region)) + screen.region.changed()

    def _draw_overlays(self) -> list[ft.Control]:
        layer = None
        try:
            layer = sheet_layer(self.open_sheet, self.close_sheet) if self.open_sheet else None
        except Exception:
            # Most likely another screen has just removed what the sheet was about.
            log.exception("A sheet could not be drawn")
            self.close_sheet()
        changed: list[ft.Control] = []
        if self._behind.exclude_semantics != (layer is not None):
            self._behind.exclude_semantics = self._sheet.visible = layer is not None
            changed += [self._behind, self._sheet]
        for holder, content in (
            (self._sheet, layer),
            (self._message, toast_layer(self._toast) if self._toast else None),
        ):
            changed += fill(holder, content)
        return changed

    # Routes

    async def _show(self, route: str) -> None:
        async with self._navigating:
            try:
                while True:
                    self.route = route
                    found = await self._resolve(route)
                    onward = found if isinstance(found, str) else await found.load()
                    if onward is None:
                        assert isinstance(found, Screen)
                        break
                    route = onward
            except StoreError as error:
                self._set_table(None)
                found = Notice(self, ["That game cannot be opened", str(error)])
            except Exception:
                log.exception("%s could not be opened", route)
                found = Notice(self, ["This screen could not be opened", "Your games are saved."])
            self._set_screen(found)
        if self.page.route != self.route:
            self.spawn(self._push_route())

    async def _push_route(self) -> None:
        with contextlib.suppress(RuntimeError, TimeoutError):
            await self.page.push_route(self.route)

    async def _resolve(self, route: str) -> Screen | str:
        first, *rest = route.partition("?")[0].strip("/").split("/")
        if self.visitor.guest_key is not None:
            own = self.lobby.seats.game_of(self.visitor.guest_key)
            if own is None:
                return self._shut_out()
            if [first, *rest[:1]] != ["game", own] or routes.HOST_ONLY.intersection(rest[1:2]):
                seated = self.lobby.seats.seat_of(own, self.visitor.device) is not None
                return f"/game/{own}" if seated else f"/game/{own}/seats"
        if first == "game" and rest:
            game_id, page, *args = (*rest, "") if len(rest) == 1 else rest
            table = await self.lobby.open(game_id)
            self._set_table(table)
            target, otherwise = routes.GAME_PAGES[table.rules.kind].get(page), f"/game/{game_id}"
        else:
            self._set_table(None)
            target, otherwise, args = routes.PAGES.get(first), "/home", rest
        return routes.find(target)(self, args) if target else otherwise

    def _shut_out(self) -> Screen:
        return Notice(self, ["This table has a new key", "Scan the QR code on the host's screen again."])

    def _set_screen(self, screen: Screen | None) -> None:
        if self.screen is not None:
            self.screen.leave()
        self.screen, self.open_sheet = screen, None

    def _set_table(self, table: Table[Any] | None) -> None:
        if table is not self.table:
            if self._moves is not None:
                self._moves.close()
            self.table, self._moves = table, Moves(self, table) if table else None

    # The browser's own events

    async def _route_changed(self, event: ft.RouteChangeEvent) -> None:
        ft.context.disable_auto_update()
        elsewhere = event.route != self.route and not self._navigating.locked()
        if elsewhere and not await self.device.caught_back(event.route):
            await self.perform(event.route)

    async def _resized(self) -> None:
        await self.perform(lambda: None)

    def _disconnected(self) -> None:
        ft.context.disable_auto_update()
        self._connected = False
        # On its return the browser compares the page it has with the one kept here, and hangs on a deep one.
        self.page.controls.clear()
        self.page.update()
        self._start_afresh()  # Most never return, and their controls need not wait for the session's end.

    async def _reconnected(self) -> None:
        ft.context.disable_auto_update()
        self._connected = True
        self._mount()
        self.device.renew()
        visitor, self.visitor = self.visitor, self._who()
        if visitor != self.visitor or self.screen is None:
            await self.perform(self.reload)
            return
        self.draw()
        if self._moves is not None:
            self._moves.catch_up()
