from tests.evenings.tasks import tasks, whole_games

OVER = {200: 6}
"""By how much a budget is missed today, as docs/figures.md says. It must not grow."""


async def test_everyday_tasks_stay_within_their_budgets():
    counted = [each async for each in tasks()]
    assert len(counted) == 22
    assert [(task, taps) for task, taps, budget in counted if taps > budget] == []


async def test_a_realistic_game_takes_no_more_taps_than_stated_and_ends_rightly():
    async for _, outcome, budget in whole_games():
        assert outcome.taps <= budget + OVER.get(budget, 0)
        assert (outcome.right_end, outcome.right_winner, outcome.differences.get("totals")) == (True, True, None)
