"""Controls for the figures that are read off the pieces: those of My box, or a running game's own copy."""

from collections.abc import Callable
from functools import partial
from typing import Any

import flet as ft

from companion.core.model import put
from companion.oblivion.model.settings import PRINTED_TOKENS, Printed
from companion.oblivion.model.words import FACES, title
from companion.ui.kit import kit
from companion.ui.oblivion.pieces import role_disc

SetField = Callable[[str, Any], kit.Action]
"""Given a field and its new value."""


def tokens(printed: Printed, change: SetField) -> list[ft.Control]:
    mix = printed.clout_mix

    def stepper(at: int) -> ft.Control:
        return kit.stepper(
            f"{title(FACES[at])} tokens",
            mix[at],
            lambda number: change("clout_mix", put(mix, at, number)),
            most=PRINTED_TOKENS,
            lead=role_disc(FACES[at]),
        )

    total = f"{sum(mix)} in all. The rulebook gives {PRINTED_TOKENS}, but not how they are split."
    return [kit.note(total), *map(stepper, range(len(FACES)))]


def others(printed: Printed, change: SetField) -> list[ft.Control]:
    def number(field: str, label: str, detail: str, least: int = 0) -> ft.Control:
        value = getattr(printed, field) or 0
        return kit.stepper(label, value, partial(change, field), least=least, most=30, detail=detail)

    def errata(field: str, label: str, detail: str) -> ft.Control:
        return kit.switch(label, getattr(printed, field), partial(change, field), detail)

    return [
        number("influence_at_3", "Oblivion's 3-cost technologies", "Their Influence"),
        number("influence_at_5", "Oblivion's 5-cost technologies", "Their Influence"),
        number("large_victory_cost", "Traditional Victory's cost", "For 4 or 5 players", 1),
        errata("logistics_errata", "Errata Logistics", "It gives one more turn at the very end"),
        errata("bureaucracy_errata", "Errata Bureaucracy", "It adds a symbol when you follow"),
    ]
