"""Who is playing: the part that setting up a game and scoring one have in common."""

from functools import partial
from typing import Any

import flet as ft

from companion.core.model import put
from companion.core.people import same_person
from companion.oblivion.model.words import FEWEST_PLAYERS, MOST_PLAYERS
from companion.oblivion.play.setup import Setup
from companion.remembered import last_setup
from companion.store.statistics import regulars
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.setup.choices import Choosing
from companion.ui.shared.form import name_field

MOST_REGULARS = 24
UNNAMED = Setup().names


class GroupScreen(Choosing):
    """Starts from the last setup."""

    regulars: list[str]
    _picks = 0

    async def load(self) -> None:
        lobby = self.shell.lobby
        self.setup = await last_setup(lobby.preferences)
        self.regulars = regulars((await lobby.library.listing()).games)[:MOST_REGULARS]

    def choose(self, **changes: Any) -> None:
        self.setup = self.setup.but(**changes)

    def seats(self) -> ft.Control:
        players, counts = self.setup.players, range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
        sizes = kit.chips(counts, players, lambda size: self.choose(players=size), name="{} players")
        return kit.column(kit.even(sizes), *map(self._seat, range(players)), gap=t.TIGHT + 2)

    def _seat(self, seat: int) -> ft.Control:
        pick = kit.icon_button(f"Pick seat {seat + 1}", ft.Icons.PERSON_SEARCH, partial(self._offer, seat), "plain")
        name = self.setup.names[seat]
        return name_field(seat, name, partial(self._name, seat), pick if self.regulars else None, tag=self._picks)

    def _name(self, seat: int, name: str) -> None:
        self.choose(names=put(self.setup.names, seat, name))

    @sheet()
    def _offer(self, seat: int) -> Titled:
        names = (kit.button(name, partial(self._pick, seat, name), symbol=ft.Icons.PERSON) for name in self.regulars)
        return f"Seat {seat + 1}", [kit.wrap(names)]

    def _pick(self, seat: int, name: str) -> None:
        """Someone who already has a seat changes places."""
        leaving = self.setup.names[seat]
        for other, sitting in enumerate(self.setup.names):
            if same_person(sitting.strip(), name):
                self._name(other, UNNAMED[other] if leaving in UNNAMED else leaving)
        self._name(seat, name)
        self._picks += 1
        self.shell.close_sheet()
