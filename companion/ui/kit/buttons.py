"""Whatever is tapped."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import Any, Literal, TypeVar

import flet as ft

from companion.ui.kit import lean
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Action, Button
from companion.ui.kit.layout import (
    UNCLIPPED,
    column,
    even,
)
from companion.ui.kit.words import icon, ship, short, text

T = TypeVar("T")
Style = Literal["primary", "plain", "quiet", "gold", "danger"]
WITH_KEYBOARD = ContextVar("with keyboard", default=False)
"""Whether buttons take the focus and ripple, which costs a phone a third of each tap. There `taps.js` marks it."""
_STYLES: dict[Style, tuple[str | None, str]] = {
    "primary": (t.ACCENT, t.ON_ACCENT),
    "plain": (t.RAISED, t.TEXT),
    "quiet": (None, t.ACCENT),
    "gold": (t.GOLD_SOFT, t.GOLD),
    "danger": (t.BAD_SOFT, t.BAD),
}


async def _tapped(event: Any) -> None:
    await event.page.data.taps.run(event.control, event.data)


def tappable(
    name: str,
    content: ft.Control,
    action: Action | None,
    *,
    color: str | None = None,
    outline: str | None = None,
    padding: ft.PaddingValue | None = t.GAP,
    width: float | None = None,
    height: float = t.TARGET,
    square: bool = False,
    expand: bool | int = False,
    selected: bool | None = None,
) -> ft.Control:
    """Any content as a button called `name`, at least `height` tall. With no action it is shown as disabled.

    With no padding at all it has the size of its content, as a card does. A `square` one is for an icon, a number or
    two letters, which fit even in large text.
    """
    if padding is not None and not square:
        around = padding if isinstance(padding, ft.Padding) else ft.Padding.all(padding)
        # The strut sets a least height, so large text makes the button grow and is never cut off.
        strut = lean.Strut(
            height=max(0, height - around.top - around.bottom), width=max(0, t.TARGET - around.left - around.right)
        )
        content = lean.Stack(
            [strut, content],
            margin=ft.Margin(around.left, around.top, around.right, around.bottom) if padding else None,
            alignment=ft.Alignment.CENTER,
            fit=ft.StackFit.PASS_THROUGH if width else ft.StackFit.LOOSE,
        )
    # Inside the container, so that the name joins the button that Flet makes of it.
    named = lean.Semantics(
        content=content,
        label=name,
        button=True,
        selected=selected,
        exclude_semantics=True,
        container=action is None,
        disabled=action is None,
    )
    edge = ft.BoxDecoration(border=ft.Border.all(1.5, outline), border_radius=t.RADIUS) if outline else None
    return lean.Pressable(
        named,
        bgcolor=color,
        foreground_decoration=edge,
        border_radius=t.RADIUS,
        clip_behavior=UNCLIPPED,
        width=t.TARGET if square else width,
        height=t.TARGET if square else None,
        alignment=ft.Alignment.CENTER if square and isinstance(content, ft.Text) else None,
        expand=expand or None,
        opacity=1.0 if action is not None else 0.38,
        ink=WITH_KEYBOARD.get(),
        on_click=_tapped if action is not None else None,
        data=Button(name, action, bool(selected)),
    )


def button(
    label: str,
    action: Action | None,
    style: Style = "plain",
    *,
    symbol: ft.IconData | None = None,
    name: str | None = None,
    expand: bool | int = False,
) -> ft.Control:
    color, ink = _STYLES[style]
    words = text(label, t.BODY, ink, bold=style == "primary", center=True)
    content = words if symbol is None else lean.Row([icon(symbol, 20, ink), words], spacing=t.GAP, tight=True)
    padding = ft.Padding.symmetric(horizontal=t.PAD, vertical=t.TIGHT)
    return tappable(name or label, content, action, color=color, padding=padding, expand=expand)


def icon_button(name: str, symbol: ft.IconData, action: Action | None, style: Style | None = None) -> ft.Control:
    color, ink = _STYLES[style] if style else (None, t.TEXT)
    return tappable(name, icon(symbol, 24, ink), action, color=color, square=True)


def chip(label: str, action: Action | None, selected: bool = False, *, name: str | None = None) -> ft.Control:
    color, ink = _STYLES["primary" if selected else "plain"]
    words = text(label, t.BODY, ink, bold=selected, center=True)
    padding = ft.Padding.symmetric(horizontal=t.PAD if len(label) > 5 else t.TIGHT, vertical=t.TIGHT)
    square = len(label) <= 2 or label.isdecimal()
    return tappable(name or label, words, action, color=color, padding=padding, square=square, selected=selected)


def chips(
    options: Iterable[T],
    chosen: T | None,
    choose: Callable[[T], object],
    label: Callable[[T], str] = str,
    name: str = "{}",
) -> list[ft.Control]:
    """One chip for each option. `name` is a pattern for their accessible names, such as "Annex cost {}"."""
    return [
        chip(label(option), partial(choose, option), option == chosen, name=name.replace("{}", label(option), 1))
        for option in options
    ]


def tile(
    label: str,
    mark: ft.Control | ft.IconData,
    action: Action | None,
    selected: bool | None = None,
    name: str = "",
    *,
    size: int = t.TINY,
    lines: int | None = None,
    color: str | None = t.PANEL,
    width: float | None = None,
    height: float = t.TARGET,
    expand: bool | int = False,
) -> ft.Control:
    """A picture above a small word, if there is one."""
    words = text(label, size, bold=bool(selected), lines=lines, center=True) if label else None
    return tappable(
        name or label,
        column(mark if isinstance(mark, ft.Control) else icon(mark, 22, t.TEXT), words, gap=1, center=True),
        action,
        color=t.ACCENT_SOFT if selected else color,
        outline=t.ACCENT if selected else None,
        padding=2,
        width=width,
        height=height,
        expand=expand,
        selected=selected,
    )


def key(
    name: str, mark: ft.Control | ft.IconData, label: str, action: Action | None, color: str | None = None
) -> ft.Control:
    """The narrowest tile."""
    return tile(label, mark, action, name=name, size=t.TINY - 1, lines=1, color=color, width=t.TARGET)


def seats(names: Sequence[str], chosen: int | None, choose: Callable[[int], object], name: str) -> ft.Row:
    """A row of the players, to choose one. `name` is a pattern for their accessible names, such as "Leader: {}"."""
    chips = (
        tile(
            short(each, names),
            ship(seat, 24),
            partial(choose, seat),
            seat == chosen,
            name.format(each),
            size=t.SMALL,
            lines=1,
        )
        for seat, each in enumerate(names)
    )
    return even(chips, t.TIGHT)


def backdrop(content: ft.Control, action: Action) -> ft.Control:
    """Takes the taps that no button inside takes. Screen readers pass over it."""
    return ft.GestureDetector(content, on_tap=_tapped, data=Button("", action), exclude_from_semantics=True)
