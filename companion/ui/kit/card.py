"""A playing card: a picture, what it does, and a gold foot. Like cardboard, it is the same in both themes."""

from typing import NamedTuple

import flet as ft

from companion.ui.kit import art, kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.layout import present

LETTER = 0.53
"""The width of a letter in a long word, as a share of its size."""
CORNER = 6
WIDEST_PICTURE = 3.3
"""As a multiple of its height."""


class Room(NamedTuple):
    """The least size of a card, or the width of a row of them, and how much the browser enlarges text."""

    width: float
    height: float
    text_scale: float = 1


def card(
    picture: str,
    height: float,
    words: ft.Control | None = None,
    *,
    foot: ft.Control | None = None,
    edge: str = t.CARD_EDGE,
    width: float = 0,
) -> ft.Container:
    """`height` is the picture's. In a row of even cards, the words take up the slack."""
    # On a wide card the picture keeps its subject whole, and fades into the card at its sides.
    margin = ft.Margin.symmetric(horizontal=max(0, width - WIDEST_PICTURE * height) / 2)
    face = lean.Column(
        present([lean.Art(image=art.image(picture), height=height, margin=margin), words, foot or lean.Strut()]),
        spacing=0,
        alignment=ft.MainAxisAlignment.SPACE_BETWEEN,
        horizontal_alignment=ft.CrossAxisAlignment.STRETCH,
    )
    return framed(face, edge)


def framed(
    face: ft.Control, edge: str = t.CARD_EDGE, color: str = t.CARD, padding: ft.PaddingValue = 1.5
) -> ft.Container:
    """The edge covers the square corners of what is inside, which is far cheaper than clipping them."""
    rim = ft.BoxDecoration(border=ft.Border.all(2, edge), border_radius=CORNER)
    return lean.Card(
        face,
        bgcolor=color,
        foreground_decoration=rim,
        padding=padding,
        border_radius=CORNER,
        clip_behavior=kit.UNCLIPPED,
    )


def wording(words: str, size: int, *, bold: bool = False, margin: int = 1) -> ft.Control:
    return kit.text(words, size, t.ON_CARD, bold=bold, center=True, margin=margin)


def foot(words: str, size: int, padding: int = 1) -> ft.Control:
    return lean.Box(
        kit.text(words, size, t.CARD_GOLD, center=True),
        bgcolor=t.CARD_FOOT,
        padding=padding,
    )


def whole_card(picture: str, text: str) -> ft.Control:
    """As it would be held up to be read. Any second line of the text is its foot."""
    words, _, bonus = text.partition("\n")
    face = card(
        picture, 150, wording(words, t.BODY + 1, margin=t.PAD), foot=foot(bonus, t.BODY, t.GAP) if bonus else None
    )
    return lean.Box(lean.Box(face, width=280), alignment=ft.Alignment.CENTER)


def thumbnail(picture: str, height: float = 42) -> ft.Control:
    """Its picture alone, to go beside a line of text."""
    return lean.Art(image=art.image(picture), width=1.6 * height, height=height, border_radius=t.TIGHT)


def fitting(words: str, room: Room, suits: int) -> int:
    """As large as suits the card, but small enough that no word is broken."""
    whole = (room.width - 6) / room.text_scale / LETTER / max(map(len, words.split()))
    return max(t.TINY - 2, min(suits, int(whole)))
