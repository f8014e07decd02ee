"""A planet's figures, shown and filled in: at the table and in My box."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.core.text import count
from companion.oblivion.model.costs import NO_COST
from companion.oblivion.model.settings import Options
from companion.oblivion.model.state import Planet
from companion.oblivion.model.words import FACES, PLANET_TYPES, Role, title
from companion.oblivion.play.position import PRINTED_ANNEX_COSTS
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.pieces import INFLUENCE, planet_disc

ANNEX_COSTS = tuple(filter(None, PRINTED_ANNEX_COSTS))


def details(planet: Planet) -> str:
    if not planet.up:
        costs = {"Colonize": planet.colonize, "Warfare": planet.warfare, "Annex": planet.annex}
        return " · ".join(["Face down", *(f"{what} {cost}" for what, cost in costs.items() if cost is not None)])
    facts = (
        title(planet.type or "type not entered") if planet.name or not planet.type else "",
        *("gold Politics" if symbol == "politics" else title(symbol) for symbol in planet.symbols),
        count(planet.clout_slots, "Clout slot") if planet.clout_slots else "",
        f"hand +{planet.hand}" if planet.hand else "",
        "Peace Treaty" if planet.treaty else "",
    )
    return " · ".join(filter(None, facts))


def worth(influence: int | None) -> ft.Control:
    ink = t.MUTED if influence == 0 else t.GOLD
    number = kit.text("?" if influence is None else str(influence), t.LARGE, ink, bold=True)
    return ft.Row([kit.icon(INFLUENCE, 18, ink), number], spacing=2, tight=True)


class PlanetForm:
    def __init__(self, planet: Planet, options: Options, change: Callable[[Planet], object]) -> None:
        self.planet, self._options, self._change = planet, options, change

    def set(self, **changes: Any) -> object:
        return self._change(self.planet.but(**changes))

    def types(self) -> ft.Control:
        offered = [each for each in PLANET_TYPES if self._options.exotica or each not in ("exotic", "asteroid")]
        tiles = (
            kit.tile(title(each), planet_disc(each), partial(self.set, type=each), each == self.planet.type, height=60)
            for each in offered
        )
        return kit.grid(tiles, 5 if len(offered) == 5 else 4, t.TIGHT)

    def figure(self, heading: str, field: str, numbers: Sequence[int], words: Sequence[str] = ()) -> Parts:
        """Tapping the chosen chip again leaves the figure untold."""
        now = getattr(self.planet, field)
        chips = kit.chips(
            [*numbers, *words],
            now,
            lambda value: partial(self.set, **{field: None if value == now else value}),
            name=f"{heading} {{}}",
        )
        keys = kit.grid(chips[: len(numbers)], 5 if len(numbers) > 6 else 6, 2)
        return [kit.heading(heading), keys, kit.even(chips[len(numbers) :], 2) if words else None]

    def back(self) -> Parts:
        ships = ("Destroyer", "Battlecruiser") if self._options.escalation else ()
        return [
            *self.figure("Annex cost", "annex", ANNEX_COSTS, [NO_COST]),
            *self.figure("Colonize cost", "colonize", range(2, 8), [NO_COST] if self._options.escalation else ()),
            *self.figure("Warfare cost", "warfare", range(2, 8), ships),
        ]

    def extras(self) -> ft.Control:
        """What Oblivion's planets add."""
        return kit.even([self._symbol("politics", "Gold Politics"), self._count("clout_slots", "Clout slot")])

    def rarities(self) -> ft.Control:
        start = kit.chip("Start planet", partial(self.set, start=not self.planet.start), self.planet.start)
        symbols = (self._symbol(face, title(face)) for face in FACES)
        return kit.column(
            kit.grid(symbols, 3, t.TIGHT), kit.even([self._count("hand", "Hand size +1"), start], t.TIGHT), gap=t.TIGHT
        )

    def _symbol(self, role: Role, label: str) -> ft.Control:
        shown = role in self.planet.symbols
        others = tuple(each for each in self.planet.symbols if each != role)
        return kit.chip(label, partial(self.set, symbols=others if shown else (*others, role)), shown)

    def _count(self, field: str, label: str) -> ft.Control:
        shown = bool(getattr(self.planet, field))
        return kit.chip(label, partial(self.set, **{field: 0 if shown else 1}), shown)
