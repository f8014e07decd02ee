"""Rows, columns and panels."""

from collections.abc import Iterable

import flet as ft

from companion.ui.kit import lean
from companion.ui.kit import theme as t

Items = Iterable[ft.Control | None]
Parts = list[ft.Control | None]
"""What a screen or a sheet is made of. None is left out."""
UNCLIPPED = ft.ClipBehavior.NONE
"""Flet clips whatever has round corners, which the browser pays for in every frame."""


def present(parts: Items) -> list[ft.Control]:
    return [part for part in parts if part is not None]


def row(*parts: ft.Control | None, gap: int = t.GAP, center: bool = False, expand: bool = False) -> ft.Row:
    alignment = ft.MainAxisAlignment.CENTER if center else ft.MainAxisAlignment.START
    return lean.Row(present(parts), spacing=gap, alignment=alignment, expand=expand or None)


def column(*parts: ft.Control | None, gap: int = t.GAP, center: bool = False, expand: bool = False) -> ft.Column:
    across = ft.CrossAxisAlignment.CENTER if center else ft.CrossAxisAlignment.STRETCH
    return lean.Column(present(parts), spacing=gap, horizontal_alignment=across, tight=True, expand=expand or None)


def wrap(parts: Items, gap: int = t.GAP) -> ft.Row:
    return lean.Row(present(parts), spacing=gap, run_spacing=gap, wrap=True)


def even(parts: Items, gap: int = t.GAP) -> ft.Row:
    """A row whose parts share its width equally and are all as tall as the tallest."""
    cells = present(parts)
    for cell in cells:
        cell.expand = cell.expand or 1
    return lean.Row(cells, spacing=gap, intrinsic_height=True, vertical_alignment=ft.CrossAxisAlignment.STRETCH)


def grid(parts: Items, columns: int, gap: int = t.GAP, *, expand: bool = False) -> ft.Column:
    cells = present(parts)
    cells += [lean.Strut() for _ in range(-len(cells) % columns)]
    return column(
        *(even(cells[at : at + columns], gap) for at in range(0, len(cells), columns)), gap=gap, expand=expand
    )


def scroller(parts: Items, gap: int = t.GAP) -> ft.Column:
    cue = ft.Scrollbar(thumb_visibility=True, thickness=3, interactive=False)
    across = ft.CrossAxisAlignment.STRETCH
    return lean.Column(present(parts), spacing=gap, horizontal_alignment=across, scroll=cue, expand=True)


def rounded(content: ft.Control, color: str | None, padding: ft.PaddingValue) -> ft.Container:
    return lean.Box(content, bgcolor=color, border_radius=t.RADIUS, padding=padding, clip_behavior=UNCLIPPED)


def panel(
    *parts: ft.Control | None, color: str = t.PANEL, gap: int = t.GAP, padding: ft.PaddingValue = t.PAD
) -> ft.Container:
    return rounded(column(*parts, gap=gap), color, padding)
