"""Entering a planet: from the lists, by value, or by its back."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

import flet as ft

from companion.core.errors import BadInput
from companion.core.model import Frozen
from companion.core.text import MAX_NAME, tidy
from companion.oblivion.model import cards
from companion.oblivion.model.state import Game, Planet
from companion.oblivion.model.words import PLANET_TYPES, PlanetType, title
from companion.oblivion.play import empires
from companion.oblivion.play.empires import RemovePlanet, SetPlanet
from companion.oblivion.play.position import PRINTED_ANNEX_COSTS
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.looks import INFLUENCE, planet_disc, short_name
from companion.ui.oblivion.tabs import OblivionScreen

Parts = list[ft.Control | None]
ANNEX_COSTS = tuple(filter(None, PRINTED_ANNEX_COSTS))


class SavedPlanets(Frozen):
    """Planets that the group has entered by value and named."""

    planets: tuple[Planet, ...] = ()


async def _saved(screen: OblivionScreen) -> tuple[Planet, ...]:
    return (await screen.shell.lobby.preferences.get("planets", SavedPlanets) or SavedPlanets()).planets


def details(planet: Planet) -> str:
    if planet.up:
        symbols = ["gold Politics" if symbol == "politics" else title(symbol) for symbol in planet.symbols]
        has = {"Clout slot": planet.clout_slots, f"hand +{planet.hand}": planet.hand, "Peace Treaty": planet.treaty}
        extras = [what for what, there in has.items() if there]
        return " · ".join([title(planet.type or "type not told"), *symbols, *extras])
    costs = {"Colonize": planet.colonize, "Warfare": planet.warfare, "Annex": planet.annex}
    return " · ".join(["Face down", *(f"{what} {cost}" for what, cost in costs.items() if cost is not None)])


def worth(influence: int | None) -> ft.Control:
    number = kit.text("?" if influence is None else str(influence), t.LARGE, t.GOLD, bold=True)
    return ft.Row([kit.icon(INFLUENCE, 18, t.GOLD), number], spacing=2, tight=True)


class _Form:
    """A planet being filled in."""

    def __init__(self, screen: OblivionScreen, player: int, planet: Planet) -> None:
        self.screen, self.player, self.planet = screen, player, planet

    def set(self, **changes: Any) -> None:
        self.planet = self.planet.but(**changes)

    def types(self) -> ft.Control:
        game = self.screen.game
        offered = [each for each in PLANET_TYPES if game.options.exotica or each not in ("exotic", "asteroid")]

        def choice(type: PlanetType) -> ft.Control:
            face = kit.column(planet_disc(type), kit.text(title(type), t.TINY), gap=2, center=True)
            on = type == self.planet.type
            color, edge = (t.ACCENT_SOFT, t.ACCENT) if on else (t.PANEL, None)
            return kit.tappable(
                title(type),
                face,
                partial(self.set, type=type),
                color=color,
                outline=edge,
                padding=2,
                height=60,
                selected=on,
            )

        return kit.grid(map(choice, offered), 5 if len(offered) == 5 else 4, t.TIGHT)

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
        ships = ("Destroyer", "Battlecruiser") if self.screen.game.options.escalation else ()
        return [
            *self.figure("Annex cost", "annex", ANNEX_COSTS),
            *self.figure("Colonize cost", "colonize", range(2, 8)),
            *self.figure("Warfare cost", "warfare", range(2, 8), ships),
        ]

    def extras(self) -> ft.Control:
        planet = self.planet
        gold = "politics" in planet.symbols
        symbols = tuple(each for each in planet.symbols if each != "politics") + (() if gold else ("politics",))
        slot = partial(self.set, clout_slots=0 if planet.clout_slots else 1)
        return kit.even(
            [
                kit.chip("Gold Politics", partial(self.set, symbols=symbols), gold),
                kit.chip("Clout slot", slot, bool(planet.clout_slots)),
            ]
        )


def _flipped(game: Game, player: int, planet: Planet, was: Planet) -> SetPlanet:
    back = was if was.id else empires.face_down_twin(game, player, planet) or was
    return SetPlanet(player=player, planet=planet.but(id=back.id, up=True))


def _choice(game: Game, player: int, planet: Planet, was: Planet) -> ft.Control:
    face = kit.row(
        planet_disc(planet.type, 16),
        kit.text(planet.label, t.TINY + 1, expand=True),
        kit.text(str(planet.influence), color=t.GOLD, bold=True),
        gap=t.TIGHT,
    )
    name = f"{planet.label}, {planet.influence} Influence. {details(planet)}"
    return kit.tappable(
        name,
        face,
        _flipped(game, player, planet, was),
        color=t.PANEL,
        padding=ft.Padding.symmetric(horizontal=t.TIGHT + 2),
    )


def _grid(screen: OblivionScreen, player: int, planets: Iterable[Planet], was: Planet) -> ft.Control:
    choices = (_choice(screen.game, player, each, was) for each in sorted(planets, key=lambda each: each.label))
    return kit.grid(choices, 3 if screen.shell.size[0] >= 360 else 2, t.TIGHT)


def _start_planets(game: Game, player: int) -> list[Planet]:
    listed = (empires.from_card(card) for card in empires.planets_left(game) if card.start)
    return [planet for planet in listed if empires.face_down_twin(game, player, planet)]


def quick_flips(screen: OblivionScreen, player: int) -> Parts:
    """For an Action that settles or attacks. The first planet flipped is nearly always the start planet."""
    starts, other = _start_planets(screen.game, player), partial(open_flip, screen, player)
    return [
        kit.heading("Settles or attacks"),
        _grid(screen, player, starts, Planet()) if starts else None,
        kit.item("Flipped which?", "Any other planet" if starts else "", other, lead=ft.Icons.PUBLIC),
    ]


async def open_flip(screen: OblivionScreen, player: int, was: Planet | None = None) -> None:
    was = was or Planet()
    form, saved = _Form(screen, player, was), await _saved(screen)

    def by_value() -> Parts:
        def flip(value: int) -> SetPlanet:
            return _flipped(screen.game, player, form.planet.but(influence=value), was)

        values = kit.chips(range(8), None, flip, name="Worth {}")
        return [kit.heading("By its Influence"), form.extras(), kit.grid(values, 4, t.TIGHT)]

    def body() -> Parts:
        game, type = screen.game, form.planet.type
        edit = kit.button("Edit or remove", partial(open_editor, screen, player, was), "quiet") if was.id else None
        if was.name:
            return [_choice(game, player, was.but(up=True), was), edit]
        starts = _start_planets(game, player) if was.start or not was.id else []
        others = [each for each in (*map(empires.from_card, empires.planets_left(game)), *saved) if not each.start]
        groups = {"Start planets": [each for each in starts if type in (None, each.type)]}
        for kind in [] if was.start else [type] if type else PLANET_TYPES:
            groups[title(kind)] = [each for each in others if each.type == kind]
        listed = [(kit.heading(name), _grid(screen, player, group, was)) for name, group in groups.items() if group]
        return [
            kit.note("Tap it by name, or its type to enter it by value.", center=True),
            form.types(),
            *(by_value() if type else []),
            *(part for pair in listed for part in pair),
            edit,
        ]

    screen.shell.sheet(f"{short_name(screen.game, player)} flips a planet", body)


def open_face_down(screen: OblivionScreen, player: int, then: Callable[[], None] | None = None) -> None:
    form = _Form(screen, player, Planet())

    async def add() -> None:
        if await screen.shell.moves.play(SetPlanet(player=player, planet=form.planet)) and then:
            then()

    def body() -> Parts:
        return [
            form.types(),
            *form.back(),
            kit.note("Costs are optional."),
            kit.button("Add the planet", add, "primary"),
        ]

    screen.shell.sheet("A face-down planet", body)


def open_editor(screen: OblivionScreen, player: int, planet: Planet) -> None:
    form = _Form(screen, player, planet)
    shell = screen.shell

    async def save() -> None:
        done = form.planet.but(name=tidy(form.planet.name or "") or None)
        if done.name and len(done.name) > 2 * MAX_NAME:
            raise BadInput(f"A planet's name has {2 * MAX_NAME} characters at most.")
        ours = done.name and done.name not in cards.planets() and done.influence is not None
        if await shell.moves.play(SetPlanet(player=player, planet=done)) and ours and shell.visitor.is_host:
            others = (each for each in await _saved(screen) if each.name != done.name)
            await shell.lobby.preferences.set("planets", SavedPlanets(planets=(*others, done.but(id=0, up=True))))

    def body() -> Parts:
        up = form.planet.up
        return [
            form.types(),
            kit.switch("Face up", up, lambda on: partial(form.set, up=on)),
            *([*form.figure("Influence", "influence", range(10)), form.extras()] if up else form.back()),
            ft.Container(height=t.TIGHT),
            kit.field("Name, to list it in later games", planet.name or "", lambda name: form.set(name=name)),
            kit.even(
                [
                    kit.button("Remove", RemovePlanet(player=player, id=planet.id), "danger"),
                    kit.button("Save", save, "primary"),
                ]
            ),
        ]

    shell.sheet(planet.label, body)
