"""What the phone or browser behind a screen can do."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

import flet as ft

from companion.ui.app.stage import Stage
from companion.ui.kit import art

NO_WAKE_LOCK = "This browser cannot keep the screen on here. A longer screen timeout in the phone's settings will."
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Installation(NamedTuple):
    address: str
    installed: bool
    offered: bool
    """The browser would install the app on request."""
    kept: bool
    """The browser has promised not to clear the games by itself."""


InstallJob = Literal["look", "install", "keep"]
Installer = Callable[[InstallJob], Awaitable[Installation]]
"""Does a job, and says how things stand after it."""


class Device:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._page = stage, stage.page
        self.renew()
        self.still = True
        """Whether its user wants no motion. Until the browser has said, there is none."""
        self._may_warn = True
        self._in_order = asyncio.Lock()
        self._page.on_app_lifecycle_state_change = self._lifecycle_changed

    def renew(self) -> None:
        """Also after a reconnect: the browser no longer answers for the services that it had before."""
        # Flet drops a service that nothing refers to.
        self._stored = ft.SharedPreferences()
        self._wake_lock = ft.Wakelock()
        self._haptics = ft.HapticFeedback()
        self._semantics = ft.SemanticsService()
        self._playing = False
        self._awake = False

    @property
    def secure(self) -> bool:
        """Browsers keep the clipboard, the share sheet and the wake lock from pages on plain http."""
        address = urlsplit(self._page.url or "")
        return not self._page.web or address.scheme in ("https", "wss") or address.hostname in _LOOPBACK

    async def recall(self, key: str) -> object:
        """Something this browser was asked to remember, or None."""
        return await if_possible(self._stored.get, f"companion.{key}")

    async def remember(self, key: str, value: str) -> None:
        await if_possible(self._stored.set, f"companion.{key}", value)

    async def recall_theme(self) -> None:
        if await self.recall("theme") == "light":
            self._wear(light=True)

    async def ask_about_motion(self) -> None:
        if wishes := await if_possible(self._semantics.get_accessibility_features, seconds=None):
            self.still = wishes.reduce_motion or wishes.disable_animations

    async def switch_theme(self) -> None:
        light = self._page.theme_mode != ft.ThemeMode.LIGHT
        self._wear(light=light)
        await self.remember("theme", "light" if light else "dark")

    def _wear(self, *, light: bool) -> None:
        art.wear(self._page, light=light)
        self._page.update()

    async def caught_up(self) -> None:
        """Wait until the browser has all that was sent so far. Taps made before then arrive before its answer."""
        await if_possible(self._stored.contains_key, "companion.theme", seconds=None)  # An error is an answer too.

    def playing(self, playing: bool) -> None:
        """Told after every draw whether an unfinished game is on the screen."""
        if playing != self._playing:
            self._playing = playing
            self._stage.spawn(self._set_wake_lock())

    def tapped(self) -> None:
        """Told when a move made on this device has been saved."""
        self._stage.spawn(if_possible(self._haptics.light_impact))

    def touched(self) -> None:
        """Told of every tap. Safari refuses the wake lock until there has been one."""
        if self._playing and not self._awake and not self._in_order.locked():
            self._stage.spawn(self._set_wake_lock(touched=True))

    # The screen stays awake

    async def _set_wake_lock(self, *, touched: bool = False) -> None:
        async with self._in_order:
            await if_possible(self._wake_lock.enable if self._playing else self._wake_lock.disable)
            # Without a wake lock, as on plain http, Flet plays a hidden video, which not every browser allows.
            self._awake = self._playing and await if_possible(self._wake_lock.is_enabled) is not False
            if touched and self._playing and not self._awake and self._may_warn:
                self._may_warn = False
                self._stage.say(NO_WAKE_LOCK)

    async def _lifecycle_changed(self, event: ft.AppLifecycleStateChangeEvent) -> None:
        # The system takes the lock away whenever the app is hidden.
        if self._playing and event.state in (ft.AppLifecycleState.SHOW, ft.AppLifecycleState.RESUME):
            await self._set_wake_lock()


async def if_possible(call: Callable[..., Awaitable[Any]], *args: str, seconds: float | None = 3) -> Any:
    """Ask the browser for something. None if it fails, or takes too long."""
    with contextlib.suppress(RuntimeError, TimeoutError):
        return await asyncio.wait_for(call(*args), seconds)
    return None
