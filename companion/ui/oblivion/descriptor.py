"""Oblivion, as Home, History and the shell take it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from companion.oblivion.model.words import FEWEST_PLAYERS, MOST_PLAYERS, OPTION_NAMES, TITLE
from companion.ui.app.descriptor import Counted, Descriptor, Tool
from companion.ui.app.routes import AnyGame
from companion.ui.oblivion.pages import InGame, Outside

if TYPE_CHECKING:
    from companion.core.files import Reading
    from companion.core.reference import Article
    from companion.core.rules import Rules
    from companion.live.arrivals import Plays
    from companion.oblivion.model.state import Game
    from companion.ui.app.screen import Screen
    from companion.ui.app.shell import Shell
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

    def rules(self) -> Rules[Game]:
        from companion.oblivion.rules import RULES

        return RULES

    def page(self, name: str) -> type[Screen] | None:
        match name:
            case Outside.NEW:
                from companion.ui.oblivion.setup import NewGame

                return NewGame
            case Outside.LEARN:
                from companion.ui.oblivion.learn.screen import HowToPlay

                return HowToPlay
            case Outside.SCORE:
                from companion.ui.oblivion.score.start import ScoreOnly

                return ScoreOnly
            case Outside.ODDS:
                from companion.ui.oblivion.odds.sandbox import Sandbox

                return Sandbox
            case Outside.CALCULATOR:
                from companion.ui.oblivion.helper.calculator import Calculator

                return Calculator
            case Outside.BUY:
                from companion.ui.oblivion.helper.buying import Browsing

                return Browsing
            case Outside.BOX:
                from companion.ui.oblivion.box.screen import MyBox

                return MyBox
            case Outside.REFERENCE:
                from companion.ui.oblivion.helper.reference_page import Reference

                return Reference
        return None

    def game_page(self, name: str) -> type[Screen] | None:
        match name:
            case AnyGame.TABLE:
                from companion.ui.oblivion.table.screen import TableScreen

                return TableScreen
            case AnyGame.LOG:
                from companion.ui.oblivion.log import OblivionLog

                return OblivionLog
            case AnyGame.SETTINGS:
                from companion.ui.oblivion.settings import GameSettings

                return GameSettings
            case InGame.LEARN:
                from companion.ui.oblivion.learn.screen import HowToPlay

                return HowToPlay
            case InGame.CLOUT:
                from companion.ui.oblivion.clout import CloutScreen

                return CloutScreen
            case InGame.MATCH:
                from companion.ui.oblivion.match.screen import Match

                return Match
            case InGame.SCORE:
                from companion.ui.oblivion.score.sheet import ScoreScreen

                return ScoreScreen
            case InGame.ODDS:
                from companion.ui.oblivion.odds.live import LiveOdds

                return LiveOdds
            case InGame.RULES:
                from companion.ui.oblivion.helper.rules_tab import RulesScreen

                return RulesScreen
            case InGame.BUY:
                from companion.ui.oblivion.helper.buying import Buying

                return Buying
            case InGame.ADVICE:
                from companion.ui.oblivion.helper.advice import AdviceScreen

                return AdviceScreen
        return None

    def articles(self) -> Sequence[Article]:
        from companion.oblivion.helper.reference import articles

        return articles()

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

    def counted(self, key: str) -> Counted | None:
        from companion.oblivion.model import cards
        from companion.ui.oblivion.cards.agenda import agenda_marks

        card = cards.agendas().get(int(key)) if key.isdecimal() else None
        return Counted(card.name, agenda_marks(card), card.key) if card else None

    async def rematch(self, shell: Shell, game: Game) -> Route:
        from companion.ui.oblivion.score.start import rematch

        return await rematch(shell, game)

    async def read_plays(self, name: str, content: bytes, reading: Reading) -> Plays:
        from companion.importing.plays import read_plays

        return await read_plays(name, content, reading)
