"""Scores as a grid, as stacked bars and as lines over the rounds."""

from collections.abc import Sequence

import flet as ft

from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.model.words import PARTS, Part
from companion.oblivion.score.scoring import LABELS
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.looks import INFLUENCE

PART_LOOKS: dict[Part, tuple[str, ft.IconData]] = {
    "tokens": ("#ffd27a", INFLUENCE),
    "planets": ("#7fdca0", ft.Icons.PUBLIC),
    "techs": ("#6cb6ff", ft.Icons.LIGHTBULB),
    "battlecruiser": ("#ff9a8a", ft.Icons.ROCKET_LAUNCH),
    "other": ("#c9d1e0", ft.Icons.MORE_HORIZ),
}
BAR_HEIGHT = 22
DASHES = ([24, 0], [10, 4, 10, 4], [3, 4, 3, 4, 3, 4, 3, 4], [17, 4, 3, 4], [6, 12, 6, 12])
"""By seat, so that lines are not told apart by colour alone."""


def figure(points: int | None) -> str:
    return "–" if points is None else str(points)


def influence(total: int | None) -> str:
    return "no score" if total is None else f"{total} Influence"


def made_of(line: ScoreLine) -> str:
    return ", ".join(f"{LABELS[part]} {points}" for part, points in line.parts.items() if points)


def grid(names: Sequence[str], lines: Sequence[ScoreLine]) -> ft.Control:
    """The whole sheet, as it would be on paper. It is also the key to the bars' colours."""

    def across(first: ft.Control, cells: Sequence[ft.Control]) -> ft.Control:
        centred = (ft.Container(cell, alignment=ft.Alignment.CENTER, expand=True) for cell in cells)
        return kit.row(ft.Container(first, width=116), *centred, gap=0)

    def numbers(label: str, first: ft.Control, values: Sequence[int | None], bold: bool = False) -> ft.Control:
        said = ", ".join(f"{name} {figure(value)}" for name, value in zip(names, values, strict=True))
        cells = [kit.text(figure(value), color=t.TEXT if value else t.MUTED, bold=bold) for value in values]
        return kit.spoken(f"{label}: {said}", across(first, cells))

    heads = [
        kit.column(kit.ship(seat, 26), kit.text(name, t.TINY, lines=1), gap=2, center=True)
        for seat, name in enumerate(names)
    ]
    rows = [
        numbers(
            LABELS[part],
            kit.row(kit.disc(*PART_LOOKS[part], 18), kit.text(LABELS[part], t.SMALL, expand=True), gap=6),
            values,
        )
        for part in PARTS
        if any(values := [line.parts.get(part) for line in lines]) or part in PARTS[:3]
    ]
    totals = numbers("Total", kit.text("Total", bold=True), [line.score for line in lines], bold=True)
    return kit.panel(across(ft.Container(), heads), *rows, ft.Container(height=1, bgcolor=t.LINE), totals)


def bar_length(line: ScoreLine) -> int:
    return sum(max(0, points) for points in line.parts.values() or [line.total])


def stacked_bar(line: ScoreLine, longest: int) -> ft.Control:
    def segment(part: Part, points: int) -> ft.Control:
        color, symbol = PART_LOOKS[part]
        share = points / longest
        mark = kit.row(
            kit.icon(symbol, 13, t.INK) if share >= 0.14 else None,
            kit.text(str(points), t.TINY, t.INK, bold=True) if share >= 0.04 else None,
            gap=2,
            center=True,
        )
        return ft.Container(mark, bgcolor=color, expand=points, height=BAR_HEIGHT, border_radius=4)

    segments = [segment(part, points) for part, points in line.parts.items() if points > 0]
    if not line.parts:
        segments = [ft.Container(bgcolor=t.ACCENT, expand=line.total, height=t.GAP, border_radius=4)]
    rest = longest - bar_length(line)
    return kit.row(*segments, ft.Container(expand=rest) if rest else None, gap=2)


def rounds_chart(title: str, names: Sequence[str], rounds: dict[int, list[int]]) -> ft.Control:
    import flet_charts as fch  # Slow to import, and only this chart needs it.

    def axis(top: int) -> tuple[fch.ChartAxis, int]:
        step = next((step for step in (1, 2, 5, 10, 20, 50) if top <= 6 * step), top // 6)
        labels = [fch.ChartAxisLabel(value=at, label=kit.note(str(at))) for at in range(0, top + step, step)]
        return fch.ChartAxis(labels=labels, label_size=26, label_spacing=step, show_max=top % step == 0), step

    top = max(1, *(max(totals) for totals in rounds.values()))
    (left, step), (bottom, _) = axis(top), axis(max(rounds))
    lines = [
        fch.LineChartData(
            points=[fch.LineChartDataPoint(round_, totals[seat]) for round_, totals in rounds.items()],
            color=t.SEAT_COLORS[seat],
            stroke_width=3,
            dash_pattern=DASHES[seat],
        )
        for seat in range(len(names))
    ]
    chart = fch.LineChart(
        data_series=lines,
        left_axis=left,
        bottom_axis=bottom,
        horizontal_grid_lines=fch.ChartGridLines(interval=step, color=t.LINE, width=1),
        # The seats' colours are bright, so they need a dark ground in the light theme too.
        bgcolor=t.INK,
        min_y=0,
        max_y=top,
        interactive=False,
        height=190,
    )
    said = "; ".join(
        f"{name}: {', '.join(str(totals[seat]) for round_, totals in rounds.items() if round_)}"
        for seat, name in enumerate(names)
    )
    key = kit.wrap((_key(seat, name) for seat, name in enumerate(names)), t.PAD)
    drawn = ft.Container(chart, padding=ft.Padding.only(top=t.GAP, right=t.GAP))
    return kit.panel(kit.spoken(f"{title}. {said}", kit.column(kit.note(title), drawn, gap=0)), key)


def _key(seat: int, name: str) -> ft.Control:
    dashes: list[ft.Control] = [
        ft.Container(width=length, height=3, bgcolor=None if place % 2 else t.SEAT_COLORS[seat])
        for place, length in enumerate(DASHES[seat][:-1])
    ]
    sample = ft.Container(ft.Row(dashes, spacing=0, tight=True), bgcolor=t.INK, padding=6, border_radius=4)
    return ft.Row([sample, kit.text(name, t.SMALL)], spacing=t.TIGHT, tight=True)
