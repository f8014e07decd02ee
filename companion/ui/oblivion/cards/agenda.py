"""The one face of an Agenda, at any size."""

import re

import flet as ft

from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.words import Resource
from companion.ui.kit import card
from companion.ui.kit import theme as t
from companion.ui.kit.card import Room

WITH_WORDS, WITH_BONUS, ROOMY = 62, 72, 116
"""The heights from which a card has room for its label, for its bonus, and for larger words."""
WHOLE_TEXT, WHOLE_BONUS = 165, 280
"""On the centrepiece, the size from which it has its whole text, and the height for its whole bonus."""


def with_quotes(words: str) -> str:
    """Around the Agendas' names, which are phrases that would run into a sentence."""
    return re.sub("|".join(re.escape(each.name) for each in cards.agendas().values()), r"“\g<0>”", words)


def picture_of(agenda: AgendaCard | None) -> str:
    """One that is not named yet shows its back."""
    return agenda.picture if agenda else "agenda-back"


def agenda_card(
    agenda: AgendaCard | None, room: Room, resource: Resource | None = None, edge: str = t.CARD_EDGE
) -> ft.Container:
    picture, far = picture_of(agenda), bool(t.LEAST_TEXT.get())
    if room.height < WITH_WORDS or room.width <= t.TARGET:
        return card.card(picture, min(room.height - 3, 64), edge=edge)
    width, height = room.width / room.text_scale, room.height / room.text_scale
    words, bonus = _words(agenda, width, height, resource) if agenda else ("Tap to name", "")
    suits = t.TINY - (width < 80 or height < 84) + (width >= 95) + (width >= 110)
    size = t.legible(card.fitting(words, room, suits))
    foot_size = t.legible(card.fitting("W" * 14, room, suits - 1))
    # Every card leaves room for as many lines, so that the pictures of a row end level.
    if far:
        lines = (1000 if height >= WHOLE_TEXT else 500) / width * size + (1 + (width < 230)) * size
    else:
        lines = (3 + (width < 72)) * size + ((height >= WITH_BONUS) + (height >= ROOMY)) * foot_size
    spare = room.height - (lines if agenda else size) * t.LINE_HEIGHT * room.text_scale - 8
    tall = max(room.width / (6 if far else 4.5), min(0.8 * room.width if agenda else spare, spare))
    foot = card.foot(bonus, foot_size) if bonus else None
    wording = card.wording(words, size, margin=1 + 2 * far)
    return card.card(picture, tall, wording, foot=foot, edge=edge, width=room.width)


def _words(agenda: AgendaCard, width: float, height: float, resource: Resource | None) -> tuple[str, str]:
    """Its effect and its bonus, as fully as there is room for."""
    words, bonus = agenda.label_with(resource), agenda.bonus_label if height >= WITH_BONUS else ""
    if not t.LEAST_TEXT.get():
        return words, f"Bonus:\n{bonus}" if bonus and height >= ROOMY else bonus
    if min(width, height) >= WHOLE_TEXT:
        words = agenda.text + (f" It holds {resource.title()}." if resource else "")
    return words, agenda.bonus_text if height >= WHOLE_BONUS else bonus and f"Bonus: {bonus}"


def spoken(agenda: AgendaCard, resource: Resource | None = None) -> str:
    return ". ".join(filter(None, (agenda.label_with(resource), agenda.bonus_text)))


def agenda_marks(agenda: AgendaCard, size: int = 18) -> ft.Control:
    return card.thumbnail(agenda.picture, 1.6 * size)
