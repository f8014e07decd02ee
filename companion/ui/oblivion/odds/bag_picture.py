"""What is likely left in the bag, as a stack of tokens for each role."""

from fractions import Fraction
from math import ceil

import flet as ft

from companion.core.moves import Viewer
from companion.core.text import count, listed
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.odds.prospects import likely_left
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion import looks
from companion.ui.oblivion.odds.parts import too_large

HEIGHT, WIDTH = 84, 34
MOST_EDGES = 14
"""A stack of more tokens than this is drawn as one bar."""


def bag_picture(game: Game, viewer: Viewer) -> ft.Control | None:
    """`game` is this viewer's view."""
    if not game.bag or too_large(game.settings.clout_mix) is not None:
        return None
    left = likely_left(game, viewer)
    most, fewest = max(left.values()), min(left.values())
    if most == fewest:
        words = f"Every role is as likely: {_amount(most)} of each in the bag"
        discs = kit.row(*(looks.token(face, 32) for face in FACES), center=True)
        return kit.spoken(words, kit.panel(kit.text(words, bold=True, center=True), discs))
    rich, scarce = ([title(face) for face in FACES if left[face] == amount] for amount in (most, fewest))
    words = (
        f"The bag is short of {listed(scarce)}" if len(scarce) < len(rich) else f"The bag is richest in {listed(rich)}"
    )
    full = max(*game.settings.clout_mix, ceil(most))
    stacks = kit.even((_stack(face, left[face], full) for face in FACES), 2)
    each = ", ".join(f"{title(face)} {_amount(left[face])}" for face in FACES)
    return kit.spoken(
        f"{words}. Of {count(game.bag, 'token')} in the bag: {each}",
        kit.panel(kit.text(words, bold=True, center=True), stacks),
    )


def _amount(tokens: Fraction) -> str:
    return str(tokens) if tokens.denominator == 1 else f"about {float(tokens):.1f}"


def _stack(face: Face, tokens: Fraction, full: int) -> ft.Control:
    """Tokens seen edge on. A likely part of one is faint, and so are the places of those that are gone."""
    color = looks.ROLE_LOOKS[face][0]
    if full > MOST_EDGES:
        edges = [ft.Container(bgcolor=color, width=WIDTH, height=float(HEIGHT * tokens / full), border_radius=3)]
    else:
        shares = (min(1.0, max(0.0, float(tokens - below))) for below in reversed(range(full)))
        edges = [
            ft.Container(
                bgcolor=t.tint(color, round(0.1 + 0.9 * share, 2)),
                width=WIDTH,
                height=HEIGHT / full - 2,
                border_radius=3,
            )
            for share in shares
        ]
    pile = ft.Column([*edges], spacing=2, height=HEIGHT, alignment=ft.MainAxisAlignment.END)
    figure = str(tokens) if tokens.denominator == 1 else f"~{round(tokens)}"
    return kit.column(
        pile, looks.token(face, 26), kit.text(figure, t.SMALL, bold=True, lines=1), gap=t.TIGHT, center=True
    )
