"""Finding an Agenda by what the card looks like."""

from collections.abc import Callable, Collection, Iterable
from functools import partial
from typing import get_args

import flet as ft

from companion.oblivion.model import cards
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.card import Room
from companion.ui.oblivion.cards.agenda import agenda_card, spoken

NARROWEST, HEIGHT = 80, 90


def agenda_choices(
    shell: Shell, deck: Iterable[int], offered: Collection[int | None], choose: Callable[[int], kit.Action]
) -> ft.Control:
    """The whole deck, with like pictures together. A card that is not offered stays, dimmed, so that none moves."""
    width, scale = min(shell.size[0], t.COLUMN) - 2 * t.GAP, shell.text_scale
    across = max(2, int(width / scale // NARROWEST))
    room = Room(width / across - t.TIGHT, HEIGHT * scale, scale)

    def choice(agenda: cards.AgendaCard) -> ft.Control:
        name = f"{agenda.name} (Agenda {agenda.number}): {spoken(agenda)}"
        action = partial(choose, agenda.number) if agenda.number in offered else None
        return kit.tappable(name, agenda_card(agenda, room), action, padding=None)

    in_order = sorted(map(cards.agendas().__getitem__, deck), key=lambda each: get_args(cards.Motif).index(each.look))
    return kit.grid(map(choice, in_order), across, t.TIGHT)
