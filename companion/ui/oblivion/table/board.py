"""The two rows of Agendas."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.costs import UNTOLD
from companion.oblivion.model.state import Agenda, Game
from companion.oblivion.model.words import ROWS, RowName, title
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.text_scale import text_scale
from companion.ui.oblivion.looks import ROLE_LOOKS, agenda_marks

WITH_TEXT = (100, 150)
"""A card this wide and tall has room for what it says."""
NARROWEST = 46
"""A row whose cards would be narrower than this takes two lines."""
LETTER = 0.53
"""The width of a letter in a long word, as a share of its size."""
Place = tuple[RowName, int | None]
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


def board(
    game: Game, open_slot: Open, room: Room, *, empty_too: bool = False, chosen: Collection[Place] = ()
) -> ft.Control:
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
    free = room.width - t.TINY * t.LINE_HEIGHT * room.text_scale - (t.TARGET + t.TIGHT) * has_victory
    fits = (free / len(costs) - t.TIGHT) / room.text_scale >= NARROWEST
    across = len(costs) if fits else (len(costs) + 1) // 2
    each = room._replace(width=free / across - t.TIGHT)
    slots = [
        _slot(
            name,
            costs[slot],
            card,
            partial(open_slot, name, slot) if card or empty_too else None,
            each,
            (name, slot) in chosen,
        )
        for slot, card in enumerate(game.board.row(name))
    ]
    line = kit.even(slots, t.TIGHT) if fits else kit.grid(slots, across, t.TIGHT)
    line.expand = True
    label = ft.RotatedBox(
        quarter_turns=3, content=kit.text(title(name), t.TINY, t.GOLD if name == "active" else t.MUTED)
    )
    victory = _victory(game, name, open_slot, room.height, (name, None) in chosen) if has_victory else None
    return kit.row(ft.Semantics(content=label, exclude_semantics=True), victory, line, gap=t.TIGHT)


def _colors(name: RowName, chosen: bool) -> tuple[str, str | None]:
    return (t.ACCENT_SOFT, t.ACCENT) if chosen else (t.GOLD_SOFT if name == "active" else t.PANEL, None)


def _victory(game: Game, name: RowName, open_slot: Open, height: float, chosen: bool) -> ft.Control:
    cost = str(game.settings.victory_cost(len(game.players))).replace(UNTOLD, "?")
    face = kit.column(_price(cost), kit.icon(ft.Icons.EMOJI_EVENTS, 20, t.GOLD), gap=2, center=True)
    said, (color, edge) = f"{title(name)}, cost {cost}: Traditional Victory", _colors(name, chosen)
    action = partial(open_slot, name, None)
    return kit.tappable(
        said, face, action, color=color, outline=edge, padding=0, height=height, selected=chosen or None
    )


def _price(cost: str) -> ft.Control:
    """On a tab of the Politics colour, so that it is not read as one of the card's own figures."""
    number = kit.text(cost, t.TINY + 1, t.INK, bold=True, center=True)
    return ft.Container(
        number, width=22, bgcolor=ROLE_LOOKS["politics"][0], border_radius=6, padding=ft.Padding.symmetric(vertical=1)
    )


def _slot(
    name: RowName, cost: int, card: Agenda | None, action: kit.Action | None, room: Room, chosen: bool
) -> ft.Control:
    said, height = f"{title(name)}, cost {cost}: ", room.height
    if card is None:
        number = kit.text(str(cost), t.BODY, t.MUTED)
        if action is not None:
            return kit.tappable(said + "empty", number, action, outline=t.LINE, height=height)
        edge = ft.Border.all(1, t.LINE)
        gap = ft.Container(number, height=height, border=edge, border_radius=t.RADIUS, alignment=ft.Alignment.CENTER)
        return kit.spoken(said + "empty", gap)
    told = None
    if card.number is None:
        marks: ft.Control = kit.icon(ft.Icons.HELP_OUTLINE, 18, t.ACCENT)
        words, ink, said = "Not named yet", t.ACCENT, said + "not named yet"
    else:
        agenda = cards.agendas()[card.number]
        marks = agenda_marks(agenda, 16 if room.width >= 80 else 12 if room.width >= 66 else 9)
        words, ink = agenda.label_with(card.resource), t.TEXT
        said += f"{agenda.name}. {words}"
        if room.width / room.text_scale >= WITH_TEXT[0] and height >= WITH_TEXT[1]:
            told = kit.text(agenda.text, t.TINY + 1, t.MUTED, center=True)
    top = ft.Row([_price(str(cost)), marks], alignment=ft.MainAxisAlignment.SPACE_BETWEEN, spacing=0)
    label = kit.text(words, _label_size(words, room), ink, center=True, bold=told is not None)
    face = kit.column(top, label, told, gap=2)
    color, outline = _colors(name, chosen)
    padding = t.GAP if told else ft.Padding.all(_margin(room))
    return kit.tappable(
        said, face, action, color=color, outline=outline, padding=padding, height=height, selected=chosen or None
    )


def _margin(room: Room) -> int:
    """A narrow card has little to spare."""
    return 3 if room.width >= 70 else 1


def _label_size(words: str, room: Room) -> int:
    """As large as suits the card, but small enough that no word is broken."""
    suits = t.TINY - (room.width < 80 or room.height < 64) + (room.width >= 110) * 2
    whole = (room.width - 2 * _margin(room)) / room.text_scale / LETTER / max(map(len, words.split()))
    return max(t.TINY - 2, min(suits, int(whole)))
