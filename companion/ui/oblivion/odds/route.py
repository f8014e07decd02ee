"""The address of a game's odds, apart from their screen so that linking to it loads nothing."""

from companion.oblivion.model.state import Game
from companion.ui.app.screen import GameScreen
from companion.ui.kit.actions import Route
from companion.ui.oblivion.pages import InGame

OWN = "own"


def odds_route(screen: GameScreen[Game], player: int, *question: object, own: bool) -> Route:
    """The full screen. `own` carries on a look at the player's tokens that a tap has already allowed."""
    return screen.at(InGame.ODDS, player, *question, *([OWN] if own else []))
