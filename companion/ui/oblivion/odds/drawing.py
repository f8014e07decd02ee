"""Trial draws: the hand, the discards, Recon and the history."""

from collections.abc import Callable
from functools import partial
from itertools import groupby, islice
from random import Random

import flet as ft

from companion.core.text import listed
from companion.oblivion.model.words import Face, title
from companion.oblivion.odds.bench import Bench, Try
from companion.oblivion.odds.prospects import Prospects
from companion.oblivion.play.clout import unaccounted
from companion.ui.app.sheets import Titled, sheet
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion import pieces
from companion.ui.oblivion.clout.hands import face_buttons
from companion.ui.oblivion.odds.figures import written
from companion.ui.oblivion.pieces import counted_faces, pile

MOST_ALIKE, MOST_TRIES = 7, 20
"""How many tokens of one role, and how many steps of the history, are shown."""
USES = {False: "Spend", True: "Return to bag"}


def body(bench: Bench, narrow: bool, returning: bool, choose_use: Callable[[bool], object]) -> Parts:
    use, verb = (bench.put_back, "Return") if returning else (bench.spend, "Spend")
    hand = [
        pieces.token_button(token.face, partial(use, token), f"{verb} {title(token.face or 'unknown')} token")
        for _, alike in groupby(bench.held, lambda token: token.face)
        for token in islice(alike, MOST_ALIKE)
    ]
    uses = kit.even(kit.chips(USES, returning, choose_use, USES.__getitem__))
    history = [_logged(number, each) for number, each in list(enumerate(bench.tries, 1))[-MOST_TRIES:]]
    advice = "Tap Draw below. Nothing that you do here changes a game."
    return [
        _last(bench.tries[-1]) if history else kit.empty(pieces.CLOUT, "Try a draw", advice),
        kit.section("Tap a token in hand to", [uses, kit.grid(hand, 4 if narrow else 5, t.TIGHT)]) if hand else None,
        kit.section("History", [kit.panel(*reversed(history))]) if history else None,
    ]


def buttons(shell: Shell, bench: Bench) -> ft.Control:
    draws = bench.seat.gained(bench.symbols)
    return kit.even(
        (
            kit.button("Recon", partial(_recon, shell, bench) if draws else None),
            kit.button("Draw 1", partial(bench.draw, 1, Random()) if draws else None, "primary"),
            kit.button(f"Draw {draws}", partial(bench.draw, draws, Random()), "primary") if draws > 1 else None,
        )
    )


@sheet()
def _recon(shell: Shell, bench: Bench) -> Titled:
    def take(face: Face) -> kit.Action | None:
        return partial(shell.close_sheet, partial(bench.recon, face)) if there[face].chance else None

    known = bench.seat.known
    there = Prospects(known).each_role(known.belief.reach)
    unsure = listed(f"{title(face)} {written(odds)}" for face, odds in there.items() if 0 < odds.chance < 1)
    return "Recon", [
        kit.note("Take any token from the bag or the discards. The discards then go back into the bag."),
        face_buttons(take, "Take {}"),
        kit.note(f"Opponents may hold them all. The chance that one is there: {unsure}.") if unsure else None,
    ]


@sheet()
def name_tokens(shell: Shell, bench: Bench) -> Titled:
    left, unnamed = unaccounted(bench.game), [token.id for token in bench.held if token.face is None]

    def name(face: Face) -> None:
        bench.names[unnamed[0]] = face
        if len(unnamed) == 1:
            shell.close_sheet()

    return "What is in hand?", [
        kit.note("Tap the role of each token in hand. This is for these odds only, and is not entered in the game."),
        kit.panel(pile("In hand", [token.face for token in bench.held])),
        face_buttons(lambda face: partial(name, face) if unnamed and left[face] else None, "Name {}"),
    ]


def _last(tried: Try) -> ft.Control:
    shown = kit.wrap(
        (
            kit.column(pieces.token(face, 48), kit.text(title(face or "unknown"), t.TINY), gap=2, center=True)
            for face in tried.faces
        ),
        t.PAD,
    )
    shown.alignment = ft.MainAxisAlignment.CENTER
    panel = kit.panel(kit.note(tried.words, center=True), shown)
    return kit.spoken(f"{tried.words}: {counted_faces(tried.faces)}", panel, live=True)


def _logged(number: int, tried: Try) -> ft.Control:
    words, tokens = f"{number}. {tried.words}", kit.wrap((pieces.token(face, 22) for face in tried.faces), 2)
    line = kit.row(kit.text(words, t.SMALL, expand=True), ft.Container(tokens, expand=True))
    return kit.spoken(f"{words}: {counted_faces(tried.faces)}", line)
