"""One player in one system: probing, razing and landing, and what forbids each."""

from collections.abc import Iterable, Iterator

from pydantic import Field

from companion.core.refusal import Refusal
from companion.core.rules import Draft
from companion.twilight import battle, effects, piles
from companion.twilight.counters import FACES, FaceId
from companion.twilight.facts import (
    Activated,
    Asked,
    Befell,
    Deactivated,
    FleetSet,
    Landed,
    Noted,
    Probed,
    Razed,
    Rolled,
)
from companion.twilight.galaxy import NewSystem, chart
from companion.twilight.state import Die, Fleet, Game, Index
from companion.twilight.units import MOST_UNITS
from companion.twilight.victory import TwilightMove


def probe_targets(game: Game) -> list[int]:
    system = game.active.system
    return [
        at for at, each in enumerate(game.counters) if each.system == system and each.in_the_way and not each.face_up
    ]


def against_probing(game: Game) -> Iterator[Refusal]:
    active, targets = game.active, probe_targets(game)
    if not targets:
        yield Refusal("probing", "No face-down counter is here to probe.", possible=False)
    if any(game.counters[at].planet is None for at in targets):
        yield Refusal("space-counters", "A space counter cannot be probed.")
    if not active.fleet.get("fighter"):
        yield Refusal("probing", "Probing takes a Fighter in the system.")
    if active.landed or active.razes:
        yield Refusal("probing", "Probing comes straight after movement, before any razing or landing.")
    if active.probed:
        yield Refusal("probing", "This system has been probed in this activation.")


def against_razing(game: Game, counter: int) -> Iterator[Refusal]:
    active, found = game.active, game.counters[counter]
    if found.system != active.system or not found.in_the_way or found.face_up:
        yield Refusal("razing", "Only a face-down counter in the activated system can be razed.", possible=False)
    if found.planet is None:
        yield Refusal("space-counters", "A space counter cannot be razed.")
    if not active.razers and active.razes:
        yield Refusal("razing", "Each Dreadnought or War Sun razes one counter, and none is left to do it.")
    elif not active.razers:
        yield Refusal("razing", "Razing takes a Dreadnought or a War Sun in the system.")
    if active.landed:
        yield Refusal("razing", "Razing comes before the first landing.")


def against_landing(game: Game, planet: int) -> Iterator[Refusal]:
    active, found = game.active, game.planets[planet]
    if found.system != active.system:
        yield Refusal("landing", f"{found.name} is not in the activated system.", possible=False)
    if any(game.counters[at].planet == planet for at in active.probed):
        yield Refusal("probing", f"{found.name} was probed, so nobody lands there in this activation.")
    if planet in active.landed:
        yield Refusal("landing", f"All the Ground Forces for {found.name} land together, once in an activation.")
    if found.holder is not None:
        yield Refusal("landing", f"{game.players[found.holder].name} holds {found.name}: it is explored already.")


def _heed(draft: Draft[Game], refusals: Iterable[Refusal]) -> None:
    for refusal in refusals:
        (draft.refuse if refusal.possible else draft.impossible)(refusal.rule, refusal.message)


def _leave_nothing_open(draft: Draft[Game]) -> None:
    if encounter := draft.state.encounter:
        draft.refuse("landing", f"The counter at {draft.state.place_of(encounter.counter)} is not resolved yet.")
        draft.record(Asked(encounter=None))


def require_activation(draft: Draft[Game]) -> None:
    if draft.state.activation is None:
        draft.impossible("", "No system is activated. Choose who explores first.")


def _begin(draft: Draft[Game]) -> None:
    require_activation(draft)
    _leave_nothing_open(draft)


class Activate(TwilightMove):
    """Go to a system, which is named now if it is new."""

    player: Index
    system: Index | None = None
    new: NewSystem = NewSystem()

    def make(self, draft: Draft[Game]) -> None:
        _leave_nothing_open(draft)
        system = chart(draft, self.new) if self.system is None else self.system
        if draft.state.has(system, "supernova"):
            draft.refuse("supernova", f"{draft.state.system_name(system)} is a Supernova, and cannot be activated.")
        draft.record(Activated(player=self.player, system=system))


class Deactivate(TwilightMove):
    def make(self, draft: Draft[Game]) -> None:
        _begin(draft)
        draft.record(Deactivated())


class SetFleet(TwilightMove):
    fleet: Fleet

    def make(self, draft: Draft[Game]) -> None:
        require_activation(draft)
        if sum(self.fleet.values()) > MOST_UNITS:
            draft.impossible("", f"The app takes {MOST_UNITS} ships in a fleet at most.")
        draft.record(FleetSet(fleet={ship: number for ship, number in self.fleet.items() if number}))


class Probe(TwilightMove):
    def make(self, draft: Draft[Game]) -> None:
        _begin(draft)
        _heed(draft, against_probing(draft.state))
        targets = probe_targets(draft.state)
        draft.record(Probed(counters=tuple(targets)))
        for counter in targets:
            face = piles.dealt_face(draft.state, counter)
            if face and FACES[face].is_lazax:
                effects.find_lazax(draft, counter, face, draft.state.active.player)


class Note(TwilightMove):
    """Say in private what a physical counter showed. Lazax Survivors that were probed are made public."""

    player: Index
    counter: Index
    face: FaceId

    def make(self, draft: Draft[Game]) -> None:
        found = draft.state.counters[self.counter]
        if self.player not in found.seen_by or found.face_up or found.gone or draft.state.options.dealt:
            draft.impossible("probing", "Only a physical counter that you have looked at, face down, can be noted.")
        piles.claim(draft, self.counter, self.face, self.player)
        if FACES[self.face].is_lazax and found.not_lazax:
            effects.find_lazax(draft, self.counter, self.face, self.player)
        else:
            draft.record(Noted(player=self.player, counter=self.counter, face=self.face))


class Raze(TwilightMove):
    counter: Index

    def make(self, draft: Draft[Game]) -> None:
        _begin(draft)
        _heed(draft, against_razing(draft.state, self.counter))
        draft.record(Razed(counter=self.counter))
        if face := piles.dealt_face(draft.state, self.counter):
            effects.answer_for_razing(draft, self.counter, face)
        else:
            effects.ask(draft, self.counter, "razed")


class Land(TwilightMove):
    planet: Index
    troops: int = Field(ge=1, le=MOST_UNITS)

    def make(self, draft: Draft[Game]) -> None:
        _begin(draft)
        _heed(draft, against_landing(draft.state, self.planet))
        draft.record(Landed(planet=self.planet, troops=self.troops))
        effects.advance(draft, self.planet, self.troops)


class Arrive(TwilightMove):
    """The ships have finished moving into a system without planets."""

    def make(self, draft: Draft[Game]) -> None:
        _begin(draft)
        if not draft.state.obstacles(draft.state.active.system, None):
            draft.impossible("space-counters", "No space counter is here.")
        if not draft.state.active.fleet:
            draft.refuse("space-counters", "A space counter is turned over by ships that end their move there.")
        effects.befall(draft, "arrived")
        effects.advance(draft, None, 0)


class CrossRift(TwilightMove):
    """One ship leaves or crosses a Gravity Rift."""

    system: Index
    die: Die | None = None
    """None lets the app roll."""

    def make(self, draft: Draft[Game]) -> None:
        if not draft.state.has(self.system, "rift"):
            draft.impossible("rift", f"{draft.state.system_name(self.system)} is not a Gravity Rift.")
        die = self.die or battle.roll(draft.chance)
        draft.record(Befell(outcome="rift-crossed" if die >= effects.RIFT_SAFE else "rift-wrecked"))
        draft.record(Rolled(dice=(die,), by_app=self.die is None))
