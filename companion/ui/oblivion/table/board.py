"""The two rows of Agendas."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import starmap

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
from companion.ui.oblivion.cards.agenda import WHOLE_TEXT, agenda_card, spoken
from companion.ui.oblivion.looks import ROLE_COLORS
from companion.ui.oblivion.table.moving import AT_REST, EDGES, Moving, place

NARROWEST = 49
"""A row whose cards would be narrower than this takes two lines."""
Place = tuple[RowName, int | None]
Open = Callable[[RowName, int | None], object]
"""Given a row and a slot, or None for Traditional Victory."""


def one_column(shell: Shell, height: float = 100) -> Room:
    return Room(min(shell.size[0], t.COLUMN) - 2 * t.GAP, height, text_scale(shell.page))


def board_slice(game: Game) -> object:
    return game.board.upcoming, game.board.active, game.board.victory, game.settings


def board(
    game: Game,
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
        costs, has_victory = getattr(game.costs, name), game.board.victory == name
        free = room.width - line - (t.TARGET + t.TIGHT) * has_victory
        narrowest = WHOLE_TEXT / 1.4 if t.LEAST_TEXT.get() else NARROWEST
        across = len(costs) if (free / len(costs) - t.TIGHT) / room.text_scale >= narrowest else (len(costs) + 1) // 2
        each = room._replace(width=free / across - t.TIGHT, height=room.height - line)

        def slot(x: int, card: Agenda | None) -> ft.Control:
            face = place(card, (y, x), each, moving if across == len(costs) else AT_REST, (name, x) in chosen, line)
            action = partial(open_slot, name, x) if card or empty_too else None
            return _slot(f"{title(name)}, cost {costs[x]}: {_said(card)}", costs[x], face, action, (name, x) in chosen)

        cells = kit.grid(starmap(slot, enumerate(game.board.row(name))), across, t.TIGHT)
        cells.expand = True
        label = ft.RotatedBox(quarter_turns=3, content=kit.text(title(name), t.TINY, t.GOLD if y else t.MUTED))
        victory = _victory(game, name, open_slot, each, (name, None) in chosen) if has_victory else None
        return kit.row(ft.Semantics(content=label, exclude_semantics=True), victory, cells, gap=t.TIGHT)

    return kit.column(*starmap(row, enumerate(ROWS)), gap=t.TIGHT)


def _said(card: Agenda | None) -> str:
    if card is None or card.number is None:
        return "not named yet" if card else "empty"
    agenda = cards.agendas()[card.number]
    return f"{agenda.name}. {spoken(agenda, card.resource)}"


def _victory(game: Game, name: RowName, open_slot: Open, room: Room, chosen: bool) -> ft.Control:
    cost = str(game.settings.victory_cost(len(game.players))).replace(UNTOLD, "?")
    agenda = cards.agendas()[cards.TRADITIONAL_VICTORY]
    face = agenda_card(agenda, room._replace(width=t.TARGET), edge=t.CHOSEN if chosen else EDGES[ROWS.index(name)])
    said = f"{title(name)}, cost {cost}: {agenda.name}. {spoken(agenda)}"
    slot = kit.column(_cost(cost, chosen), face, gap=0)
    return kit.tappable(
        said, slot, partial(open_slot, name, None), width=t.TARGET, selected=chosen or None, padding=None
    )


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


def _slot(name: str, cost: int, face: ft.Control, action: kit.Action | None, chosen: bool) -> ft.Control:
    slot = lean.Column([_cost(str(cost), chosen), face], spacing=0, horizontal_alignment=ft.CrossAxisAlignment.STRETCH)
    return kit.tappable(name, slot, action, selected=chosen or None, padding=None) if action else kit.spoken(name, slot)
