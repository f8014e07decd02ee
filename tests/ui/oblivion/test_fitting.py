"""Long names, many slots, large text and spare room."""

from types import SimpleNamespace

import flet as ft
import pytest

from companion.core.reference import Article
from companion.oblivion.model.settings import Costs
from companion.oblivion.play.corrections import SetTrigger
from companion.ui.kit import kit, theme
from companion.ui.kit.panes import button_of
from companion.ui.shared.reference_list import ReferenceList
from tests.oblivion.looking import set_turn
from tests.oblivion.tables import Table
from tests.ui.games import at_table
from tests.ui.headless import Headless, walk

SIX = Costs(upcoming=(7, 6, 5, 4, 3, 2), active=(7, 6, 5, 4, 3, 2))


def cards_in_the_first_line(app):
    first = app.button("Upcoming")
    return next(len(row.controls) for row in app.controls() if isinstance(row, ft.Row) and row.controls[:1] == [first])


async def enlarge_text(app, scale):
    (line,) = (each.content for each in app.controls() if getattr(each, "label", "") == "Round 1")
    await app.session.dispatch_event(line._i, "size_change", {"w": 80, "h": line.size * theme.LINE_HEIGHT * scale})
    await app.settle()


@pytest.mark.parametrize(
    ("name", "shown"),
    [("Player 1", "Player 1"), ("Maximiliana Featherstone", "Maximiliana"), ("W" * 24, "W" * 11 + "…")],
)
async def test_a_long_name_does_not_push_the_last_turn_out_of_the_title(name, shown):
    table = Table(2).play(SetTrigger(round=1), set_turn(round=2, player=0))
    first, second = table.game.players
    app = await at_table(SimpleNamespace(game=table.game.but(players=(first.but(name=name), second))))
    assert f"{shown}'s last turn" in app.text


@pytest.mark.parametrize(("width", "across"), [(390, 6), (320, 3)])
async def test_six_slots_take_two_lines_only_where_they_would_be_too_narrow(width, across):
    assert cards_in_the_first_line(await at_table(small_board=SIX, size=(width, 844))) == across


async def test_the_board_makes_room_for_large_text_and_gives_it_back():
    app = await at_table(small_board=SIX)
    await enlarge_text(app, 1.5)
    assert cards_in_the_first_line(app) == 3
    await enlarge_text(app, 1)
    assert cards_in_the_first_line(app) == 6


async def test_the_reference_previews_only_the_first_line_of_an_entry():
    app = await Headless.open(route="/home")
    entry = Article(key="steps", title="Steps", group="Terms", text="In order:\n1. Declare.")
    (found,) = ReferenceList(app.shell.screen, [entry]).build()
    assert "Steps. In order:" in [each.label for each in walk(found) if isinstance(each, ft.Semantics)]


def test_two_long_names_with_one_first_word_read_differently():
    names = ["Alexander the Great", "Alexander the Younger", "Alexandrina-Wilhelmina", "Alexandrina-Wilhelmine"]
    shown = [kit.short(name, names) for name in names]
    assert (len(set(shown)), max(map(len, shown))) == (4, 12)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
async def test_a_tablet_keeps_the_role_cards_in_sight_during_a_politics_role(players):
    app = await at_table(players=players, size=(1180, 820))
    await app.tap("Politics")
    assert not button_of(app.button("Survey")).in_body
