"""The game turn by turn, newest first. Any turn can be edited."""

import time
from collections.abc import Callable
from functools import partial
from typing import Generic

import flet as ft

from companion.core.changes import Change
from companion.core.moves import S
from companion.core.refusal import Refused
from companion.core.rules import Line
from companion.core.turns import LoggedTurn, Passage, lines_of, turns_of, variants_of
from companion.live.table import Logged
from companion.ui.app.routes import AnyGame
from companion.ui.app.screen import GameScreen
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.kit import Parts
from companion.ui.shared.chrome import undo_redo

PAGE = 15


class LogScreen(GameScreen[S], Generic[S]):
    """A game may override how a turn is headed, and add edits of its own."""

    shown = PAGE
    turns: list[LoggedTurn[S]]
    """As they are listed."""

    async def load(self) -> None:
        self.shell.moves.mending = None

    def heading(self, turn: LoggedTurn[S]) -> tuple[str, ft.Control | None]:
        """What the turn was, and a picture of that."""
        return next((line.text for piece in turn.pieces for line in self.lines(piece)), "Nothing yet"), None

    def story(self, turn: LoggedTurn[S]) -> list[str]:
        """The rest of it."""
        return [line.text for piece in turn.pieces for line in self.lines(piece) if not line.minor][1:]

    def edits(self, turn: LoggedTurn[S]) -> tuple[Parts, Parts]:
        """The game's own, above and below the turn's entries."""
        return [], []

    def lines(self, piece: Passage) -> list[Line]:
        return self.table.read(lines_of, piece, self.shell.viewer)

    def logged(self, place: int) -> Logged:
        return self.table.logged(place + 1, self.shell.viewer)

    def build(self) -> ft.Control:
        turns = self.region("turns", (self.table.revision, self.shown, self.shell.viewer), self._list)
        return kit.frame(kit.top_bar("Log", self.at(), *undo_redo(self)), [turns])

    def _list(self) -> ft.Control:
        if not self.table.moves:
            return kit.empty(ft.Icons.HISTORY, "Nothing yet", "Every turn appears here, and can be changed.")
        self.turns = self.table.read(turns_of)
        misfits = self.table.misfits
        older = partial(setattr, self, "shown", self.shown + 2 * PAGE)
        return kit.column(
            *(self._misfit(place) for place in misfits[:PAGE]),
            kit.button("Remove them all", self.proposal(_removing(*misfits)), "quiet") if len(misfits) > 1 else None,
            kit.note("Tap a turn to change it.", center=True),
            *map(self._row, reversed(self.turns[-self.shown :])),
            kit.button("Older", older) if len(self.turns) > self.shown else None,
            gap=t.TIGHT,
        )

    def _row(self, turn: LoggedTurn[S]) -> ft.Control:
        (title, picture), story = self.heading(turn), ". ".join(self.story(turn))
        name, number = ". ".join(filter(None, (f"Turn {turn.number}", title, story))), kit.note(str(turn.number))
        return kit.item(title, story, partial(self.open_turn, turn), lead=picture, trail=number, name=name, lines=2)

    def _misfit(self, place: int) -> ft.Control:
        told = self.logged(place).misfit
        remove = kit.button("Remove", self.proposal(_removing(place)), name=f"Remove: {told}")
        trail = remove if place >= self.table.reach else None
        return kit.item("This no longer fits, and is not counted", told, trail=trail, color=t.BAD_SOFT)

    def sheet(self, title: str, body: Callable[[], Parts]) -> None:
        """About the entries as they are now. Another phone's move may shift them."""
        revision, moved = self.table.revision, "The game has just changed. Close this, and tap the turn again."
        self.shell.sheet(title, lambda: body() if revision == self.table.revision else [kit.panel(kit.text(moved))])

    def open_turn(self, turn: LoggedTurn[S]) -> None:
        def body() -> Parts:
            entries = [self._entry(turn, piece) for piece in turn.pieces]
            if turn.end < self.table.reach:
                return [*entries, kit.note("An earlier version of the app saved this turn, so it cannot be edited.")]
            above, below = self.edits(turn)
            add = kit.item("Add something forgotten", action=partial(self.mend, turn, turn.end), lead=ft.Icons.ADD)
            return [*above, *entries, add, *below]

        self.sheet(f"Turn {turn.number}: {self.heading(turn)[0]}", body)

    def mend(self, turn: LoggedTurn[S], place: int) -> Route:
        self.shell.moves.mend(turn.number, place)
        return AnyGame.TABLE.of(self.table.id)

    def _entry(self, turn: LoggedTurn[S], piece: Passage) -> ft.Control | None:
        entry, lines = self.logged(piece.place), self.lines(piece)
        if entry.misfit:
            return self._misfit(piece.place)
        if not piece.last:
            told = ". ".join(line.text for line in lines if not line.minor)
            return kit.item(told, color=None) if told else None
        headline, *details = [line.text for line in lines] or ["A change"]
        if entry.overruled:
            details.append("Done anyway, against the rules")
        if entry.actor is not None:
            details.append(f"Entered by {self.table.summary.players[entry.actor].name}")
        elif self.shell.lobby.seats.taken(self.table.id):
            details.append("Entered on the shared screen")
        when = kit.note(time.strftime("%H:%M", time.localtime(entry.at)))
        change = partial(self._open_entry, turn, piece.place, headline) if entry.kind else None
        return kit.item(headline, "\n".join(details), change, trail=when)

    def _open_entry(self, turn: LoggedTurn[S], place: int, headline: str) -> None:
        says = f"Turn {turn.number}"
        others = [
            (label, self.proposal(Change(replace={place: other}, says=f"{says} is changed")))
            for label, other in self.table.read(variants_of, place).items()
        ]
        removal = Change(replace={place: None}, says=f"An entry leaves turn {turn.number}")
        again = self.proposal(removal, partial(self.mend, turn, place))
        self.sheet(
            headline,
            lambda: [
                kit.grid((kit.button(*other) for other in others), 2, t.TIGHT) if others else None,
                kit.even([kit.button("Enter it anew", again), kit.button("Remove", self.proposal(removal), "danger")]),
            ],
        )

    def proposal(self, change: Change, then: kit.Action | None = None) -> Callable[[], None]:
        """Shows what a change would do before it is made. By default the table follows, with what to do there."""
        return partial(self._preview, change, self.table.revision, then or self.at())

    async def _apply(self, change: Change, revision: int, then: kit.Action) -> kit.Action | None:
        return then if await self.shell.moves.apply(change, revision) else None

    def _preview(self, change: Change, revision: int, then: kit.Action) -> None:
        try:
            told = self.table.preview(change)
        except Refused as refused:
            self.shell.tell("That cannot be done", str(refused))
            return
        if told is None:
            self.shell.close_sheet()
            return
        effect = told.lines[1] if told.lines[1].text else Line("Nothing else changes")
        self.sheet(
            told.headline,
            lambda: [
                kit.panel(kit.text(f"{effect.text}.", t.LARGE)),
                kit.item(effect.todo, lead=ft.Icons.BACK_HAND, color=t.GOOD_SOFT) if effect.todo else None,
                kit.button("Apply", partial(self._apply, change, revision, then), "primary"),
                kit.note("One Undo takes it back.", center=True),
            ],
        )


def _removing(*places: int) -> Change:
    return Change(replace=dict.fromkeys(places), says="What no longer fits is removed")
