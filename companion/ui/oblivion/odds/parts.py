"""How odds are written and drawn, on the simulator's screens and in the follower's sheet."""

from collections.abc import Callable, Iterable
from functools import partial

import flet as ft

from companion.core.odds.exact import percentage
from companion.core.odds.needs import MOST_TOKENS
from companion.core.text import listed
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.odds.prospects import MOST_DRAWS, Odds, Prospects
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion import looks

COLUMNS = 4


def written(odds: Odds, places: int = 1) -> str:
    return f"~{float(odds.chance):.0%}" if odds.doubt else percentage(odds.chance, places)


def said(odds: Odds, places: int = 1) -> str:
    return written(odds, places).replace("~", "about ").replace("<", "under ").replace(">", "over ")


def too_large(mix: Iterable[int]) -> ft.Control | None:
    """What is shown in place of odds if the table setting makes the bag too large for them."""
    if (size := sum(mix)) <= MOST_TOKENS:
        return None
    advice = f"Odds are given for {MOST_TOKENS:,} tokens at most, and this bag has {size:,}. Check the split."
    return kit.empty(looks.CLOUT, "Too many Clout tokens", advice)


def estimate_note(figures: Iterable[Odds]) -> ft.Control | None:
    doubt = next((odds.doubt for odds in figures if odds.doubt), None)
    return kit.note(f"~ marks an estimate: {doubt}.") if doubt else None


def translator_note(seat: Prospects) -> ft.Control | None:
    roles = listed((title(face) for face in FACES if face in seat.cards.translated), "or")
    return kit.note(f"A translator is active: any token serves as {roles}.") if roles else None


def symbol_chips(chosen: int, narrow: bool, choose: Callable[[int], object], name: str) -> ft.Control:
    """Choosing the last brings higher ones into view."""
    shown = 5 if narrow else 6
    first = max(1, min(chosen + 2, max(MOST_DRAWS, chosen + 1)) - shown)
    return kit.even(kit.chips(range(first, first + shown), chosen, choose, name=name), t.TIGHT)


def draw_notes(seat: Prospects, owed: int) -> list[str]:
    """What is unusual about a draw of so many tokens."""
    belief = seat.known.belief
    notes = (
        (seat.cards.extra, "Political Clout adds one."),
        (owed > belief.reach, "The bag and the discards run out."),
        (min(owed, belief.reach) > belief.size, "The discards are reshuffled on the way."),
    )
    return [words for applies, words in notes if applies]


def role_table(seat: Prospects, draws: int, ask: Callable[[Face, int], object], text_scale: float) -> ft.Control:
    """The chance of drawing at least 1, 2... of each role. Tapping a figure asks about it."""
    most = min(draws, COLUMNS)
    rows = {face: seat.at_least(face, draws, most) for face in FACES}
    heads = [
        kit.text(f"{amount} or more" if most < COLUMNS else f"{amount}+", t.SMALL, t.MUTED, center=True)
        for amount in range(1, most + 1)
    ]
    lines = [_line(ft.Container(), heads, text_scale)]
    if all(figures == rows[FACES[0]] for figures in rows.values()):
        cells = [_plain_cell(amount, odds) for amount, odds in enumerate(rows[FACES[0]], 1)]
        lines.append(_line(kit.text("Each role", t.SMALL), cells, text_scale))
    else:
        for face, figures in rows.items():
            label = kit.row(looks.token(face, 24), kit.text(title(face), t.SMALL, lines=1, expand=True), gap=t.TIGHT)
            cells = [_cell(face, amount, odds, partial(ask, face, amount)) for amount, odds in enumerate(figures, 1)]
            lines.append(_line(label, cells, text_scale))
    return kit.column(*lines, estimate_note(odds for row in rows.values() for odds in row), gap=t.TIGHT)


def _line(label: ft.Control, cells: Iterable[ft.Control], text_scale: float) -> ft.Control:
    beside = ft.Container(label, width=28 + 58 * min(text_scale, 1.5))
    return kit.row(beside, *(ft.Container(cell, expand=1) for cell in cells), gap=t.TIGHT)


def _cell(face: Face, amount: int, odds: Odds, action: kit.Action) -> ft.Control:
    wash = t.tint(looks.ROLE_COLORS[face], round(0.06 + 0.3 * float(odds.chance), 2))
    figure = kit.text(written(odds, 0), bold=2 * odds.chance >= 1, center=True)
    name = f"At least {amount} {title(face)}: {said(odds, 0)}"
    return kit.tappable(name, figure, action, color=wash, padding=0)


def _plain_cell(amount: int, odds: Odds) -> ft.Control:
    figure = kit.panel(kit.text(written(odds, 0), bold=2 * odds.chance >= 1, center=True), color=t.RAISED)
    figure.padding = ft.Padding.symmetric(vertical=t.PAD)
    return kit.spoken(f"At least {amount} of a given role: {said(odds, 0)}", figure)
