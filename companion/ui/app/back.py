"""The Back button, which must not lose a player their place in a game."""

import time

from companion.ui.app.phone import Phone
from companion.ui.app.routes import HOME
from companion.ui.kit.actions import Action

LEAVE_SECONDS = 3


class Back:
    def __init__(self, phone: Phone) -> None:
        self._phone = phone
        self._trail = [phone.page.route or "/"]
        """The browser's history, as far as it was seen. It tells Back from an address that was typed."""
        self._leave_until = 0.0

    def shown(self, address: str) -> None:
        if self._trail[-1:] != [address]:
            self._trail.append(address)

    def pressed(self, address: str) -> bool:
        """Whether it was Back that took the browser to this address."""
        # After a reload nothing is known of the history, and Back is far likelier than typing.
        if self._trail[-2:-1] not in ([], [address]):
            return False
        del self._trail[-1:]
        return True

    async def diverted(self, to: str) -> bool:
        """Back would lead to this address. True if something else was done instead."""
        if instead := self._instead(to):
            await self._phone.perform(instead)
        return instead is not None

    def _instead(self, to: str) -> Action | None:
        phone, table = self._phone, self._phone.playing
        if phone.open_sheet is not None:
            return phone.close_sheet
        if phone.screen and (within := phone.screen.way_back()):
            return within
        if table is None or f"{to}/".startswith(f"{table.address}/"):
            return None
        if phone.route != table.address:
            return table
        if time.monotonic() < self._leave_until:
            return HOME
        self._leave_until = time.monotonic() + LEAVE_SECONDS
        hint = "Press Back again to leave the game. It stays saved."
        return lambda: phone.toast(hint if phone.visitor.is_host else "The game is still on.")
