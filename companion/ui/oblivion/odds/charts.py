"""The two charts. Each is described in words too, for screen readers. Slow to import."""

from collections.abc import Sequence
from typing import Any

import flet as ft
import flet_charts as charts

from companion.core.odds.exact import percentage
from companion.oblivion.odds.prospects import Odds
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.regions import tagged
from companion.ui.oblivion.odds.parts import said

HEIGHT = 150


def _line(points: Sequence[tuple[float, float]], color: str, dot: float = 0, **looks: Any) -> Any:
    return charts.LineChartData(
        points=[charts.LineChartDataPoint(x, round(100 * y, 2)) for x, y in points],
        color=color,
        point=charts.ChartCirclePoint(color=color, radius=dot) if dot else None,
        **looks,
    )


def _axis(marks: Sequence[int], unit: str, size: int, spacing: int) -> Any:
    texts = (ft.Container(kit.text(f"{mark}{unit}", t.TINY, t.MUTED), padding=t.TIGHT) for mark in marks)
    labels = [charts.ChartAxisLabel(value=mark, label=text) for mark, text in zip(marks, texts, strict=True)]
    return charts.ChartAxis(labels=labels, label_size=size, label_spacing=spacing)


def _chart(words: str, lines: list[Any], last: int, margin: float, marks: Sequence[int]) -> ft.Control:
    rules = [_line([(-margin, mark / 100), (last + margin, mark / 100)], t.LINE, stroke_width=1) for mark in marks]
    chart = charts.LineChart(
        data_series=[*rules, *lines],
        interactive=False,
        min_x=-margin,
        max_x=last + margin,
        min_y=0,
        max_y=100 if marks[-1] == 90 else marks[-1],
        left_axis=_axis(marks, "%", 42, 5),
        bottom_axis=_axis(range(0, last + 1, 1 if last <= 12 else 2 if last <= 24 else 5), "", 24, 1),
        height=HEIGHT,
    )
    return kit.spoken(words, ft.Container(tagged(chart, words), padding=ft.Padding.only(top=t.GAP, right=t.GAP)))


def curve_chart(curve: Sequence[Odds], draws: int) -> ft.Control:
    """The chance against the number of tokens drawn, with the present draw marked. Estimates are dashed."""
    points = [(at, float(odds.chance)) for at, odds in enumerate(curve)]
    sure = next((at for at, odds in enumerate(curve) if odds.doubt), len(curve))
    looks: dict[str, Any] = {"stroke_width": 3, "below_line_bgcolor": t.tint(t.ACCENT, 0.15)}
    lines = [_line(points[:sure], t.ACCENT, **looks)]
    if sure < len(curve):
        lines.append(_line(points[max(0, sure - 1) :], t.ACCENT, dash_pattern=[6, 5], **looks))
    lines.append(_line(points[draws : draws + 1], t.GOLD, dot=6))
    words = ", ".join(f"{at}: {said(odds, 0)}" for at, odds in enumerate(curve))
    return _chart(f"Chart of the chance by tokens drawn. {words}", lines, len(curve) - 1, 0, (0, 50, 90))


def histogram_chart(subject: str, shares: Sequence[float], expected: Sequence[Odds]) -> ft.Control:
    """A bar for how often the trials drew each amount, under the curve of what the odds say."""
    corners = ((-0.35, 0), (-0.35, 1), (0.35, 1), (0.35, 0))
    outline = [(amount + side, share * up) for amount, share in enumerate(shares) for side, up in corners]
    exact = [(amount, float(odds.chance)) for amount, odds in enumerate(expected)]
    top = min(100, 20 * (int(5 * max(*shares, *(y for _, y in exact))) + 1))
    lines = [
        _line(outline, t.ACCENT, stroke_width=1, below_line_bgcolor=t.tint(t.ACCENT, 0.55)),
        _line(exact, t.GOLD, dot=4),
    ]
    pairs = enumerate(zip(shares, expected, strict=True))
    words = ", ".join(f"{amount}: {percentage(share)} against {said(odds)}" for amount, (share, odds) in pairs)
    return _chart(f"Histogram of {subject} drawn. {words}", lines, len(shares) - 1, 0.5, (0, top // 2, top))
