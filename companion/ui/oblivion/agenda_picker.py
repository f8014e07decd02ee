"""Finding an Agenda by what the card looks like."""

from collections.abc import Callable, Iterable
from functools import partial

import flet as ft

from companion.oblivion.model import cards
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.looks import agenda_marks

GROUPS = {
    "most": "A star for the most of something",
    "symbols": "Extra role symbols",
    "arrows": "Politics, an arrow, two roles",
    "crossed": "Something crossed out",
    "resources": "Resources and trading",
    "other": "Ships, cards and the rest",
}


def agenda_choices(numbers: Iterable[int], choose: Callable[[int], kit.Action]) -> list[ft.Control]:
    offered = [cards.agendas()[number] for number in numbers]
    parts: list[ft.Control] = []
    for look, heading in GROUPS.items():
        if group := [_choice(card, partial(choose, card.number)) for card in offered if card.look == look]:
            parts += [kit.heading(heading), kit.grid(group, 4, t.TIGHT)]
    return parts


def _choice(card: cards.AgendaCard, action: kit.Action) -> ft.Control:
    face = kit.column(agenda_marks(card), kit.text(card.label_with(), t.TINY, center=True), gap=2, center=True)
    name = f"{card.name} (Agenda {card.number}): {card.label_with()}"
    return kit.tappable(name, face, action, color=t.PANEL, padding=ft.Padding.symmetric(vertical=t.TIGHT), height=56)
