"""Text and small marks, and what a screen reader says for a drawing."""

from collections.abc import Iterable
from functools import partial
from typing import Any

import flet as ft

from companion.ui.kit import art, lean
from companion.ui.kit import theme as t
from companion.ui.kit.layout import UNCLIPPED, Items, column, present

SHORT_NAME = 12


def text(
    words: str,
    size: int = t.BODY,
    color: str = t.TEXT,
    *,
    bold: bool = False,
    lines: int | None = None,
    center: bool = False,
    expand: bool = False,
    **rest: Any,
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
        **rest,
    )


async def gauge(event: Any) -> None:
    """For the `on_size_change` of a single line, since Flet does not say how much the browser enlarges text."""
    shell, scale = event.page.data, max(1, round(4 * event.height / (event.control.size * t.LINE_HEIGHT)) / 4)
    if scale != shell.text_scale:
        await shell.perform(partial(setattr, shell, "text_scale", scale))


def short(name: str, among: Iterable[str] = ()) -> str:
    """A player's name for a title or a button, where the words after it must not be pushed out."""

    def forms(whole: str) -> list[str]:
        words = whole.split()
        first = words[0] if len(words[0]) <= SHORT_NAME else words[0][: SHORT_NAME - 1] + "…"
        return [first, f"{words[0][: SHORT_NAME - 3]} {words[-1][0]}.", f"{whole[:5]}…{whole[-6:]}"]

    if len(name) <= SHORT_NAME:
        return name
    taken = {form for other in among if other not in (name, "") for form in (other, *forms(other))}
    return next((form for form in forms(name) if form not in taken), name)


def note(words: str, *, center: bool = False) -> ft.Text:
    return text(words, t.SMALL, t.MUTED, center=center)


def heading(words: str) -> ft.Control:
    title = lean.Semantics(header=True, container=True, content=text(words, t.SMALL, t.ACCENT, bold=True))
    return lean.Box(title, padding=ft.Padding.only(top=t.GAP, left=t.TIGHT))


def section(title: str, parts: Items, gap: int = t.GAP) -> ft.Control | None:
    """Parts under a heading. Without any, the heading is left out too."""
    shown = present(parts)
    return column(heading(title), *shown, gap=gap) if shown else None


def icon(symbol: ft.IconData, size: int = 20, color: str = t.MUTED) -> ft.Icon:
    return lean.Icon(symbol, size=size, color=color)


def spoken(words: str, content: ft.Control, *, expand: bool = False, live: bool = False) -> ft.Control:
    """Something drawn, with the words that a screen reader says for it."""
    return lean.Semantics(
        label=words, content=content, container=True, exclude_semantics=True, live_region=live, expand=expand or None
    )


def disc(color: str, mark: ft.IconData | str, size: int = 28) -> ft.Control:
    """An icon or a number on a bright circle."""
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


def ship(player: int, size: int = 32) -> ft.Control:
    """Each seat has its own shape and colour."""
    return art.piece(f"seat-{player}", size)


def meter(share: float, color: str = t.ACCENT) -> ft.Control:
    filled = round(100 * max(0.0, min(1.0, share)))
    parts: list[ft.Control] = [
        lean.Box(bgcolor=shade, expand=part) for shade, part in ((color, filled), (t.RAISED, 100 - filled)) if part
    ]
    bar = lean.Row(parts, spacing=0, vertical_alignment=ft.CrossAxisAlignment.STRETCH)
    return lean.Box(bar, height=6, border_radius=3, clip_behavior=ft.ClipBehavior.ANTI_ALIAS)
