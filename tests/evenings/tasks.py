"""Everyday tasks on the real screens, each with its budget of taps."""

from companion.oblivion.play.corrections import SetTrigger
from tests.evenings.notation import written
from tests.evenings.outcome import told
from tests.evenings.screens import agenda
from tests.evenings.scribes import Habits
from tests.oblivion.looking import add_planet, set_clout, set_turn
from tests.oblivion.tables import ANN, BEN, Table
from tests.ui.games import at_table
from tests.ui.headless import Headless


async def _done(app, taps, *shown):
    """How many taps it took for these words to show."""
    assert not all(words in app.text for words in shown)
    before = app.taps
    await app.tap(*taps)
    assert [words for words in shown if words not in app.text] == []
    return app.taps - before


async def tasks():
    """Yields (task, taps, budget)."""
    app = await Headless.open(route="/home")
    yield "Same group, new game", await _done(app, ["New game", "Start"], "Player 1 leads next"), 2
    yield "Ordinary turn", await _done(app, ["Survey"], "Survey, 13 left", "Player 2 leads next"), 1
    yield "One Influence", await _done(app, ["Add Influence: Player 1"], "Player 1, 1 Influence"), 1
    yield "One Clout token drawn", await _done(app, ["Draw Clout: Player 3"], "bag 41, discard 0"), 1
    yield "One Clout token spent", await _done(app, ["Spend Clout: Player 3"], "bag 41, discard 1"), 1
    yield "Undo", await _done(app, ["Undo"], "bag 41, discard 0"), 1
    yield "A card taken by an Action", await _done(app, ["Action", "Research"], "Research, 13 left"), 2
    trades = ["Trade", "Player 1 trades 2", "Player 2 trades 3", "Player 3 trades 1"]
    yield "A Trade role with three traders", await _done(app, trades, "supply 17"), 4
    yield "The tile's Action", await _done(app, ["Tile"], "Player 3, 1 Influence, 2 Clout"), 2

    app = await at_table(Table(4, upcoming=[27, 28, 29, 30]).play(add_planet(BEN, 2, "fertile")))
    role = ["Politics", "Upcoming, cost 5", "Ben follows with 2", "Cho follows with 1", "Activate"]
    yield "A Politics role with one proposal and two followers", await _done(app, role, "Which Agenda?"), 5
    yield "Naming an Agenda as it is dealt", await _done(app, [agenda(2)], "Upcoming, cost 4"), 1
    await app.tap(agenda(3))
    asked = app.taps
    await app.tap("Right")
    yield "A look that finds everything right", app.taps - asked + app.has("Check the table"), 1
    await app.tap("Survey", "Survey", "Survey", "Survey", "Survey")
    paid = await _done(app, ["Survey"], "Ben, 2 Influence")
    yield 'A "most" Agenda whose leader has not changed', paid - 1, 0
    await app.tap("Survey", "Survey")
    mend = ["Log", "Turn 6", "Warfare", "Apply"]
    yield "Changing the role of a turn three turns ago", await _done(app, mend, "Warfare, 11 left"), 4

    app = await at_table(Table(4, upcoming=[27, 28, 29, 30]).play(set_clout(player=ANN, tokens=2)))
    role = ["Politics", "Upcoming, cost 5", "Boost 0", "Ben follows with 2", "Activate"]
    yield "The rulebook's Politics example, step by step", await _done(app, role, "Ann: discard 2 Clout"), 7

    app = await at_table(Table(4, upcoming=[27, 28, 29, 30]))
    await app.tap("Politics", "Upcoming, cost 5")
    yield (
        "Whether to follow, from the Politics screen",
        await _done(app, ["Suggest", "For Ben"], "Ann wants to activate"),
        2,
    )

    app = await at_table(Table(2).play(SetTrigger(round=1), set_turn(round=2, player=0)).lead("warfare"))
    yield "A planet, right after its role", await _done(app, ["Add planet: Metallic 4"], "Clout, 4 points"), 1
    flip = ["Ben, 0 Influence", "Add planet: Fertile 3"]
    yield "A planet, from the table otherwise", await _done(app, flip, "Clout, 3 points"), 2
    await app.tap("Research")
    yield "A technology, right after its role", await _done(app, ["Add technology: 2"], "Clout, 5 points"), 1
    yield "Who is winning", await _done(app, ["Score tab"], "The race", "Ben, 5 points"), 1
    await app.tap("Ann")
    yield "A planet, on its owner's page", await _done(app, ["Add planet: Advanced 2"], "Ann, 6 points"), 1
    await app.tap("Table tab")
    confirmed = ["End turn", "Final score", "Right: Ann has 6", "Right: Ben has 5"]
    yield "From the last turn to the winner, for two players", await _done(app, confirmed, "Ann wins"), 2 + 2


async def whole_games():
    """From setup to the winner, each name typed counting as a tap. Yields (game, outcome, budget)."""
    everything, roles = Habits(tells_boosts=0, mends="Log"), Habits(tells_boosts=0, only_roles=True)
    yield "Four players, 40 turns, all told, three slips mended", await told(written("four"), everything), 200
    yield "The same, telling only roles and Politics", await told(written("four"), roles), 160
