"""The simulator's layout, shared by the bag set up by hand and the bag of a live game."""

from functools import partial
from typing import Literal

import flet as ft

from companion.core.odds.needs import MOST_TOKENS
from companion.core.text import count
from companion.oblivion.model.words import FACES, Face
from companion.oblivion.odds.bench import Bench
from companion.oblivion.odds.knowledge import ASSUMPTION
from companion.oblivion.odds.prospects import NO_GOAL
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.odds import answer, drawing, question
from companion.ui.oblivion.odds.trials import Trials
from companion.ui.oblivion.pieces import CLOUT, pile

Further = Literal["Try draws", "Simulate"]
FURTHER: dict[Further, ft.IconData] = {"Try draws": ft.Icons.TOLL, "Simulate": ft.Icons.BAR_CHART}


class Simulator(Screen):
    bench: Bench
    _further: Further | None = None
    _returning = False
    """A tap on a token in hand returns it to the bag, and does not spend it."""
    _figures_tapped = 0

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self.trials = Trials(shell)

    def leave(self) -> None:
        self.trials.cancel()

    def way_back(self) -> kit.Action | None:
        return partial(self._open, None) if self._further else None

    def lay_out(
        self, title: str, back: kit.Action, change: ft.Control, *source: ft.Control | None, moment: str = ""
    ) -> ft.Control:
        """`source` says where the bag comes from, and `change` is a button for another bag."""
        bench, further, region = self.bench, self._further, self.region
        narrow = self.shell.size[0] < 360
        if (size := sum(bench.start.settings.clout_mix)) > MOST_TOKENS:
            advice = f"Odds are given for {MOST_TOKENS:,} tokens at most, and this bag has {size:,}. Check the split."
            return kit.frame(kit.top_bar(title, back), [kit.empty(CLOUT, "Too many Clout tokens", advice)])
        seat, goal, symbols = bench.seat, bench.goal, bench.symbols
        self.trials.follow(seat, goal, symbols)
        tries = (
            kit.icon_button("Undo the last try", ft.Icons.UNDO, bench.tries.pop if bench.tries else None),
            kit.icon_button("Reset", ft.Icons.RESTART_ALT, bench.tries.clear if bench.tries else None),
        )
        bag = self._bag(change, source)
        if further == "Try draws":
            top = kit.top_bar(further, self.way_back(), *tries)
            body = drawing.body(bench, narrow, self._returning, partial(setattr, self, "_returning"))
            return kit.frame(top, [bag, *body], drawing.buttons(self.shell, bench), tag=further)
        picker = region("picker", (goal, symbols, narrow), partial(question.picker, bench, narrow))
        if further == "Simulate":
            top = kit.top_bar(further, self.way_back())
            return kit.frame(top, [picker, *self.trials.body(region, goal)], self.trials.button(), tag=further)
        asked = (seat, goal, symbols)
        moment = "With your practice draws" if bench.tries else moment
        headline = region("headline", (asked, moment), partial(answer.headline, *asked, moment))
        by_role = partial(answer.role_table, seat, symbols, self._ask, self.shell.text_scale)
        table = region("table", (seat, symbols), by_role)
        # Until something is asked, the chance of each role is the answer, and comes first.
        asking: Parts = [headline, picker, None if goal.terms else table, bag]
        odds: Parts = [
            region("answer", asked, partial(answer.details, *asked)) if goal.terms else None,
            region("ways", (seat, goal), partial(answer.other_ways, seat, goal)) if goal.terms else None,
            table if goal.terms else None,
            region("cards", bench.cards, partial(question.card_switches, bench)),
            kit.note(ASSUMPTION),
        ]
        top = kit.top_bar(title, back, *(tries if bench.tries else ()))
        ways = kit.even(kit.button(name, partial(self._open, name), symbol=mark) for name, mark in FURTHER.items())
        # A new tag scrolls back to the top, where the answer is.
        return kit.two_sided(top, asking, odds, ways, wide=self.shell.wide, tag=self._figures_tapped)

    def _open(self, further: Further | None) -> None:
        self.trials.cancel()
        self._further = further

    def _bag(self, change: ft.Control, source: tuple[ft.Control | None, ...]) -> ft.Control:
        bench, game = self.bench, self.bench.game
        held, discards = ([token.face for token in tokens] for tokens in (bench.held, game.clout.discards))
        elsewhere = len(game.clout.tokens) - len(discards) - len(held)
        summary = f"{count(game.bag, 'token')} in the bag" + (f", {elsewhere} elsewhere" if elsewhere else "")
        # Tokens that the app drew are not for guessing at. Physical ones are known only to whoever holds them.
        unnamed = 0 if game.tracking.app_bag and bench.viewer is None else held.count(None)
        naming = partial(drawing.name_tokens, self.shell, bench)
        return kit.panel(
            kit.row(kit.text(summary, bold=True, expand=True), change),
            *source,
            pile("In hand", held),
            pile("Discards", discards),
            kit.button(f"Name {count(unnamed, 'token')} in hand", naming, "gold") if unnamed else None,
            kit.button("Forget the names", bench.forget_names, "quiet") if bench.names else None,
            gap=t.TIGHT,
        )

    def _ask(self, face: Face, amount: int) -> None:
        """About this role alone: so many on top of those held."""
        self.bench.goal = NO_GOAL
        self.bench.want(face, self.bench.seat.hand[FACES.index(face)] + amount)
        self._figures_tapped += 1
