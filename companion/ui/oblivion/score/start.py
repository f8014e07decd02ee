"""Scoring a game that was not tracked: who played, and with what."""

import time
from functools import partial

import flet as ft

from companion.core.people import with_guests
from companion.core.summary import Details
from companion.days import day
from companion.oblivion.model.state import Game
from companion.oblivion.play.setup import Setup
from companion.oblivion.rules import RULES
from companion.oblivion.score.past import unscored_game
from companion.remembered import keep_setup, last_setup
from companion.ui.app.phone import Phone
from companion.ui.app.routes import HOME
from companion.ui.kit import kit
from companion.ui.kit.actions import Route
from companion.ui.oblivion.pages import InGame, Outside
from companion.ui.oblivion.setup.group import GroupScreen
from companion.ui.shared import dates


async def rematch(shell: Phone, game: Game) -> Route:
    """Set up the same group and the same boxes again. Returns the route at which the next game starts."""
    seats, blank = len(game.players), Setup()
    names = (*game.names, *blank.names[seats:])
    last = await last_setup(shell.lobby.preferences)
    setup = last.but(players=seats, names=names, options=game.options.but(base_game=False))
    if not game.scored_only:
        scenarios = (*(player.scenario for player in game.players), *blank.scenarios[seats:])
        setup = setup.but(tracking=game.tracking, scenarios=scenarios)
    await keep_setup(shell.lobby.preferences, setup)
    return Outside.SCORE() if game.scored_only else Outside.NEW()


class ScoreOnly(GroupScreen):
    played: float | None = None
    in_turn_order = True

    def build(self) -> ft.Control:
        played = self.played or time.time()
        date = partial(dates.ask_day, self.shell, played, lambda at: partial(self._date, at))
        return kit.frame(
            kit.top_bar("Score a game", HOME),
            [
                kit.heading("Players"),
                self.seats(),
                kit.switch(
                    "In turn order",
                    self.in_turn_order,
                    partial(setattr, self, "in_turn_order"),
                    "Seat 1 was the start player",
                ),
                kit.heading("Played with"),
                self.expansions(),
                kit.item("Date", day(played), date, lead=ft.Icons.EVENT),
            ],
            kit.button("Start scoring", self._start, "primary"),
        )

    def _date(self, played: float) -> None:
        self.played = played
        self.shell.close_sheet()

    async def _start(self) -> Route:
        setup, lobby = self.setup, self.shell.lobby
        details = Details(played=self.played, order=tuple(range(setup.players)) if self.in_turn_order else ())
        options = setup.in_effect.but(extended=False, traditional=False)
        game = unscored_game(with_guests(setup.names[: setup.players]), options, details)
        await keep_setup(lobby.preferences, setup)
        return InGame.SCORE.of((await lobby.start(RULES, game)).id)
