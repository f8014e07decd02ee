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


class Twilight(Descriptor):
    kind, title = "twilight", "Twilight Imperium 3 exploration"
    players = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    setup = Outside.NEW()
    go_on = "Go on exploring"
    pages = {
        Outside.NEW: "companion.ui.twilight.setup:NewGame",
    }
    game_pages = {
        AnyGame.TABLE: "companion.ui.twilight.table:TableScreen",
        AnyGame.SETTINGS: "companion.ui.twilight.settings:GameSettings",
        AnyGame.LOG: "companion.ui.twilight.log:ExplorationLog",
        InGame.GALAXY: "companion.ui.twilight.galaxy:GalaxyScreen",
        InGame.SYSTEM: "companion.ui.twilight.system:SystemScreen",
        InGame.ODDS: "companion.ui.twilight.odds:OddsScreen",
        InGame.RULES: "companion.ui.twilight.rules_tab:RulesScreen",
    }

    def rules(self) -> Rules[Game]:
        from companion.twilight.rules import RULES

        return RULES

    def articles(self) -> Sequence[Article]:
        from companion.twilight.reference import reference

        return reference().articles
