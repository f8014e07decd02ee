"""Choosing where to go, and naming a system the first time."""

from collections.abc import Callable
from functools import partial

import flet as ft

from companion.core.model import put
from companion.core.moves import Move
from companion.core.text import count
from companion.twilight.activation import Activate
from companion.twilight.galaxy import MOST_PLANETS, Chart, NewPlanet, NewSystem
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.twilight.looks import system_item
from companion.ui.twilight.tabs import TwilightScreen


def open_destinations(screen: TwilightScreen, player: int) -> None:
    def body() -> Parts:
        game = screen.game if player == screen.reader else screen.seen_by(None)
        unexplored = {each.system for each in game.counters if each.in_the_way}
        known = sorted(range(len(game.systems)), key=lambda system: (system not in unexplored, -system))
        return [
            kit.heading("A new system"),
            _sizes(screen, "Go there", lambda new: Activate(player=player, new=new)),
            kit.heading("Or one that has a name"),
            *(system_item(game, system, Activate(player=player, system=system)) for system in known),
        ]

    screen.shell.sheet(f"Where does {screen.game.players[player].name} go?", body)


def open_charting(screen: TwilightScreen) -> None:
    screen.shell.sheet("Name a system", lambda: [_sizes(screen, "Add it", lambda new: Chart(new=new))])


def _sizes(screen: TwilightScreen, label: str, finish: Callable[[NewSystem], Move]) -> ft.Control:
    def tile(planets: int) -> ft.Control:
        words = count(planets, "planet") if planets else "No planet"
        symbols = [ft.Icons.PUBLIC] * planets or [ft.Icons.BLUR_ON]
        icons = kit.row(*(kit.icon(symbol, 18, t.ACCENT) for symbol in symbols), gap=0, center=True)
        content = kit.column(icons, kit.text(words, t.SMALL, center=True), gap=t.TIGHT, center=True)
        return kit.tappable(
            words, content, partial(_SystemForm, screen, planets, label, finish), color=t.RAISED, padding=2, height=64
        )

    return kit.even(map(tile, (*range(1, MOST_PLANETS + 1), 0)), t.TIGHT)


class _SystemForm:
    def __init__(self, screen: TwilightScreen, planets: int, label: str, finish: Callable[[NewSystem], Move]) -> None:
        self._screen, self._label, self._finish = screen, label, finish
        self._new = NewSystem(planets=(NewPlanet(),) * planets)
        screen.shell.sheet("A new system", self._body, form=True)

    def _body(self) -> Parts:
        options = self._screen.game.options
        outer = kit.switch(
            "Outer system", self._new.outer, lambda on: self._set(outer=on), "Outer ring, or next to a home"
        )
        special = kit.switch(
            "Special System", self._new.special, lambda on: self._set(special=on), "Red border: no counter"
        )
        return [
            kit.note("Names are optional: what you leave empty gets a number."),
            *map(self._planet, range(len(self._new.planets))),
            None
            if self._new.planets
            else kit.field("Name of the system", self._new.name, lambda name: self._set(name=name)),
            outer if self._new.planets and options.has_low_risk_pile else None,
            special if not self._new.planets and options.final_frontier else None,
            kit.button(self._label, lambda: self._finish(self._new), "primary"),
        ]

    def _planet(self, at: int) -> ft.Control:
        options, planet = self._screen.game.options, self._new.planets[at]

        def change(**changes: object) -> None:
            self._set(planets=put(self._new.planets, at, self._new.planets[at].but(**changes)))

        bare = kit.chip(
            "No counter",
            partial(change, counter=not planet.counter),
            not planet.counter,
            name=f"No counter on planet {at + 1}",
        )
        artifact = kit.chip(
            "Artifact token",
            partial(change, artifact=not planet.artifact),
            planet.artifact,
            name=f"Artifact token on planet {at + 1}",
        )
        extras = [bare if options.distant_suns else None, artifact if options.artifacts else None]
        return kit.panel(
            kit.field(f"Name of planet {at + 1}", planet.name, lambda name: change(name=name)),
            kit.even(extras) if any(extras) else None,
        )

    def _set(self, **changes: object) -> None:
        self._new = self._new.but(**changes)
