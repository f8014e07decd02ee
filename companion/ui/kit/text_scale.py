"""How much the browser enlarges text. Flet does not say, so a line on the screen is measured."""

from typing import Any

import flet as ft

from companion.ui.kit import theme as t

_KEY = "text scale"


def text_scale(page: ft.Page) -> float:
    """1 until a gauge has been drawn."""
    return float(page.session.store.get(_KEY) or 1)


def gauge(line: ft.Text) -> ft.Text:
    """Have a single line of text report its height. The screen is drawn again only if the scale is new."""
    line.on_size_change = _measured
    return line


async def _measured(event: Any) -> None:
    scale = max(1, round(4 * event.height / (event.control.size * t.LINE_HEIGHT)) / 4)
    if scale != text_scale(event.page):
        await event.page.data.perform(lambda: event.page.session.store.set(_KEY, scale))
