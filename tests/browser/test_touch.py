def test_lists_and_strips_scroll_and_a_message_is_in_no_fingers_way(phone):
    phone.tap("New game", "2 players", "Everything", "Your own mix")
    phone.sees("Empires, on")
    phone.tap("Close")
    phone.tap("Start", "Survey", "Undo")
    phone.sees("Undone: ")
    phone.tap("Trade", "Player 1 trades 12")
    phone.sees("Player 1, 12 Influence")


def test_a_touch_beside_a_sheet_closes_it_and_does_nothing_else(phone):
    phone.tap("New game", "Start")
    beneath = phone.button("Upcoming, cost 5").bounding_box()
    phone.tap("Round 1")
    phone.sees("Skip to whose turn?")
    phone.page.touchscreen.tap(beneath["x"] + 20, beneath["y"] + 20)
    phone.sees("Round 1 · Player 1's turn")
    phone.misses("Which Agenda?")
