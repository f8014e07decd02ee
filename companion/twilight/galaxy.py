"""Naming systems and planets, and who holds them."""

from collections.abc import Collection, Iterable, Iterator
from itertools import count
from typing import Self

from companion.core.model import Frozen
from companion.core.refusal import cannot
from companion.core.text import MAX_NAME, tidy
from companion.twilight import piles
from companion.twilight.counters import FACES, FaceId
from companion.twilight.facts import Asked, Charted, PlanetHeld, Removed, SystemHeld, Turned
from companion.twilight.moves import Play, TwilightMove
from companion.twilight.setup import MECATOL_REX
from companion.twilight.state import Game, Index, Planet, System

MOST_PLANETS = 3
"""In one system."""


class NewPlanet(Frozen):
    name: str = ""
    counter: bool = True
    """False for a home planet, a Trade Station, or one that was held before the counters were dealt."""
    artifact: bool = False


class NewSystem(Frozen):
    planets: tuple[NewPlanet, ...] = ()
    name: str = ""
    """For a system without planets."""
    outer: bool = False
    """In the outer ring or next to a Home System, where Territorial Distant Suns deals low-risk counters."""
    special: bool = False
    """Red-bordered, so that it gets no space counter."""

    def with_names(self, taken: Collection[str]) -> Self:
        """With a number for each place that was given no name."""
        free = numbered("Planet", (*taken, *(each.name for each in self.planets)))
        planets = tuple(each.but(name=tidy(each.name) or next(free)) for each in self.planets)
        return self.but(planets=planets, name="" if planets else tidy(self.name) or next(numbered("Deep space", taken)))


def place_names(game: Game) -> list[str]:
    return [each.name for each in game.planets] + [each.name for each in game.systems]


def numbered(word: str, taken: Iterable[str]) -> Iterator[str]:
    """The word with each number that is free."""
    folded = {tidy(each).casefold() for each in taken}
    return (f"{word} {number}" for number in count(1) if f"{word} {number}".casefold() not in folded)


def free_name(game: Game, name: str, beside: Iterable[str] = (), instead_of: str = "") -> str:
    """Tidy, and not that of another place. Raises Refused."""
    name = tidy(name)
    if not name:
        raise cannot("The place needs a name.")
    if len(name) > MAX_NAME:
        raise cannot(f"That name is too long: {MAX_NAME} characters at most.")
    if name.casefold() in (each.casefold() for each in (*place_names(game), *beside) if each != instead_of):
        raise cannot(f"There is already a place called {name}.")
    return name


def chart(play: Play, new: NewSystem, into: int | None = None) -> int:
    """Add a system, or more planets to one, with their face-down counters. Returns the system."""
    game, options = play.state, play.state.options
    system = len(game.systems) if into is None else into
    if len(game.planets_in(system)) + len(new.planets) > MOST_PLANETS:
        play.impossible("", f"A system has {MOST_PLANETS} planets at most.")
    names: list[str] = []
    for each in new.planets or (new,):
        names.append(free_name(game, each.name, beside=names))
    planets = tuple(
        Planet(id=piles.new_id(play, "planet", name), name=name, system=system) for name in names if new.planets
    )
    added = System(id=piles.new_id(play, "system", names[0]), name="" if planets else names[0])
    play.record(Charted(system=added if into is None else None, planets=planets))
    if not planets and options.final_frontier and not new.special:
        piles.place(play, "space", system, None)
    for planet, chosen in enumerate(new.planets, len(game.planets)):
        if chosen.counter and options.distant_suns:
            piles.place(play, "low-risk" if new.outer and options.territorial else "domain", system, planet)
        if chosen.artifact:
            place_artifact(play, planet)
    return system


def place_artifact(play: Play, planet: int) -> None:
    game = play.state
    system = game.planets[planet].system
    placed = [each for each in game.counters if each.pile == "artifact"]
    if not game.options.artifacts:
        play.refuse("artifacts", "This game is played without Artifacts.")
    if planet == MECATOL_REX:
        play.refuse("artifacts", "No Artifact token goes on Mecatol Rex.")
    if any(each.system == system for each in placed):
        play.refuse("artifacts", "A system gets one Artifact token at most.")
    if len(placed) >= len(game.players):
        play.refuse("artifacts", f"Each player places one Artifact token, and all {len(game.players)} are placed.")
    if not piles.place(play, "artifact", system, planet):
        play.impossible("artifacts", "No Artifact token is left.")


def hand_over(play: Play, planet: int, player: int | None) -> None:
    """A planet changes hands, and with it any Artifact there."""
    play.change(PlanetHeld(planet=planet, holder=player))
    for counter in artifacts_to_turn(play.state):
        if face := piles.see(play, counter):
            _turn_artifact(play, counter, face)


def artifacts_to_turn(game: Game) -> list[int]:
    """Tokens that still lie face down on planets that somebody holds."""
    return [
        index
        for index, each in enumerate(game.counters)
        if each.pile == "artifact" and not (each.face_up or each.gone)
        if each.planet is not None and game.planets[each.planet].holder is not None
    ]


def _turn_artifact(play: Play, counter: int, face: str) -> None:
    play.record(Turned(counter=counter, face=face))
    if FACES[face].after != "stays":
        play.record(Removed(counter=counter))


def drop_encounter(play: Play, counters: Iterable[int]) -> None:
    """A question about a counter lapses when the table settles that counter directly."""
    if play.state.encounter and play.state.encounter.counter in counters:
        play.record(Asked(encounter=None))


class Chart(TwilightMove):
    """Name a system that nobody is going to yet."""

    new: NewSystem

    def make(self, play: Play) -> None:
        chart(play, self.new)


class NameArtifact(TwilightMove):
    counter: Index
    face: FaceId

    def make(self, play: Play) -> None:
        if self.counter not in artifacts_to_turn(play.state):
            play.impossible("artifacts", "An Artifact token is turned over when its planet is taken.")
        piles.claim(play, self.counter, self.face)
        _turn_artifact(play, self.counter, self.face)


class HoldPlanet(TwilightMove):
    """A planet is gained without a landing on its counter: from another player, or by annexation."""

    planet: Index
    player: Index | None

    def make(self, play: Play) -> None:
        game = play.state
        bypassed = [] if self.player is None else game.obstacles(game.planets[self.planet].system, self.planet)
        hand_over(play, self.planet, self.player)
        drop_encounter(play, bypassed)
        for counter in bypassed:
            play.record(Removed(counter=counter))


class HoldSystem(TwilightMove):
    system: Index
    player: Index | None

    def make(self, play: Play) -> None:
        play.change(SystemHeld(system=self.system, holder=self.player))
