"""The lines of a list or a form."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.ui.kit import lean
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Action, Counting
from companion.ui.kit.buttons import icon_button, tappable
from companion.ui.kit.layout import column, rounded, row
from companion.ui.kit.regions import tagged
from companion.ui.kit.words import icon, spoken, text

_AROUND = ft.Padding.symmetric(horizontal=t.PAD, vertical=t.GAP)


async def _typed(event: Any) -> None:
    await event.page.data.perform(partial(event.control.data, event.control.value))


def _select_all(event: Any) -> None:
    event.control.selection = ft.TextSelection(0, len(event.control.value))
    event.control.update()


def _words(title: str, detail: str, lines: int | None = None) -> ft.Control:
    return column(text(title), text(detail, t.SMALL, t.MUTED, lines=lines) if detail else None, gap=2, expand=True)


def item(
    title: str,
    detail: str = "",
    action: Action | None = None,
    *,
    lead: ft.Control | ft.IconData | None = None,
    trail: ft.Control | None = None,
    color: str | None = t.PANEL,
    name: str | None = None,
    selected: bool | None = None,
    lines: int | None = None,
) -> ft.Control:
    """A line of a list. With an action the whole line is one button; without, `trail` may hold buttons."""
    mark = lead if lead is None or isinstance(lead, ft.Control) else icon(lead, 24, t.ACCENT)
    content = row(mark, _words(title, detail, lines), trail, gap=t.PAD)
    if action is None:
        return rounded(content, color, _AROUND)
    spoken_name = name or (f"{title}. {detail}" if detail else title)
    return tappable(spoken_name, content, action, color=color, padding=_AROUND, selected=selected)


def switch(title: str, on: bool, change: Callable[[bool], object], detail: str = "") -> ft.Control:
    mark = icon(ft.Icons.TOGGLE_ON if on else ft.Icons.TOGGLE_OFF_OUTLINED, 36, t.ACCENT if on else t.MUTED)
    line = item(title, detail, partial(change, not on), trail=mark, name=f"{title}, {'on' if on else 'off'}")
    line.data.chosen, line.data.about = True, title
    return line


def stepper(
    title: str,
    value: int,
    change: Callable[[int], object],
    *,
    least: int = 0,
    most: int = 999,
    detail: str = "",
    lead: ft.Control | None = None,
    jump: Action | None = None,
) -> ft.Control:
    """With `jump`, the number itself is a button, for a change of more than a step or two."""
    said, number = f"{title}: {value}", text(str(value), t.LARGE, bold=True, center=True)
    controls = row(
        icon_button(
            f"Less: {title}", ft.Icons.REMOVE, Counting(partial(change, value - 1)) if value > least else None, "plain"
        ),
        tappable(f"Set {said}", number, jump, outline=t.LINE, padding=0)
        if jump
        else spoken(said, lean.Box(number, width=36)),
        icon_button(
            f"More: {title}", ft.Icons.ADD, Counting(partial(change, value + 1)) if value < most else None, "plain"
        ),
        gap=t.TIGHT,
    )
    padding = ft.Padding.only(left=t.PAD, top=t.TIGHT, right=t.TIGHT, bottom=t.TIGHT)
    return rounded(row(lead, _words(title, detail), controls), t.PANEL, padding)


def field(
    label: str,
    value: str,
    change: Callable[[str], object],
    *,
    tag: object = None,
    expand: bool = False,
    select: bool = False,
    keyboard: ft.KeyboardType = ft.KeyboardType.TEXT,
) -> ft.Control:
    """`value` is only its first text: give it another `tag` to set it again. With `select`, typing replaces it."""
    box = ft.TextField(
        value=value,
        label=label,
        on_change=_typed,
        on_focus=_select_all if select else None,
        data=change,
        autocorrect=False,
        keyboard_type=keyboard,
        multiline=keyboard == ft.KeyboardType.MULTILINE,
        border=ft.OutlineInputBorder(border_radius=t.RADIUS, side=ft.BorderSide(1, ft.Colors.OUTLINE)),
        text_size=t.BODY + 1,
        expand=expand or None,
    )
    return tagged(box, (label, tag))
