"""Everything that has happened in a game, newest first."""

import time
from typing import Any

import flet as ft

from companion.live.table import Logged
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared.chrome import undo_redo

PAGE = 30


class Log(GameScreen[Any]):
    skip = 0

    def build(self) -> ft.Control:
        table = self.table
        first = table.moves - min(self.skip, max(0, table.moves - 1))
        numbers = range(first, max(0, first - PAGE), -1)

        def entries() -> ft.Control:
            if not numbers:
                return kit.empty(ft.Icons.HISTORY, "Nothing yet", "Every move that is made on the table appears here.")
            return kit.column(
                *(self._entry(table.logged(number, self.shell.viewer)) for number in numbers), gap=t.TIGHT
            )

        newer = kit.button("Newer", lambda: self._turn(-PAGE)) if self.skip else None
        older = kit.button("Older", lambda: self._turn(PAGE)) if first > PAGE else None
        return kit.frame(
            kit.top_bar("Log", self.at(), *undo_redo(self)),
            [self.region("entries", (table.revision, first, self.shell.viewer), entries)],
            kit.even([newer, older]) if newer or older else None,
        )

    def _turn(self, by: int) -> None:
        self.skip = max(0, self.skip + by)

    def _entry(self, entry: Logged) -> ft.Control:
        details = [line.text for line in entry.lines[1:]]
        if entry.overruled:
            details.append("Done anyway, against the rules")
        if entry.actor is not None:
            details.append(f"Entered by {self.table.summary.players[entry.actor].name}")
        elif self.shell.lobby.seats.taken(self.table.id):
            details.append("Entered on the shared screen")
        when = kit.note(time.strftime("%H:%M", time.localtime(entry.at)))
        return kit.item(entry.headline, "\n".join(details), trail=when)
