"""Drawings on a night sky, the same in both themes."""

import math
from collections.abc import Sequence
from random import Random

import flet as ft
import flet.canvas as cv

from companion.ui.kit import art, kit
from companion.ui.kit import theme as t
from companion.ui.kit.regions import tagged

Point = tuple[float, float]

WIDTH = 360
"""A drawing is planned at this width, and scaled to the one that it gets."""
WHITE, PALE, BLUE, GOLD = (t.DARK[name] for name in ("on_surface", "on_surface_variant", "primary", "tertiary"))
CARD, EDGE = "#222d58", "#56649b"


class Picture:
    """Shapes are painted in order, and icons lie above them all. Things are placed by their centres."""

    def __init__(self, width: float, height: float = 240) -> None:
        self._scale = width / WIDTH
        self._height = height
        self._shapes: list[cv.Shape] = []
        self._icons: list[ft.Control] = []
        scatter = Random(7)
        self._stars = [(scatter.uniform(0, WIDTH), scatter.uniform(0, height)) for _ in range(int(height) // 3)]

    def _at(self, point: Point) -> Point:
        return round(point[0] * self._scale, 1), round(point[1] * self._scale, 1)

    def _pen(self, color: str, width: float, dashed: bool = False) -> ft.Paint:
        return ft.Paint(
            color=color,
            style=ft.PaintingStyle.STROKE,
            stroke_width=width * self._scale,
            stroke_cap=ft.StrokeCap.ROUND,
            stroke_join=ft.StrokeJoin.ROUND,
            stroke_dash_pattern=[3 * self._scale, 5 * self._scale] if dashed else None,
        )

    def _shaded(self, at: Point, radius: float, colors: tuple[str, str, str], light: Point, reach: float) -> None:
        gradient = ft.PaintRadialGradient(self._at(light), reach * self._scale, list(colors), [0, 0.5, 1])
        self._shapes.append(cv.Circle(*self._at(at), radius * self._scale, ft.Paint(gradient=gradient)))

    def glow(self, at: Point, radius: float, color: str) -> None:
        self._shaded(at, radius, (t.tint(color, 0.42), t.tint(color, 0.12), t.tint(color, 0)), at, radius)

    def circle(self, at: Point, radius: float, color: str) -> None:
        self._shapes.append(cv.Circle(*self._at(at), radius * self._scale, ft.Paint(color=color)))

    def ring(self, at: Point, radius: float, color: str, width: float = 1.5, dashed: bool = False) -> None:
        self._shapes.append(cv.Circle(*self._at(at), radius * self._scale, self._pen(color, width, dashed)))

    def planet(self, at: Point, radius: float, day: str, dusk: str) -> None:
        """A ball lit from the upper left."""
        self._shaded(at, radius, (day, dusk, t.INK), (at[0] - radius * 0.45, at[1] - radius * 0.5), radius * 1.9)

    def coin(self, at: Point, radius: float, color: str, mark: ft.IconData | str) -> None:
        self.circle((at[0], at[1] + radius * 0.14), radius, t.tint(color, 0.45))
        self.circle(at, radius, color)
        self.ring(at, radius * 0.86, t.tint(t.INK, 0.18), radius * 0.05)
        if isinstance(mark, str):
            self.label(at, mark, radius * 1.15, t.INK, bold=True)
        else:
            self.icon(at, mark, radius * 1.2, t.INK)

    def card(self, at: Point, size: Point, fill: str | None = CARD, edge: str = EDGE) -> None:
        """With no fill, the dashed outline of a place for one."""
        box = (*self._at((at[0] - size[0] / 2, at[1] - size[1] / 2)), *self._at(size), 8 * self._scale)
        if fill:
            self._shapes.append(cv.Rect(*box, paint=ft.Paint(color=fill)))
        self._shapes.append(cv.Rect(*box, paint=self._pen(edge, 1.5, dashed=fill is None)))

    def polygon(self, corners: Sequence[Point], color: str) -> None:
        first, *others = map(self._at, corners)
        outline = [cv.Path.MoveTo(*first), *(cv.Path.LineTo(*corner) for corner in others)]
        self._shapes.append(cv.Path(outline, ft.Paint(color=color)))

    def line(self, start: Point, end: Point, color: str, width: float = 2) -> None:
        self._shapes.append(cv.Line(*self._at(start), *self._at(end), self._pen(color, width)))

    def arrow(self, start: Point, end: Point, color: str, via: Point | None = None, dashed: bool = False) -> None:
        via = via or start
        shaft = [cv.Path.MoveTo(*self._at(start)), cv.Path.QuadraticTo(*self._at(via), *self._at(end))]
        self._shapes.append(cv.Path(shaft, self._pen(color, 2, dashed)))
        backwards = math.atan2(via[1] - end[1], via[0] - end[0])
        for barb in (backwards - 0.55, backwards + 0.55):
            self.line(end, (end[0] + 8 * math.cos(barb), end[1] + 8 * math.sin(barb)), color)

    def label(self, at: Point, words: str, size: float = 13, color: str = WHITE, bold: bool = False) -> None:
        lines = words.splitlines()
        across, down = size * (max(map(len, lines)) * 0.28 + 0.5), size * (len(lines) * 0.6 + 0.3)
        # A star among letters reads as punctuation.
        self._stars = [(x, y) for x, y in self._stars if abs(x - at[0]) > across or abs(y - at[1]) > down]
        weight = ft.FontWeight.BOLD if bold else None
        style = ft.TextStyle(size=size * self._scale, color=color, weight=weight, height=1.15, letter_spacing=0)
        self._shapes.append(
            cv.Text(*self._at(at), words, style, alignment=ft.Alignment.CENTER, text_align=ft.TextAlign.CENTER)
        )

    def icon(self, at: Point, symbol: ft.IconData, size: float, color: str) -> None:
        left, top = self._at((at[0] - size / 2, at[1] - size / 2))
        self._icons.append(ft.Icon(symbol, size=size * self._scale, color=color, left=left, top=top))

    def piece(self, at: Point, radius: float, name: str) -> None:
        left, top = self._at((at[0] - radius, at[1] - radius))
        self._icons.append(ft.Container(art.piece(name, 2 * radius * self._scale), left=left, top=top))

    def control(self, description: str) -> ft.Control:
        width, height = self._at((WIDTH, self._height))
        faint = cv.Points([*map(self._at, self._stars)], paint=self._pen(t.tint(WHITE, 0.35), 1.2))
        bright = cv.Points([*map(self._at, self._stars[::3])], paint=self._pen(t.tint(WHITE, 0.5), 2))
        sky = ft.Container(
            ft.Stack([cv.Canvas([faint, bright, *self._shapes], width=width, height=height), *self._icons]),
            width=width,
            height=height,
            gradient=ft.RadialGradient(center=ft.Alignment(-0.5, -0.9), radius=1.7, colors=["#1f2b5c", "#0e1430"]),
            border_radius=t.WIDE,
            clip_behavior=ft.ClipBehavior.ANTI_ALIAS,
        )
        # Tagged, so that one drawing replaces another whole.
        return tagged(ft.Container(kit.spoken(description, sky), alignment=ft.Alignment.CENTER), (description, width))
