"""What one browser has been shown of a game, so that a tap is judged by what its maker saw."""

import asyncio
import secrets
from collections import deque
from dataclasses import dataclass
from math import inf
from typing import Any

from companion.core.moves import Viewer
from companion.live import echoes
from companion.live.echoes import Tap
from companion.live.table import Table
from companion.ui.app.phone import Phone
from companion.ui.kit.actions import Button, serial

NOTICED_SECONDS = 2


@dataclass
class _Surprise:
    """What another screen's move has put under a finger, which is not what the finger meant."""

    actor: Viewer
    serials: range
    """Of the buttons that its drawing made."""
    shifted: bool
    """It also moved the older buttons of the screen's body."""
    until: float = inf

    def brought(self, button: Button) -> bool:
        return button.since in self.serials or (self.shifted and button.in_body and button.since < self.serials.stop)


class Sight:
    def __init__(self, phone: Phone, table: Table[Any]) -> None:
        self._phone, self._table = phone, table
        self.screen = secrets.token_hex(6)
        """This screen's name among those at the table."""
        self.revision = table.revision
        self.moved_last = False
        self._surprises: deque[_Surprise] = deque(maxlen=100)
        self.close = table.subscribe(self._changed)

    async def catch_up(self) -> None:
        """A round trip to the browser. Any tap that arrives before its answer was made on the older screen."""
        revision = self._table.revision
        await self._phone.device.caught_up()
        async with self._phone.turn():
            self.revision = max(self.revision, revision)

    def surprise_behind(self, button: Button) -> str:
        """What to say in place of running this button, if anything. Once that is said, the screen has been seen."""
        surprise = next((each for each in self._unnoticed() if each.brought(button)), None)
        if surprise is None:
            return ""
        self._surprises.clear()
        # If the button tells what has just been told, the table has more to say.
        lately = (heard.tap.telling for heard in self._table.echoes.open_to(self.screen))
        repeats = any(button.name == telling.button or button.action == telling.what for telling in lately)
        return "" if repeats else self.overtaken_by(surprise.actor)

    def latest_surprise(self) -> str:
        return next((self.overtaken_by(each.actor) for each in reversed(self._unnoticed())), "")

    def overtaken_by(self, actor: Viewer) -> str:
        news = f" Latest: {latest}." if (latest := self._table.latest(self._phone.viewer).headline) else ""
        return f"{self.name(actor)} was quicker, so that tap was not counted.{news}"

    def name(self, actor: Viewer) -> str:
        return "Another screen" if actor is None else self._table.summary.players[actor].name

    def _unnoticed(self) -> list[_Surprise]:
        return [each for each in self._surprises if each.until > echoes.clock()]

    def _changed(self, tap: Tap | None) -> None:
        mine = tap is not None and tap.telling.screen == self.screen
        self.moved_last = mine if tap else self.moved_last
        if mine and self.revision == self._table.revision - 1:
            # Whoever made a move knows of it, and their screen is drawn when the tap has been dealt with.
            self.revision += 1
        else:
            self._phone.spawn(self._redraw(None if mine else tap, serial(), self._shape))

    async def _redraw(self, others: Tap | None, since: int, shape: object) -> None:
        await asyncio.sleep(0)  # Whoever tapped gets their answer first.
        self._phone.draw()
        surprise = _Surprise(others.actor if others else None, range(since, serial()), shape != self._shape)
        if others:
            self._surprises.append(surprise)
        await self.catch_up()
        surprise.until = echoes.clock() + NOTICED_SECONDS

    @property
    def _shape(self) -> object:
        return self._phone.screen.shape if self._phone.screen and not self._phone.open_sheet else None
