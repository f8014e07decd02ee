"""The Back button, which must not lose a player their place in a game."""

import time

from companion.ui.app.routes import HOME
from companion.ui.app.stage import Stage
from companion.ui.kit.actions import Action, Route

LEAVE_SECONDS = 3


class Back:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._trail = [stage.page.route or "/"]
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

    def instead(self, here: str, to: str, table: Route | None, *, host: bool) -> Action | None:
        """What to do in place of going back. `table` is that of an unfinished game on the screen."""
        stage = self._stage
        if stage.open_sheet is not None:
            return stage.close_sheet
        if table is None or f"{to}/".startswith(f"{table.address}/"):
            return None
        if here != table.address:
            return table
        if time.monotonic() < self._leave_until:
            return HOME
        self._leave_until = time.monotonic() + LEAVE_SECONDS
        hint = "Press Back again to leave the game. It stays saved." if host else "The game is still on."
        return lambda: stage.toast(hint)
