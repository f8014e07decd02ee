"""The simulator's layout, shared by the bag set up by hand and the bag of a live game."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.model.words import Face
from companion.oblivion.odds.knowledge import ASSUMPTION
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.regions import Regions, tagged
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion.odds import answer, parts, question
from companion.ui.oblivion.odds.bench import Bench
from companion.ui.oblivion.odds.drawing import Drawing, pile
from companion.ui.oblivion.odds.trials import Trials

TABS = {"Odds": ft.Icons.PERCENT, "Try draws": ft.Icons.TOLL, "Simulate": ft.Icons.BAR_CHART}
ODDS, DRAW, SIMULATE = TABS
Parts = Sequence[ft.Control | None]


class Simulator:
    def __init__(self, shell: Shell) -> None:
        self.shell, self.bench, self.tab = shell, Bench(), ODDS
        self._figures_tapped = 0
        self.drawing, self.trials = Drawing(shell, self.bench), Trials(shell, self.bench)

    def build(self, region: Regions, title: str, back: kit.Action, source: Parts, may_name: bool = True) -> ft.Control:
        """`source` says where the bag comes from, and lets that be changed."""
        bench, wide = self.bench, self.shell.wide
        self.trials.follow()
        top = kit.top_bar(
            title,
            back,
            kit.icon_button("Undo the last try", ft.Icons.UNDO, bench.undo if bench.tried else None),
            kit.icon_button("Reset", ft.Icons.RESTART_ALT, bench.reset if bench.tried else None),
        )
        # On a wide screen the odds are always there, beside one of the other tabs.
        offered = [DRAW, SIMULATE] if wide else list(TABS)
        tab = self.tab if self.tab in offered else DRAW
        tabs = kit.even((self._tab(name, name == tab) for name in offered), t.TIGHT)
        buttons = self.drawing.buttons() if tab == DRAW else self.trials.button() if tab == SIMULATE else None
        bag = kit.panel(*source, *self._bag(may_name), gap=t.TIGHT)
        if wide:
            left = tagged(kit.scroller([self._picker(region), *self._odds(region)]), self._figures_tapped)
            right = kit.column(kit.scroller([bag, *self._side(region, tab)]), buttons, tabs, expand=True)
            right.tight = False
            sides = ft.Row([left, right], spacing=t.WIDE, vertical_alignment=ft.CrossAxisAlignment.STRETCH, expand=True)
            whole = ft.Container(ft.Column([top, sides]), width=2 * t.COLUMN, padding=t.GAP)
            return ft.Container(whole, alignment=ft.Alignment.TOP_CENTER)
        picker = self._picker(region) if tab != DRAW else None
        body = self._odds(region) if tab == ODDS else self._side(region, tab)
        # A new tag scrolls back to the top, where the answer is.
        frame = kit.frame(top, [bag if tab != SIMULATE else None, picker, *body], buttons, tabs)
        return tagged(frame, (tab, self._figures_tapped))

    def _tab(self, name: str, shown: bool) -> ft.Control:
        ink, wash = (t.ACCENT, t.ACCENT_SOFT) if shown else (t.MUTED, None)
        face = kit.column(kit.icon(TABS[name], 22, ink), kit.text(name, t.TINY, ink, bold=shown), gap=1, center=True)
        show = partial(setattr, self, "tab", name)
        return kit.tappable(f"{name} tab", face, show, color=wash, padding=0, selected=shown)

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
        ]

    def summary(self) -> str:
        game = self.bench.game
        elsewhere = len(game.clout.tokens) - len(game.clout.discards) - len(self.bench.held)
        return f"{count(game.bag, 'token')} in the bag" + (f", {elsewhere} elsewhere" if elsewhere else "")

    def _picker(self, region: Regions) -> ft.Control:
        bench, narrow = self.bench, self.shell.size[0] < 360
        return region("picker", (bench.goal, bench.symbols, narrow), partial(question.picker, bench, narrow))

    def _ask(self, face: Face, amount: int) -> None:
        self.bench.want_more(face, amount)
        self._figures_tapped += 1

    def _side(self, region: Regions, tab: str) -> Parts:
        return [self.drawing.body()] if tab == DRAW else self.trials.body(region)

    def _odds(self, region: Regions) -> Parts:
        bench = self.bench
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
            region("answer", (seat, goal, symbols), partial(answer.answer, seat, goal, symbols)) if asked else None,
            region("ways", (seat, goal), partial(answer.other_ways, seat, goal)) if asked else None,
            region("table", (seat, draws), table),
            region("cards", bench.cards, partial(question.card_switches, bench)),
            kit.note(ASSUMPTION),
        ]
