import pytest

from tests.browser.finger import Finger


@pytest.fixture
def finger(browser, server):
    phone = Finger(browser).open(server.url)
    yield phone
    phone.close()


def test_a_finger_types_scrolls_and_taps_past_sheets_and_messages(finger):
    finger.tap("New game", "2 players")
    finger.misses("Name 3")
    finger.type("Name 1", "Zoe")
    finger.sees("First: Zoe")
    finger.drag("Exotica", down=-600)
    finger.tap("Empires")
    finger.sees("Empires, on")
    finger.tap("Start", "Survey")
    finger.sees("Survey, 11 left")

    finger.tap("Undo")
    finger.sees("Undone: ")
    finger.tap("Trade")
    finger.drag("Zoe trades 4", right=-230)
    finger.tap("Zoe trades 8")
    finger.sees("Zoe, 8 Influence")

    finger.tap("Menu")
    finger.sees("Match the table")
    finger.page.touchscreen.tap(195, 100)
    finger.misses("Match the table")
    finger.tap("Upcoming, cost 2", "Most Fertile")
    finger.sees("cost 2: Most Fertile")
