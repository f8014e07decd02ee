"""One scale of space and type, and the colours of the dark and light themes."""

from contextvars import ContextVar

import flet as ft

APP_NAME = "Oblivion Companion"

TARGET = 48
"""The least height and width of anything that can be tapped."""
TIGHT, GAP, PAD, WIDE = 4, 8, 12, 20
RADIUS = 10
TINY, SMALL, BODY, LARGE, TITLE, HUGE = 11, 13, 15, 18, 22, 32
LINE_HEIGHT = 1.2
COLUMN = 560
"""The widest that one column of content gets."""
TWO_COLUMNS = 760
LEAST_TEXT = ContextVar("least text", default=0)
"""Raised while a screen is built that people read from across the table."""

# Named by use. Each is a slot of the colour scheme, so changing the theme redraws nothing.
BACKGROUND = ft.Colors.SURFACE
PANEL = ft.Colors.SURFACE_CONTAINER
RAISED = ft.Colors.SURFACE_CONTAINER_HIGHEST
LINE = ft.Colors.OUTLINE_VARIANT
TEXT = ft.Colors.ON_SURFACE
MUTED = ft.Colors.ON_SURFACE_VARIANT
ACCENT, ON_ACCENT = ft.Colors.PRIMARY, ft.Colors.ON_PRIMARY
ACCENT_SOFT = ft.Colors.PRIMARY_CONTAINER
GOLD, GOLD_SOFT = ft.Colors.TERTIARY, ft.Colors.TERTIARY_CONTAINER
GOOD, GOOD_SOFT = ft.Colors.SECONDARY, ft.Colors.SECONDARY_CONTAINER
BAD, BAD_SOFT = ft.Colors.ERROR, ft.Colors.ERROR_CONTAINER

INK = "#0b1020"
"""Text and icons on a bright disc, in either theme."""
NIGHT = "#070a18"
CARD, CARD_EDGE, ON_CARD = "#141b3a", "#6675b5", "#f1f4ff"
CARD_FOOT, CARD_GOLD, CHOSEN = "#45330f", "#ffd27a", "#5cf0b4"
SEAT_COLORS = ("#6fd3f7", "#ff9ec4", "#b5e26b", "#ffc477", "#c3adff", "#5fe0c0", "#ff9a8a", "#e3e3e3")

DARK = {
    "surface": "#0b1020",
    "surface_container": "#161d36",
    "surface_container_highest": "#252f52",
    "outline": "#7783ad",
    "outline_variant": "#343f68",
    "on_surface": "#e8ecf8",
    "on_surface_variant": "#aab4d4",
    "primary": "#9dbdff",
    "on_primary": "#0b1020",
    "primary_container": "#22366b",
    "secondary": "#74dba0",
    "secondary_container": "#153b2e",
    "tertiary": "#ffd27a",
    "tertiary_container": "#43351a",
    "error": "#ffa69e",
    "error_container": "#4d2026",
    "inverse_surface": "#e8ecf8",
    "on_inverse_surface": "#0b1020",
}
LIGHT = {
    "surface": "#eef1f9",
    "surface_container": "#ffffff",
    "surface_container_highest": "#dde3f3",
    "outline": "#69739a",
    "outline_variant": "#c3cbe2",
    "on_surface": "#131a33",
    "on_surface_variant": "#475175",
    "primary": "#274fb5",
    "on_primary": "#ffffff",
    "primary_container": "#d3dfff",
    "secondary": "#12663a",
    "secondary_container": "#d2f1de",
    "tertiary": "#7a5200",
    "tertiary_container": "#ffe9b8",
    "error": "#a8231c",
    "error_container": "#ffdcd8",
    "inverse_surface": "#131a33",
    "on_inverse_surface": "#ffffff",
}


def theme(colors: dict[str, str]) -> ft.Theme:
    text = ft.TextTheme(body_medium=ft.TextStyle(height=LINE_HEIGHT, letter_spacing=0))
    in_the_margin = ft.ScrollbarTheme(cross_axis_margin=-6)
    return ft.Theme(
        color_scheme=ft.ColorScheme(**colors),
        scaffold_bgcolor=colors["surface"],
        text_theme=text,
        scrollbar_theme=in_the_margin,
    )


def legible(size: int) -> int:
    return max(size, LEAST_TEXT.get())


def tint(color: str, strength: float = 0.2) -> str:
    """A wash of a bright colour, on which ordinary text stays readable in both themes."""
    return ft.Colors.with_opacity(strength, color)
