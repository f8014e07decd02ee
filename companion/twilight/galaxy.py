"""Naming systems and planets, and who holds them."""

from collections.abc import Iterable
from itertools import count

from companion.core.model import Frozen
from companion.core.rules import Draft
from companion.core.text import MAX_NAME, tidy
from companion.twilight import piles
from companion.twilight.counters import FACES, FaceId
from companion.twilight.facts import Asked, Charted, PlanetHeld, Removed, SystemHeld, Turned
from companion.twilight.setup import MECATOL_REX
from companion.twilight.state import Game, Index, Planet, System
from companion.twilight.victory import TwilightMove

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


def _names(game: Game) -> list[str]:
    return [each.name for each in game.planets] + [each.name for each in game.systems]


def checked_name(draft: Draft[Game], name: str, otherwise: str, also_taken: Iterable[str] = ()) -> str:
    """A tidy name that no other place has. An empty one becomes `otherwise` and a number."""
    taken = {each.casefold() for each in (*_names(draft.state), *also_taken)}
    name = tidy(name) or next(each for at in count(1) if (each := f"{otherwise} {at}").casefold() not in taken)
    if len(name) > MAX_NAME:
        draft.impossible("", f"That name is too long: {MAX_NAME} characters at most.")
    if name.casefold() in taken:
        draft.impossible("", f"There is already a place called {name}.")
    return name


def chart(draft: Draft[Game], new: NewSystem) -> int:
    """Add a system with its face-down counters, and return it."""
    game, options = draft.state, draft.state.options
    system = len(game.systems)
    if len(new.planets) > MOST_PLANETS:
        draft.impossible("", f"A system has {MOST_PLANETS} planets at most.")
    names: list[str] = []
    for each in new.planets:
        names.append(checked_name(draft, each.name, "Planet", names))
    own_name = "" if names else checked_name(draft, new.name, "Deep space")
    draft.record(Charted(system=System(name=own_name), planets=tuple(Planet(name=n, system=system) for n in names)))
    if not names and options.final_frontier:
        piles.place(draft, "space", system, None)
    for planet, each in enumerate(new.planets, len(game.planets)):
        if each.counter and options.distant_suns:
            piles.place(draft, "low-risk" if new.outer and options.territorial else "domain", system, planet)
        if each.artifact:
            place_artifact(draft, planet)
    return system


def place_artifact(draft: Draft[Game], planet: int) -> None:
    game = draft.state
    system = game.planets[planet].system
    placed = [each for each in game.counters if each.pile == "artifact"]
    if not game.options.artifacts:
        draft.refuse("artifacts", "This game is played without Artifacts.")
    if planet == MECATOL_REX:
        draft.refuse("artifacts", "No Artifact token goes on Mecatol Rex.")
    if any(each.system == system for each in placed):
        draft.refuse("artifacts", "A system gets one Artifact token at most.")
    if len(placed) >= len(game.players):
        draft.refuse("artifacts", f"Each player places one Artifact token, and all {len(game.players)} are placed.")
    if not piles.place(draft, "artifact", system, planet):
        draft.impossible("artifacts", "No Artifact token is left.")


def hand_over(draft: Draft[Game], planet: int, player: int | None) -> None:
    """A planet changes hands, and with it any Artifact there."""
    if draft.state.planets[planet].holder != player:
        draft.record(PlanetHeld(planet=planet, holder=player))
    for counter in artifacts_to_turn(draft.state):
        if face := piles.dealt_face(draft.state, counter):
            _turn_artifact(draft, counter, face)


def artifacts_to_turn(game: Game) -> list[int]:
    """Tokens that still lie face down on planets that somebody holds."""
    return [
        index
        for index, each in enumerate(game.counters)
        if each.pile == "artifact" and not (each.face_up or each.gone)
        if each.planet is not None and game.planets[each.planet].holder is not None
    ]


def _turn_artifact(draft: Draft[Game], counter: int, face: str) -> None:
    draft.record(Turned(counter=counter, face=face))
    if FACES[face].feature is None:
        draft.record(Removed(counter=counter))


def drop_encounter(draft: Draft[Game], counters: Iterable[int]) -> None:
    """A question about a counter lapses when the table settles that counter directly."""
    if draft.state.encounter and draft.state.encounter.counter in counters:
        draft.record(Asked(encounter=None))


class Chart(TwilightMove):
    """Name a system that nobody is going to yet."""

    new: NewSystem

    def make(self, draft: Draft[Game]) -> None:
        chart(draft, self.new)


class NameArtifact(TwilightMove):
    counter: Index
    face: FaceId

    def make(self, draft: Draft[Game]) -> None:
        if self.counter not in artifacts_to_turn(draft.state):
            draft.impossible("artifacts", "An Artifact token is turned over when its planet is taken.")
        piles.claim(draft, self.counter, self.face)
        _turn_artifact(draft, self.counter, self.face)


class HoldPlanet(TwilightMove):
    """A planet is gained without a landing on its counter: from another player, or by annexation."""

    planet: Index
    player: Index | None

    def make(self, draft: Draft[Game]) -> None:
        game = draft.state
        bypassed = [] if self.player is None else game.obstacles(game.planets[self.planet].system, self.planet)
        hand_over(draft, self.planet, self.player)
        drop_encounter(draft, bypassed)
        for counter in bypassed:
            draft.record(Removed(counter=counter))


class HoldSystem(TwilightMove):
    system: Index
    player: Index | None

    def make(self, draft: Draft[Game]) -> None:
        if draft.state.systems[self.system].holder != self.player:
            draft.record(SystemHeld(system=self.system, holder=self.player))
