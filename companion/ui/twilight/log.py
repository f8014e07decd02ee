"""The Log, in which a turn is an activation."""

from functools import partial

import flet as ft

from companion.core.turns import LoggedTurn
from companion.twilight.activation import Deactivate
from companion.twilight.narration import ASIDE
from companion.twilight.state import Game
from companion.ui.kit import kit
from companion.ui.kit.actions import Route
from companion.ui.kit.kit import Parts
from companion.ui.shared.log import LogScreen


class ExplorationLog(LogScreen[Game]):
    def heading(self, turn: LoggedTurn[Game]) -> tuple[str, ft.Control | None]:
        active = turn.opened.activation
        return super().heading(turn)[0], kit.ship(active.player, 36) if active else None

    def story(self, turn: LoggedTurn[Game]) -> list[str]:
        """Where nothing happened but that the fleet was entered, it is the fleet."""
        asides = [line.text for piece in turn.pieces for line in self.lines(piece) if line.mark == ASIDE]
        return super().story(turn) or asides[-1:]

    def edits(self, turn: LoggedTurn[Game]) -> tuple[Parts, Parts]:
        before = partial(super().mend, turn, turn.pieces[0].place)
        return [], [kit.item("Insert an activation before it", action=before, lead=ft.Icons.VERTICAL_ALIGN_TOP)]

    def mend(self, turn: LoggedTurn[Game], place: int) -> Route:
        """What was forgotten belongs before the end of the activation."""
        if place == turn.end:
            ends = (each.place for each in turn.pieces if self.logged(each.place).kind is Deactivate)
            place = next(ends, place)
        return super().mend(turn, place)
