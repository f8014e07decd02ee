"""Scores as a grid and as stacked bars."""

from collections.abc import Sequence

import flet as ft

from companion.oblivion.model.sheet import ScoreLine
from companion.oblivion.model.words import PARTS, Part
from companion.oblivion.score.scoring import LABELS
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.pieces import INFLUENCE

PART_MARKS: dict[Part, tuple[str, ft.IconData]] = {
    "tokens": ("#ffd27a", INFLUENCE),
    "planets": ("#7fdca0", ft.Icons.PUBLIC),
    "techs": ("#6cb6ff", ft.Icons.LIGHTBULB),
    "battlecruiser": ("#ff9a8a", ft.Icons.ROCKET_LAUNCH),
    "other": ("#c9d1e0", ft.Icons.MORE_HORIZ),
}
BAR_HEIGHT = 22


def figure(points: int | None) -> str:
    return "–" if points is None else str(points)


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
            kit.row(kit.disc(*PART_MARKS[part], 18), kit.text(LABELS[part], t.SMALL, expand=True), gap=6),
            values,
        )
        for part in PARTS
        if any(values := [line.parts.get(part) for line in lines]) or part in PARTS[:3]
    ]
    totals = numbers("Total", kit.text("Total", bold=True), [line.score for line in lines], bold=True)
    return kit.panel(across(ft.Container(), heads), *rows, ft.Container(height=1, bgcolor=t.LINE), totals)


def bars(lines: Sequence[ScoreLine]) -> list[ft.Control | None]:
    """One for each line that has any points, all to the same scale."""
    lengths = [sum(max(0, points) for points in line.parts.values() or [line.total]) for line in lines]
    longest = max(lengths)

    def segment(part: Part, points: int) -> ft.Control:
        color, symbol = PART_MARKS[part]
        share = points / longest
        mark = kit.row(
            kit.icon(symbol, 13, t.INK) if share >= 0.14 else None,
            kit.text(str(points), t.TINY, t.INK, bold=True) if share >= 0.04 else None,
            gap=2,
            center=True,
        )
        return ft.Container(mark, bgcolor=color, expand=points, height=BAR_HEIGHT, border_radius=4)

    def bar(line: ScoreLine, length: int) -> ft.Control:
        segments = [segment(part, points) for part, points in line.parts.items() if points > 0]
        whole = ft.Container(bgcolor=t.ACCENT, expand=length, height=t.GAP, border_radius=4)
        rest = ft.Container(expand=longest - length) if length < longest else None
        return kit.row(*segments or [whole], rest, gap=2)

    return [bar(line, length) if length else None for line, length in zip(lines, lengths, strict=True)]
