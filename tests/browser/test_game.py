import pytest

from companion.oblivion.play.corrections import SetStack
from tests.browser.harness import Server
from tests.browser.positions import save
from tests.oblivion.tables import Table


def test_a_whole_game_is_played_to_its_winner_across_a_killed_server(phone, server):
    phone.tap("New game", "2 players")
    phone.misses("Name 3")
    phone.type("Name 1", "Zoë")
    phone.type("Name 2", "Иван")
    phone.sees("First: Иван")
    phone.tap("Start")
    phone.sees("Zoë leads next")
    phone.tap("Upcoming, cost 2", "Most Fertile")
    phone.sees("cost 2: Most Fertile")
    phone.tap("Politics")
    phone.sees("Politics, 15 left")
    phone.tap("Upcoming, cost 2", "Иван follows with 1", "Activate", "Nobody")
    for left in (7, 6, 5):
        phone.tap("Produce")
        phone.sees(f"Produce, {left} left")

    server.kill()
    phone.sees("Link lost")
    server.start()
    phone.misses("Link lost")
    phone.sees("Round 2", "Active, cost 5: Most Fertile", "Иван, 0 Influence, 1 Clout")
    phone.tap("Undo")
    phone.sees("Produce, 6 left")
    phone.reload().tap("Redo")
    phone.sees("Produce, 5 left")

    phone.tap("Trade", "Zoë trades 3", "Иван trades 1")
    phone.sees("supply 20")
    for left in (3, 2, 1, 0):
        phone.tap("Produce")
        phone.sees(f"Produce, {left} left")
    phone.sees("The end is triggered: Produce/Trade ran out")
    for turn in ("One more round", "Zoë's last turn", "Иван's last turn"):
        phone.tap("Survey")
        phone.sees(turn)
    phone.tap("End turn", "Final score", "Show the winner")
    phone.sees("Zoë wins")


@pytest.mark.parametrize(("players", "height"), [(5, 844), (3, 660)])
def test_the_fullest_table_fits_without_scrolling_and_every_target_is_48_pixels(new_phone, tmp_path, players, height):
    table = Table(players, upcoming=[21, 9, 25, 19], active=[17, 10, 27, 8], empires=True, traditional=True)
    save(tmp_path / "data", table.play(SetStack(stack="survey", cards=1)).lead("colonize").game)
    with Server(tmp_path / "data") as server:
        phone = new_phone(390, height).open(server.url)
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
