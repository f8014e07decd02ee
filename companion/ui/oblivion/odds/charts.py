"""The two charts. Each is described in words too, for screen readers."""

from collections.abc import Sequence
from typing import Any

import flet as ft

from companion.core.odds.exact import percentage
from companion.oblivion.odds.prospects import Odds
from companion.ui.kit import plots
from companion.ui.kit import theme as t
from companion.ui.oblivion.odds.figures import said

HEIGHT = 150


def curve_chart(curve: Sequence[Odds], draws: int) -> ft.Control:
    """The chance against the number of tokens drawn, with the present draw marked. Estimates are dashed."""
    points = [(at, 100 * float(odds.chance)) for at, odds in enumerate(curve)]
    sure = next((at for at, odds in enumerate(curve) if odds.doubt), len(curve))
    style: dict[str, Any] = {"stroke_width": 3, "below_line_bgcolor": t.tint(t.ACCENT, 0.15)}
    lines = [plots.line(points[:sure], t.ACCENT, **style)]
    if sure < len(curve):
        lines.append(plots.line(points[max(0, sure - 1) :], t.ACCENT, dash_pattern=[6, 5], **style))
    lines.append(plots.line(points[draws : draws + 1], t.GOLD, dot=6))
    words = "Chart of the chance by tokens drawn. " + ", ".join(
        f"{at}: {said(odds, 0)}" for at, odds in enumerate(curve)
    )
    return plots.chart(words, lines, (0, len(curve) - 1), 100, (0, 50, 90), "%", height=HEIGHT)


def histogram_chart(subject: str, shares: Sequence[float], expected: Sequence[Odds]) -> ft.Control:
    """A bar for how often the trials drew each amount, under the curve of what the odds say."""
    corners = ((-0.35, 0), (-0.35, 1), (0.35, 1), (0.35, 0))
    outline = [(amount + side, 100 * share * up) for amount, share in enumerate(shares) for side, up in corners]
    exact = [(amount, 100 * float(odds.chance)) for amount, odds in enumerate(expected)]
    top = min(100, 20 * (int(max(y for _, y in outline + exact) / 20) + 1))
    lines = [
        plots.line(outline, t.ACCENT, stroke_width=1, below_line_bgcolor=t.tint(t.ACCENT, 0.55)),
        plots.line(exact, t.GOLD, dot=4),
    ]
    pairs = enumerate(zip(shares, expected, strict=True))
    words = ", ".join(f"{amount}: {percentage(share)} against {said(odds)}" for amount, (share, odds) in pairs)
    span, ys = (-0.5, len(shares) - 0.5), (0, top // 2, top)
    return plots.chart(f"Histogram of {subject} drawn. {words}", lines, span, top, ys, "%", height=HEIGHT)
