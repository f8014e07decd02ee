"""One colour and one picture for each role, planet type and token."""

from collections import Counter
from collections.abc import Sequence

import flet as ft

from companion.core.text import listed
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FACES, Face, PlanetType, Role, Stack, title
from companion.ui.kit import art, kit
from companion.ui.kit import theme as t

ROLE_COLORS: dict[Role, str] = {
    "survey": "#5fd68a",
    "warfare": "#ff7b72",
    "colonize": "#ffa657",
    "produce": "#f5dd5d",
    "trade": "#c79bff",
    "research": "#6cb6ff",
    "politics": "#c9d1e0",
}
PLANET_COLORS: dict[PlanetType | None, str] = {
    "advanced": "#c7b3ff",
    "fertile": "#7fdca0",
    "metallic": "#ff9a8a",
    "prestige": "#d5dbe8",
    "utopian": "#ffe08a",
    "exotic": "#6fe3e1",
    "asteroid": "#c9b79c",
    None: "#aab4d4",
}
INFLUENCE, CLOUT = ft.Icons.STAR_ROUNDED, ft.Icons.HEXAGON_OUTLINED
CLOUT_COLOR = "#a48cf5"


def role_disc(role: Role, size: int = 28) -> ft.Control:
    return art.piece(f"role-{role}", size)


def stack_disc(stack: Stack, size: int = 28) -> ft.Control:
    return role_disc("produce" if stack == "produce_trade" else stack, size)


def planet_disc(type: PlanetType | None, size: int = 28) -> ft.Control:
    return art.piece(f"planet-{type or 'unknown'}", size * 1.2)


def influence(amount: int, size: int) -> ft.Control:
    """A gold star with a number on it."""
    return art.piece("influence", size, kit.text(str(amount), int(size * 0.46), t.INK, bold=True))


def clout(held: int, size: int) -> ft.Control:
    return art.piece("clout-token", size, kit.text(str(held), size // 2 + 1, t.INK, bold=True))


def symbol_key(piece: str, label: str, action: kit.Action, chosen: bool, name: str) -> ft.Control:
    """One of a line of numbers. The chosen one has the game's piece laid on it."""
    number = kit.text(label, t.BODY + 1, t.INK if chosen else t.TEXT, bold=chosen)
    face = art.piece(piece, 44, number) if chosen else number
    return kit.tappable(name, kit.row(face, center=True), action, square=True, selected=chosen)


def token(face: Face | None, size: int = 40) -> ft.Control:
    """A Clout token by its role or, when that is not known, by its Politics side."""
    return role_disc(face or "politics", size)


def token_button(face: Face | None, action: kit.Action | None, name: str, selected: bool | None = None) -> ft.Control:
    return kit.tile(title(face or "unknown"), token(face, 36), action, selected, name, height=64)


def short_name(game: Game, player: int) -> str:
    return kit.short(game.name(player), game.names)


def _tally(faces: Sequence[Face | None]) -> Counter[Face | None]:
    return Counter(sorted(faces, key=(*FACES, None).index))


def counted_faces(faces: Sequence[Face | None]) -> str:
    return listed(f"{copies} {title(face or 'unknown')}" for face, copies in _tally(faces).items())


def pile(name: str, faces: Sequence[Face | None]) -> ft.Control | None:
    """Tokens as one disc for each role, with its count."""
    groups = kit.wrap(
        ft.Row([token(face, 24), kit.text(str(copies), t.SMALL)], spacing=2, tight=True)
        for face, copies in _tally(faces).items()
    )
    shown = kit.row(ft.Container(kit.note(name), width=60), ft.Container(groups, expand=True))
    return kit.spoken(f"{name}: {counted_faces(faces)}", shown) if faces else None
