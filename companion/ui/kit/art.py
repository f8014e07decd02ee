"""The app's pictures. They are drawn in `art/drawings.svg`, and a browser fetches each once."""

import flet as ft

from companion.ui.kit import lean

folder = "art"
"""Beside the web page. A native app names the folder on its disk."""


def image(name: str) -> ft.DecorationImage:
    """It fills what it decorates, and loses its edges if their shapes differ."""
    return ft.DecorationImage(src=f"{folder}/{name}.webp", fit=ft.BoxFit.COVER, filter_quality=ft.FilterQuality.LOW)


def piece(name: str, size: float, on: ft.Control | None = None) -> ft.Control:
    """A token, a planet or a ship, perhaps with a number on it."""
    return lean.Art(on, image=image(name), width=size, height=size, alignment=ft.Alignment.CENTER if on else None)


def wear(page: ft.Page, *, light: bool) -> None:
    """A theme, with its sky behind every screen."""
    page.theme_mode = ft.ThemeMode.LIGHT if light else ft.ThemeMode.DARK
    page.bgcolor = ft.Colors.TRANSPARENT
    page.decoration = ft.BoxDecoration(image=image("sky-light" if light else "sky-dark"))
