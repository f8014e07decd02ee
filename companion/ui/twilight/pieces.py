"""How counters, chances and dice look, the same on every screen."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

import flet as ft

from companion.core.moves import Move
from companion.core.odds.exact import percentage
from companion.core.text import listed
from companion.twilight.advice import is_reward
from companion.twilight.battle import SIDES
from companion.twilight.counters import Box, Face, faces_in
from companion.twilight.state import Counter, Game
from companion.ui.kit import kit
from companion.ui.kit import theme as t

_REWARD, _DANGER, _LASTING, _CALM, _TREASURE = "#7fdc9b", "#ff9a8a", "#8fc4ff", "#cfd5e6", "#ffd27a"
_ICONS = {
    "peaceful": ft.Icons.HANDSHAKE,
    "wealth": ft.Icons.PAID,
    "technology": ft.Icons.SCIENCE,
    "industry": ft.Icons.PRECISION_MANUFACTURING,
    "factory": ft.Icons.FACTORY,
    "intelligence": ft.Icons.VISIBILITY,
    "lazax": ft.Icons.HOW_TO_VOTE,
    "wormhole": ft.Icons.CYCLONE,
    "settlers": ft.Icons.HOLIDAY_VILLAGE,
    "hostage": ft.Icons.LOCK_PERSON,
    "biohazard": ft.Icons.CORONAVIRUS,
    "radiation": ft.Icons.DANGEROUS,
    "locals": ft.Icons.GROUPS,
    "ambush": ft.Icons.FLIGHT,
    "defense": ft.Icons.RADAR,
    "empty": ft.Icons.CIRCLE_OUTLINED,
    "transport": ft.Icons.INVENTORY_2,
    "alien": ft.Icons.SCIENCE,
    "derelict": ft.Icons.ROCKET,
    "discovery": ft.Icons.STYLE,
    "station": ft.Icons.SATELLITE_ALT,
    "space-wormhole": ft.Icons.CYCLONE,
    "rift": ft.Icons.TORNADO,
    "pirates": ft.Icons.FLAG,
    "supernova": ft.Icons.FLARE,
    "blank": ft.Icons.CIRCLE_OUTLINED,
}


def face_disc(face: Face | None, size: int = 32) -> ft.Control:
    if face is None:
        return kit.disc(_CALM, ft.Icons.QUESTION_MARK, size)
    if face.effect == "artifact":
        return kit.disc(_TREASURE, ft.Icons.DIAMOND, size)
    color = _REWARD if is_reward(face) else _CALM if face.effect == "nothing" else _DANGER
    return kit.disc(_LASTING if face.after == "stays" else color, _ICONS[face.kind], size)


def headed(mark: ft.Control, title: str, detail: str) -> ft.Control:
    words = kit.column(kit.text(title, t.LARGE, bold=True), kit.note(detail), gap=0, expand=True)
    return kit.row(mark, words, gap=t.PAD)


def face_card(face: Face, where: str, *, resolved: bool = True) -> ft.Control:
    return kit.column(headed(face_disc(face, 40), face.name, where), kit.text(face.text) if resolved else None)


def face_picker(box: Box, pick: Callable[..., object]) -> ft.Control:
    """`pick` is called with `face`."""
    tiles = (
        kit.tile(face.name, face_disc(face, 24), partial(pick, face=face.id), height=66, size=t.SMALL)
        for face in sorted(faces_in(box), key=lambda face: face.name)
    )
    return kit.grid(tiles, 3, t.TIGHT)


def die_picker(roll: Callable[..., Move], label: str = "Roll for me") -> ft.Control:
    return kit.column(
        kit.button(label, partial(roll, die=None), "primary", symbol=ft.Icons.CASINO),
        kit.note("Or tap what you rolled. A 0 is a 10."),
        kit.grid(kit.chips(range(1, SIDES + 1), None, lambda die: roll(die=die), name="Rolled {}"), 5, t.TIGHT),
    )


def percent(chance: float | Fraction | None) -> str:
    if chance is None:
        return "unknown"
    # A certainty summed in floats falls a hair to either side of 1.
    return percentage(1 if chance > 1 - 1e-12 else chance, 0)


def chance_row(title: str, chance: float | Fraction, lead: ft.Control | None = None, detail: str = "") -> ft.Control:
    words = kit.row(
        kit.text(title, expand=True), kit.note(detail) if detail else None, kit.text(percent(chance), bold=True)
    )
    row = kit.row(lead, kit.column(words, kit.meter(float(chance)), gap=t.TIGHT, expand=True), gap=t.PAD)
    return kit.spoken(", ".join(filter(None, (f"{title}: {percent(chance)}", detail))), row)


def counter_words(game: Game, counter: Counter) -> str:
    """How a counter lies, as far as this view knows."""
    if counter.shown:
        return counter.shown.name
    words = "Artifact token, face down" if counter.pile == "artifact" else "Face-down counter"
    if counter.known:
        return f"{words}: you saw {counter.known.name}"
    if counter.seen_by:
        return f"{words}, seen by {listed(map(game.who, counter.seen_by))}"
    return words


def place_words(game: Game, system: int, planet: int | None) -> str:
    holder = game.holder_at(system, planet)
    parts = [counter_words(game, game.counters[at]) for at in game.counters_at(system, planet)]
    if holder is not None:
        parts.insert(0, f"Held by {game.who(holder)}")
    return " · ".join(parts) or ("Nothing here" if planet is None else "Neutral, no counter")


def place_disc(game: Game, system: int, planet: int | None) -> ft.Control:
    holder = None if planet is None else game.planets[planet].holder
    if holder is not None:
        return kit.ship(holder, 42)
    if counters := game.counters_at(system, planet):
        return face_disc(game.counters[counters[0]].known)
    return kit.disc(_CALM, ft.Icons.CIRCLE_OUTLINED if planet is None else ft.Icons.PUBLIC, 32)


def system_item(game: Game, system: int, action: kit.Action) -> ft.Control:
    places: list[int | None] = [*game.planets_in(system)] or [None]
    lines = [
        (f"{game.planets[at].name}: " if at is not None and len(places) > 1 else "") + place_words(game, system, at)
        for at in places
    ]
    first = next((at for at in places if game.obstacles(system, at)), places[0])
    return kit.item(game.system_name(system), "\n".join(lines), action, lead=place_disc(game, system, first))
