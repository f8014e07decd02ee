"""Oblivion, as Home, History and the shell take it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion.oblivion.model.words import FEWEST_PLAYERS, MOST_PLAYERS, OPTION_NAMES, TITLE
from companion.ui.app.descriptor import Descriptor, Statistic, Tool
from companion.ui.app.routes import AnyGame
from companion.ui.oblivion.pages import InGame, Outside

if TYPE_CHECKING:
    from companion.core.files import Reading
    from companion.core.plays import Plays
    from companion.core.reference import Article
    from companion.core.rules import Rules
    from companion.oblivion.model.state import Game
    from companion.ui.app.phone import Phone
    from companion.ui.kit.actions import Route
    from companion.ui.kit.overlay import Herald


class Oblivion(Descriptor):
    kind, title = "oblivion", TITLE
    players = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
    setup, scoring, result = Outside.NEW(), Outside.SCORE(), InGame.SCORE
    how_to_play, how_to_play_blurb = Outside.LEARN(), "What is new, in six pictures and one role to try"
    sample_blurb = "Three players near the end, with a coach"
    tags, expansions, plain = OPTION_NAMES, ("escalation", "exotica"), "Oblivion only"
    counts_title, counts_verb = "Agendas", "activated"
    pages = {
        Outside.NEW: "companion.ui.oblivion.setup.new_game:NewGame",
        Outside.LEARN: "companion.ui.oblivion.learn.screen:HowToPlay",
        Outside.SCORE: "companion.ui.oblivion.score.start:ScoreOnly",
        Outside.ODDS: "companion.ui.oblivion.odds.sandbox:Sandbox",
        Outside.CALCULATOR: "companion.ui.oblivion.helper.calculator:Calculator",
        Outside.BUY: "companion.ui.oblivion.helper.buying:Browsing",
        Outside.BOX: "companion.ui.oblivion.box.screen:MyBox",
        Outside.REFERENCE: "companion.ui.oblivion.helper.reference_page:ReferencePage",
    }
    game_pages = {
        AnyGame.TABLE: "companion.ui.oblivion.table.screen:TableScreen",
        AnyGame.LOG: "companion.ui.oblivion.log:OblivionLog",
        AnyGame.SETTINGS: "companion.ui.oblivion.setup.settings:GameSettings",
        InGame.LEARN: "companion.ui.oblivion.learn.screen:HowToPlay",
        InGame.CLOUT: "companion.ui.oblivion.clout.screen:CloutScreen",
        InGame.MATCH: "companion.ui.oblivion.match.screen:Match",
        InGame.SCORE: "companion.ui.oblivion.score.sheet:ScoreScreen",
        InGame.ODDS: "companion.ui.oblivion.odds.live:LiveOdds",
        InGame.RULES: "companion.ui.oblivion.helper.rules_tab:RulesScreen",
        InGame.BUY: "companion.ui.oblivion.helper.buying:Buying",
        InGame.ADVICE: "companion.ui.oblivion.helper.advice:AdviceScreen",
    }

    def rules(self) -> Rules[Game]:
        from companion.oblivion.rules import RULES

        return RULES

    def articles(self) -> Sequence[Article]:
        from companion.oblivion.helper.reference import reference_for
        from companion.oblivion.model.box import Box

        return reference_for(Box()).articles

    def tools(self) -> Sequence[Tool]:
        from flet import Icons

        return (
            Tool("Score a game", Icons.EMOJI_EVENTS_OUTLINED, Outside.SCORE()),
            Tool("Clout odds", Icons.PERCENT, Outside.ODDS()),
            Tool("Plan Politics", Icons.CALCULATE_OUTLINED, Outside.CALCULATOR()),
            Tool("Reference", Icons.MENU_BOOK_OUTLINED, Outside.REFERENCE()),
            Tool("What can I buy?", Icons.LIGHTBULB_OUTLINE, Outside.BUY()),
            Tool("My box", Icons.INVENTORY_2_OUTLINED, Outside.BOX()),
        )

    def sample(self) -> Game:
        from companion.oblivion.sample import sample_game

        return sample_game()

    def herald(self, game: Game) -> Herald | None:
        from companion.ui.oblivion.table.countdown import herald

        return herald(game)

    def counted(self, key: str) -> Statistic | None:
        from companion.oblivion.model import cards
        from companion.ui.oblivion.cards.agenda import agenda_marks

        card = cards.agendas().get(int(key)) if key.isdecimal() else None
        return Statistic(card.name, agenda_marks(card), card.key) if card else None

    async def rematch(self, shell: Phone, game: Game) -> Route:
        from companion.ui.oblivion.score.start import rematch

        return await rematch(shell, game)

    async def read_plays(self, name: str, content: bytes, reading: Reading) -> Plays:
        from companion.oblivion.importing.plays import read_plays

        return await read_plays(name, content, reading)
