"""The two rows of Agendas."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import starmap

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.costs import UNTOLD, Untold
from companion.oblivion.model.settings import Costs
from companion.oblivion.model.state import Agenda, Board, printed
from companion.oblivion.model.words import ROWS, Resource, RowName, title
from companion.ui.app.shell import Shell
from companion.ui.kit import art, kit, lean
from companion.ui.kit import theme as t
from companion.ui.kit.card import CORNER, Room
from companion.ui.oblivion.cards.agenda import WHOLE_TEXT, agenda_card, spoken
from companion.ui.oblivion.pieces import ROLE_COLORS
from companion.ui.oblivion.table.moving import AT_REST, EDGES, Moving, place

NARROWEST = 49
"""A row whose cards would be narrower than this takes two lines."""
Place = tuple[RowName, int | None]
Open = Callable[[RowName, int | None], object]
"""Given a row and a slot, or None for Traditional Victory."""


def one_column(shell: Shell, height: float = 100) -> Room:
    return Room(min(shell.size[0], t.COLUMN) - 2 * t.GAP, height, shell.text_scale)


def board(
    rows: Board,
    costs: Costs,
    victory_cost: int | Untold,
    open_slot: Open,
    room: Room,
    *,
    empty_too: bool = False,
    chosen: Collection[Place] = (),
    moving: Moving = AT_REST,
) -> ft.Control:
    """`room` has the height of one row."""
    line = t.legible(t.TINY + 1) * t.LINE_HEIGHT * room.text_scale + 1

    def row(y: int, name: RowName) -> ft.Control:
        prices, has_victory = getattr(costs, name), rows.victory == name
        free = room.width - line - (t.TARGET + t.TIGHT) * has_victory
        narrowest = WHOLE_TEXT / 1.4 if t.LEAST_TEXT.get() else NARROWEST
        in_one = (free / len(prices) - t.TIGHT) / room.text_scale >= narrowest
        across = len(prices) if in_one else (len(prices) + 1) // 2
        each = room._replace(width=free / across - t.TIGHT, height=room.height - line)

        def slot(x: int, card: Agenda | None) -> ft.Control:
            face = place(card, (y, x), each, moving if in_one else AT_REST, (name, x) in chosen, line)
            action = partial(open_slot, name, x) if card or empty_too else None
            said = _said(printed(card), card.resource) if card else "empty"
            return _slot(name, str(prices[x]), said, face, action, (name, x) in chosen)

        cells = kit.grid(starmap(slot, enumerate(rows.row(name))), across, t.TIGHT, expand=True)
        label = ft.RotatedBox(quarter_turns=3, content=kit.text(title(name), t.TINY, t.GOLD if y else t.MUTED))
        victory = _victory(victory_cost, name, open_slot, each, (name, None) in chosen) if has_victory else None
        return kit.row(ft.Semantics(content=label, exclude_semantics=True), victory, cells, gap=t.TIGHT)

    return kit.column(*starmap(row, enumerate(ROWS)), gap=t.TIGHT)


def _victory(cost: int | Untold, name: RowName, open_slot: Open, room: Room, chosen: bool) -> ft.Control:
    agenda = cards.agendas()[cards.TRADITIONAL_VICTORY]
    face = agenda_card(agenda, room._replace(width=t.TARGET), edge=t.CHOSEN if chosen else EDGES[ROWS.index(name)])
    return lean.Box(
        _slot(name, "?" if cost == UNTOLD else str(cost), _said(agenda), face, partial(open_slot, name, None), chosen),
        width=t.TARGET,
    )


def _said(agenda: AgendaCard | None, resource: Resource | None = None) -> str:
    return f"{agenda.name}. {spoken(agenda, resource)}" if agenda else "not named yet"


def _slot(row: RowName, cost: str, said: str, face: ft.Control, action: kit.Action | None, chosen: bool) -> ft.Control:
    """The cost is a tab of the board, above the card: it stays when the card moves on."""
    name, size = f"{title(row)}, cost {cost}: {said}", t.legible(t.TINY + 1)
    mark = kit.icon(ft.Icons.CHECK, size, t.INK) if chosen else art.piece("role-politics", size + 1)
    tab = lean.Box(
        lean.Row([mark, kit.text(cost, size, t.INK, bold=True)], spacing=2, tight=True),
        bgcolor=t.CHOSEN if chosen else ROLE_COLORS["politics"],
        padding=ft.Padding.only(left=t.TIGHT, right=t.GAP, top=1),
        border_radius=ft.BorderRadius.vertical(top=CORNER),
        clip_behavior=kit.UNCLIPPED,
    )
    slot = kit.column(kit.row(tab, center=True), face, gap=0)
    return kit.tappable(name, slot, action, selected=chosen or None, padding=None) if action else kit.spoken(name, slot)
