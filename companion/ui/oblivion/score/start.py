"""Scoring a game that was not tracked: who played, and with what."""

from collections import Counter
from functools import partial

import flet as ft

from companion.core.chance import Chance
from companion.core.model import put
from companion.oblivion.model.settings import Tracking
from companion.oblivion.model.state import Game
from companion.oblivion.model.words import FEWEST_PLAYERS, MOST_PLAYERS
from companion.oblivion.play.setup import Setup, open_game
from companion.oblivion.rules import RULES
from companion.ui.app.routes import HOME
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.actions import Route
from companion.ui.oblivion.pages import InGame, Outside

NOTHING = Tracking(turns=False, influence=False, clout=False)
MOST_REGULARS = 24


async def _last_setup(shell: Shell) -> Setup:
    return await shell.lobby.preferences.get("oblivion", Setup) or Setup()


async def rematch(shell: Shell, game: Game) -> Route:
    """Set up the same group and the same boxes again. Returns the route at which the next game starts."""
    seats, blank = len(game.players), Setup()
    names = (*(player.name for player in game.players), *blank.names[seats:])
    setup = (await _last_setup(shell)).but(players=seats, names=names, options=game.options)
    if not game.scored_only:
        scenarios = (*(player.scenario for player in game.players), *blank.scenarios[seats:])
        setup = setup.but(tracking=game.tracking, scenarios=scenarios)
    await shell.lobby.preferences.set("oblivion", setup)
    return Outside.SCORE() if game.scored_only else Outside.NEW()


class ScoreOnly(Screen):
    setup: Setup
    regulars: list[str]
    picks = 0
    starting = False

    async def load(self) -> Route | None:
        self.setup = await _last_setup(self.shell)
        games = (await self.shell.lobby.library.listing()).games
        played = Counter(
            player.name
            for game in games
            if not (game.deleted or game.summary.sample)
            for player in game.summary.players
        )
        self.regulars = [name for name, _ in played.most_common(MOST_REGULARS) if name not in Setup().names]
        return None

    def build(self) -> ft.Control:
        setup, options = self.setup, self.setup.in_effect
        counts = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        return kit.frame(
            kit.top_bar("Score a game", HOME),
            [
                kit.heading("Players"),
                kit.even(kit.chips(counts, setup.players, lambda n: partial(self._set, players=n), name="{} players")),
                ft.Container(height=t.TIGHT),
                *(self._seat(seat) for seat in range(setup.players)),
                kit.heading("Played with"),
                kit.switch("Escalation", options.escalation, lambda on: partial(self._option, escalation=on)),
                kit.switch("Exotica", options.exotica, lambda on: partial(self._option, exotica=on)),
            ],
            kit.button("Start scoring", self._start, "primary"),
        )

    def _seat(self, seat: int) -> ft.Control:
        label = f"Name in seat {seat + 1}"
        pick = partial(self._offer_regulars, seat)
        name = self.setup.names[seat]
        # An empty field is quicker to fill than one that must first be cleared.
        shown = "" if name == Setup().names[seat] else name
        return kit.row(
            kit.seat_disc(seat, 28),
            kit.field(label, shown, partial(self._name, seat), tag=self.picks, expand=True),
            kit.icon_button(f"Pick seat {seat + 1}", ft.Icons.PERSON_SEARCH, pick, "plain") if self.regulars else None,
        )

    def _offer_regulars(self, seat: int) -> None:
        def pick(name: str) -> None:
            names = self.setup.names
            if name in names:
                self._name(names.index(name), "" if names[seat] in Setup().names else names[seat])
            self._name(seat, name)
            self.picks += 1
            self.shell.close_sheet()

        self.shell.sheet(
            f"Who was in seat {seat + 1}?",
            lambda: [kit.wrap(kit.button(name, partial(pick, name), symbol=ft.Icons.PERSON) for name in self.regulars)],
        )

    def _set(self, **changes: object) -> None:
        self.setup = self.setup.but(**changes)

    def _name(self, seat: int, name: str) -> None:
        self._set(names=put(self.setup.names, seat, name if name.strip() else Setup().names[seat]))

    def _option(self, **changes: bool) -> None:
        self._set(options=self.setup.options.but(**changes))
        if self.setup.in_effect.escalation != self.setup.options.escalation and "escalation" in changes:
            self.shell.toast("Five players need Escalation.")

    async def _start(self) -> Route | None:
        if self.starting:
            return None
        setup, lobby = self.setup, self.shell.lobby
        options = setup.options.but(extended=False, traditional=False)
        plain = Setup(players=setup.players, names=setup.names, options=options, tracking=NOTHING)
        game = open_game(plain, Chance("")).but(scored_only=True)
        self.starting = True
        try:
            await lobby.preferences.set("oblivion", setup)
            return InGame.SCORE.of((await lobby.start(RULES, game)).id)
        finally:
            self.starting = False
