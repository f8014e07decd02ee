"""The activated system: the fleet, and what can be done at each of its places."""

from collections.abc import Iterable
from functools import partial

import flet as ft

from companion.core.refusal import Refusal
from companion.core.text import count
from companion.twilight import activation as moves
from companion.twilight import legality
from companion.twilight.galaxy import HoldPlanet, HoldSystem
from companion.twilight.units import MOST_UNITS, SHIPS, Unit, described
from companion.ui.app.sheets import Titled
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.twilight.advice import open_landing, open_odds
from companion.ui.twilight.encounter import encounter_card
from companion.ui.twilight.odds import may_be
from companion.ui.twilight.pieces import headed, place_disc, place_words
from companion.ui.twilight.private import look_button
from companion.ui.twilight.tabs import TwilightScreen, sheet_about, the_activation, the_counter


def activation_parts(screen: TwilightScreen) -> Parts:
    game, active = screen.game, screen.game.active
    if active.encounter:
        return [encounter_card(screen, active.encounter), _fleet(screen)]
    planets = game.planets_in(active.system)
    in_space = not planets or game.counters_at(active.system, None)
    return [
        _fleet(screen),
        look_button(screen, active.player),
        _space(screen) if in_space else None,
        _probe(screen) if planets and legality.probe_targets(game) and not (active.probed or active.landed) else None,
        *(_planet(screen, planet) for planet in planets),
    ]


def _fleet(screen: TwilightScreen) -> ft.Control:
    active = screen.game.active
    razed = f"{count(active.razes, 'ship has', 'ships have')} razed. Left to raze or bombard: {active.razers}"
    return kit.item(
        f"Fleet: {described(active.fleet)}",
        razed if active.razes else "Tap to match it, for probing, razing and odds",
        partial(_open_fleet, screen),
        lead=ft.Icons.ROCKET,
        trail=kit.icon(ft.Icons.EDIT_OUTLINED),
    )


@sheet_about(the_activation, stay=True)
def _open_fleet(screen: TwilightScreen) -> Titled:
    fleet = screen.game.active.fleet

    def stepper(ship: Unit) -> ft.Control:
        return kit.stepper(
            ship.name,
            fleet.get(ship.id, 0),
            lambda number: moves.SetFleet(fleet=fleet | {ship.id: number}),
            most=MOST_UNITS,
            detail="Can raze" if ship.razes else "Can probe" if ship.id == "fighter" else "",
        )

    done = kit.button("Done", screen.shell.close_sheet, "primary")
    return "Ships in the system", [kit.column(*map(stepper, SHIPS.values()), gap=t.TIGHT), done]


def _place(screen: TwilightScreen, planet: int | None, *rest: ft.Control | None) -> ft.Control:
    game, at = screen.game, (screen.game.active.system, planet)
    return kit.panel(headed(place_disc(game, *at), game.name_at(*at), place_words(game, *at)), *rest)


def _style(refusals: Iterable[Refusal], legal: kit.Style) -> kit.Style:
    """What the rules forbid can still be tapped, to learn why or to do it anyway."""
    return "quiet" if any(refusals) else legal


def _planet(screen: TwilightScreen, planet: int) -> ft.Control:
    game, active = screen.game, screen.game.active
    name, holder = game.planets[planet].name, game.planets[planet].holder
    if holder is not None:
        take = kit.button(f"{game.who(active.player)} takes {name}", HoldPlanet(planet=planet, player=active.player))
        return _place(screen, planet, take if legality.may_invade(game, planet) else None)
    obstacles, barred = game.obstacles(active.system, planet), list(legality.against_landing(game, planet))
    buttons = [kit.button("Odds", partial(open_odds, screen, planet), name=f"Odds at {name}")] if obstacles else []
    buttons += [
        kit.button(
            "Raze", moves.Raze(counter=at), _style(legality.against_razing(game, at), "danger"), name=f"Raze {name}"
        )
        for at in obstacles
        if not game.counters[at].face_up
    ]
    buttons.append(
        kit.button("Land", partial(open_landing, screen, planet), _style(barred, "primary"), name=f"Land on {name}")
    )
    return _place(screen, planet, kit.even(buttons), kit.note(barred[0].message) if barred else None)


def _probe(screen: TwilightScreen) -> ft.Control:
    barred = list(legality.against_probing(screen.game))
    detail = barred[0].message if barred else "Look in secret. No landing there this time."
    return kit.item("Probe", detail, moves.Probe(), lead=ft.Icons.TRAVEL_EXPLORE, color=t.PANEL if barred else t.RAISED)


def _space(screen: TwilightScreen) -> ft.Control:
    game, player, system = screen.game, screen.game.active.player, screen.game.active.system
    buttons = []
    for counter in game.obstacles(system, None):
        odds = kit.button("Odds", partial(_open_space_odds, screen, counter), name="Odds here")
        buttons += [odds, kit.button("Turn it over", moves.Arrive(), "primary")]
    if game.has(system, "station") and game.systems[system].holder != player:
        buttons.append(kit.button(f"{game.who(player)} controls it", HoldSystem(system=system, player=player)))
    return _place(screen, None, kit.even(buttons) if buttons else None)


@sheet_about(the_counter)
def _open_space_odds(screen: TwilightScreen, counter: int) -> Titled:
    return "What it may be", [may_be(screen.as_explorer, screen.as_explorer.counters[counter])]
