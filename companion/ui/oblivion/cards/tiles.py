"""Planets, technologies and role cards, as small cards of the Agendas' family. Each shows as much as has been told."""

import flet as ft

from companion.oblivion.model.words import PlanetType, Role
from companion.oblivion.play import ending
from companion.ui.kit import art, card, kit, lean
from companion.ui.kit import theme as t
from companion.ui.oblivion.pieces import PLANET_COLORS, ROLE_COLORS, influence, planet_disc, role_disc

PICTURE = 30
EMPTY = "#8d95ad"


def planet_tile(
    name: str,
    action: kit.Action | None,
    type: PlanetType | None,
    value: int | None,
    label: str = "",
    *,
    up: bool = True,
    chosen: bool | None = None,
) -> ft.Control:
    """A button called `name`. A face-down planet has a dull edge and no value."""
    edge = t.CHOSEN if chosen else PLANET_COLORS[type] if up else t.CARD_EDGE
    return _tile(name, action, planet_disc(type, PICTURE), value if up else None, label, edge, chosen)


def tech_tile(name: str, action: kit.Action | None, value: int | None, label: str = "") -> ft.Control:
    return _tile(name, action, art.piece("technology", 1.2 * PICTURE), value, label, ROLE_COLORS["research"])


def _tile(
    name: str,
    action: kit.Action | None,
    picture: ft.Control,
    value: int | None,
    label: str,
    edge: str,
    chosen: bool | None = None,
) -> ft.Control:
    # The star overlaps the picture, so that both fit the narrowest button.
    picture.margin = None if value is None else ft.Margin.only(right=PICTURE / 3, bottom=t.TIGHT)  # type: ignore[attr-defined]
    top = picture if value is None else ft.Stack([picture, influence(value, 28)], alignment=ft.Alignment.BOTTOM_RIGHT)
    face = kit.column(top, card.wording(label, t.TINY) if label else None, gap=0, center=True)
    tile = card.framed(face, edge, padding=ft.Padding.symmetric(vertical=t.TIGHT))
    return kit.tappable(name, tile, action, selected=chosen, padding=None)


def stack_card(
    role: Role, label: str, left: int | None, height: float, upright: bool = False, tight: bool = False
) -> ft.Control:
    """The top card of a stack, and how many are left."""
    count: ft.Control | None = None if left is None else kit.text(str(left), t.LARGE, t.ON_CARD, bold=True)
    if left and left <= ending.NEAR_CARDS:
        count = lean.Box(kit.text(f" {left} ", t.LARGE, t.INK, bold=True), bgcolor=t.CARD_GOLD, border_radius=t.RADIUS)
    color = EMPTY if left == 0 else ROLE_COLORS[role]
    tall = upright and height > 60
    size = int(height) - 46 if tall else 22 if upright else int(height) // 2
    disc = kit.icon(ft.Icons.LAYERS_CLEAR, size, EMPTY) if left == 0 else role_disc(role, size)
    picture = (
        kit.column(disc, count, gap=1, center=True)
        if tall
        else kit.row(disc, count, gap=2 if upright else 6, center=True)
    )
    letters = t.TINY + (not upright) - tight
    name = lean.Box(
        kit.text(label, letters, t.INK, bold=True, lines=1, center=True),
        bgcolor=color,
    )
    least = lean.Strut(height=height - 3 - t.legible(letters) * t.LINE_HEIGHT)
    top = lean.Art(
        lean.Stack([least, picture], alignment=ft.Alignment.CENTER),
        image=None if left == 0 else art.image(f"stack-{role}"),
    )
    return card.framed(kit.column(top, name, gap=0), color)
