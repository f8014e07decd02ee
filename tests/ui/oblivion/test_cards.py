"""The Agenda card and the picker."""

from xml.etree import ElementTree

import flet as ft

from art.render import DRAWINGS, PICTURES
from companion.oblivion.model import cards
from tests.ui.games import at_table


def test_every_drawing_has_been_rendered_and_each_agenda_has_its_own():
    drawn = {each.get("id") for each in ElementTree.parse(DRAWINGS).getroot().findall("{*}svg")}
    assert {path.stem for path in PICTURES.iterdir()} == drawn
    assert len({(PICTURES / f"{card.picture}.webp").read_bytes() for card in cards.agendas().values()}) == 37


def test_a_bonus_has_a_label_and_nothing_else_has():
    assert [card.number for card in cards.agendas().values() if bool(card.bonus) != bool(card.bonus_label)] == []


async def test_a_slot_says_its_bonus_if_the_card_has_one():
    app = await at_table(upcoming=[15, 27, 2, 3])
    assert app.button("Upcoming, cost 5").content.label.endswith("Bonus: Take 2 ships")
    assert "Bonus" not in app.button("Upcoming, cost 4").content.label


async def test_the_pickers_cards_keep_their_places():
    def shown():
        named = [each for each in app.controls() if isinstance(each, ft.Semantics) and "(Agenda" in (each.label or "")]
        return [each.label for each in named], [each.label.partition(" (")[0] for each in named if each.disabled]

    app = await at_table()
    await app.tap("Upcoming, cost 5")
    before, dimmed = shown()
    assert (len(before), dimmed) == (31, [])
    await app.tap("Most Fertile", "Upcoming, cost 4")
    assert shown() == (before, ["Most Fertile"])
