"""What the phone or browser behind a screen can do."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

import flet as ft

if TYPE_CHECKING:
    from companion.ui.shell import Shell

LEAVE_SECONDS = 3
NO_WAKE_LOCK = "This browser cannot keep the screen on here. A longer screen timeout in the phone's settings will."
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Device:
    def __init__(self, page: ft.Page) -> None:
        self._page = page
        self.renew()
        self._may_warn = True
        self._in_order = asyncio.Lock()
        self._trail = [page.route or "/"]
        """The browser's history, as far as it was seen. It tells Back from an address that was typed."""
        self._leave_until = 0.0
        page.on_app_lifecycle_state_change = self._lifecycle_changed

    def renew(self) -> None:
        """Also after a reconnect: the browser no longer answers for the services that it had before."""
        # Flet drops a service that nothing refers to.
        self._stored = ft.SharedPreferences()
        self._wake_lock = ft.Wakelock()
        self._haptics = ft.HapticFeedback()
        self._playing = False

    @property
    def _shell(self) -> "Shell":
        shell: Shell = self._page.data
        return shell

    @property
    def secure(self) -> bool:
        """Browsers keep the clipboard, the share sheet and the wake lock from pages on plain http."""
        address = urlsplit(self._page.url or "")
        return not self._page.web or address.scheme in ("https", "wss") or address.hostname in _LOOPBACK

    async def recall(self, key: str) -> object:
        """Something this browser was asked to remember, or None."""
        with contextlib.suppress(RuntimeError, TimeoutError):
            return await asyncio.wait_for(self._stored.get(f"companion.{key}"), 3)
        return None

    async def remember(self, key: str, value: str) -> None:
        with contextlib.suppress(RuntimeError, TimeoutError):
            await asyncio.wait_for(self._stored.set(f"companion.{key}", value), 3)

    async def caught_up(self) -> None:
        """Wait until the browser has all that was sent so far. Taps made before then arrive before its answer."""
        with contextlib.suppress(RuntimeError):  # An error is an answer too.
            await self._stored.contains_key("companion.theme")

    def playing(self, playing: bool) -> None:
        """Told after every draw whether an unfinished game is on the screen."""
        if self._trail[-1:] != [self._shell.route]:
            self._trail.append(self._shell.route)
        if playing != self._playing:
            self._playing = playing
            self._may_warn = self._may_warn and not self.secure
            self._shell.spawn(self._set_wake_lock())

    def tapped(self) -> None:
        """Told when a move made on this device has been saved."""
        self._shell.spawn(_if_possible(self._haptics.light_impact))

    # The screen stays awake

    async def _set_wake_lock(self) -> None:
        async with self._in_order:
            await _if_possible(self._wake_lock.enable if self._playing else self._wake_lock.disable)
            with contextlib.suppress(RuntimeError, TimeoutError):
                # On plain http Flet plays a hidden video instead, which not every browser allows.
                if self._playing and self._may_warn:
                    self._may_warn = False
                    if not await asyncio.wait_for(self._wake_lock.is_enabled(), 3):
                        self._shell.toast(NO_WAKE_LOCK)
                        self._shell.draw()

    async def _lifecycle_changed(self, event: ft.AppLifecycleStateChangeEvent) -> None:
        ft.context.disable_auto_update()
        # The system takes the lock away whenever the app is hidden.
        if self._playing and event.state in (ft.AppLifecycleState.SHOW, ft.AppLifecycleState.RESUME):
            await self._set_wake_lock()

    # Back

    async def back(self, to: str) -> bool:
        """Back was pressed, and would lead `to` a route. True if something else was done instead."""
        shell = self._shell
        table = f"/game/{shell.table.id}" if shell.table else ""
        if shell.open_sheet is not None:
            await shell.perform(shell.close_sheet)
        elif not self._playing or f"{to}/".startswith(f"{table}/"):
            return False
        elif shell.route != table:
            await shell.perform(table)
        elif time.monotonic() < self._leave_until:
            await shell.perform("/home")
        else:
            self._leave_until = time.monotonic() + LEAVE_SECONDS
            hint = "Press Back again to leave the game. It stays saved."
            await shell.perform(lambda: shell.toast(hint if shell.visitor.is_host else "The game is still on."))
        return True

    async def caught_back(self, route: str) -> bool:
        """The browser went to a route by itself. True if that was Back, and something else was done instead."""
        shown = self._shell.route
        # After a reload nothing is known of the history, and Back is far likelier than typing.
        if self._trail[-2:-1] not in ([], [route]):
            return False
        del self._trail[-1:]
        if not await self.back(route):
            return False
        if self._shell.route == shown:
            await _if_possible(lambda: self._page.push_route(shown))
        return True


async def _if_possible(call: Callable[[], Awaitable[object]]) -> None:
    with contextlib.suppress(RuntimeError, TimeoutError):
        await asyncio.wait_for(call(), 3)
