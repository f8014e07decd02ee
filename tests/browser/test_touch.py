IPHONE = "navigator.standalone = true; Object.defineProperty(navigator, 'platform', {value: 'iPhone'})"


def test_lists_scroll_a_message_is_in_no_fingers_way_and_a_touch_beside_a_sheet_only_closes_it(phone):
    phone.tap("New game")
    phone.sees("Player 3")
    phone.tap("2 players")
    phone.misses("Player 3")  # The rows below it move up.
    phone.tap("Table settings")
    phone.tap("Close")
    phone.tap("Start", "Survey", "Undo")
    phone.sees("Undone: ")
    phone.tap("Trade", "Player 1 trades 3")
    phone.sees("Player 1, 3 Influence")

    beneath = phone.button("Upcoming, cost 5").bounding_box()
    phone.tap("Round 1")
    phone.sees("Whose turn is it?")
    phone.page.wait_for_timeout(400)
    phone.page.touchscreen.tap(beneath["x"] + 20, beneath["y"] + 20)
    phone.sees("Player 2 leads next")
    phone.misses("Which Agenda?")


def test_the_bars_clear_an_iphones_notch_and_home_indicator_and_touches_still_land(new_phone, server):
    phone = new_phone()
    phone.context.add_init_script(IPHONE)
    insets = {"insets": {"top": 47, "bottom": 34}}
    phone.context.new_cdp_session(phone.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    phone.open(server.url).tap("New game", "Start", "Survey")
    phone.sees("Survey, 13 left")
    menu, tab = phone.button("Menu").bounding_box(), phone.button("Table tab").bounding_box()
    assert 47 <= menu["y"] < 60
    assert 800 < tab["y"] + tab["height"] <= 844 - 34
