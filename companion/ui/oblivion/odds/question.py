"""Asking: which tokens are needed, how many are drawn, and which cards help."""

from functools import partial
from typing import Any

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.effects import Translate
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.odds.bench import Bench
from companion.oblivion.odds.prospects import MOST_DRAWS, Mode
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Counting
from companion.ui.oblivion import pieces

MOST_WANTED = 20
MODES: dict[Mode, str] = {"all": "All of them", "any": "Any one", "mix": "In any mix"}


def picker(bench: Bench, narrow: bool) -> ft.Control:
    goal, wanted = bench.goal, list(zip(FACES, bench.goal.wanted, strict=True))
    # Choosing the last number brings higher ones into view.
    shown = 5 if narrow else 6
    first = max(1, min(bench.symbols + 2, max(MOST_DRAWS, bench.symbols + 1)) - shown)
    symbols = kit.chips(
        range(first, first + shown), bench.symbols, partial(setattr, bench, "symbols"), name="Odds for {}"
    )
    fewer = (
        kit.icon_button(
            f"Need less {title(face)}", ft.Icons.REMOVE, Counting(partial(bench.want, face, amount - 1)), "plain"
        )
        if amount
        else ft.Container()
        for face, amount in wanted
    )
    modes = kit.chips(
        MODES, goal.mode, lambda mode: setattr(bench, "goal", bench.goal._replace(mode=mode)), MODES.__getitem__
    )
    return kit.column(
        kit.heading("Symbols you follow with, or tokens you draw"),
        kit.even(symbols, t.TIGHT),
        kit.heading("What you need: tap a role once for each"),
        kit.even((_role(bench, face, amount) for face, amount in wanted), 2),
        kit.even(fewer, 2) if goal.terms else None,
        kit.even(modes, t.TIGHT) if sum(map(bool, goal.wanted)) > 1 else None,
        gap=t.TIGHT,
    )


def _role(bench: Bench, face: Face, amount: int) -> ft.Control:
    return kit.tile(
        f"× {amount}" if amount else title(face),
        pieces.token(face, 34),
        Counting(partial(bench.want, face, min(MOST_WANTED, amount + 1))),
        bool(amount),
        f"Need more {title(face)}, now {amount}",
        height=66,
        size=t.SMALL if amount else t.TINY,
        lines=1,
    )


def card_switches(bench: Bench) -> ft.Control:
    def change(**changes: Any) -> None:
        bench.cards = bench.cards._replace(**changes)

    extra, translated = bench.cards
    possible = {role for card in cards.agendas().values() for each in card.having(Translate) for role in each.into}
    roles = (
        pieces.token_button(
            face, partial(change, translated=translated ^ {face}), f"Translate to {title(face)}", face in translated
        )
        for face in FACES
        if face in possible
    )
    return kit.column(
        kit.heading("Cards in play"),
        kit.switch("Political Clout", bool(extra), lambda on: change(extra=int(on)), "One token more with each draw"),
        kit.note("Translator Agendas: any token serves as"),
        kit.even(roles, t.TIGHT),
    )
