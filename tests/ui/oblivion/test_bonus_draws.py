from tests.oblivion.looking import set_clout
from tests.oblivion.tables import ANN, BEN, CHO, Table
from tests.ui.games import at_table


async def test_a_bonus_action_told_after_the_role_gets_the_last_tokens_before_a_follower():
    app = await at_table(Table(upcoming=[9, 28, 29, 30]).play(set_clout(ANN, 2), set_clout(CHO, 38)))
    await app.tap("Politics", "Upcoming, cost 5")
    await app.tap("Spend Clout: Ann", "Spend Clout: Ann", "Ben follows with 2", "Activate", "Later")
    await app.tap("Record: Ann: take an Action", "Draw a Clout token")
    assert [len(app.game.clout.held(player)) for player in (ANN, BEN)] == [1, 1]
    await app.tap("Undo")
    assert [len(app.game.clout.held(player)) for player in (ANN, BEN)] == [0, 2]
