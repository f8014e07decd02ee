"""Planets and technologies, as small cards of the Agendas' family. Each shows as much as has been told."""

import flet as ft

from companion.oblivion.model.words import PlanetType
from companion.ui.kit import art, card, kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.looks import PLANET_COLORS, ROLE_COLORS, influence, planet_disc

PICTURE = 30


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
    tile = card.framed(face, edge)
    tile.padding = ft.Padding.symmetric(vertical=6)
    return kit.pressable(name, tile, action, selected=chosen)
