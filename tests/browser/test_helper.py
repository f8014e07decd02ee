def test_a_rule_is_asked_about_looked_up_and_advised_on(phone):
    phone.tap("New game", "Start", "Rules tab", "May I?", "Upgrade your tile")
    phone.sees("Missing: 2 Research symbols")
    phone.tap("Note: It needs no planet")
    phone.sees("Agenda 18 raises this cost")
    phone.tap("Close", "Suggestions", "More: Your Politics symbols")
    phone.sees("with 2 symbols and 0 Clout")
    phone.tap("Declare this")
    phone.button("Suggest").wait_for()
