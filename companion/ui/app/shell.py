"""One browser's app: its route, its game, and the one place where taps are run and errors are caught."""

import inspect
import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import flet as ft

from companion.core.errors import BadInput
from companion.core.moves import Move
from companion.live.lobby import Lobby
from companion.live.seats import Visitor
from companion.live.table import Table
from companion.store.backend import StoreError
from companion.ui.app.back import Back
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.device import Installation, Installer, InstallJob, if_possible
from companion.ui.app.moves import Moves
from companion.ui.app.parting import DeadEnd, Parting, new_key, parting
from companion.ui.app.phone import Phone
from companion.ui.app.routes import HOME, HOST_ONLY, AnyGame
from companion.ui.app.stage import Scene
from companion.ui.app.taps import Taps
from companion.ui.kit import art
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Action, Route

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Venue:
    """What all the screens of one running app share."""

    lobby: Lobby
    games: Sequence[Descriptor]
    """The first is the one that Home and History lead with."""
    address: str | None = None
    """Where other phones reach the app, if they can."""
    installer: Installer | None = None
    """Only the offline app has one."""

    @property
    def kinds(self) -> dict[str, Descriptor]:
        return {game.kind: game for game in self.games}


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
        self.installation: Installation | None = None
        """How the offline app stood when it was last asked."""
        self.shown: set[tuple[str, str]] = set()
        """The games' great moments that this browser has had, which are not played again."""
        self._who, self._linked = who, linked
        self.back, self.taps = Back(self), Taps(self)
        self._moves: Moves | None = None
        self._requests = frozenset[int]()

    async def start(self) -> None:
        page = self.page
        page.data = self
        page.title, page.padding = t.APP_NAME, 0
        page.theme, page.dark_theme = t.theme(t.LIGHT), t.theme(t.DARK)
        page.on_route_change, page.on_resize = self._route_changed, self.draw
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

    @property
    def kind(self) -> Descriptor:
        """Of the open game, or else the first."""
        return self.venue.kinds[self.table.rules.kind] if self.table else self.venue.games[0]

    def game_page(self, name: str, args: list[str]) -> Scene | None:
        screen = self.kind.game_page(name)
        return screen(self, args) if screen else None

    # What screens do

    async def install(self, job: InstallJob) -> None:
        if self.venue.installer:
            self.installation = await self.venue.installer(job)

    async def perform(self, action: Action) -> None:
        """Run what a tap asked for, then draw."""
        try:
            await self._run(action)
        except (BadInput, StoreError) as error:
            self.tell("That did not work", str(error))
        except Exception:
            log.exception("A tap failed on %s", self.route)
            self.tell("Something went wrong", "That tap did not work. Your game is saved as it was.")
        self.draw()

    async def _run(self, step: object) -> None:
        if isinstance(step, Move):
            await self.moves.play(step)
        elif isinstance(step, Route):
            await self._show(step)
        elif inspect.isawaitable(step):
            await self._run(await step)
        elif callable(step):
            await self._run(step())

    def explain(self, key: str, kind: str | None = None) -> None:
        """Open the reference at a rule or a card."""
        (self.venue.kinds[kind] if kind and not self.table else self.kind).explain(self, key)

    def close(self) -> None:
        super().close()
        self._set_table(None)

    def draw(self) -> None:
        if not self.mounted or self.screen is None:
            return
        self._part_if_due()
        self._pass_on_requests()
        try:
            self._paint(self.screen, self._moves.banner() if self._moves else None)
        except Exception:
            log.exception("%s could not be drawn", self.route)
            self._set_screen(self._trouble("This screen could not be drawn", "Your game is saved."))
            self._mount()  # What is kept of the screen may be half merged.
            self._paint(self.screen, None)
        self.back.shown(self.route)
        self.device.playing(self.playing is not None)

    def _trouble(self, title: str, advice: str) -> DeadEnd:
        async def undo() -> Route:
            await self.moves.undo()
            return self.reload()

        ways: dict[str, Action | None] = {
            "Try again": self.reload,
            "Undo the last move": undo if self.table and self.table.can_undo and self.admitted else None,
            "Home": HOME if self.visitor.is_host else None,
        }
        return DeadEnd(ft.Icons.SATELLITE_ALT, title, advice, ways)

    def _part_if_due(self) -> None:
        if self.table is None:
            return
        if due := parting(self.lobby.seats, self.table, self.visitor):
            if not (isinstance(self.screen, Parting) and self.screen.title == due.title):
                self._set_screen(due)
                self.drop_toast()
        elif isinstance(self.screen, Parting) and not self.navigating.locked():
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

    # Routes

    async def _show(self, route: Route) -> None:
        async with self.navigating:
            try:
                found = await self._arrive(route)
            except StoreError as error:
                self._set_table(None)
                found = self._trouble("That game cannot be opened", str(error))
            except Exception:
                log.exception("%s could not be opened", self.route)
                found = self._trouble("This screen could not be opened", "Your games are saved.")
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
            await if_possible(self.page.push_route, self.route)

    async def _resolve(self, route: Route) -> Scene | Route:
        first, *rest = route.address.partition("?")[0].strip("/").split("/")
        if self.visitor.guest_key is not None:
            own = self.lobby.seats.game_of(self.visitor.guest_key)
            if own is None:
                self._set_table(None)
                return new_key()
            if [first, *rest[:1]] != ["game", own] or HOST_ONLY.intersection(rest[1:2]):
                seated = self.visitor.device in self.lobby.seats.at(own).devices
                return (AnyGame.TABLE if seated else AnyGame.SEATS).of(own)
        if first != "game" or not rest:
            self._set_table(None)
            screens = filter(None, (game.page(first) for game in self.venue.games))
            return next((screen(self, rest) for screen in screens), HOME)
        game_id, page, *args = (*rest, "") if len(rest) == 1 else rest
        self._set_table(await self.lobby.open(game_id))
        return self.game_page(page, args) or AnyGame.TABLE.of(game_id)

    def _set_table(self, table: Table[Any] | None) -> None:
        if table is not self.table:
            if self._moves is not None:
                self._moves.sight.close()
            self.table = table
            self._moves = Moves(self, self.taps, table) if table else None
            self.taps.sight = self._moves.sight if self._moves else None

    # The browser's own events

    async def _route_changed(self, event: ft.RouteChangeEvent) -> None:
        shown = self.route
        if event.route == shown or self.navigating.locked():
            return
        if not (self.back.pressed(event.route) and await self.back.diverted(event.route)):
            await self.perform(Route(event.route))
        elif self.route == shown:
            self.spawn(self._push_route())

    async def _reconnected(self) -> None:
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
            self.spawn(self._moves.sight.catch_up())
