"""Whole screens, and their bars."""

from collections.abc import Sequence

import flet as ft

from companion.ui.kit import lean
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Action
from companion.ui.kit.buttons import button, icon_button
from companion.ui.kit.layout import Parts, column, present, row, scroller
from companion.ui.kit.lists import item
from companion.ui.kit.regions import tagged
from companion.ui.kit.words import icon, note, text


def empty(symbol: ft.IconData, title: str, advice: str, *actions: ft.Control) -> ft.Control:
    """What a screen shows when it has nothing to show: what to do next."""
    words = (icon(symbol, 48), text(title, t.LARGE, bold=True, center=True), note(advice, center=True))
    return lean.Box(column(*words, *actions, gap=t.PAD, center=True), padding=t.WIDE)


def top_bar(title: str, back: Action | None, *actions: ft.Control | None) -> ft.Control:
    return row(
        icon_button("Back", ft.Icons.ARROW_BACK, back)
        if back is not None
        else lean.Strut(width=t.TIGHT, height=t.TARGET),
        lean.Semantics(header=True, container=True, content=text(title, t.LARGE, bold=True, lines=2), expand=True),
        *actions,
        gap=0,
    )


def frame(
    top: ft.Control,
    body: Sequence[ft.Control | None],
    *bottom: ft.Control | None,
    width: int = t.COLUMN,
    gap: int = t.GAP,
    tag: object = None,
) -> ft.Control:
    """A whole screen: a bar, a body that scrolls, and what stays under the thumb. A new `tag` scrolls to the top."""
    parts = lean.Column(
        present((top, tagged(scroller(body, gap), tag), *bottom)),
        spacing=gap,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    padding = ft.Padding.symmetric(horizontal=t.GAP, vertical=t.TIGHT)
    return lean.Box(lean.Box(parts, width=width, padding=padding), alignment=ft.Alignment.TOP_CENTER)


def two_sided(
    top: ft.Control, main: Parts, aside: Parts, *bottom: ft.Control | None, wide: bool, tag: object = None
) -> ft.Control:
    """A frame whose `aside` goes below the main part or, on a `wide` screen, beside it."""
    if not (wide and aside):
        return frame(top, [*main, *aside], *bottom, tag=tag)
    halves: list[ft.Control] = [column(*main, expand=True), column(*aside, expand=True)]
    both = ft.Row(halves, spacing=t.WIDE, vertical_alignment=ft.CrossAxisAlignment.START)
    return frame(top, [both], *bottom, width=2 * t.COLUMN, tag=tag)


def banner(title: str, detail: str, done: Action) -> ft.Control:
    """Above a whole screen, for as long as it shows something other than the present."""
    line = item(title, detail, lead=ft.Icons.HISTORY, trail=button("Done", done, "primary"), color=None)
    return lean.Box(lean.Box(line, width=t.COLUMN), bgcolor=t.GOLD_SOFT, alignment=ft.Alignment.CENTER)
