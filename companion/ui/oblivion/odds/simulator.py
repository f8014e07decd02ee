"""The simulator's layout, shared by the bag set up by hand and the bag of a live game."""

from functools import partial
from typing import Literal

import flet as ft

from companion.core.text import count
from companion.oblivion.model.words import Face
from companion.oblivion.odds.knowledge import ASSUMPTION
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.kit.regions import tagged
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion.odds import answer, parts, question
from companion.ui.oblivion.odds.bench import Bench
from companion.ui.oblivion.odds.drawing import Drawing, pile
from companion.ui.oblivion.odds.trials import Trials

Further = Literal["Try draws", "Simulate"]
FURTHER: dict[Further, ft.IconData] = {"Try draws": ft.Icons.TOLL, "Simulate": ft.Icons.BAR_CHART}


class Simulator(Screen):
    _further: Further | None = None
    _figures_tapped = 0

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self.bench = Bench()
        self.drawing, self.trials = Drawing(shell, self.bench), Trials(shell, self.bench)

    def leave(self) -> None:
        self.trials.cancel()

    def lay_out(
        self, title: str, back: kit.Action, source: Parts, moment: str = "", may_name: bool = True
    ) -> ft.Control:
        """`source` says where the bag comes from, and lets that be changed."""
        bench, further, region = self.bench, self._further, self.region
        self.trials.follow()
        tries = (
            kit.icon_button("Undo the last try", ft.Icons.UNDO, bench.undo if bench.tried else None),
            kit.icon_button("Reset", ft.Icons.RESTART_ALT, bench.reset if bench.tried else None),
        )
        bag = kit.panel(*source, *self._bag(may_name), gap=t.TIGHT)
        if further == "Try draws":
            top = kit.top_bar(further, partial(self._open, None), *tries)
            return tagged(kit.frame(top, [bag, self.drawing.body()], self.drawing.buttons()), further)
        if further == "Simulate":
            top = kit.top_bar(further, partial(self._open, None))
            return tagged(kit.frame(top, [self._picker(), *self.trials.body(region)], self.trials.button()), further)
        top = kit.top_bar(title, back, *(tries if bench.tried else ()))
        asked = (bench.seat, bench.goal, bench.symbols, "With your practice draws" if bench.tried else moment)
        asking = [region("headline", asked, partial(answer.headline, *asked)), bag, self._picker()]
        ways = kit.even(kit.button(name, partial(self._open, name), symbol=mark) for name, mark in FURTHER.items())
        body: Parts = [*asking, *self._odds()]
        if self.shell.wide:
            halves = [kit.column(*asking, expand=True), kit.column(*body[len(asking) :], expand=True)]
            body = [ft.Row([*halves], spacing=t.WIDE, vertical_alignment=ft.CrossAxisAlignment.START)]
        # A new tag scrolls back to the top, where the answer is.
        return tagged(kit.frame(top, body, ways, width=(2 if self.shell.wide else 1) * t.COLUMN), self._figures_tapped)

    def _open(self, further: Further | None) -> None:
        self.trials.cancel()
        self._further = further

    def _bag(self, may_name: bool) -> Parts:
        bench = self.bench
        game, held = bench.game, [token.face for token in bench.held]
        discards = [token.face for token in game.clout.discards]
        unnamed = held.count(None) if may_name else 0
        return [
            pile("In hand", held) if held else None,
            pile("Discards", discards) if discards else None,
            kit.button(f"Name {count(unnamed, 'token')} in hand", self.drawing.name_tokens, "gold")
            if unnamed
            else None,
            kit.button("Forget the names", bench.forget_names, "quiet") if bench.names else None,
        ]

    def summary(self) -> str:
        game = self.bench.game
        elsewhere = len(game.clout.tokens) - len(game.clout.discards) - len(self.bench.held)
        return f"{count(game.bag, 'token')} in the bag" + (f", {elsewhere} elsewhere" if elsewhere else "")

    def _picker(self) -> ft.Control:
        bench, narrow = self.bench, self.shell.size[0] < 360
        return self.region("picker", (bench.goal, bench.symbols, narrow), partial(question.picker, bench, narrow))

    def _ask(self, face: Face, amount: int) -> None:
        self.bench.want_more(face, amount)
        self._figures_tapped += 1

    def _odds(self) -> Parts:
        bench, region = self.bench, self.region
        seat, goal, symbols, draws = bench.seat, bench.goal, bench.symbols, bench.draws
        asked = bool(goal.terms)

        def table() -> ft.Control:
            if not draws:
                return kit.note("The bag and the discards are both empty, so nothing can be drawn.")
            return kit.column(
                kit.heading(f"Chance of each role among {count(draws, 'token')} drawn"),
                parts.role_table(seat, draws, self._ask, text_scale(self.shell.page)),
                parts.translator_note(seat),
                gap=t.TIGHT,
            )

        return [
            region("answer", (seat, goal, symbols), partial(answer.details, seat, goal, symbols)) if asked else None,
            region("ways", (seat, goal), partial(answer.other_ways, seat, goal)) if asked else None,
            region("table", (seat, draws), table),
            region("cards", bench.cards, partial(question.card_switches, bench)),
            kit.note(ASSUMPTION),
        ]
