"""From the last turn to the winner, and back into the Log."""

from companion.oblivion.model.state import Ending, Trigger, Turn
from companion.oblivion.rules import RULES
from tests.oblivion.tables import opening
from tests.ui.headless import Headless, venue


async def in_the_last_turn():
    """Ann has 2 Influence, and Ben, who has led his role, has 1."""
    ending = Ending(trigger=Trigger(cause="declared", round=2, player=0))
    at = venue()
    table = await at.lobby.start(RULES, opening(2, ending=ending, turn=Turn(round=3)))
    phone = await Headless.open(at, f"/game/{table.id}")
    await phone.tap("Produce", "Add Influence: Ann", "Add Influence: Ann", "Add Influence: Ben", "End turn", "Produce")
    return phone


async def test_two_taps_and_one_a_player_lead_from_the_last_turn_to_the_winner():
    phone = await in_the_last_turn()
    await phone.tap("End turn", "Final score", "Right", "Right")
    assert "Ann wins. 2 Influence, 1 ahead of Ben." in phone.text


async def test_an_edit_in_the_log_says_that_it_changes_the_result_and_a_tie_is_then_asked():
    phone = await in_the_last_turn()
    await phone.tap(
        "End turn", "Final score", "Right", "Right", "Menu", "Log", "Turn 1", "Ann takes 1 Influence", "Remove"
    )
    assert "the result changes: Ann and Ben are level" in phone.text
    await phone.tap("Apply", "Score tab", "1 Fighter for Ben", "Show the winner")
    assert "Ben wins" in phone.text


async def test_what_was_forgotten_in_an_earlier_turn_reaches_the_result():
    phone = await in_the_last_turn()
    await phone.tap("End turn", "Final score", "Right", "Right", "Menu", "Log", "Turn 1", "Add something forgotten")
    await phone.tap("Add Influence: Ben", "Add Influence: Ben", "Done", "Score tab")
    assert "Ben wins. 3 Influence" in phone.text


async def test_what_is_told_after_the_result_changes_it():
    phone = await in_the_last_turn()
    await phone.tap(
        "End turn",
        "Final score",
        "Right",
        "Right",
        "Table tab",
        "Add Influence: Ben",
        "Add Influence: Ben",
        "Score tab",
    )
    assert "Ben wins. 3 Influence" in phone.text


async def test_what_was_forgotten_in_the_last_turn_reaches_the_result():
    phone = await in_the_last_turn()
    await phone.tap("End turn", "Final score", "Right", "Right", "Menu", "Log", "Turn 2", "Add something forgotten")
    await phone.tap("Add Influence: Ben", "Add Influence: Ben", "Done", "Score tab")
    assert "Ben wins. 3 Influence" in phone.text
