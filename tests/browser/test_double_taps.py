"""Real touches, so that the phone's own clock decides."""


def test_a_double_tap_on_a_role_or_a_sheet_is_one_tap_and_on_a_counter_two(phone):
    phone.tap("New game", "Start")
    phone.double_tap("Survey")
    phone.double_tap("Add Influence: Player 3")
    phone.sees("Player 3, 2 Influence", "Survey, 13 left")
    phone.double_tap("Menu")  # The second touch lands beside the sheet that the first has opened.
    phone.tap("Log")
    phone.sees("Turn 1")
