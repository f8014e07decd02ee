"""Twilight Imperium's exploration, as Home, History and the shell take it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion.twilight.words import FEWEST_PLAYERS, MOST_PLAYERS
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.routes import AnyGame
from companion.ui.twilight.pages import InGame, Outside

if TYPE_CHECKING:
    from companion.core.reference import Article
    from companion.core.rules import Rules
    from companion.twilight.state import Game
    from companion.ui.app.screen import Screen


class Twilight(Descriptor):
    kind, title = "twilight", "Twilight Imperium 3 exploration"
    players = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    setup = Outside.NEW()
    go_on = "Go on exploring"

    def rules(self) -> Rules[Game]:
        from companion.twilight.rules import RULES

        return RULES

    def page(self, name: str) -> type[Screen] | None:
        match name:
            case Outside.NEW:
                from companion.ui.twilight.setup import NewGame

                return NewGame
        return None

    def game_page(self, name: str) -> type[Screen] | None:
        match name:
            case AnyGame.TABLE:
                from companion.ui.twilight.table import TableScreen

                return TableScreen
            case AnyGame.SETTINGS:
                from companion.ui.twilight.settings import GameSettings

                return GameSettings
            case AnyGame.LOG:
                from companion.ui.twilight.log import ExplorationLog

                return ExplorationLog
            case InGame.GALAXY:
                from companion.ui.twilight.galaxy import GalaxyScreen

                return GalaxyScreen
            case InGame.SYSTEM:
                from companion.ui.twilight.system import SystemScreen

                return SystemScreen
            case InGame.ODDS:
                from companion.ui.twilight.odds import OddsScreen

                return OddsScreen
            case InGame.RULES:
                from companion.ui.twilight.rules_tab import RulesScreen

                return RulesScreen
        return None

    def articles(self) -> Sequence[Article]:
        from companion.twilight.reference import articles

        return articles()
