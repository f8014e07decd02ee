"""Choosing where to go, and naming a system the first time."""

from functools import partial
from itertools import starmap

import flet as ft

from companion.core.model import put
from companion.core.text import count
from companion.twilight.activation import Activate
from companion.twilight.galaxy import MOST_PLANETS, Chart, NewPlanet, NewSystem
from companion.ui.app.sheets import Titled, sheet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.twilight.pieces import system_item
from companion.ui.twilight.tabs import TwilightScreen


@sheet()
def open_destinations(screen: TwilightScreen, player: int) -> Titled:
    game = screen.game if player == screen.reader else screen.seen_by(None)
    unexplored = {each.system for each in game.counters if each.in_the_way}
    known = sorted(range(len(game.systems)), key=lambda system: (system not in unexplored, -system))
    return f"Where does {game.who(player)} go?", [
        kit.heading("A new system"),
        _sizes(screen, player),
        kit.heading("Or one that has a name"),
        *(system_item(game, system, Activate(player=player, system=system)) for system in known),
    ]


@sheet()
def open_charting(screen: TwilightScreen) -> Titled:
    return "Name a system", [_sizes(screen, None)]


def _sizes(screen: TwilightScreen, player: int | None) -> ft.Control:
    def tile(planets: int) -> ft.Control:
        symbols = [ft.Icons.PUBLIC] * planets or [ft.Icons.BLUR_ON]
        icons = kit.row(*(kit.icon(symbol, 18, t.ACCENT) for symbol in symbols), gap=0, center=True)
        choose = partial(_open_form, screen, player, NewSystem(planets=(NewPlanet(),) * planets))
        return kit.tile(count(planets, "planet") if planets else "No planet", icons, choose, height=64, size=t.SMALL)

    return kit.even(map(tile, (*range(1, MOST_PLANETS + 1), 0)), t.TIGHT)


@sheet(form=True)
def _open_form(screen: TwilightScreen, player: int | None, new: NewSystem) -> Titled:
    """Without a player, nobody goes there yet."""
    options = screen.game.options

    def change(field: str, value: object) -> None:
        _open_form(screen, player, new.but(**{field: value}))

    def planet_panel(at: int, planet: NewPlanet) -> ft.Control:
        def edit(**changes: object) -> None:
            change("planets", put(new.planets, at, planet.but(**changes)))

        def chip(label: str, chosen: bool, **flipped: bool) -> ft.Control:
            return kit.chip(label, partial(edit, **flipped), chosen, name=f"{label} on planet {at + 1}")

        extras = [
            chip("No counter", not planet.counter, counter=not planet.counter) if options.distant_suns else None,
            chip("Artifact token", planet.artifact, artifact=not planet.artifact) if options.artifacts else None,
        ]
        name = kit.field(f"Name of planet {at + 1}", planet.name, lambda name: edit(name=name))
        return kit.panel(name, kit.even(extras) if any(extras) else None)

    outer = kit.switch("Outer system", new.outer, partial(change, "outer"), "Outer ring, or next to a home")
    special = kit.switch("Special System", new.special, partial(change, "special"), "Red border: no counter")
    return "A new system", [
        kit.note("Names are optional: what you leave empty gets a number."),
        *starmap(planet_panel, enumerate(new.planets)),
        None if new.planets else kit.field("Name of the system", new.name, partial(change, "name")),
        outer if new.planets and options.has_low_risk_pile else None,
        special if not new.planets and options.final_frontier else None,
        kit.button("Add it", Chart(new=new), "primary")
        if player is None
        else kit.button("Go there", Activate(player=player, new=new), "primary"),
    ]
