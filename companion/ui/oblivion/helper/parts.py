"""What the helper's screens share."""

from typing import TypeVar

import flet as ft

from companion.oblivion.model.state import Game
from companion.ui.kit import kit
from companion.ui.kit import theme as t

T = TypeVar("T")


def seat_in(args: list[str], game: Game, otherwise: T) -> int | T:
    """The player that a route names."""
    return next((seat for seat in game.seats if str(seat) in args), otherwise)


def segment(label: str, action: kit.Action, selected: bool, name: str | None = None) -> ft.Control:
    """A chip for a row that is shared out evenly, however narrow."""
    words = kit.text(label, t.SMALL, t.ON_ACCENT if selected else t.TEXT, bold=selected, lines=2, center=True)
    color = t.ACCENT if selected else t.RAISED
    return kit.tappable(name or label, words, action, color=color, padding=t.TIGHT, selected=selected)
