"""The one face of an Agenda, at any size."""

import flet as ft

from companion.oblivion.model.cards import AgendaCard
from companion.oblivion.model.words import Resource
from companion.ui.kit import card
from companion.ui.kit import theme as t
from companion.ui.kit.card import Room

WITH_WORDS, WITH_BONUS, ROOMY = 44, 72, 116
"""The heights from which a card has room for its label, for its bonus, and for larger words."""
WHOLE_TEXT = 170
WHOLE_BONUS = 250
"""On the centrepiece, the width from which it has its whole text, and the height for its whole bonus."""


def agenda_card(
    agenda: AgendaCard | None, room: Room, resource: Resource | None = None, edge: str = t.CARD_EDGE
) -> ft.Container:
    """One that is not named yet shows its back."""
    picture = agenda.picture if agenda else "agenda-back"
    if room.height < WITH_WORDS or room.width <= t.TARGET:
        return card.card(picture, room.height - 3, edge=edge)
    if agenda is None:
        size = t.TINY + (room.width >= 80)
        height = max(card.LEAST_PICTURE, room.height - 2.2 * t.legible(size) * room.text_scale)
        return card.card(picture, height, card.wording("Tap to name", size), edge=edge)
    words, bonus, roomy = agenda.label_with(resource), agenda.bonus_label, room.height >= ROOMY
    size = card.fitting(
        words, room, t.TINY - (room.width < 80 or room.height < 84) + (room.width >= 95) + (room.width >= 110)
    )
    foot_size = card.fitting("W" * 14, room, size - 1)
    if room.width >= WHOLE_TEXT * room.text_scale and t.LEAST_TEXT.get():
        words, bonus = agenda.text + (f" It holds {resource.title()}." if resource else ""), bonus and f"Bonus: {bonus}"
        bonus = agenda.bonus_text if room.height >= WHOLE_BONUS else bonus
    elif roomy and bonus:
        bonus = f"Bonus:\n{bonus}"
    footed = room.height >= WITH_BONUS
    lines = (4 if t.LEAST_TEXT.get() else 3) * t.legible(size) + (footed + roomy) * t.legible(foot_size)
    spare = room.height - lines * t.LINE_HEIGHT * room.text_scale - 8
    height = max(card.LEAST_PICTURE, room.width / 5, min(0.8 * room.width, spare))
    foot = card.foot(bonus, foot_size) if bonus and footed else None
    return card.card(picture, height, card.wording(words, size), foot=foot, edge=edge)


def spoken(agenda: AgendaCard, resource: Resource | None = None) -> str:
    return ". ".join(filter(None, (agenda.label_with(resource), agenda.bonus_text)))


def agenda_marks(agenda: AgendaCard, size: int = 18) -> ft.Control:
    return card.thumbnail(agenda.picture, 1.6 * size)
