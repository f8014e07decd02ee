"""Trial draws: the hand, the discards, Recon and the history."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby, islice

import flet as ft

from companion.core.text import listed
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.play.clout import unaccounted
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion import looks
from companion.ui.oblivion.odds import parts
from companion.ui.oblivion.odds.bench import Bench, Trial

MOST_ALIKE, MOST_STEPS = 7, 20
"""How many tokens of one role, and how many steps of the history, are shown."""


def counted(faces: Sequence[Face | None]) -> str:
    counts = Counter(faces)
    return listed(f"{counts[face]} {title(face or 'unknown')}" for face in (*FACES, None) if counts[face])


def pile(name: str, faces: Sequence[Face | None], size: int = 24) -> ft.Control:
    """Tokens as one disc for each role, with its count."""
    counts = Counter(faces)
    groups = (
        ft.Row([looks.token(face, size), kit.text(str(counts[face]), t.SMALL)], spacing=2, tight=True)
        for face in (*FACES, None)
        if counts[face]
    )
    shown = ft.Container(kit.wrap(groups) if faces else kit.note("None"), expand=True)
    return kit.spoken(f"{name}: {counted(faces) or 'none'}", kit.row(ft.Container(kit.note(name), width=60), shown))


class Drawing:
    def __init__(self, shell: Shell, bench: Bench) -> None:
        self.shell, self.bench = shell, bench
        self.returning = False

    def body(self) -> ft.Control:
        bench = self.bench
        uses = {False: "Spend", True: "Return to bag"}
        modes = kit.chips(uses, self.returning, partial(setattr, self, "returning"), uses.__getitem__)
        history = list(enumerate(bench.steps))[1:][-MOST_STEPS:]
        return kit.column(
            _last(bench.steps[-1]),
            *([kit.heading("Tap a token in hand to"), kit.even(modes), self._hand()] if bench.held else []),
            kit.heading("History") if history else None,
            kit.panel(*(_logged(number, step) for number, step in reversed(history))) if history else None,
        )

    def buttons(self) -> ft.Control:
        bench, able = self.bench, self.bench.seat.known.belief.reach > 0
        many = kit.button(f"Draw {bench.draws}", partial(bench.draw, bench.draws), "primary")
        return kit.even(
            (
                kit.button("Recon", self._recon if able else None),
                kit.button("Draw 1", partial(bench.draw, 1) if able else None, "primary"),
                many if bench.draws > 1 else None,
            )
        )

    def _hand(self) -> ft.Control:
        use, verb = (self.bench.put_back, "Return") if self.returning else (self.bench.spend, "Spend")
        alike = groupby(self.bench.held, lambda token: token.face)
        buttons = (
            looks.token_button(token.face, partial(use, token), f"{verb} {title(token.face or 'unknown')} token")
            for _, tokens in alike
            for token in islice(tokens, MOST_ALIKE)
        )
        return kit.grid(buttons, 4 if self.shell.size[0] < 360 else 5, t.TIGHT)

    def _recon(self) -> None:
        def body() -> list[ft.Control | None]:
            seat = self.bench.seat
            there = {face: seat.findable(face) for face in FACES}
            unsure = listed(f"{title(f)} {parts.written(odds)}" for f, odds in there.items() if 0 < odds.chance < 1)
            return [
                kit.note("Take any token from the bag or the discards. The discards then go back into the bag."),
                _faces("Take", take, lambda face: there[face].chance > 0),
                kit.note(f"Opponents may hold them all. The chance that one is there: {unsure}.") if unsure else None,
            ]

        def take(face: Face) -> None:
            self.bench.recon(face)
            self.shell.close_sheet()

        self.shell.sheet("Recon", body)

    def name_tokens(self) -> None:
        def body() -> list[ft.Control | None]:
            left = unaccounted(self.bench.game)
            return [
                kit.note(
                    "Tap the role of each token in hand. This is for these odds only, and is not entered in the game."
                ),
                kit.panel(pile("In hand", [token.face for token in self.bench.held])),
                _faces("Name", name, lambda face: left[face] > 0),
            ]

        def name(face: Face) -> None:
            self.bench.name(face)
            if all(token.face for token in self.bench.held):
                self.shell.close_sheet()

        self.shell.sheet("What is in hand?", body)


def _faces(verb: str, choose: Callable[[Face], None], possible: Callable[[Face], bool]) -> ft.Control:
    buttons = (
        looks.token_button(face, partial(choose, face) if possible(face) else None, f"{verb} {title(face)}")
        for face in FACES
    )
    return kit.grid(buttons, 3)


def _last(step: Trial) -> ft.Control:
    tokens = (
        kit.column(looks.token(face, 48), kit.text(title(face or "unknown"), t.TINY), gap=2, center=True)
        for face in step.faces
    )
    shown = kit.wrap(tokens, t.PAD)
    shown.alignment = ft.MainAxisAlignment.CENTER
    if not step.faces:
        return kit.empty(looks.CLOUT, "Try a draw", "Tap Draw below. Nothing that you do here changes a game.")
    panel = kit.panel(kit.note(step.words, center=True), shown)
    return kit.spoken(f"{step.words}: {counted(step.faces)}", panel, live=True)


def _logged(number: int, step: Trial) -> ft.Control:
    tokens = kit.wrap((looks.token(face, 22) for face in step.faces), 2)
    words = kit.text(f"{number}. {step.words}", t.SMALL, expand=True)
    line = kit.row(words, ft.Container(tokens, expand=True))
    return kit.spoken(f"{number}. {step.words}: {counted(step.faces)}", line)
