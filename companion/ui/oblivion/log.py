"""Oblivion's Log: a turn is headed by its role, and that is the first thing to change."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.core.changes import Change
from companion.core.text import listed
from companion.core.turns import LoggedTurn
from companion.oblivion.mending import turn_edits
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import ROLES, Role, title
from companion.oblivion.narration import ROLE
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.pieces import role_disc
from companion.ui.shared.log import LogScreen

Turn = LoggedTurn[Game]


class OblivionLog(LogScreen[Game]):
    def heading(self, turn: Turn) -> tuple[str, ft.Control | None]:
        game = turn.closed
        if not game.tracking.turns:
            return super().heading(turn)
        now, last = game.turn, turn is self.turns[-1]
        roles = listed(map(title, now.roles)) or ("no role yet" if last else "no role was entered")
        picture = role_disc(now.roles[0], 32) if now.roles else kit.icon(ft.Icons.HELP_OUTLINE, 32)
        return f"Round {now.round} · {game.name(now.player)}: {roles}", picture

    def story(self, turn: Turn) -> list[str]:
        if not turn.closed.tracking.turns:
            return super().story(turn)
        lines = (line for piece in turn.pieces for line in self.lines(piece))
        return [line.text for line in lines if not line.minor and line.mark != ROLE]

    def mend(self, turn: Turn, place: int) -> Route:
        """What the last turn lacks goes before the end and the result, so that both count it."""
        return super().mend(turn, self.table.read(turn_edits.in_play, place))

    def edits(self, turn: Turn) -> tuple[Parts, Parts]:
        read, reach, roles = self.table.read, self.table.reach, turn.closed.turn.roles
        led = read(turn_edits.roles, turn)
        if not turn.closed.tracking.turns or read(turn_edits.first_place, turn) < reach:
            return [], []
        above: Parts = [
            self._roles(partial(self._with_role, turn, which), role)
            for which, role in enumerate([move.role for _, move in led] or [None])
        ]
        offers: list[tuple[str, str, kit.Action, ft.IconData]] = []
        if (finish := read(turn_edits.politics_finish, turn)) is not None:
            reopen = partial(self.mend, turn, finish)
            offers.append(
                ("Change the Politics role", "Its proposals, and who gave what", reopen, ft.Icons.EDIT_OUTLINED)
            )
        if led:
            second = partial(self._choose, "Which second role?", partial(self._with_role, turn, len(led)))
            offers.append(("Add a second role", "", second, ft.Icons.ADD))
        if len(led) == len(roles) == 1 and turn.number > 1 and (earlier := self.turns[turn.number - 2]).end >= reach:
            whose = f"It was {earlier.closed.name(earlier.closed.turn.player)}'s"
            instead = self.proposal(read(turn_edits.as_second_role, led[0][0]))
            offers.append(("Second role instead", whose, instead, ft.Icons.MERGE))
        insert = partial(self._choose, "Which role was led in it?", lambda role: read(turn_edits.inserted, turn, role))
        offers.append(("Insert a turn before it", "This one was then the next player's", insert, ft.Icons.LOW_PRIORITY))
        if led:
            remove = self.proposal(read(turn_edits.removed, turn))
            offers.append(
                ("Remove this turn", "It never happened, so later turns move up", remove, ft.Icons.DELETE_OUTLINE)
            )
        return above, [kit.item(what, detail, action, lead=symbol) for what, detail, action, symbol in offers]

    def _with_role(self, turn: Turn, which: int, role: Role) -> Change:
        return self.table.read(turn_edits.with_role, turn, role, which)

    def _roles(self, change: Callable[[Role], Change], chosen: Role | None = None) -> ft.Control:
        keys = (
            kit.tile(title(role), role_disc(role, 24), self.proposal(change(role)), role == chosen) for role in ROLES
        )
        return kit.grid(keys, 4, t.TIGHT)

    def _choose(self, question: str, change: Callable[[Role], Change]) -> None:
        self.sheet(question, lambda: [self._roles(change)])
