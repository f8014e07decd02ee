"""Everyday tasks done in the browser, each with its budget of taps."""

from companion.oblivion.play.corrections import SetClout, SetTrigger, SetTurn
from tests.browser.positions import save
from tests.oblivion.tables import ANN, Table


def _steps(phone, *steps):
    """Each step is a button, and then something that shows it has worked."""
    before = phone.taps
    for name, result in steps:
        phone.tap(name)
        phone.sees(result)
    return phone.taps - before


def _open(phone, server, table):
    game, _ = save(server.data, table.game)
    phone.page.evaluate("route => { location.hash = route }", f"/game/{game}")


def _role(name, left):
    return name, f"{name}, {left} left"


def tasks(phone, server):
    """Yields (task, taps, budget). The phone starts on the home screen."""
    yield "Same group, new game", _steps(phone, ("New game", "Who goes first"), ("Start", "Player 1's turn")), 2
    yield "Ordinary turn", _steps(phone, _role("Survey", 13)), 1
    yield "One Influence", _steps(phone, ("Add Influence: Player 2", "Player 2, 1 Influence")), 1
    yield "One Clout token drawn", _steps(phone, ("Draw Clout: Player 3", "bag 41, discard 0")), 1
    yield "One Clout token spent", _steps(phone, ("Spend Clout: Player 3", "bag 41, discard 1")), 1
    yield "Undo", _steps(phone, ("Undo", "bag 41, discard 0")), 1
    card = ("Take a card", "Return to"), _role("Research", 13)
    yield "A card taken by an Action", _steps(phone, *card), 2
    phone.misses("Return to")
    trades = [
        (f"Player {seat} trades {amount}", f"supply {left}")
        for seat, amount, left in ((1, 2, 21), (2, 7, 14), (3, 1, 13))
    ]
    yield "A Trade role with three traders", _steps(phone, ("Trade", "Player 1 trades 1"), *trades), 4
    skip = ("Round 1", "Skip to whose turn?"), ("Player 1", "Round 2 · Player 1's turn")
    yield "Skipping to a player's turn", _steps(phone, *skip), 2
    naming = ("Upcoming, cost 4", "Which Agenda?"), ("Most Metallic", "cost 4: Most Metallic")
    yield "Name a revealed Agenda", _steps(phone, *naming), 2
    outcome = (
        _role("Politics", 13),
        ("Upcoming, cost 4", "Activate"),
        ("Activate", "Active, cost 5: Most Metallic"),
        ("Done", "slide the row right"),
    )
    yield "Politics role, outcome only", _steps(phone, *outcome), 4

    _open(phone, server, Table(4, upcoming=[27, 28, 29, 30]).play(SetClout(player=ANN, tokens=2)))
    phone.sees("Ann's turn")
    guided = (
        _role("Politics", 11),
        ("Upcoming, cost 5", "Declare it"),
        ("Declare it", "Pool 1 of 5"),
        ("Ben follows with 2", "Ann must spend 2 Clout"),
        ("Spend", "The proposal passed"),
        ("Finish", "Ben, 0 Influence, 2 Clout"),
    )
    yield "Politics role, guided: the rulebook's example", _steps(phone, *guided), 7
    phone.sees("Active, cost 5: Most Fertile", "Ann, 0 Influence, 0 Clout", "Upcoming, cost 2: Most Advanced")

    _open(phone, server, Table(2, empires=True).play(SetTrigger(round=1), SetTurn(round=2, player=1)).lead("survey"))
    phone.sees("Ben's last turn")
    planet = (
        ("Ben", "Flip a planet"),
        ("Flip a planet", "Choose its type"),
        ("Metallic", "Idroyos"),
        ("Idroyos", "Ben · 5 points"),
    )
    yield "Record a flipped planet", _steps(phone, *planet), 4
    _steps(phone, ("Back", "Ben's last turn"))
    tech = (
        ("Ann", "Add a technology"),
        ("Add a technology", "Lobbyist"),
        ("Metallic", "War Path"),
        ("War Path", "Ann · 2 points"),
    )
    yield "Record a bought technology", _steps(phone, *tech), 4
    _steps(phone, ("Back", "Ben's last turn"))
    yield "From the last turn to the winner", _steps(phone, ("End turn", "Game over"), ("Final score", "Ben wins")), 2
