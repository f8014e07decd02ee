"""Undo and Redo for names and details. It lasts while the game is open, since erased text is never stored."""

from typing import NamedTuple

from companion.core.changes import UndoOrRedo
from companion.core.details import Amended, Values, detail_line
from companion.core.moves import Viewer
from companion.core.rules import Line
from companion.store.saved import SavedGame


class Amendment(NamedTuple):
    after: str
    """The last tap in force, so that Undo takes moves and amendments back in the order of their making."""
    actor: Viewer
    line: Line
    values: dict[UndoOrRedo, Values]


class Amendments:
    def __init__(self, saved: SavedGame) -> None:
        self._saved = saved
        self.awaiting: dict[UndoOrRedo, list[Amendment]] = {"undo": [], "redo": []}

    def due(self, step: UndoOrRedo) -> Amendment | None:
        """The one that this step is about, unless it is about a move."""
        return next((each for each in self.awaiting[step][-1:] if each.after == self._saved.journal.latest.id), None)

    async def make(self, values: Values, actor: Viewer) -> None:
        saved, before = self._saved, self._saved.copy.values
        await saved.amend(values)
        if now := {field: value for field, value in saved.copy.values.items() if value != before[field]}:
            was = {field: before[field] for field in now}
            line = detail_line(saved.journal.state, Amended(was=was, now=now)) or Line("")
            self.awaiting["undo"].append(Amendment(saved.journal.latest.id, actor, line, {"undo": was, "redo": now}))
            self.awaiting["redo"].clear()

    async def take(self, step: UndoOrRedo) -> None:
        await self._saved.amend(self.awaiting[step][-1].values[step])
        self.awaiting["redo" if step == "undo" else "undo"].append(self.awaiting[step].pop())
