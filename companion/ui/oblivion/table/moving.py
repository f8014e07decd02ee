"""The Agendas on their way, as they must be moved on the real board. The slots, which take the taps, stay."""

from collections.abc import Sequence
from typing import NamedTuple

import flet as ft

from companion.oblivion.model.state import Agenda, Game, printed
from companion.oblivion.model.words import ROWS, RowName
from companion.oblivion.play.journeys import Journey, Spot
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.card import CORNER, Room
from companion.ui.oblivion.cards.agenda import agenda_card

SECONDS = 0.9
"""For each step."""
EDGES = (t.CARD_EDGE, t.CARD_GOLD)


class Moving(NamedTuple):
    journeys: Sequence[Journey] = ()
    step: int = 0


AT_REST = Moving()


def place(card: Agenda | None, spot: Spot, room: Room, moving: Moving, chosen: bool, above: float = 0) -> ft.Stack:
    """A slot's card, and any that leaves the board from there. `above` is the height of what parts two rows."""

    def face(card: Agenda) -> ft.Container:
        return agenda_card(printed(card), room, card.resource, t.CHOSEN if chosen else EDGES[spot[0]])

    def on_its_way(journey: Journey) -> ft.Control:
        now, dealt = journey.spots[moving.step], any(journey.spots[: moving.step])
        y, x = now or (spot[0], spot[1] + (1 if dealt else -1))
        across, down = 1 + t.TIGHT / room.width, 1 + (above + t.TIGHT) / room.height
        glide = ft.Animation(int(800 * SECONDS), ft.AnimationCurve.EASE_IN_OUT)
        return ft.Container(
            face(card if card and journey.spots[-1] else journey.card),
            offset=ft.Offset((x - spot[1]) * across, (y - spot[0]) * down),
            opacity=1 if now else 0,
            animate_offset=glide,
            animate_opacity=glide,
        )

    ending_here = [each for each in moving.journeys if [*filter(None, each.spots)][-1] == spot]
    faces = [*map(on_its_way, ending_here)] if moving.journeys else [face(card)] if card else []
    empty = lean.Card(
        height=room.height, bgcolor=t.tint(t.RAISED, 0.55), border_radius=CORNER, clip_behavior=kit.UNCLIPPED
    )
    return lean.Stack([empty, *faces], fit=ft.StackFit.EXPAND, expand=True)


def miniature(game: Game, width: float, moving: Moving, marked: tuple[RowName, int]) -> ft.Control:
    """The board's pictures alone, for a sheet that covers it."""
    room = Room(width / max(len(game.board.upcoming), len(game.board.active)) - t.TIGHT, 34)
    rows = (
        kit.even(
            (place(card, (y, x), room, moving, (row, x) == marked) for x, card in enumerate(game.board.row(row))),
            t.TIGHT,
        )
        for y, row in enumerate(ROWS)
    )
    return kit.column(*rows, gap=t.TIGHT)
