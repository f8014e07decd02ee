"""What is likely left in the bag, as a stack of tokens for each role."""

from fractions import Fraction
from math import ceil

import flet as ft

from companion.core.moves import Viewer
from companion.core.odds.needs import MOST_TOKENS
from companion.core.text import count, listed
from companion.oblivion.looking.looks import tells_clout
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.odds.prospects import likely_left
from companion.ui.kit import kit, lean
from companion.ui.kit import theme as t
from companion.ui.oblivion import pieces

HEIGHT, WIDTH = 84, 34


def bag_picture(game: Game, viewer: Viewer) -> ft.Control | None:
    """`game` is this viewer's view."""
    if not game.bag or sum(game.settings.clout_mix) > MOST_TOKENS:
        return None
    left = likely_left(game, viewer)
    certain = all(token.face for token in game.clout.tokens)
    most, fewest = max(left.values()), min(left.values())
    rich, scarce = ([title(face) for face in FACES if left[face] == amount] for amount in (most, fewest))
    if most == fewest:
        words = f"Every role is as likely: {_amount(most, certain)} of each"
    elif not certain:
        # Players choose which tokens to show, so those that nobody has seen may well be of one kind.
        words = (
            f"An estimate, with {count(sum(not token.face for token in game.clout.tokens), 'token')} drawn but unseen"
        )
    elif len(scarce) < len(rich):
        words = f"The bag is short of {listed(scarce)}"
    else:
        words = f"The bag is richest in {listed(rich)}"
    full = max(*game.settings.clout_mix, ceil(most))
    stacks = kit.even((_stack(face, left[face], full, certain) for face in FACES), 0)
    each = ", ".join(f"{title(face)} {_amount(left[face], certain)}" for face in FACES)
    return kit.spoken(
        f"{words}. Of {count(game.bag, 'token')} in the bag: {each}",
        kit.panel(kit.text(words, bold=True, center=True), stacks),
    )


def _amount(tokens: Fraction, certain: bool) -> str:
    """An average can be a whole number too."""
    return str(tokens) if certain or not tokens else f"about {round(float(tokens), 1):g}"


def _stack(face: Face, tokens: Fraction, full: int, certain: bool) -> ft.Control:
    """Tokens seen edge on, before the faint shape of the full stack."""
    color = pieces.ROLE_COLORS[face]
    edges = ft.LinearGradient(
        [color, color, t.INK],
        stops=[0, 0.7, 1],
        begin=ft.Alignment(0, 1),
        end=ft.Alignment(0, 1 - 2 / float(tokens or 1)),
        tile_mode=ft.GradientTileMode.REPEATED,
    )
    stack = ft.Container(gradient=edges, height=float(HEIGHT * tokens / full))
    pile = lean.Box(stack, bgcolor=t.tint(color, 0.12), width=WIDTH, height=HEIGHT, alignment=ft.Alignment(0, 1))
    figure = kit.text(str(tokens) if certain or not tokens else f"~{round(tokens)}", bold=True, lines=1)
    return kit.column(
        figure, pile, pieces.token(face, 34), kit.text(title(face), t.TINY, t.MUTED, lines=1), gap=t.TIGHT, center=True
    )


def untold_note(game: Game) -> ft.Control | None:
    if tells_clout(game) or game.turn.round == 1:
        return None
    lacking = "Nobody has entered drawing or spending Clout lately, so the real bag may hold fewer tokens."
    return kit.item(lacking, lead=ft.Icons.REPORT_OUTLINED, color=t.GOLD_SOFT)
