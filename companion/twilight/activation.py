"""One player in one system: arriving, probing, razing and landing."""

from typing import Self

from pydantic import Field

from companion.twilight import effects, piles
from companion.twilight.counters import FACES, HIGH_ROLL, FaceId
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
from companion.twilight.legality import against_landing, against_probing, against_razing, probe_targets
from companion.twilight.moves import InActivation, Play, TwilightMove
from companion.twilight.state import Die, Fleet, Game, Index
from companion.twilight.units import MOST_UNITS


class _Onward(TwilightMove):
    """It goes on from the last counter, which must be resolved by now."""

    def play(self, play: Play) -> None:
        if encounter := play.state.encounter:
            play.refuse("landing", f"The counter at {play.state.place_of(encounter.counter)} is not resolved yet.")
            play.record(Asked(encounter=None))
        super().play(play)


class Activate(_Onward):
    """Go to a system, which is named now if it is new."""

    player: Index
    system: Index | None = None
    new: NewSystem = NewSystem()
    fleet: Fleet | None = None
    """As it was shown then. It came from an earlier activation, which an edit may give to someone else."""

    def in_full(self, state: Game) -> Self:
        known = self.player in state.seats
        return super().in_full(state).but(fleet=state.players[self.player].fleet if known else None)

    def make(self, play: Play) -> None:
        system = chart(play, self.new) if self.system is None else self.system
        if play.state.has(system, "supernova"):
            play.refuse("supernova", f"{play.state.system_name(system)} is a Supernova, and cannot be activated.")
        play.record(Activated(player=self.player, system=system))
        if self.fleet is not None and self.fleet != play.state.active.fleet:
            play.record(FleetSet(fleet=self.fleet))


class Deactivate(_Onward):
    def make(self, play: Play) -> None:
        play.change(Deactivated())


class SetFleet(InActivation):
    fleet: Fleet

    def make(self, play: Play) -> None:
        if sum(self.fleet.values()) > MOST_UNITS:
            play.impossible("", f"The app takes {MOST_UNITS} ships in a fleet at most.")
        play.record(FleetSet(fleet={ship: number for ship, number in self.fleet.items() if number}))


class Probe(InActivation, _Onward):
    def make(self, play: Play) -> None:
        play.judge(against_probing(play.state))
        game, player = play.state, play.state.active.player
        play.record(Probed(counters=tuple(probe_targets(game))))
        for counter in probe_targets(game):
            found = game.counters[counter]
            # A note that the prober already had, as from Native Intelligence, need not be made again.
            face = piles.see(play, counter) or (found.face if player in found.seen_by else None)
            if face and FACES[face].is_lazax:
                effects.find_lazax(play, counter, face, player)


class Note(TwilightMove):
    """Say in private what a physical counter showed. Lazax Survivors that were probed are made public."""

    player: Index
    counter: Index
    face: FaceId

    def make(self, play: Play) -> None:
        found = play.state.counters[self.counter]
        if self.player not in found.seen_by or found.face_up or found.gone or play.state.options.dealt:
            play.impossible("probing", "Only a physical counter that you have looked at, face down, can be noted.")
        piles.claim(play, self.counter, self.face, self.player)
        if FACES[self.face].is_lazax and found.not_lazax:
            active = play.state.activation
            prober = active.player if active and self.counter in active.probed else self.player
            effects.find_lazax(play, self.counter, self.face, prober)
        else:
            play.record(Noted(player=self.player, counter=self.counter, face=self.face))


class Raze(InActivation, _Onward):
    counter: Index

    def make(self, play: Play) -> None:
        play.judge(against_razing(play.state, self.counter))
        play.record(Razed(counter=self.counter))
        if face := piles.see(play, self.counter):
            effects.answer_for_razing(play, self.counter, face)
        else:
            effects.ask(play, self.counter, "razed")


class Land(InActivation, _Onward):
    planet: Index
    troops: int = Field(ge=1, le=MOST_UNITS)

    def make(self, play: Play) -> None:
        play.judge(against_landing(play.state, self.planet))
        play.record(Landed(planet=self.planet, troops=self.troops))
        effects.advance(play, self.planet, self.troops)


class Arrive(InActivation, _Onward):
    """The ships have finished moving into a system without planets."""

    def make(self, play: Play) -> None:
        if not play.state.obstacles(play.state.active.system, None):
            play.impossible("space-counters", "No space counter is here.")
        if not play.state.active.fleet:
            play.refuse("space-counters", "A space counter is turned over by ships that end their move there.")
        effects.befall(play, "arrived")
        effects.advance(play, None, 0)


class CrossRift(TwilightMove):
    """One ship leaves or crosses a Gravity Rift."""

    system: Index
    die: Die | None = None
    """None lets the app roll."""

    def make(self, play: Play) -> None:
        if not play.state.has(self.system, "rift"):
            play.impossible("rift", f"{play.state.system_name(self.system)} is not a Gravity Rift.")
        die = self.die or effects.d10(play)
        play.record(Befell(outcome="rift-crossed" if die >= HIGH_ROLL else "rift-wrecked"))
        play.record(Rolled(dice=(die,), by_app=self.die is None))
