"""Line charts. Their library is slow to import, so it is loaded for the first one that is drawn."""

from collections.abc import Iterable, Sequence
from math import gcd
from typing import Any

import flet as ft

from companion.ui.kit import theme as t
from companion.ui.kit.regions import tagged
from companion.ui.kit.words import spoken, text


def line(points: Iterable[tuple[float, float]], color: str, dot: float = 0, **style: Any) -> Any:
    import flet_charts as fch

    return fch.LineChartData(
        points=[fch.LineChartDataPoint(x, round(y, 2)) for x, y in points],
        color=color,
        point=fch.ChartCirclePoint(color=color, radius=dot) if dot else None,
        **style,
    )


def marks(top: int, most: int) -> range:
    """Round numbers from 0 to `top`, in `most` steps or fewer."""
    return range(0, top + 1, next((step for step in (1, 2, 5, 10, 20, 50) if top <= most * step), top // most))


def chart(
    words: str, lines: Sequence[Any], xs: tuple[float, float], top: int, ys: Sequence[int], unit: str = "", **style: Any
) -> ft.Control:
    """It spans `xs` and rises to `top`, with a rule at each of `ys`. A screen reader says the `words`."""
    import flet_charts as fch

    def axis(values: Sequence[int], unit: str, size: int) -> fch.ChartAxis:
        texts = {at: ft.Container(text(f"{at}{unit}", t.TINY, t.MUTED), padding=t.TIGHT) for at in values}
        labels = [fch.ChartAxisLabel(value=at, label=label) for at, label in texts.items()]
        return fch.ChartAxis(labels=labels, label_size=size, label_spacing=gcd(*values) or 1)

    drawn = fch.LineChart(
        data_series=[*(line(((x, y) for x in xs), t.LINE, stroke_width=1) for y in ys), *lines],
        interactive=False,
        min_x=xs[0],
        max_x=xs[1],
        min_y=0,
        max_y=top,
        left_axis=axis(ys, unit, 42 if unit else 32),
        bottom_axis=axis(marks(int(xs[1]), 12), "", 24),
        **style,
    )
    return spoken(words, ft.Container(tagged(drawn, words), padding=ft.Padding.only(top=t.GAP, right=t.GAP)))
