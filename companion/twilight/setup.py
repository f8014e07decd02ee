"""The choices before a game, and the state it opens in."""

from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.core.text import player_names
from companion.twilight.counters import CUSTODIANS
from companion.twilight.state import Counter, Game, Options, Planet, Player, System
from companion.twilight.words import FEWEST_PLAYERS, MOST_PLAYERS

MECATOL_REX = 0
"""The first system and the first planet of every game."""


class Setup(Frozen):
    names: tuple[str, ...] = ("Player 1", "Player 2", "Player 3", "Player 4")
    options: Options = Options()


def opening(setup: Setup) -> Game:
    if not FEWEST_PLAYERS <= len(setup.names) <= MOST_PLAYERS:
        raise BadInput(f"Twilight Imperium takes {FEWEST_PLAYERS} to {MOST_PLAYERS} players.")
    guard = Counter(pile="custodian", system=MECATOL_REX, planet=MECATOL_REX, face_up=True)
    return Game(
        options=setup.options,
        players=tuple(Player(name=name) for name in player_names(setup.names)),
        systems=(System(name=""),),
        planets=(Planet(name="Mecatol Rex", system=MECATOL_REX),),
        counters=tuple(guard.but(face=face) for face in CUSTODIANS if setup.options.custodians),
    )
