"""Undo and Redo for names and details. It lasts while the game is open, since erased text is never stored."""

from dataclasses import dataclass

from companion.core.details import Amended, Values, detail_line
from companion.core.moves import Viewer
from companion.core.rules import Line
from companion.store.saved import SavedGame


@dataclass(frozen=True)
class Amendment:
    after: object
    """The last move in force, so that Undo takes moves and amendments back in the order of their making."""
    actor: Viewer
    line: Line
    was: Values
    now: Values


class Amendments:
    def __init__(self, saved: SavedGame) -> None:
        self._saved = saved
        self._made: list[Amendment] = []
        self.undone: list[Amendment] = []

    @property
    def to_undo(self) -> Amendment | None:
        return self._due(self._made)

    @property
    def to_redo(self) -> Amendment | None:
        return self._due(self.undone)

    async def make(self, values: Values, actor: Viewer) -> None:
        before = self._saved.copy.values
        await self._saved.amend(values)
        if now := {field: value for field, value in self._saved.copy.values.items() if value != before[field]}:
            was = {field: before[field] for field in now}
            line = detail_line(self._saved.journal.state, Amended(was=was, now=now)) or Line("")
            self._made.append(Amendment(self._last_move, actor, line, was, now))
            self.undone.clear()

    async def undo(self) -> None:
        await self._saved.amend(self._made[-1].was)
        self.undone.append(self._made.pop())

    async def redo(self) -> None:
        await self._saved.amend(self.undone[-1].now)
        self._made.append(self.undone.pop())

    @property
    def _last_move(self) -> object:
        journal = self._saved.journal
        return journal.told[journal.cursor - 1].id if journal.cursor else None

    def _due(self, stack: list[Amendment]) -> Amendment | None:
        return stack[-1] if stack and stack[-1].after == self._last_move else None
