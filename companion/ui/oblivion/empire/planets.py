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


def _grid(screen: OblivionScreen, player: int, planets: Iterable[Planet], was: Planet) -> ft.Control:
    choices = (_choice(player, each, was) for each in sorted(planets, key=lambda each: each.label))
    return kit.grid(choices, 4 if screen.shell.size[0] >= 360 else 3, t.TIGHT)


async def open_flip(screen: OblivionScreen, player: int, was: Planet | None = None) -> None:
    was = was or Planet()
    form, box = PlanetForm(was, screen.game.options), await remembered.my_box(screen.shell.lobby.preferences)

    def by_value() -> Parts:
        def flip(value: int) -> SetPlanet:
            return _flipped(player, form.planet.but(influence=value), was)

        values = kit.chips(range(8), None, flip, name="Worth {}")
        return [kit.heading("By its Influence"), form.extras(), kit.grid(values, 4, t.TIGHT)]

    def body() -> Parts:
        game, type = screen.game, form.planet.type
        edit = kit.button("Edit or remove", partial(open_editor, screen, player, was), "quiet") if was.id else None
        if was.name:
            return [_choice(player, was.but(up=True), was), edit]
        left = empires.planets_left(game, box.planets)
        starts = [each for each in left if each.start]
        others = [each for each in left if not each.start]
        groups = {"Start planets": [each for each in starts if type in (None, each.type)]}
        for kind in [] if was.start else [type] if type else PLANET_TYPES:
            groups[title(kind)] = [each for each in others if each.type == kind]
        listed = [(kit.heading(name), _grid(screen, player, group, was)) for name, group in groups.items() if group]
        return [
            kit.note("Tap it by name, or its type to enter it by value.", center=True),
            form.types(),
            *(by_value() if type else []),
            *(part for pair in listed for part in pair),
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
