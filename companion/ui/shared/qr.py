"""An address for another phone to scan."""

import flet as ft

from companion.ui.kit import theme as t


def qr_code(address: str, size: int) -> ft.Control:
    import segno  # A native app, which shows no code, does not have it.

    png = segno.make(address, error="m").png_data_uri(scale=8, border=3).partition(",")[2]
    return ft.Image(png, width=size, height=size, border_radius=t.RADIUS, semantics_label="QR code")
