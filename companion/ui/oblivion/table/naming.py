"""Telling the app which Agenda lies in a slot."""

from functools import partial

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.state import Agenda
from companion.oblivion.model.words import RowName, title
from companion.oblivion.play import agendas
from companion.oblivion.play.agendas import DealSlot, SetSlot
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.cards.picker import agenda_choices
from companion.ui.oblivion.tabs import OblivionScreen


def _title(screen: OblivionScreen, row: RowName, slot: int) -> str:
    return f"Which Agenda? {title(row)}, cost {getattr(screen.game.costs, row)[slot]}"


def _not_here(screen: OblivionScreen, row: RowName, slot: int) -> ft.Control:
    return kit.button("It is one of the dimmed", partial(open_naming, screen, row, slot, True), "quiet")


def open_naming(screen: OblivionScreen, row: RowName, slot: int, correcting: bool = False) -> None:
    """A correction may also empty the slot, or pick a card that was thought to be elsewhere."""

    def put(card: Agenda | None) -> SetSlot:
        return SetSlot(row=row, slot=slot, card=card)

    def body() -> Parts:
        game = screen.game
        numbers = agendas.deck_of(game) if correcting else agendas.still_possible(game)
        deal = kit.button("Deal a card", DealSlot(row=row, slot=slot), "primary") if game.tracking.app_deck else None
        others = [kit.button("Empty slot", put(None)), kit.button("Not named yet", put(Agenda()))]
        return [
            kit.even([deal, *others] if correcting else [deal, _not_here(screen, row, slot)]),
            agenda_choices(screen.shell, agendas.deck_of(game), numbers, lambda number: put(Agenda(number=number))),
        ]

    screen.shell.sheet(_title(screen, row, slot), body)


def name_all(screen: OblivionScreen, first: str = "") -> None:
    """The picker for each Upcoming card that is not named yet, from the left. `first` is said above it."""
    slot = next(iter(agendas.unnamed(screen.game)), None)
    if slot is None:
        return

    async def pick(number: int) -> None:
        if await screen.shell.moves.play(SetSlot(row="upcoming", slot=slot, card=Agenda(number=number))):
            name_all(screen, f"{cards.agendas()[number].name} is in. Now the next one")

    def body() -> Parts:
        game, possible = screen.game, agendas.still_possible(screen.game)
        later = kit.button("Later", screen.shell.close_sheet)
        return [
            kit.item(first or "Tap the card that lies there", trail=later, color=t.GOOD_SOFT if first else t.PANEL),
            agenda_choices(screen.shell, agendas.deck_of(game), possible, lambda number: partial(pick, number)),
            _not_here(screen, "upcoming", slot),
        ]

    screen.shell.sheet(_title(screen, "upcoming", slot), body)
