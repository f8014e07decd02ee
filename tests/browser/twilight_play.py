"""A short game of exploration, played the same way against the server and the offline app."""


def explore(phone):
    """From the home screen: probe, land, raze and undo. It ends with the razing die still to be rolled."""
    phone.tap("Twilight Imperium 3 exploration", "3 players", "Start")
    phone.tap("Player 1 explores", "2 planets", "Go there")
    phone.sees("Player 1 at Planet 1 / Planet 2")

    phone.tap("Probe")
    phone.sees("Probing takes a Fighter in the system.")
    phone.tap("Leave it", "Fleet", "More: Fighter")
    phone.sees("Fighter: 1")
    phone.tap("Done", "Probe", "Private look: Player 1", "Note Planet 1", "Radiation", "Hide it")
    phone.sees("seen by Player 1")
    phone.misses("Radiation")

    phone.tap("End activation", "Player 2 explores", "Planet 1 / Planet 2", "Fleet", "More: Dreadnought")
    phone.sees("Dreadnought: 1")
    phone.tap("Done", "Land on Planet 2", "Land 2 Ground Forces", "Natural Wealth 4")
    phone.sees("Take 4 Trade Goods", "Held by Player 2")

    phone.tap("End activation", "Player 2 explores", "Planet 1 / Planet 2", "Raze Planet 1")
    phone.tap("Not Lazax Survivors", "Rolled 9")
    phone.sees("Discard 3 Action Cards at random", "may not bombard")
    phone.tap("Undo")
    phone.sees("Roll for razing Planet 1")


def resume(phone):
    """After `explore` and a fresh start of the app: the question is still open, and the game goes on."""
    phone.sees("Roll for razing Planet 1")
    phone.tap("Rolled 3", "Land on Planet 1", "Land 1 Ground Force")
    phone.sees("Player 2 takes Planet 1")
