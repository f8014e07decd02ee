"""What opens when an Agenda is tapped: its text, and what there is to say about it."""

from functools import partial

import flet as ft

from companion.core.text import count, listed
from companion.oblivion.looking import figures
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.effects import Most
from companion.oblivion.model.settings import uses_large_board
from companion.oblivion.model.state import Agenda, Game, printed
from companion.oblivion.model.words import RowName, title
from companion.oblivion.play import agendas, most
from companion.oblivion.play.agendas import SetResource
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit.card import whole_card
from companion.ui.oblivion.match.look import open_look
from companion.ui.oblivion.table.costs import victory_costs
from companion.ui.oblivion.table.naming import open_naming
from companion.ui.oblivion.tabs import OblivionScreen


def agenda_at(game: Game, row: RowName, slot: int | None) -> AgendaCard | None:
    """None unless a named one lies there. Another screen may change the board while a sheet is open."""
    if slot is None:
        return cards.agendas()[cards.TRADITIONAL_VICTORY] if game.board.victory == row else None
    return printed(game.board.at(row, slot))


def open_agenda(screen: OblivionScreen, row: RowName, slot: int | None) -> None:
    if agenda := agenda_at(screen.game, row, slot):
        _show(screen, row, slot, agenda)
    elif slot is not None:
        open_naming(screen, row, slot)


@sheet()
def _show(screen: OblivionScreen, row: RowName, slot: int | None, agenda: AgendaCard) -> Titled:
    game = screen.game
    if agenda_at(game, row, slot) != agenda:
        return agenda.name, [kit.panel(kit.text(agenda.text)), kit.note("This card has moved.")]
    ties = "A tie pays." if game.settings.ties_pay else "A tie does not pay."
    wrong = None if slot is None else kit.button("Wrong card", partial(open_naming, screen, row, slot, True), "quiet")
    return agenda.name, [
        whole_card(agenda.picture, f"{agenda.text}\n{agenda.bonus_text}"),
        kit.note(f"{ties} That is a table setting: check against your box.") if agenda.having(Most) else None,
        resource_chips(game, slot) if slot is not None and row == "active" and agenda.carries_resource else None,
        *(victory_costs(screen) if slot is None and uses_large_board(len(game.players)) else []),
        _leader(screen, agenda) if agenda in most.active(game) else None,
        kit.even([kit.button("Rules for it", partial(screen.shell.explain, agenda.key), "quiet"), wrong]),
    ]


def resource_chips(game: Game, slot: int) -> ft.Control | None:
    chosen = (game.board.active[slot] or Agenda()).resource
    chips = kit.chips(agendas.resources(game), chosen, lambda kind: SetResource(slot=slot, resource=kind), title)
    return kit.section("The Resource on it", [kit.wrap(chips)])


def _leader(screen: OblivionScreen, agenda: AgendaCard) -> ft.Control:
    game = screen.game
    leading = listed(map(game.name, most.leaders(game, agenda))) or "nobody"
    counts = partial(open_look, screen, [figures.of(most.counted(agenda), player) for player in game.seats])
    return kit.item(f"It pays {leading}", f"{most.counts(game, agenda)}. Tap to correct the counts", counts)


def deck_summary(game: Game) -> str:
    above, bottom = count(agendas.unseen(game), "unseen card"), ", ".join(map(agendas.label, game.board.bottom))
    return f"{above}, then {bottom}" if bottom else above
