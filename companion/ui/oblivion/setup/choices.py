"""The group's choices as controls, the same before a game and during one."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import flet as ft

from companion.core.model import put
from companion.oblivion.model.settings import FEWEST_SLOTS, MOST_SLOTS, Costs, Options, Settings, Tracking
from companion.oblivion.model.sizes import table_key
from companion.oblivion.model.words import MOST_PLAYERS, ROWS, RowName, title
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts

Change = Callable[[Any], kit.Action]
"""Given the whole new value."""


class Way(NamedTuple):
    """A way to play."""

    title: str
    detail: str
    icon: ft.IconData
    turns: bool


WAYS = (
    Way(
        "With turns",
        "Tap each role. Counts down to the end, and pays what Agendas pay.",
        ft.Icons.DASHBOARD_OUTLINED,
        True,
    ),
    Way(
        "Without turns",
        "No taps in ordinary turns. Runs the Agendas and adds up the score.",
        ft.Icons.ACCOUNT_BALANCE,
        False,
    ),
)


def _switch(value: Any, change: Change, field: str, label: str, detail: str = "") -> ft.Control:
    return kit.switch(label, getattr(value, field), lambda on: change(value.but(**{field: on})), detail)


def expansion_switches(options: Options, players: int, change: Change) -> ft.Control:
    escalation = _switch(options, change, "escalation", "Escalation")
    if players == MOST_PLAYERS:
        escalation = kit.item("Escalation", "Five players need it", trail=kit.icon(ft.Icons.CHECK, 24, t.ACCENT))
    return kit.even([escalation, _switch(options, change, "exotica", "Exotica")])


def variant_switches(options: Options, players: int, change: Change) -> Parts:
    return [
        _switch(options, change, "extended", "Extended game", "Smaller stacks, but two must run out")
        if players == 3
        else None,
        _switch(options, change, "traditional", "Traditional Victory", "If you play with Alternate Victory cards"),
    ]


def ways_to_play(tracking: Tracking, change: Change, open_switches: kit.Action) -> Parts:
    ways = (
        _way(
            way.title, way.detail, way.icon, partial(change, tracking.but(turns=way.turns)), way.turns == tracking.turns
        )
        for way in WAYS
    )
    return [*ways, kit.button("Totals, bag and deck…", open_switches, "quiet")]


def _way(name: str, detail: str, symbol: ft.IconData, action: kit.Action, chosen: bool) -> ft.Control:
    mark = kit.icon(ft.Icons.RADIO_BUTTON_CHECKED, 24, t.ACCENT) if chosen else kit.icon(ft.Icons.RADIO_BUTTON_OFF, 24)
    color = t.ACCENT_SOFT if chosen else t.PANEL
    return kit.item(name, detail, action, lead=symbol, trail=mark, color=color, selected=chosen)


def tracking_switches(tracking: Tracking, change: Change) -> Parts:
    return [
        _switch(tracking, change, "totals", "Show running totals"),
        _switch(tracking, change, "app_bag", "The app draws the Clout", "In place of the real bag"),
        _switch(tracking, change, "app_deck", "The app deals the Agendas", "In place of the real deck"),
    ]


def costs_text(costs: Costs) -> str:
    upcoming, active = (", ".join(map(str, row)) for row in (costs.upcoming, costs.active))
    return upcoming if upcoming == active else f"Upcoming {upcoming}; Active {active}"


def cost_steppers(settings: Settings, players: int, change: Change) -> Parts:
    costs = settings.costs(players)

    def with_row(row: RowName, values: tuple[int, ...]) -> kit.Action:
        return change(settings.with_costs(players, costs.but(**{row: values})))

    def steppers(row: RowName) -> Parts:
        values: tuple[int, ...] = getattr(costs, row)

        def resize(slots: int) -> kit.Action:
            return with_row(row, (values[0] + 1, *values) if slots > len(values) else values[1:])

        def cost(slot: int) -> ft.Control:
            return kit.stepper(
                f"{title(row)} slot {slot + 1}",
                values[slot],
                lambda value: with_row(row, put(values, slot, value)),
                most=20,
            )

        slots = kit.stepper(f"{title(row)} slots", len(values), resize, least=FEWEST_SLOTS, most=MOST_SLOTS)
        return [kit.heading(f"{title(row)} row, from the left"), slots, *map(cost, range(len(values)))]

    return [part for row in ROWS for part in steppers(row)]


def setting_controls(settings: Settings, players: int, options: Options, change: Change) -> Parts:
    """What a table agrees on. What is read off the pieces belongs to My box."""
    key, guessed = table_key(players, options), settings.politics_stacks
    return [
        kit.note("No rulebook that we have settles these."),
        kit.stepper(
            "Politics stack",
            guessed[key],
            lambda size: change(settings.but(politics_stacks={**guessed, key: size})),
            most=40,
            detail="Before decks are dealt",
        )
        if key in guessed
        else None,
        _switch(settings, change, "politics_from_stack", "Decks take Politics cards from the stack"),
        _switch(settings, change, "scenario_extra_politics", "Scenario decks get one more Politics card"),
        _switch(settings, change, "ties_pay", 'A tie on a "most" Agenda pays'),
        kit.stepper(
            "Symbols from an empty Politics stack",
            settings.empty_politics_symbols,
            lambda symbols: change(settings.but(empty_politics_symbols=symbols)),
            most=30,
        ),
    ]
