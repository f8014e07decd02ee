"""Entering a planet: from the lists, by value, or by its back."""

from collections.abc import Iterable
from functools import partial

import flet as ft

from companion import remembered
from companion.core.text import tidy
from companion.oblivion.model.box import MAX_PLANET_NAME, Box, is_listed, same_name
from companion.oblivion.model.state import Planet
from companion.oblivion.model.words import PLANET_TYPES, title
from companion.oblivion.play import empires
from companion.oblivion.play.empires import RemovePlanet, SetPlanet
from companion.ui.app.sheets import Titled, sheet
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.box.planet_form import PlanetForm, details
from companion.ui.oblivion.cards.tiles import planet_tile
from companion.ui.oblivion.pieces import short_name
from companion.ui.oblivion.tabs import OblivionScreen

BLANK = Planet()


async def open_flip(screen: OblivionScreen, player: int, was: Planet, just_flipped: bool = False) -> None:
    _flip(screen, player, await remembered.my_box(screen.shell.lobby.preferences), just_flipped, was, was)


@sheet()
def _flip(screen: OblivionScreen, player: int, box: Box, just_flipped: bool, was: Planet, now: Planet) -> Titled:
    def flipped(planet: Planet) -> SetPlanet:
        return SetPlanet(player=player, planet=planet.but(id=was.id, up=True), just_flipped=just_flipped)

    def choice(planet: Planet) -> ft.Control:
        name = f"{planet.label}, {planet.influence} Influence. {details(planet)}"
        return planet_tile(name, flipped(planet), planet.type, planet.influence, planet.label)

    def group(heading: str, planets: Iterable[Planet]) -> ft.Control | None:
        choices = [*map(choice, sorted(planets, key=lambda each: each.label))]
        across = 4 if screen.shell.size[0] >= 360 else 3
        return kit.section(heading, [kit.grid(choices, across, t.TIGHT)]) if choices else None

    heading = f"{short_name(screen.game, player)} flips a planet"
    edit = kit.button("Edit or remove", partial(open_editor, screen, player, was), "quiet") if was.id else None
    if was.name:
        return heading, [choice(was.but(up=True)), edit]
    form = PlanetForm(now, screen.game.options, partial(_flip, screen, player, box, just_flipped, was))
    left = [each for each in empires.planets_left(screen.game, box.planets) if now.type in (None, each.type)]
    others = [each for each in left if not (each.start or was.start)]
    values = kit.chips(range(8), None, lambda value: flipped(now.but(influence=value)), name="Worth {}")
    return heading, [
        kit.note("Tap it by name, or its type to enter it by value.", center=True),
        form.types(),
        kit.section("By its Influence", [form.extras(), kit.grid(values, 4, t.TIGHT)]) if now.type else None,
        group("Start planets", (each for each in left if each.start)),
        *(group(title(kind), (each for each in others if each.type == kind)) for kind in PLANET_TYPES),
        edit or kit.button("Add a face-down planet", partial(open_face_down, screen, player), "quiet"),
    ]


def another_face_down(screen: OblivionScreen, player: int, then: kit.Action) -> ft.Control:
    add = partial(open_face_down, screen, player, then)
    return kit.button("Another face-down planet", add, "quiet", symbol=ft.Icons.ADD)


@sheet()
def open_face_down(screen: OblivionScreen, player: int, then: kit.Action | None = None, now: Planet = BLANK) -> Titled:
    form = PlanetForm(now, screen.game.options, partial(open_face_down, screen, player, then))
    add = kit.button("Add the planet", partial(screen.play, SetPlanet(player=player, planet=now), then), "primary")
    return "A face-down planet", [form.types(), *form.back(), kit.note("Costs are optional."), add]


@sheet()
def open_editor(screen: OblivionScreen, player: int, was: Planet, now: Planet | None = None) -> Titled:
    form = PlanetForm(now or was, screen.game.options, partial(open_editor, screen, player, was))
    done = form.planet.but(name=tidy(form.planet.name or "") or None)
    too_long = len(done.name or "") > MAX_PLANET_NAME
    save = partial(screen.play, SetPlanet(player=player, planet=done), partial(_keep, screen.shell, done))
    return was.label, [
        form.types(),
        kit.switch("Face up", done.up, lambda on: form.set(up=on)),
        *([*form.figure("Influence", "influence", range(10)), form.extras()] if done.up else form.back()),
        ft.Container(height=t.TIGHT),
        None if was.name else kit.button("Pick it by name", partial(open_flip, screen, player, was), "quiet"),
        kit.field("Name, to keep it in My box", form.planet.name or "", lambda name: form.set(name=name)),
        kit.text(f"A planet's name has {MAX_PLANET_NAME} characters at most.", color=t.BAD) if too_long else None,
        kit.even(
            [
                kit.button("Remove", RemovePlanet(player=player, id=was.id), "danger"),
                kit.button("Save", None if too_long else save, "primary"),
            ]
        ),
    ]


async def _keep(shell: Shell, planet: Planet) -> kit.Action | None:
    """One that is not listed goes into My box, but over another of its name only if they say so."""
    if not planet.name or is_listed(planet.name) or planet.influence is None or not shell.visitor.is_host:
        return None
    keep = partial(remembered.change_box, shell.lobby.preferences, lambda box: box.with_planet(planet))
    box = await remembered.my_box(shell.lobby.preferences)
    old = next((each for each in box.planets if same_name(each.name, planet.name)), None)
    return keep if old is None or old == planet.but(id=0, up=True) else partial(_offer_to_replace, shell, old, keep)


@sheet()
def _offer_to_replace(shell: Shell, old: Planet, replace: kit.Action) -> Titled:
    said = (
        f"{title(old.type or 'type not entered')}, {old.influence} Influence. This game keeps the figures just entered."
    )
    buttons = [
        kit.button("Keep My box's", shell.close_sheet),
        kit.button("Replace it", partial(shell.close_sheet, replace), "danger"),
    ]
    return f"My box has another {old.name}", [kit.panel(kit.text(said)), kit.even(buttons)]
