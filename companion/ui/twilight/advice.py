"""The sheets before a landing: how many Ground Forces, and whether to land, probe or raze."""

from functools import partial

import flet as ft

from companion.core.text import count
from companion.twilight import advice
from companion.twilight.activation import Land, Probe, Raze
from companion.twilight.battle import CASUALTY_ORDER
from companion.twilight.legality import against_landing, against_probing, against_razing
from companion.twilight.state import Counter, Game
from companion.twilight.units import MOST_UNITS, USUAL_TROOPS, described
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.twilight.looks import chance_row, face_disc, percent
from companion.ui.twilight.odds import may_be, outer_count, whose_eyes
from companion.ui.twilight.tabs import TwilightScreen


def _troops_tile(troops: int, chance: float | None, action: kit.Action, name: str, chosen: bool = False) -> ft.Control:
    content = kit.column(
        kit.text(str(troops), t.LARGE, t.ON_ACCENT if chosen else t.TEXT, bold=True),
        kit.text(percent(chance), t.SMALL, t.ON_ACCENT if chosen else t.MUTED, center=True),
        gap=0,
        center=True,
    )
    spoken = f"{name} {count(troops, 'Ground Force')}: {percent(chance)}"
    return kit.tappable(spoken, content, action, color=t.ACCENT if chosen else t.RAISED, padding=2, height=56)


def _in_the_way(game: Game, planet: int) -> list[Counter]:
    return [game.counters[at] for at in game.obstacles(game.active.system, planet)]


def open_landing(screen: TwilightScreen, planet: int, most: int = USUAL_TROOPS) -> None:
    def body() -> Parts:
        game = screen.as_explorer
        tiles = (
            _troops_tile(n, advice.chance_to_take(game, planet, n), Land(planet=planet, troops=n), "Land")
            for n in range(1, most + 1)
        )
        more = kit.button("More than that", partial(open_landing, screen, planet, MOST_UNITS), "quiet")
        return [
            kit.text("How many Ground Forces?"),
            kit.grid(tiles, 4, t.TIGHT),
            kit.note(
                f"The chance of taking the planet with {described(game.active.fleet)} above it, "
                f"from what {whose_eyes(screen)} seen, if any ransom is paid."
            ),
            outer_count(screen, game, _in_the_way(game, planet)),
            more if most < MOST_UNITS else None,
        ]

    screen.activation_sheet(f"Land on {screen.game.planets[planet].name}", body)


class AdviceSheet:
    _troops = 2
    _goods: int | None = None

    def __init__(self, screen: TwilightScreen, planet: int) -> None:
        self._screen, self._planet = screen, planet
        screen.activation_sheet(f"Odds at {screen.game.planets[planet].name}", self._body)

    def _body(self) -> Parts:
        screen = self._screen
        game = screen.as_explorer
        counters = game.obstacles(game.active.system, self._planet)
        hidden = next((at for at in counters if not game.counters[at].face_up), None)
        return [
            outer_count(screen, game, _in_the_way(game, self._planet)),
            kit.heading("Taking it, by Ground Forces landed"),
            kit.grid(map(partial(self._tile, game), range(1, USUAL_TROOPS + 1)), 4, t.TIGHT),
            *(self._guards(game, counters) if hidden is None else self._choices(game, hidden)),
            kit.note(f"With {described(game.active.fleet)}, from what {whose_eyes(screen)} seen. {CASUALTY_ORDER}"),
        ]

    def _tile(self, game: Game, troops: int) -> ft.Control:
        chance = advice.chance_to_take(game, self._planet, troops, self._goods)
        return _troops_tile(troops, chance, partial(setattr, self, "_troops", troops), "With", troops == self._troops)

    def _guards(self, game: Game, counters: list[int]) -> Parts:
        faces = filter(None, (game.counters[at].shown for at in counters))
        rows = [
            chance_row(f"Past {face.name}", advice.chance_against(game, face, self._troops), face_disc(face, 28))
            for face in faces
        ]
        return [kit.panel(*rows, gap=t.PAD) if rows else None]

    def _choices(self, game: Game, counter: int) -> Parts:
        found = advice.approach(game, counter, self._troops, self._goods)
        raze, barred = found.raze, list(against_landing(game, self._planet))
        cleared = "Clears the way for a later landing" if barred else "A sure landing"
        choices = (
            (
                "land",
                ft.Icons.FLIGHT_LAND,
                f"{percent(found.take)} to take it with {self._troops}; {percent(found.reward)} for a reward.",
                barred,
            ),
            (
                "probe",
                ft.Icons.TRAVEL_EXPLORE,
                f"No risk, but no landing this time. {percent(found.probe)} to find Lazax Survivors and score.",
                against_probing(game),
            ),
            (
                "raze",
                ft.Icons.LOCAL_FIRE_DEPARTMENT,
                f"{cleared}, with no reward. {percent(raze.free)} free; {percent(raze.cards)} costs 3 cards; "
                f"{percent(raze.cards_and_planets)} exhausts your planets too; {percent(raze.lazax)} Lazax Survivors.",
                against_razing(game, counter),
            ),
        )
        return [
            kit.heading("Land, probe or raze?"),
            None if found.best else kit.note("Nothing is worth suggesting with these units."),
            *(
                kit.item(
                    f"{choice.title()}{' · Suggested' if choice == found.best else ''}",
                    "\n".join([words, *(refusal.message for refusal in refusals)][:2]),
                    lead=symbol,
                    color=t.GOOD_SOFT if choice == found.best else t.PANEL,
                )
                for choice, symbol, words, refusals in choices
            ),
            kit.even(
                [
                    kit.button(f"Land {self._troops}", Land(planet=self._planet, troops=self._troops)),
                    kit.button("Probe", Probe()),
                    kit.button("Raze", Raze(counter=counter)),
                ]
            ),
            kit.note("The odds are exact for the settings. The suggestion is a rule of thumb."),
            kit.switch(
                "Can pay a ransom",
                self._goods is None,
                lambda on: setattr(self, "_goods", None if on else 0),
                "1 Trade Good per Ground Force",
            ),
            kit.heading("What the counter may be"),
            may_be(game, game.counters[counter]),
        ]
