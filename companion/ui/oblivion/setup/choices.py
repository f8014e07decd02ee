"""The group's choices as controls, the same before a game and during one."""

from collections.abc import Callable, Set
from functools import partial
from typing import Any

import flet as ft

from companion.core.model import put
from companion.oblivion.checklist import Job
from companion.oblivion.model.settings import FEWEST_SLOTS, MOST_SLOTS, Costs, Options
from companion.oblivion.model.sizes import table_key
from companion.oblivion.model.words import MOST_PLAYERS, ROWS, RowName, title
from companion.oblivion.play.setup import Setup
from companion.ui.app.screen import Screen
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.setup import checklist


class Choosing(Screen):
    setup: Setup
    _ticks: Set[Job] = frozenset()

    def choose(self, **changes: Any) -> kit.Action | None:
        """Given fields of the setup."""
        raise NotImplementedError

    def change(self, part: str, field: str, value: object) -> kit.Action:
        return partial(self.choose, **{part: getattr(self.setup, part).but(**{field: value})})

    def _switch(self, part: str, field: str, label: str, detail: str = "") -> ft.Control:
        return kit.switch(label, getattr(getattr(self.setup, part), field), partial(self.change, part, field), detail)

    def expansions(self) -> ft.Control:
        return expansion_switches(self.setup.options, self.setup.players, lambda new: self.choose(options=new))

    def variants(self) -> Parts:
        return [
            self._switch("options", "extended", "Extended game", "Smaller stacks, but two must run out")
            if self.setup.players == 3
            else None,
            self._switch("options", "traditional", "Traditional Victory", "If you play with Alternate Victory cards"),
        ]

    def ways_to_play(self) -> Parts:
        def way(turns: bool, name: str, symbol: ft.IconData, detail: str) -> ft.Control:
            chosen, choose = turns == self.setup.tracking.turns, partial(self.change, "tracking", "turns", turns)
            mark = (
                kit.icon(ft.Icons.RADIO_BUTTON_CHECKED, 24, t.ACCENT)
                if chosen
                else kit.icon(ft.Icons.RADIO_BUTTON_OFF, 24)
            )
            color = t.ACCENT_SOFT if chosen else t.PANEL
            return kit.item(name, detail, choose, lead=symbol, trail=mark, color=color, selected=chosen)

        return [
            kit.heading("Way to play"),
            way(
                True,
                "With turns",
                ft.Icons.DASHBOARD_OUTLINED,
                "Tap each role. Counts down to the end, and pays what Agendas pay.",
            ),
            way(
                False,
                "Without turns",
                ft.Icons.ACCOUNT_BALANCE,
                "No taps in ordinary turns. Runs the Agendas and adds up the score.",
            ),
            kit.button("Totals, bag and deck…", self._open_tracking, "quiet"),
        ]

    @sheet(stay=True)
    def _open_tracking(self) -> Titled:
        return "Totals, bag and deck", [
            self._switch("tracking", "totals", "Show running totals"),
            self._switch("tracking", "app_bag", "The app draws the Clout", "In place of the real bag"),
            self._switch("tracking", "app_deck", "The app deals the Agendas", "In place of the real deck"),
        ]

    def table_settings(self) -> ft.Control:
        return kit.item("Table settings", "What the rulebook leaves open", self._open_settings, lead=ft.Icons.TUNE)

    @sheet(stay=True)
    def _open_settings(self) -> Titled:
        """What a table agrees on. What is read off the pieces belongs to My box."""
        settings, change = self.setup.settings, partial(self.change, "settings")
        key, guessed = table_key(self.setup.players, self.setup.in_effect), settings.politics_stacks
        return "Table settings", [
            kit.note("No rulebook that we have settles these."),
            kit.stepper(
                "Politics stack",
                guessed[key],
                lambda size: change("politics_stacks", {**guessed, key: size}),
                most=40,
                detail="Before decks are dealt",
            )
            if key in guessed
            else None,
            self._switch("settings", "politics_from_stack", "Decks take Politics cards from the stack"),
            self._switch("settings", "scenario_extra_politics", "Scenario decks get one more Politics card"),
            self._switch("settings", "ties_pay", 'A tie on a "most" Agenda pays'),
            kit.stepper(
                "Symbols from an empty Politics stack",
                settings.empty_politics_symbols,
                partial(change, "empty_politics_symbols"),
                most=30,
            ),
        ]

    @sheet()
    def open_checklist(self, start: kit.Action | None = None) -> Titled:
        jobs = checklist.lines(self.setup, self._ticks, partial(setattr, self, "_ticks"))
        return checklist.TITLE, [*jobs, kit.button("Start", start, "primary") if start else None]


def expansion_switches(options: Options, players: int, change: Callable[[Options], object]) -> ft.Control:
    escalation = kit.switch("Escalation", options.escalation, lambda on: change(options.but(escalation=on)))
    if players == MOST_PLAYERS:
        escalation = kit.item("Escalation", "Five players need it", trail=kit.icon(ft.Icons.CHECK, 24, t.ACCENT))
    return kit.even([escalation, kit.switch("Exotica", options.exotica, lambda on: change(options.but(exotica=on)))])


def costs_text(costs: Costs) -> str:
    upcoming, active = (", ".join(map(str, row)) for row in (costs.upcoming, costs.active))
    return upcoming if upcoming == active else f"Upcoming {upcoming}; Active {active}"


def cost_steppers(costs: Costs, change: Callable[[Costs], object]) -> Parts:

    def steppers(row: RowName) -> Parts:
        values: tuple[int, ...] = getattr(costs, row)

        def set_row(*new: int) -> object:
            return change(costs.but(**{row: new}))

        def resize(slots: int) -> object:
            return set_row(values[0] + 1, *values) if slots > len(values) else set_row(*values[1:])

        def cost(slot: int) -> ft.Control:
            return kit.stepper(
                f"{title(row)} slot {slot + 1}", values[slot], lambda value: set_row(*put(values, slot, value)), most=20
            )

        slots = kit.stepper(f"{title(row)} slots", len(values), resize, least=FEWEST_SLOTS, most=MOST_SLOTS)
        return [kit.heading(f"{title(row)} row, from the left"), slots, *map(cost, range(len(values)))]

    return [part for row in ROWS for part in steppers(row)]
