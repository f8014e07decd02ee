from tests.evenings.tasks import tasks


async def test_everyday_tasks_stay_within_their_budgets():
    counted = [each async for each in tasks()]
    assert len(counted) == 17
    assert [(task, taps) for task, taps, budget in counted if taps > budget] == []
