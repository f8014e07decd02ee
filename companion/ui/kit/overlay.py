"""What lies over a screen: a sheet or a passing message.

These are ordinary controls, not Flet's dialogs, so they are redrawn with the game and survive a dropped link.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import flet as ft

from companion.ui.kit import art, kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.regions import tagged

Body = Callable[[], Sequence[ft.Control | None]]
Titled = tuple[str, Sequence[ft.Control | None]]


@dataclass(eq=False)
class Sheet:
    kind: object
    """What tells it from other sheets."""
    build: Callable[[], Titled]
    stay: bool = False
    """Stay open after a move is made from it."""
    form: bool = False
    """It holds what someone has entered, so it waits under any sheet that interrupts it."""
    under: "Sheet | None" = None


@dataclass(frozen=True, eq=False)
class Toast:
    words: str
    offer: tuple[str, kit.Action] | None = None


def _downwards(colors: list[str], stops: list[float]) -> ft.Gradient:
    return ft.LinearGradient([*colors], stops=[*stops], begin=ft.Alignment(0, -1), end=ft.Alignment(0, 1))


def sheet_layer(sheet: Sheet, close: kit.Action) -> ft.Control:
    heading, parts = sheet.build()
    # The title takes the focus, and a screen reader says it.
    words = ft.KeyboardListener(kit.text(heading, t.LARGE, bold=True, lines=2), autofocus=True)
    title = lean.Semantics(content=words, container=True, header=True, live_region=True, expand=True)
    top = kit.row(lean.Strut(width=t.TIGHT), title, kit.icon_button("Close", ft.Icons.CLOSE, close), gap=0)
    card = ft.Container(
        kit.column(top, *parts),
        width=t.COLUMN,
        gradient=_downwards([t.ACCENT_SOFT, t.BACKGROUND], [0, 0.3]),
        border=ft.Border.all(1, t.LINE),
        border_radius=ft.BorderRadius.only(top_left=t.WIDE, top_right=t.WIDE),
        padding=ft.Padding.only(left=t.GAP, right=t.GAP, top=t.GAP, bottom=t.PAD),
    )
    # A short sheet sits under the thumb; a long one scrolls from its top.
    sliding = ft.Column(
        [ft.Container(height=t.TARGET), kit.backdrop(card, lambda: None)],
        spacing=0,
        alignment=ft.MainAxisAlignment.END,
        horizontal_alignment=ft.CrossAxisAlignment.CENTER,
        scroll=ft.ScrollMode.HIDDEN,
    )
    return tagged(kit.backdrop(ft.Container(sliding, bgcolor=t.tint("#000000", 0.6)), close), sheet)


def toast_layer(toast: Toast) -> ft.Control:
    """Only its button takes touches."""
    words = kit.text(toast.words, color=ft.Colors.ON_INVERSE_SURFACE)
    bubble = ft.Container(
        ft.Semantics(live_region=True, container=True, content=words),
        bgcolor=ft.Colors.INVERSE_SURFACE,
        border_radius=t.RADIUS,
        padding=t.PAD,
        ignore_interactions=True,
        expand=True,
        expand_loose=toast.offer is None,
    )
    offer = toast.offer and kit.button(*toast.offer, "primary")
    return tagged(kit.row(bubble, offer, gap=t.TIGHT, center=True), toast)


class Herald(NamedTuple):
    """News for the whole table."""

    picture: str
    title: str
    words: str


def herald_layer(herald: Herald) -> ft.Control:
    """Taps pass through it, so the buttons under the thumb stay in sight."""
    words = kit.column(
        art.piece(herald.picture, 220),
        kit.text(herald.title, t.HUGE, t.CARD_GOLD, bold=True, center=True),
        kit.text(herald.words, t.TITLE, t.ON_CARD, center=True),
        center=True,
    )
    # It hangs from a line, or it would lie between a screen reader's finger and the buttons.
    line = ft.Stack([lean.Strut(height=1), ft.Container(words, left=0, right=0, top=0)], clip_behavior=kit.UNCLIPPED)
    dusk = [t.NIGHT, t.NIGHT, t.tint(t.NIGHT, 0.35)]
    return ft.Container(
        kit.column(kit.spoken(f"{herald.title}. {herald.words}", line, live=True)),
        gradient=_downwards(dusk, [0, 0.7, 0.8]),
        alignment=ft.Alignment(0, -0.9),
        padding=t.PAD,
    )
