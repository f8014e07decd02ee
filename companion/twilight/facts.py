"""Everything that can happen while exploring, as it is stored."""

from typing import Literal

from companion.core.details import Amended
from companion.core.moves import Fact, Setter
from companion.twilight.counters import FaceId
from companion.twilight.state import (
    Activation,
    Count,
    Counter,
    Die,
    Encounter,
    Fleet,
    Game,
    Index,
    Options,
    Planet,
    Player,
    System,
)

Outcome = Literal[
    "arrived",
    "reward",
    "troops-lost",
    "repelled",
    "recovered",
    "aboard",
    "settled",
    "ransom",
    "tribute",
    "lazax-probed",
    "lazax-razed",
    "unnoticed",
    "cards-lost",
    "uproar",
    "rift-crossed",
    "rift-wrecked",
    "passed-over",
]


class Charted(Fact):
    """A new system, or more planets for one."""

    system: System | None = None
    planets: tuple[Planet, ...] = ()

    def apply(self, state: Game) -> Game:
        systems = (*state.systems, self.system) if self.system else state.systems
        return state.but(systems=systems, planets=state.planets + self.planets).checked()


class Renamed(Fact):
    what: Literal["system", "planet"]
    index: Index
    name: str

    def apply(self, state: Game) -> Game:
        return state.with_one(self.what, self.index, name=self.name)


class Placed(Fact):
    counter: Counter

    def apply(self, state: Game) -> Game:
        return state.but(counters=(*state.counters, self.counter)).checked()


class _Faced(Fact):
    """The app takes a face-down counter to be this."""

    counter: Index
    face: FaceId | None

    def apply(self, state: Game) -> Game:
        return state.with_one("counter", self.counter, face=self.face)


class Redealt(_Faced):
    """A hidden counter gives up its face, because the table says that the last copy lies elsewhere."""


class Activated(Fact):
    player: Index
    system: Index

    def apply(self, state: Game) -> Game:
        fleet = state.players[self.player].fleet
        return state.but(activation=Activation(player=self.player, system=self.system, fleet=fleet)).checked()


class Deactivated(Fact):
    def apply(self, state: Game) -> Game:
        return state.but(activation=None)


class FleetSet(Fact):
    fleet: Fleet

    def apply(self, state: Game) -> Game:
        return state.with_activation(fleet=self.fleet).with_one("player", state.active.player, fleet=self.fleet)


class FleetChanged(Fact):
    """Ships were lost to a counter, or gained from one."""

    fleet: Fleet
    owner_picks: bool = False
    """The player chooses which ships go, so this fleet is the app's guess."""

    def apply(self, state: Game) -> Game:
        return state.with_activation(fleet=self.fleet)


class Probed(Fact):
    counters: tuple[Index, ...]

    def apply(self, state: Game) -> Game:
        for counter in self.counters:
            state = Looked(counter=counter).apply(state).with_one("counter", counter, not_lazax=True)
        return state.with_activation(probed=tuple(sorted({*state.active.probed, *self.counters})))


class Looked(Fact):
    counter: Index

    def apply(self, state: Game) -> Game:
        seen_by = {*state.counters[self.counter].seen_by, state.active.player}
        return state.with_one("counter", self.counter, seen_by=tuple(sorted(seen_by)))


class Noted(_Faced):
    """A player tells the app, in private, what they saw on a physical counter."""

    player: Index


class Landed(Fact):
    planet: Index
    troops: Count

    def apply(self, state: Game) -> Game:
        return state.with_activation(landed=(*state.active.landed, self.planet)).checked()


class Razed(Fact):
    counter: Index

    def apply(self, state: Game) -> Game:
        boxed = state.with_one("counter", self.counter, gone=True, not_lazax=True)
        return boxed.with_activation(razes=state.active.razes + 1)


class Turned(Fact):
    counter: Index
    face: FaceId

    def apply(self, state: Game) -> Game:
        return state.with_one("counter", self.counter, face=self.face, face_up=True)


class Removed(Fact):
    counter: Index

    def apply(self, state: Game) -> Game:
        return state.with_one("counter", self.counter, gone=True)


class CounterSet(Fact):
    counter: Index
    to: Counter

    def apply(self, state: Game) -> Game:
        return state.with_one("counter", self.counter, **dict(self.to)).checked()


class Asked(Fact):
    """What the table must answer next. None when nothing is left to answer."""

    encounter: Encounter | None

    def apply(self, state: Game) -> Game:
        return state.with_activation(encounter=self.encounter).checked()


class Rolled(Fact):
    dice: tuple[Die, ...]
    by_app: bool


class Fought(Fact):
    face: FaceId
    won: bool
    rounds: tuple[tuple[tuple[Die, ...], tuple[Die, ...]], ...] = ()
    """The player's dice and the enemy's, if the app rolled them."""


class Befell(Fact):
    outcome: Outcome
    player: Index | None = None
    face: FaceId | None = None
    number: Count = 0


class PlanetHeld(Fact):
    planet: Index
    holder: Index | None

    def apply(self, state: Game) -> Game:
        return state.with_one("planet", self.planet, holder=self.holder).checked()


class SystemHeld(Fact):
    system: Index
    holder: Index | None

    def apply(self, state: Game) -> Game:
        return state.with_one("system", self.system, holder=self.holder).checked()


class PlayerSet(Fact):
    player: Index
    field: Literal["points", "lazax", "vote_lost", "modifier"]
    value: int

    def apply(self, state: Game) -> Game:
        checked = Player.model_validate({"name": "", self.field: self.value})
        return state.with_one("player", self.player, **{self.field: getattr(checked, self.field)})


class OptionsSet(Setter):
    options: Options


class Won(Fact):
    player: Index | None
    """None takes the win back."""

    def apply(self, state: Game) -> Game:
        return state.but(winner=self.player, win_stands=False).checked()


class WinStands(Fact):
    def apply(self, state: Game) -> Game:
        return state.but(win_stands=True, stood_on=0 if state.winner is None else state.players[state.winner].points)


class Ended(Fact):
    how: Literal["finished", "abandoned"] | None

    def apply(self, state: Game) -> Game:
        return state.but(ended=self.how)


FACTS: dict[str, type[Fact]] = {
    "charted": Charted,
    "renamed": Renamed,
    "placed": Placed,
    "redealt": Redealt,
    "activated": Activated,
    "deactivated": Deactivated,
    "fleet-set": FleetSet,
    "fleet-changed": FleetChanged,
    "probed": Probed,
    "looked": Looked,
    "noted": Noted,
    "landed": Landed,
    "razed": Razed,
    "turned": Turned,
    "removed": Removed,
    "counter-set": CounterSet,
    "asked": Asked,
    "rolled": Rolled,
    "fought": Fought,
    "befell": Befell,
    "planet-held": PlanetHeld,
    "system-held": SystemHeld,
    "player-set": PlayerSet,
    "options-set": OptionsSet,
    "won": Won,
    "win-stands": WinStands,
    "ended": Ended,
    "amended": Amended,
}
