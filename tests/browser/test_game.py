import re

import pytest

from companion.ui.app.sight import NOTICED_SECONDS
from tests.browser.harness import Server, both_tap
from tests.browser.positions import save
from tests.oblivion.looking import set_stack
from tests.oblivion.tables import Table


def test_a_whole_game_with_slips_and_edits_plays_to_the_right_winner_on_three_phones(new_phone, tmp_path):
    """Zoë trades 6 + 6, Иван 6 + 2 + 5 and Cho 4, so the supply of 24 runs out in round 2 and round 3 is the last."""
    with Server(tmp_path / "data", "--lan", "--host", "127.0.0.1") as server:
        zoe = new_phone().open(server.url)
        zoe.tap("New game")
        for seat, name in enumerate(("Zoë", "Иван", "Cho"), 1):
            zoe.type(f"Name {seat}", name)
        zoe.tap("Start", "Menu", "Phones and seats")
        zoe.sees("?key=")
        link = re.search(r"http://\S+key=[\w-]+", zoe.outline())[0]
        ivan, cho = new_phone().open(link), new_phone().open(link)
        for phone, name in ((zoe, "Zoë"), (ivan, "Иван"), (cho, "Cho")):
            phone.tap(f"I am {name}", "Yes")

        def table_sees(words, *phones):
            """After a move that has shifted the buttons, people look before they tap."""
            for phone in phones or (zoe, ivan, cho):
                phone.sees(words)
            zoe.page.wait_for_timeout(1000 * NOTICED_SECONDS + 300)

        # Two people tell one trade, and Cho is quicker to tell her role than Иван.
        zoe.tap("Trade", "Zoë trades 6")
        table_sees("Zoë, 6 Influence")
        both_tap(ivan, zoe, "Иван trades 6", apart_ms=700)
        zoe.sees("Иван was first", "Иван, 6 Influence")
        cho.tap("Politics", "It is mine")
        ivan.sees("Cho leads Politics")
        ivan.tap("Warfare")
        table_sees("Warfare, 12 left")

        # Иван is too late to follow, and his finger lands on whatever has taken that place.
        zoe.tap("Zoë follows with 1")
        follow = ivan.spot("Иван follows with 3")
        cho.tap("End turn")
        cho.sees("Иван has not followed")
        cho.tap("Go on without them")
        ivan.sees("Add Influence: Иван")
        ivan.page.touchscreen.tap(*follow)
        ivan.sees("Cho was quicker")
        table_sees("Иван, 6 Influence", zoe)

        # Round 2. Cho's trade is forgotten, and so the end is not yet announced.
        zoe.tap("Trade", "Zoë trades 6", "Иван trades 2")
        table_sees("Иван, 8 Influence", ivan)
        both_tap(ivan, zoe, "Survey", apart_ms=0)
        table_sees("Cho leads next", cho)
        cho.tap("Colonize")
        table_sees("Zoë leads next", zoe)
        zoe.tap("Survey")
        zoe.sees("Иван leads next")
        zoe.tap("Log", "Turn 4", "Add something forgotten", "Cho trades 4", re.compile("^Done$"))
        table_sees("Cho, 4 Influence", ivan)

        # Round 3 is the last. Иван led Trade and not Research, which he mends in the Log.
        ivan.tap("Research")
        ivan.sees("Cho leads next")
        ivan.tap("Log", "Turn 8", "Trade", "Apply", "Иван trades 5")
        table_sees("Иван, 13 Influence", cho)
        cho.tap("Warfare")
        cho.sees("Warfare, 11 left")
        cho.tap("End turn", "Final score", "Right: Cho", "Right: Zoë", "Right: Иван")
        cho.sees("Иван wins")
        zoe.tap("Score tab")
        for phone in (zoe, cho):
            phone.sees("Иван wins", "2nd Zoë, 12 Influence", "3rd Cho, 4 Influence")
    assert "Traceback" not in server.errors


@pytest.mark.parametrize(("players", "size"), [(5, (390, 844)), (3, (390, 660)), (4, (360, 740))])
def test_the_fullest_table_fits_without_scrolling_and_every_target_is_48_pixels(new_phone, tmp_path, players, size):
    table = Table(players, upcoming=[21, 9, 25, 19], active=[17, 10, 27, 8], traditional=True)
    save(tmp_path / "data", table.play(set_stack(stack="survey", cards=1)).lead("colonize").game)
    with Server(tmp_path / "data") as server:
        phone = new_phone(*size).open(server.url)
        phone.sees("End turn")
        boxes = {
            each.inner_text() or each.get_attribute("aria-label"): each.bounding_box()
            for each in phone.page.get_by_role("button").all()
        }
    roles_begin = next(box["y"] for name, box in boxes.items() if name.startswith("Survey"))
    rows = [box for name, box in boxes.items() if name.startswith("Draw Clout")]
    assert len(rows) == players
    assert all(box["y"] + box["height"] <= roles_begin for box in rows)
    assert [name for name, box in boxes.items() if min(box["width"], box["height"]) < 47.5] == []
