"""The two rows of Agendas."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.state import Agenda, Game
from companion.oblivion.model.words import ROWS, RowName, title
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion.looks import agenda_marks

WITH_TEXT = (100, 150)
"""A card this wide and tall has room for what it says."""
NARROWEST = 46
"""A row whose cards would be narrower than this takes two lines."""
LETTER = 0.53
"""The width of a letter in a long word, as a share of its size."""
Open = Callable[[RowName, int | None], object]
"""Given a row and a slot, or None for Traditional Victory."""


class Room(NamedTuple):
    """The width of the board or of one card, a card's height, and how much the browser enlarges text."""

    width: float
    height: float
    text_scale: float


def one_column(shell: Shell, height: float = 64) -> Room:
    return Room(min(shell.size[0], t.COLUMN) - 2 * t.GAP, height, text_scale(shell.page))


def board_slice(game: Game) -> object:
    return game.board.upcoming, game.board.active, game.board.victory, game.settings


def board(game: Game, open_slot: Open, room: Room, *, empty_too: bool = False) -> ft.Control:
    return kit.column(*(_row(game, name, open_slot, room, empty_too) for name in ROWS), gap=t.TIGHT)


def active_texts(game: Game) -> ft.Control:
    """What the Active Agendas say, for a screen with room to spare."""
    active = [cards.agendas()[card.number] for card in game.board.active if card and card.number]
    lines = [kit.item(agenda.name, agenda.text) for agenda in active]
    return kit.column(kit.heading("In force") if lines else None, *lines, gap=t.TIGHT)


def _row(game: Game, name: RowName, open_slot: Open, room: Room, empty_too: bool) -> ft.Control:
    costs, has_victory = getattr(game.costs, name), game.board.victory == name
    free = room.width - t.TINY * kit.LINE_HEIGHT * room.text_scale - (t.TARGET + t.TIGHT) * has_victory
    fits = (free / len(costs) - t.TIGHT) / room.text_scale >= NARROWEST
    across = len(costs) if fits else (len(costs) + 1) // 2
    each = room._replace(width=free / across - t.TIGHT)
    slots = [
        _slot(name, costs[slot], card, partial(open_slot, name, slot) if card or empty_too else None, each)
        for slot, card in enumerate(game.board.row(name))
    ]
    line = kit.even(slots, t.TIGHT) if fits else kit.grid(slots, across, t.TIGHT)
    line.expand = True
    label = ft.RotatedBox(
        quarter_turns=3, content=kit.text(title(name), t.TINY, t.GOLD if name == "active" else t.MUTED)
    )
    victory = _victory(game, name, open_slot, room.height) if has_victory else None
    return kit.row(ft.Semantics(content=label, exclude_semantics=True), victory, line, gap=t.TIGHT)


def _victory(game: Game, name: RowName, open_slot: Open, height: float) -> ft.Control:
    cost = str(game.settings.victory_cost(len(game.players)) or "?")
    face = kit.column(kit.text(cost, bold=True), kit.icon(ft.Icons.EMOJI_EVENTS, 20, t.GOLD), gap=2, center=True)
    said = f"{title(name)}, cost {cost}: Traditional Victory"
    color = t.GOLD_SOFT if name == "active" else t.PANEL
    return kit.tappable(said, face, partial(open_slot, name, None), color=color, padding=0, height=height)


def _slot(name: RowName, cost: int, card: Agenda | None, action: kit.Action | None, room: Room) -> ft.Control:
    said, height = f"{title(name)}, cost {cost}: ", room.height
    if card is None:
        number = kit.text(str(cost), t.BODY, t.MUTED)
        if action is not None:
            return kit.tappable(said + "empty", number, action, outline=t.LINE, height=height)
        edge = ft.Border.all(1, t.LINE)
        gap = ft.Container(number, height=height, border=edge, border_radius=t.RADIUS, alignment=ft.Alignment.CENTER)
        return kit.spoken(said + "empty", gap)
    price = kit.text(str(cost), t.BODY, bold=True)
    color = t.GOLD_SOFT if name == "active" else t.PANEL
    if card.number is None:
        marks, words, ink = kit.icon(ft.Icons.HELP_OUTLINE, 18, t.ACCENT), "Name it", t.ACCENT
        said += "not named yet"
        top: ft.Control = kit.row(price, marks, gap=t.TIGHT, center=True)
    else:
        agenda = cards.agendas()[card.number]
        words, ink = agenda.name + (f": {title(card.resource)}" if card.resource else ""), t.TEXT
        said += words
        top = ft.Row(
            [price, agenda_marks(agenda, 17 if room.width >= 60 else 14)],
            spacing=t.TIGHT,
            run_spacing=0,
            wrap=True,
            alignment=ft.MainAxisAlignment.CENTER,
        )
    large = room.width / room.text_scale >= WITH_TEXT[0] and height >= WITH_TEXT[1]
    label = kit.text(words, _name_size(words, room), ink, center=True, lines=4, bold=large)
    told = cards.agendas()[card.number].text if card.number and large else None
    text = kit.text(told, t.TINY + 1, t.MUTED, center=True) if told else None
    face = kit.column(top, label, text, gap=2, center=True)
    padding = ft.Padding.all(t.GAP) if told else ft.Padding.symmetric(vertical=2, horizontal=_margin(room))
    return kit.tappable(said, face, action, color=color, padding=padding, height=height)


def _margin(room: Room) -> int:
    """Beside a card's name. A narrow card has none to spare."""
    return 2 if room.width >= 70 else 0


def _name_size(words: str, room: Room) -> int:
    """As large as suits the card, but small enough that no word is broken."""
    suits = t.TINY + (room.height >= 76) + (room.height >= 100) * 2
    whole = (room.width - 2 * _margin(room)) / room.text_scale / LETTER / max(map(len, words.split()))
    return max(t.TINY - 2, min(suits, int(whole)))
