from tests.evenings import realistic
from tests.evenings.tasks import tasks


async def test_everyday_tasks_stay_within_their_budgets():
    counted = [each async for each in tasks()]
    assert len(counted) == 17
    assert [(task, taps) for task, taps, budget in counted if taps > budget] == []


async def test_a_realistic_game_takes_three_taps_a_turn_and_ends_as_its_table_did():
    phone = await realistic.enter()
    assert phone.taps <= 108
    assert phone.says("Round 12") and phone.can("Final score")
    # Player 1 trades 9, and is paid for the most Fertile planets in rounds 4 to 10.
    assert [phone.holds(player) for player in range(3)] == [[16, 1], [3, 2], [8, 2]]
    assert phone.app.game.stacks == (9, 5, 7, 0, 10, 8)


async def test_finishing_each_politics_role_by_its_button_makes_the_same_game():
    left, tapped = [(await realistic.enter(finishing=each)).app.game for each in (False, True)]
    assert (left.players, left.stacks, left.board, left.ending) == (
        tapped.players,
        tapped.stacks,
        tapped.board,
        tapped.ending,
    )


async def test_its_first_twelve_turns_with_empires():
    phone = await realistic.enter(empires=True, count=12)
    flipped = [[planet.name for planet in player.planets if planet.up] for player in phone.app.game.players]
    assert flipped == [["Drawde", "Styku"], ["Chrispen", "Voson"], ["Pomerene", "Lyttle"]]
    assert (phone.holds(0)[0], phone.taps <= 55) == (1, True)
