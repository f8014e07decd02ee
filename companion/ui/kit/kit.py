"""The widgets that every screen is made of."""

from collections.abc import Callable, Iterable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import Any, Literal, TypeVar

import flet as ft

from companion.ui.kit import lean
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Action as Action
from companion.ui.kit.actions import Button, Counting
from companion.ui.kit.regions import tagged

T = TypeVar("T")

Look = Literal["primary", "plain", "quiet", "gold", "danger"]
Items = Iterable[ft.Control | None]
Parts = list[ft.Control | None]
"""What a screen or a sheet is made of. None is left out."""

SHORT_NAME = 12
UNCLIPPED = ft.ClipBehavior.NONE
"""Flet clips whatever has round corners, which the browser pays for in every frame."""

WITH_KEYBOARD = ContextVar("with keyboard", default=False)
"""Whether buttons take the focus and ripple, which costs a phone a third of each tap. There `taps.js` marks it."""

_LOOKS: dict[Look, tuple[str | None, str]] = {
    "primary": (t.ACCENT, t.ON_ACCENT),
    "plain": (t.RAISED, t.TEXT),
    "quiet": (None, t.ACCENT),
    "gold": (t.GOLD_SOFT, t.GOLD),
    "danger": (t.BAD_SOFT, t.BAD),
}


async def _tapped(event: Any) -> None:
    await event.page.data.tapped(event.control, event.data)


async def _typed(event: Any) -> None:
    await event.page.data.perform(partial(event.control.data, event.control.value))


def _select_all(event: Any) -> None:
    event.control.selection = ft.TextSelection(0, len(event.control.value))
    event.control.update()


def _present(parts: Items) -> list[ft.Control]:
    return [part for part in parts if part is not None]


def text(
    words: str,
    size: int = t.BODY,
    color: str = t.TEXT,
    *,
    bold: bool = False,
    lines: int | None = None,
    center: bool = False,
    expand: bool = False,
) -> ft.Text:
    return lean.Text(
        words,
        size=t.legible(size),
        color=color,
        weight=ft.FontWeight.BOLD if bold else None,
        max_lines=lines,
        overflow=ft.TextOverflow.ELLIPSIS if lines else ft.TextOverflow.CLIP,
        text_align=ft.TextAlign.CENTER if center else ft.TextAlign.START,
        expand=expand or None,
    )


def short(name: str, among: Iterable[str] = ()) -> str:
    """A player's name for a title or a button, where the words after it must not be pushed out."""

    def forms(whole: str) -> list[str]:
        words = whole.split()
        first = words[0] if len(words[0]) <= SHORT_NAME else words[0][: SHORT_NAME - 1] + "…"
        return [first, f"{words[0][: SHORT_NAME - 3]} {words[-1][0]}.", f"{whole[:5]}…{whole[-6:]}"]

    if len(name) <= SHORT_NAME:
        return name
    taken = {form for other in among if other != name for form in (other, *forms(other))}
    return next((form for form in forms(name) if form not in taken), name)


def note(words: str, *, center: bool = False) -> ft.Text:
    return text(words, t.SMALL, t.MUTED, center=center)


def heading(words: str) -> ft.Control:
    title = lean.Semantics(header=True, container=True, content=text(words, t.SMALL, t.ACCENT, bold=True))
    return lean.Box(title, padding=ft.Padding.only(top=t.GAP, left=t.TIGHT))


def icon(symbol: ft.IconData, size: int = 20, color: str = t.MUTED) -> ft.Icon:
    return lean.Icon(symbol, size=size, color=color)


def row(*parts: ft.Control | None, gap: int = t.GAP, center: bool = False, expand: bool = False) -> ft.Row:
    alignment = ft.MainAxisAlignment.CENTER if center else ft.MainAxisAlignment.START
    return lean.Row(_present(parts), spacing=gap, alignment=alignment, expand=expand or None)


def column(*parts: ft.Control | None, gap: int = t.GAP, center: bool = False, expand: bool = False) -> ft.Column:
    across = ft.CrossAxisAlignment.CENTER if center else ft.CrossAxisAlignment.STRETCH
    return lean.Column(_present(parts), spacing=gap, horizontal_alignment=across, tight=True, expand=expand or None)


def wrap(parts: Items, gap: int = t.GAP) -> ft.Row:
    return lean.Row(_present(parts), spacing=gap, run_spacing=gap, wrap=True)


def even(parts: Items, gap: int = t.GAP) -> ft.Row:
    """A row whose parts share its width equally and are all as tall as the tallest."""
    cells = _present(parts)
    for cell in cells:
        cell.expand = cell.expand or 1
    return lean.Row(cells, spacing=gap, intrinsic_height=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)


def grid(parts: Items, columns: int, gap: int = t.GAP) -> ft.Column:
    cells = _present(parts)
    cells += [lean.Strut() for _ in range(-len(cells) % columns)]
    return column(*(even(cells[at : at + columns], gap) for at in range(0, len(cells), columns)), gap=gap)


def scroller(parts: Items, gap: int = t.GAP) -> ft.Column:
    cue = ft.Scrollbar(thumb_visibility=True, thickness=3, interactive=False)
    across = ft.CrossAxisAlignment.STRETCH
    return lean.Column(_present(parts), spacing=gap, horizontal_alignment=across, scroll=cue, expand=True)


def _card(content: ft.Control, color: str | None, padding: ft.PaddingValue) -> ft.Container:
    return lean.Box(content, bgcolor=color, border_radius=t.RADIUS, padding=padding, clip_behavior=UNCLIPPED)


def panel(*parts: ft.Control | None, color: str = t.PANEL, gap: int = t.GAP) -> ft.Container:
    return _card(column(*parts, gap=gap), color, t.PAD)


def spoken(words: str, content: ft.Control, *, expand: bool = False, live: bool = False) -> ft.Control:
    """Something drawn, with the words that a screen reader says for it."""
    return lean.Semantics(
        label=words, content=content, container=True, exclude_semantics=True, live_region=live, expand=expand or None
    )


def disc(color: str, mark: ft.IconData | str, size: int = 28) -> ft.Control:
    """An icon or a number on a bright circle: a role, a token or a seat."""
    inner = text(mark, size // 2, t.INK, bold=True) if isinstance(mark, str) else icon(mark, size * 2 // 3, t.INK)
    return lean.Box(
        inner,
        width=size,
        height=size,
        bgcolor=color,
        border_radius=size,
        alignment=ft.Alignment.CENTER,
        clip_behavior=UNCLIPPED,
    )


def seat_disc(player: int, size: int = 24) -> ft.Control:
    return disc(t.SEAT_COLORS[player], str(player + 1), size)


def tappable(
    name: str,
    content: ft.Control,
    action: Action | None,
    *,
    color: str | None = None,
    outline: str | None = None,
    padding: ft.PaddingValue = t.GAP,
    width: float | None = None,
    height: float = t.TARGET,
    expand: bool | int = False,
    selected: bool | None = None,
) -> ft.Control:
    """Any content as a button called `name`, at least `height` tall. With no action it is shown as disabled."""
    around = padding if isinstance(padding, ft.Padding) else ft.Padding.all(padding)
    # The strut sets a least height, so large text makes the button grow and is never cut off.
    strut = lean.Strut(
        height=max(0, height - around.top - around.bottom), width=max(0, t.TARGET - around.left - around.right)
    )
    inside = lean.Stack(
        [strut, content],
        margin=ft.Margin(around.left, around.top, around.right, around.bottom) if padding else None,
        alignment=ft.Alignment.CENTER,
        fit=ft.StackFit.PASS_THROUGH if width else ft.StackFit.LOOSE,
    )
    return pressable(name, inside, action, color, outline=outline, width=width, expand=expand, selected=selected)


def pressable(
    name: str,
    content: ft.Control,
    action: Action | None,
    color: str | None = None,
    *,
    outline: str | None = None,
    width: float | None = None,
    square: bool = False,
    expand: bool | int = False,
    selected: bool | None = None,
) -> ft.Control:
    """A `square` one is for an icon, a number or two letters, which fit even in large text."""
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
    look: Look = "plain",
    *,
    symbol: ft.IconData | None = None,
    name: str | None = None,
    expand: bool | int = False,
) -> ft.Control:
    color, ink = _LOOKS[look]
    words = text(label, t.BODY, ink, bold=look == "primary", center=True)
    content: ft.Control = words
    if symbol is not None:
        content = lean.Row([icon(symbol, 20, ink), words], spacing=t.GAP, tight=True)
    padding = ft.Padding.symmetric(horizontal=t.PAD, vertical=t.TIGHT)
    return tappable(name or label, content, action, color=color, padding=padding, expand=expand)


def icon_button(name: str, symbol: ft.IconData, action: Action | None, look: Look | None = None) -> ft.Control:
    color, ink = _LOOKS[look] if look else (None, t.TEXT)
    return pressable(name, icon(symbol, 24, ink), action, color, square=True)


def chip(label: str, action: Action | None, selected: bool = False, *, name: str | None = None) -> ft.Control:
    color, ink = _LOOKS["primary" if selected else "plain"]
    words = text(label, t.BODY, ink, bold=selected, center=True)
    if len(label) <= 2 or label.isdecimal():
        return pressable(name or label, words, action, color, square=True, selected=selected)
    padding = ft.Padding.symmetric(horizontal=t.PAD, vertical=t.TIGHT)
    return tappable(name or label, words, action, color=color, padding=padding, selected=selected)


def chips(
    options: Iterable[T],
    chosen: T | None,
    choose: Callable[[T], Action],
    label: Callable[[T], str] = str,
    name: str = "{}",
) -> list[ft.Control]:
    """One chip for each option. `name` is a pattern for their accessible names, such as "Annex cost {}"."""
    return [
        chip(label(option), partial(choose, option), option == chosen, name=name.replace("{}", label(option), 1))
        for option in options
    ]


def seat_chip(player: int, label: str, action: Action, selected: bool, name: str) -> ft.Control:
    """One of a row of players that is shared out evenly. The disc tells them apart when names are cut."""
    face = column(seat_disc(player, 18), text(label, t.SMALL, bold=selected, lines=1), gap=2, center=True)
    color, outline = (t.ACCENT_SOFT, t.ACCENT) if selected else (t.PANEL, None)
    return tappable(name, face, action, color=color, outline=outline, padding=t.TIGHT, selected=selected)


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
) -> ft.Control:
    """A line of a list. With an action the whole line is one button; without, `trail` may hold buttons."""
    content = row(
        lead if lead is None or isinstance(lead, ft.Control) else icon(lead, 24, t.ACCENT),
        column(text(title), note(detail) if detail else None, gap=2, expand=True),
        trail,
        gap=t.PAD,
    )
    padding = ft.Padding.symmetric(horizontal=t.PAD, vertical=t.GAP)
    if action is None:
        return _card(content, color, padding)
    spoken_name = name or (f"{title}. {detail}" if detail else title)
    return tappable(spoken_name, content, action, color=color, padding=padding, selected=selected)


def switch(title: str, on: bool, change: Callable[[bool], Action], detail: str = "") -> ft.Control:
    mark = icon(ft.Icons.TOGGLE_ON if on else ft.Icons.TOGGLE_OFF_OUTLINED, 36, t.ACCENT if on else t.MUTED)
    return item(title, detail, partial(change, not on), trail=mark, name=f"{title}, {'on' if on else 'off'}")


def stepper(
    title: str,
    value: int,
    change: Callable[[int], Action],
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
    words = column(text(title), note(detail) if detail else None, gap=2, expand=True)
    padding = ft.Padding.only(left=t.PAD, top=t.TIGHT, right=t.TIGHT, bottom=t.TIGHT)
    return _card(row(lead, words, controls), t.PANEL, padding)


def field(
    label: str,
    value: str,
    change: Callable[[str], object],
    *,
    tag: object = None,
    expand: bool = False,
    select: bool = False,
    hint: str | None = None,
) -> ft.Control:
    """`value` is only its first text: give it another `tag` to set it again. With `select`, typing replaces it."""
    box = ft.TextField(
        value=value,
        label=label,
        hint_text=hint,
        on_change=_typed,
        on_focus=_select_all if select else None,
        data=change,
        autocorrect=False,
        border=ft.OutlineInputBorder(border_radius=t.RADIUS, side=ft.BorderSide(1, ft.Colors.OUTLINE)),
        text_size=t.BODY + 1,
        expand=expand or None,
    )
    return tagged(box, (label, tag))


def meter(share: float, color: str = t.ACCENT) -> ft.Control:
    filled = round(100 * max(0.0, min(1.0, share)))
    parts: list[ft.Control] = [
        lean.Box(bgcolor=shade, expand=part) for shade, part in ((color, filled), (t.RAISED, 100 - filled)) if part
    ]
    bar = lean.Row(parts, spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
    return lean.Box(bar, height=6, border_radius=3, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)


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
        _present((top, tagged(scroller(body, gap), tag), *bottom)),
        spacing=gap,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    padding = ft.Padding.symmetric(horizontal=t.GAP, vertical=t.TIGHT)
    return lean.Box(lean.Box(parts, width=width, padding=padding), alignment=ft.Alignment.TOP_CENTER)


def backdrop(content: ft.Control, action: Action) -> ft.Control:
    """Takes the taps that no button inside takes. Screen readers pass over it."""
    return ft.GestureDetector(content, on_tap=_tapped, data=Button("", action), exclude_from_semantics=True)


def banner(title: str, detail: str, done: Action) -> ft.Control:
    """Above a whole screen, for as long as it shows something other than the present."""
    line = item(title, detail, lead=ft.Icons.HISTORY, trail=button("Done", done, "primary"), color=None)
    return lean.Box(lean.Box(line, width=t.COLUMN), bgcolor=t.GOLD_SOFT, alignment=ft.Alignment.CENTER)
