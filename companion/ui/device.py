"""What the phone or browser behind a screen can do."""

import asyncio
import contextlib

import flet as ft


class Device:
    def __init__(self, page: ft.Page) -> None:
        self._page = page
        # Flet drops a service that nothing refers to.
        self._stored = ft.SharedPreferences()

    async def recall(self, key: str) -> object:
        """Something this browser was asked to remember, or None."""
        with contextlib.suppress(RuntimeError, TimeoutError):
            return await asyncio.wait_for(self._stored.get(f"companion.{key}"), 3)
        return None

    async def remember(self, key: str, value: str) -> None:
        with contextlib.suppress(RuntimeError, TimeoutError):
            await asyncio.wait_for(self._stored.set(f"companion.{key}", value), 3)

    async def caught_up(self) -> bool:
        """Wait until the browser has all that was sent so far. Taps made before then arrive before its answer."""
        try:
            await self._stored.contains_key("companion.theme")
        except (RuntimeError, TimeoutError):
            return False
        return True

    def playing(self, playing: bool) -> None:
        """Told after every draw whether an unfinished game is on the screen."""

    def tapped(self) -> None:
        """Told when a move made on this device has been saved."""
