"""An address as a QR code."""

import io

import segno


def png(address: str) -> str:
    """In base 64."""
    return segno.make(address, error="m").png_data_uri(scale=8, border=3).partition(",")[2]


def show(address: str) -> None:
    """The blocks are the code's light parts, so they get colours of their own: a light terminal would invert them."""
    from rich.console import Console

    blocks = io.StringIO()
    segno.make(address, error="l").terminal(blocks, compact=True, border=2)
    Console().print(blocks.getvalue().rstrip("\n"), style="#ffffff on #000000", highlight=False, soft_wrap=True)
