"""What opens when an Agenda is tapped: its text, and what there is to say about it."""

from functools import partial

import flet as ft

from companion.core.text import count, listed
from companion.oblivion.looking import figures
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Most
from companion.oblivion.model.settings import uses_large_board
from companion.oblivion.model.state import Agenda, Game
from companion.oblivion.model.words import RowName, title
from companion.oblivion.play import agendas, most
from companion.oblivion.play.agendas import SetResource
from companion.ui.kit import kit
from companion.ui.kit.card import whole_card
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.match.look import open_look
from companion.ui.oblivion.table.costs import victory_costs
from companion.ui.oblivion.table.naming import open_naming
from companion.ui.oblivion.tabs import OblivionScreen


def _card(game: Game, row: RowName, slot: int) -> Agenda | None:
    """Another screen may change the board while a sheet is open."""
    return next(iter(game.board.row(row)[slot : slot + 1]), None)


def open_agenda(screen: OblivionScreen, row: RowName, slot: int | None) -> None:
    card = None if slot is None else _card(screen.game, row, slot)
    if slot is not None and (card is None or card.number is None):
        return open_naming(screen, row, slot)
    agenda = cards.agendas()[card.number if card and card.number else cards.TRADITIONAL_VICTORY]

    def body() -> Parts:
        game = screen.game
        now = None if slot is None else _card(game, row, slot)
        if (game.board.victory != row) if slot is None else (now is None or now.number != agenda.number):
            return [kit.panel(kit.text(agenda.text)), kit.note("This card has moved.")]
        ties = "A tie pays." if game.settings.ties_pay else "A tie does not pay."
        return [
            whole_card(agenda.picture, f"{agenda.text}\n{agenda.bonus_text}"),
            kit.note(f"{ties} That is a table setting: check against your box.") if agenda.having(Most) else None,
            *(resource_chips(game, slot) if slot is not None and row == "active" and agenda.carries_resource else []),
            *(victory_costs(screen) if slot is None and uses_large_board(len(game.players)) else []),
            _leader(screen, agenda) if agenda in most.active(game) else None,
            kit.even(
                [
                    kit.button("Rules for it", partial(screen.shell.explain, agenda.key), "quiet"),
                    None
                    if slot is None
                    else kit.button("Wrong card", partial(open_naming, screen, row, slot, True), "quiet"),
                ]
            ),
        ]

    return screen.shell.sheet(agenda.name, body)


def resource_chips(game: Game, slot: int) -> Parts:
    card = _card(game, "active", slot)
    chosen = card.resource if card else None
    chips = kit.chips(agendas.resources(game), chosen, lambda kind: SetResource(slot=slot, resource=kind), title)
    return [kit.heading("The Resource on it"), kit.wrap(chips)]


def _leader(screen: OblivionScreen, agenda: AgendaCard) -> ft.Control:
    game = screen.game
    leading = listed(map(game.name, most.leaders(game, agenda))) or "nobody"
    counts = partial(open_look, screen, [figures.of(most.counted(agenda), player) for player in game.seats])
    return kit.item(f"It pays {leading}", f"{most.counts(game, agenda)}. Tap to correct the counts", counts)


def deck_summary(game: Game) -> str:
    above, bottom = agendas.unseen(game), game.board.bottom
    known = f", then {', '.join(map(agendas.label, bottom))}" if bottom else ""
    return count(above, "unseen card") + known
