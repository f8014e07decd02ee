"""The way from a follower's suggestions to their odds."""

from companion.oblivion.model.state import Game
from companion.ui.app.screen import GameScreen
from companion.ui.kit.actions import Route
from companion.ui.oblivion.pages import InGame


def open_follower_odds(screen: GameScreen[Game], player: int) -> Route:
    return screen.at(InGame.ODDS, player)
