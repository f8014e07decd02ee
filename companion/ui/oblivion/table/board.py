"""The two rows of Agendas."""

from collections.abc import Callable, Collection
from functools import partial

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.costs import UNTOLD
from companion.oblivion.model.state import Agenda, Game
from companion.oblivion.model.words import ROWS, RowName, title
from companion.ui.app.shell import Shell
from companion.ui.kit import art, kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.card import CORNER, Room
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion.cards.agenda import agenda_card, spoken
from companion.ui.oblivion.looks import ROLE_COLORS

NARROWEST = 49
"""A row whose cards would be narrower than this takes two lines."""
EDGES = {"upcoming": t.CARD_EDGE, "active": t.CARD_GOLD}
Place = tuple[RowName, int | None]
Open = Callable[[RowName, int | None], object]
"""Given a row and a slot, or None for Traditional Victory."""


def one_column(shell: Shell, height: float = 100) -> Room:
    return Room(min(shell.size[0], t.COLUMN) - 2 * t.GAP, height, text_scale(shell.page))


def board_slice(game: Game) -> object:
    return game.board.upcoming, game.board.active, game.board.victory, game.settings


def board(
    game: Game, open_slot: Open, room: Room, *, empty_too: bool = False, chosen: Collection[Place] = ()
) -> ft.Control:
    """`room` has the height of one row."""
    return kit.column(*(_row(game, name, open_slot, room, empty_too, chosen) for name in ROWS), gap=t.TIGHT)


def active_texts(game: Game) -> ft.Control:
    """What the Active Agendas say, for a screen with room to spare."""
    active = [cards.agendas()[card.number] for card in game.board.active if card and card.number]
    lines = [kit.item(agenda.name, agenda.text) for agenda in active]
    return kit.column(kit.heading("In force") if lines else None, *lines, gap=t.TIGHT)


def _row(
    game: Game, name: RowName, open_slot: Open, room: Room, empty_too: bool, chosen: Collection[Place]
) -> ft.Control:
    costs, has_victory = getattr(game.costs, name), game.board.victory == name
    line = t.legible(t.TINY) * t.LINE_HEIGHT * room.text_scale
    free = room.width - line - (t.TARGET + t.TIGHT) * has_victory
    fits = (free / len(costs) - t.TIGHT) / room.text_scale >= NARROWEST
    across = len(costs) if fits else (len(costs) + 1) // 2
    each = room._replace(width=free / across - t.TIGHT, height=room.height - line - 3)
    slots = [
        _slot(
            name,
            str(costs[slot]),
            card,
            partial(open_slot, name, slot) if card or empty_too else None,
            each,
            (name, slot) in chosen,
        )
        for slot, card in enumerate(game.board.row(name))
    ]
    cells = kit.grid(slots, across, t.TIGHT)
    cells.expand = True
    label = ft.RotatedBox(
        quarter_turns=3, content=kit.text(title(name), t.TINY, t.GOLD if name == "active" else t.MUTED)
    )
    victory = _victory(game, name, open_slot, each, (name, None) in chosen) if has_victory else None
    return kit.row(ft.Semantics(content=label, exclude_semantics=True), victory, cells, gap=t.TIGHT)


def _victory(game: Game, name: RowName, open_slot: Open, room: Room, chosen: bool) -> ft.Control:
    cost = str(game.settings.victory_cost(len(game.players))).replace(UNTOLD, "?")
    agenda = cards.agendas()[cards.TRADITIONAL_VICTORY]
    face = agenda_card(agenda, room._replace(width=t.TARGET), edge=t.CHOSEN if chosen else EDGES[name])
    said = f"{title(name)}, cost {cost}: {agenda.name}. {spoken(agenda)}"
    slot = kit.column(_cost(cost, chosen), face, gap=0)
    return kit.pressable(said, slot, partial(open_slot, name, None), width=t.TARGET, selected=chosen or None)


def _cost(cost: str, chosen: bool) -> ft.Control:
    """A tab of the board, above the card: the cost stays when the card moves on."""
    size = t.legible(t.TINY + 1)
    mark = kit.icon(ft.Icons.CHECK, size, t.INK) if chosen else art.piece("role-politics", size + 1)
    tab = lean.Box(
        lean.Row([mark, kit.text(cost, size, t.INK, bold=True)], spacing=2, tight=True),
        bgcolor=t.CHOSEN if chosen else ROLE_COLORS["politics"],
        padding=ft.Padding.only(left=t.TIGHT, right=t.GAP, top=1),
        border_radius=ft.BorderRadius.vertical(top=CORNER),
        clip_behavior=kit.UNCLIPPED,
    )
    return kit.row(tab, center=True)


def _slot(
    name: RowName, cost: str, card: Agenda | None, action: kit.Action | None, room: Room, chosen: bool
) -> ft.Control:
    agenda = cards.agendas()[card.number] if card and card.number else None
    if card is None:
        said = "empty"
        face = lean.Card(border=ft.Border.all(1.5, t.LINE), border_radius=CORNER, bgcolor=t.tint(t.PANEL, 0.5))
    else:
        said = f"{agenda.name}. {spoken(agenda, card.resource)}" if agenda else "not named yet"
        face = agenda_card(agenda, room, card.resource, t.CHOSEN if chosen else EDGES[name])
    # The strut keeps the row's height whatever lies in it.
    place = lean.Stack([lean.Strut(height=room.height), face], fit=ft.StackFit.EXPAND, expand=True)
    slot = lean.Column([_cost(cost, chosen), place], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)
    said = f"{title(name)}, cost {cost}: {said}"
    return kit.pressable(said, slot, action, selected=chosen or None) if action else kit.spoken(said, slot)
