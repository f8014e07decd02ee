"""Entering a planet: from the lists, by value, or by its back."""

from collections.abc import Iterable
from functools import partial

import flet as ft

from companion import remembered
from companion.core.errors import BadInput
from companion.core.text import tidy
from companion.oblivion.model.box import MAX_PLANET_NAME, is_listed, same_name
from companion.oblivion.model.state import Planet
from companion.oblivion.model.words import PLANET_TYPES, title
from companion.oblivion.play import empires
from companion.oblivion.play.empires import RemovePlanet, SetPlanet
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.box.planet_form import PlanetForm, details
from companion.ui.oblivion.cards.tiles import planet_tile
from companion.ui.oblivion.looks import short_name
from companion.ui.oblivion.tabs import OblivionScreen


def _flipped(player: int, planet: Planet, was: Planet) -> SetPlanet:
    return SetPlanet(player=player, planet=planet.but(id=was.id, up=True))


def _choice(player: int, planet: Planet, was: Planet) -> ft.Control:
    name = f"{planet.label}, {planet.influence} Influence. {details(planet)}"
    return planet_tile(name, _flipped(player, planet, was), planet.type, planet.influence, planet.label)


async def open_flip(screen: OblivionScreen, player: int, was: Planet | None = None) -> None:
    was = was or Planet()
    form, box = PlanetForm(was, screen.game.options), await remembered.my_box(screen.shell.lobby.preferences)

    def worth(value: int) -> SetPlanet:
        return _flipped(player, form.planet.but(influence=value), was)

    def group(heading: str, planets: Iterable[Planet]) -> ft.Control | None:
        choices = [_choice(player, each, was) for each in sorted(planets, key=lambda each: each.label)]
        across = 4 if screen.shell.size[0] >= 360 else 3
        return kit.section(heading, [kit.grid(choices, across, t.TIGHT)]) if choices else None

    def body() -> Parts:
        edit = kit.button("Edit or remove", partial(open_editor, screen, player, was), "quiet") if was.id else None
        if was.name:
            return [_choice(player, was.but(up=True), was), edit]
        left, type = empires.planets_left(screen.game, box.planets), form.planet.type
        kinds = [kind for kind in PLANET_TYPES if type in (None, kind) and not was.start]
        values = kit.grid(kit.chips(range(8), None, worth, name="Worth {}"), 4, t.TIGHT)
        return [
            kit.note("Tap it by name, or its type to enter it by value.", center=True),
            form.types(),
            kit.section("By its Influence", [form.extras(), values]) if type else None,
            group("Start planets", (each for each in left if each.start and type in (None, each.type))),
            *(group(title(kind), (each for each in left if each.type == kind and not each.start)) for kind in kinds),
            edit or kit.button("Add a face-down planet", partial(open_face_down, screen, player), "quiet"),
        ]

    screen.shell.sheet(f"{short_name(screen.game, player)} flips a planet", body)


def another_face_down(screen: OblivionScreen, player: int, then: kit.Action) -> ft.Control:
    add = partial(open_face_down, screen, player, then)
    return kit.button("Another face-down planet", add, "quiet", symbol=ft.Icons.ADD)


def open_face_down(screen: OblivionScreen, player: int, then: kit.Action | None = None) -> None:
    form = PlanetForm(Planet(), screen.game.options)

    def body() -> Parts:
        add = partial(screen.play, SetPlanet(player=player, planet=form.planet), then)
        return [
            form.types(),
            *form.back(),
            kit.note("Costs are optional."),
            kit.button("Add the planet", add, "primary"),
        ]

    screen.shell.sheet("A face-down planet", body)


async def _keep(screen: OblivionScreen, planet: Planet) -> None:
    """In My box, but over another of its name only if they say so."""
    shell = screen.shell

    async def keep() -> None:
        await remembered.change_box(shell.lobby.preferences, lambda box: box.with_planet(planet))
        shell.close_sheet()

    box = await remembered.my_box(shell.lobby.preferences)
    old = next((each for each in box.planets if same_name(each.name, planet.name)), None)
    if old is None or old == planet.but(id=0, up=True):
        return await keep()
    said = (
        f"{title(old.type or 'type not entered')}, {old.influence} Influence. This game keeps the figures just entered."
    )
    buttons = [kit.button("Keep My box's", shell.close_sheet), kit.button("Replace it", keep, "danger")]
    return shell.sheet(f"My box has another {old.name}", lambda: [kit.panel(kit.text(said)), kit.even(buttons)])


def open_editor(screen: OblivionScreen, player: int, planet: Planet) -> None:
    form = PlanetForm(planet, screen.game.options)
    shell = screen.shell

    async def save() -> None:
        done = form.planet.but(name=tidy(form.planet.name or "") or None)
        if done.name and len(done.name) > MAX_PLANET_NAME:
            raise BadInput(f"A planet's name has {MAX_PLANET_NAME} characters at most.")
        ours = done.name and not is_listed(done.name) and done.influence is not None
        if await shell.moves.play(SetPlanet(player=player, planet=done)) and ours and shell.visitor.is_host:
            await _keep(screen, done)

    def body() -> Parts:
        up = form.planet.up
        return [
            form.types(),
            kit.switch("Face up", up, lambda on: partial(form.set, up=on)),
            *([*form.figure("Influence", "influence", range(10)), form.extras()] if up else form.back()),
            ft.Container(height=t.TIGHT),
            None if planet.name else kit.button("Pick it by name", partial(open_flip, screen, player, planet), "quiet"),
            kit.field("Name, to keep it in My box", planet.name or "", lambda name: form.set(name=name)),
            kit.even(
                [
                    kit.button("Remove", RemovePlanet(player=player, id=planet.id), "danger"),
                    kit.button("Save", save, "primary"),
                ]
            ),
        ]

    shell.sheet(planet.label, body)
