"""The two rows of Agendas."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.oblivion import cards
from companion.oblivion.state import Agenda, Game
from companion.oblivion.words import ROWS, RowName, title
from companion.ui import kit
from companion.ui import theme as t
from companion.ui.oblivion.looks import agenda_marks

WITH_TEXT = 150
"""A card this tall has room for what it says."""
Open = Callable[[RowName, int | None], object]
"""Given a row and a slot, or None for Traditional Victory."""


def board_slice(game: Game) -> object:
    return game.board.upcoming, game.board.active, game.board.victory, game.settings


def board(game: Game, open_slot: Open, height: float = 64, *, empty_too: bool = False) -> ft.Control:
    return kit.column(*(_row(game, name, open_slot, height, empty_too) for name in ROWS), gap=t.TIGHT)


def _row(game: Game, name: RowName, open_slot: Open, height: float, empty_too: bool) -> ft.Control:
    costs = getattr(game.costs, name)
    slots = [
        _slot(name, costs[slot], card, partial(open_slot, name, slot) if card or empty_too else None, height)
        for slot, card in enumerate(game.board.row(name))
    ]
    line = kit.even(slots, t.TIGHT)
    line.expand = True
    label = ft.RotatedBox(
        quarter_turns=3, content=kit.text(title(name), t.TINY, t.GOLD if name == "active" else t.MUTED)
    )
    victory = _victory(game, name, open_slot, height) if game.board.victory == name else None
    return kit.row(ft.Semantics(content=label, exclude_semantics=True), victory, line, gap=t.TIGHT)


def _victory(game: Game, name: RowName, open_slot: Open, height: float) -> ft.Control:
    cost = str(game.settings.victory_cost(len(game.players)) or "?")
    face = kit.column(kit.text(cost, bold=True), kit.icon(ft.Icons.EMOJI_EVENTS, 20, t.GOLD), gap=2, center=True)
    said = f"{title(name)}, cost {cost}: Traditional Victory"
    color = t.GOLD_SOFT if name == "active" else t.PANEL
    return kit.tappable(said, face, partial(open_slot, name, None), color=color, padding=0, height=height)


def _slot(name: RowName, cost: int, card: Agenda | None, action: kit.Action | None, height: float) -> ft.Control:
    said = f"{title(name)}, cost {cost}: "
    if card is None:
        number = kit.text(str(cost), t.BODY, t.MUTED)
        if action is not None:
            return kit.tappable(said + "empty", number, action, outline=t.LINE, height=height)
        edge = ft.Border.all(1, t.LINE)
        gap = ft.Container(number, height=height, border=edge, border_radius=t.RADIUS, alignment=ft.Alignment.CENTER)
        return kit.spoken(said + "empty", gap)
    price = kit.text(str(cost), t.BODY, bold=True)
    color = t.GOLD_SOFT if name == "active" else t.PANEL
    size = t.TINY + (height >= 76) + (height >= 100) * 2
    if card.number is None:
        marks, words, ink = kit.icon(ft.Icons.HELP_OUTLINE, 18, t.ACCENT), "Name it", t.ACCENT
        said += "not named yet"
        top: ft.Control = kit.row(price, marks, gap=t.TIGHT, center=True)
    else:
        agenda = cards.agendas()[card.number]
        words, ink = agenda.name + (f": {title(card.resource)}" if card.resource else ""), t.TEXT
        said += words
        top = ft.Row(
            [price, agenda_marks(agenda, 17)],
            spacing=t.TIGHT,
            run_spacing=0,
            wrap=True,
            alignment=ft.MainAxisAlignment.CENTER,
        )
    label = kit.text(words, size, ink, center=True, lines=3, bold=height >= WITH_TEXT)
    told = cards.agendas()[card.number].text if card.number and height >= WITH_TEXT else None
    text = kit.text(told, t.TINY + 1, t.MUTED, center=True, lines=6) if told else None
    face = kit.column(top, label, text, gap=2, center=True)
    return kit.tappable(said, face, action, color=color, padding=t.GAP if told else 2, height=height)
