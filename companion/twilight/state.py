"""A game of exploration as it stands. Players, systems, planets and counters go by their place in its lists."""

from typing import Annotated, Literal, Self

from pydantic import Field

from companion.core.model import Frozen, put
from companion.core.summary import Details
from companion.twilight.counters import FACES, LAZAX_VOTES, Box, Effect, Face, FaceId, faces_in
from companion.twilight.units import MOST_UNITS, SHIPS
from companion.twilight.words import FEWEST_PLAYERS, MOST_PLAYERS

MOST_COPIES = MOST_TARGET = 30
MOST_OUTER = 60
PLACEHOLDER_OUTER = 20
"""No rule gives this figure: it depends on the map, and screens ask for it to be counted."""
MOST_COUNT = 99
MOST_MODIFIER = 3

Index = Annotated[int, Field(ge=0)]
Count = Annotated[int, Field(ge=0, le=MOST_COUNT)]
Die = Annotated[int, Field(ge=1, le=10)]
Fleet = dict[Annotated[str, Field(pattern=f"^({'|'.join(SHIPS)})$")], Annotated[int, Field(ge=0, le=MOST_UNITS)]]
Pile = Literal["domain", "low-risk", "space", "artifact", "custodian"]
PieceKind = Literal["system", "planet", "counter"]
Step = Literal["face", "battle", "dice", "settler", "ransom", "pirates", "keep", "look", "factory", "razed", "outrage"]


class Options(Frozen):
    distant_suns: bool = True
    territorial: bool = False
    outer_planets: int = Field(PLACEHOLDER_OUTER, ge=0, le=MOST_OUTER)
    """How many planets of the map get a low-risk counter. What they leave is shuffled in with the rest."""
    final_frontier: bool = True
    artifacts: bool = True
    custodians: bool = True
    dealt: bool = False
    """The app deals the counters, and there are none on the table."""
    target: int = Field(10, ge=1, le=MOST_TARGET)
    mix: dict[FaceId, Annotated[int, Field(ge=0, le=MOST_COPIES)]] = {face.id: face.copies for face in FACES.values()}

    @property
    def has_low_risk_pile(self) -> bool:
        return self.distant_suns and self.territorial

    def copies_in(self, box: Box) -> dict[Face, int]:
        return {face: self.mix.get(face.id, 0) for face in faces_in(box)}


class Player(Frozen):
    name: str
    points: Count = 0
    """Victory points other than those of Artifacts."""
    lazax: Count = 0
    vote_lost: bool = False
    modifier: int = Field(0, ge=-MOST_MODIFIER, le=MOST_MODIFIER)
    fleet: Fleet = {"carrier": 1}
    """The fleet last entered, with which the next activation starts."""

    @property
    def extra_votes(self) -> int:
        return self.lazax * LAZAX_VOTES


class Piece(Frozen):
    id: int | None = None
    """Stays the same when an edit shifts its list. What has none lies before any edit, and goes by its place."""


class System(Piece):
    name: str
    """Empty for a system that goes by its planets."""
    holder: Index | None = None
    """Tracked only for the Precursor Space Station."""


class Planet(Piece):
    name: str
    system: Index
    holder: Index | None = None


class Counter(Piece):
    pile: Pile
    system: Index
    planet: Index | None = None
    face: FaceId | None = None
    """None if nobody has told the app, or in a view, if the viewer has not seen it."""
    face_up: bool = False
    gone: bool = False
    seen_by: tuple[Index, ...] = ()
    not_lazax: bool = False
    """It came through a probe or a razing without a stir, which tells everyone this much."""

    @property
    def box(self) -> Box:
        return "space" if self.pile == "space" else "artifact" if self.pile == "artifact" else "domain"

    @property
    def known(self) -> Face | None:
        return FACES[self.face] if self.face else None

    @property
    def shown(self) -> Face | None:
        return self.known if self.face_up else None

    @property
    def feature(self) -> Effect | None:
        """What it is for the rest of the game, if it stays."""
        return self.shown.effect if not self.gone and self.shown and self.shown.after == "stays" else None

    @property
    def in_the_way(self) -> bool:
        """Whether the next to come here must deal with it."""
        return not self.gone and self.pile != "artifact" and self.feature is None


class Encounter(Frozen):
    """A counter that waits for an answer."""

    counter: Index
    step: Step
    troops: Count = 0
    dice: tuple[Die, ...] = ()
    goods: Count | None = None
    """The player's Trade Goods, if they have said."""


class Activation(Frozen):
    player: Index
    system: Index
    fleet: Fleet
    probed: tuple[Index, ...] = ()
    """Counters."""
    landed: tuple[Index, ...] = ()
    """Planets."""
    razes: int = 0
    encounter: Encounter | None = None

    @property
    def razers(self) -> int:
        """The ships that may still raze or bombard."""
        return max(0, sum(number for ship, number in self.fleet.items() if SHIPS[ship].razes) - self.razes)


class Game(Frozen):
    options: Options
    players: tuple[Player, ...] = Field(min_length=FEWEST_PLAYERS, max_length=MOST_PLAYERS)
    systems: tuple[System, ...] = ()
    planets: tuple[Planet, ...] = ()
    counters: tuple[Counter, ...] = ()
    activation: Activation | None = None
    winner: Index | None = None
    stood_on: int = 0
    """The winner's own points as the win came to stand. A correction to fewer shows that it was none."""
    win_stands: bool = False
    """The winner has lost points in play since, so the totals no longer decide it."""
    ended: Literal["finished", "abandoned"] | None = None
    """Set when the table stops before anyone reaches their target."""
    details: Details = Field(default_factory=Details)

    def checked(self) -> Self:
        """Raises ValueError if anything points at what is not there, as in a damaged file."""
        actives = [self.activation] if self.activation else []
        holders = [each.holder for each in self.planets] + [each.holder for each in self.systems]
        lookers = [seat for each in self.counters for seat in each.seen_by]
        pointers = (
            (self.players, [self.winner, *holders, *lookers, *(each.player for each in actives)]),
            (self.systems, [each.system for pieces in (self.planets, self.counters, actives) for each in pieces]),
            (self.planets, [each.planet for each in self.counters] + [at for each in actives for at in each.landed]),
            (self.counters, [self.encounter.counter] if self.encounter else []),
        )
        if any(index is not None and index >= len(items) for items, indexes in pointers for index in indexes):
            raise ValueError("it names a player or a place that is not in the game")
        return self

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def active(self) -> Activation:
        if self.activation is None:
            raise LookupError("no system is activated")
        return self.activation

    @property
    def encounter(self) -> Encounter | None:
        return self.activation.encounter if self.activation else None

    def ids(self, of: PieceKind) -> list[int]:
        return [at if each.id is None else each.id for at, each in enumerate(getattr(self, f"{of}s"))]

    def who(self, player: int | None) -> str:
        return "Nobody" if player is None else self.players[player].name

    def planets_in(self, system: int) -> list[int]:
        return [index for index, planet in enumerate(self.planets) if planet.system == system]

    def counters_at(self, system: int, planet: int | None) -> list[int]:
        """Those in play on a planet or, with None, in the system's space."""
        here = (system, planet)
        return [at for at, each in enumerate(self.counters) if (each.system, each.planet) == here and not each.gone]

    def obstacles(self, system: int, planet: int | None) -> list[int]:
        return [index for index in self.counters_at(system, planet) if self.counters[index].in_the_way]

    def has(self, system: int, feature: Effect) -> bool:
        return any(each.system == system and each.feature == feature for each in self.counters)

    def system_name(self, system: int) -> str:
        return self.systems[system].name or " / ".join(self.planets[at].name for at in self.planets_in(system))

    def name_at(self, system: int, planet: int | None) -> str:
        return self.system_name(system) if planet is None else self.planets[planet].name

    def holder_at(self, system: int, planet: int | None) -> int | None:
        return self.systems[system].holder if planet is None else self.planets[planet].holder

    def face_of(self, counter: int) -> Face:
        """Of one that is known."""
        return FACES[self.counters[counter].face or ""]

    def place_of(self, counter: int) -> str:
        return self.name_at(self.counters[counter].system, self.counters[counter].planet)

    def holds(self, player: int, what: Effect) -> int:
        return sum(self.holder_at(each.system, each.planet) == player for each in self.counters if each.feature == what)

    def score(self, player: int) -> int:
        return self.players[player].points + self.holds(player, "artifact")

    def target(self, player: int) -> int:
        return max(1, self.options.target - self.holds(player, "station"))

    def has_enough(self, player: int) -> bool:
        return self.score(player) >= self.target(player)

    def with_one(self, of: Literal["player"] | PieceKind, index: int, **changes: object) -> "Game":
        items = getattr(self, f"{of}s")
        return self.but(**{f"{of}s": put(items, index, items[index].but(**changes))})

    def with_activation(self, **changes: object) -> "Game":
        return self.but(activation=self.active.but(**changes))
