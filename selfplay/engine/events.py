"""What somebody at the table sees happen. Each event is told once the table shows it.

A `why` is "setup", "role", "action", "trade", "support", "proposal", "slot", "tile", "planet", "recon", an Agenda
such as "agenda:27", or a technology's name.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from selfplay.engine.cards import Card, Planet


class Proposal(NamedTuple):
    kind: Literal["activate", "dismiss", "annex"]
    slot: int = 0
    """From the left, as the row lies at that moment."""
    agenda: int = 0
    planet: Planet | None = None


class Play(NamedTuple):
    """A boost or a follow. The role card and the Leader's bonus are not among its symbols."""

    symbols: int
    standing: int
    """The symbols that come from the Empire and the Agendas."""
    cards: int
    tokens: int
    ships: int


@dataclass(slots=True)
class Event:
    seat: int


@dataclass(slots=True)
class TurnBegan(Event):
    round: int
    extra: bool
    """The turn that Logistics adds."""


@dataclass(slots=True)
class Acted(Event):
    """What the Action brings is told after it."""

    source: str
    """A role card's stack, a technology's name, "tile" or "planet"."""
    effect: str
    """A key of `actions.EFFECTS`."""


@dataclass(slots=True)
class AbilityUsed(Event):
    """One that works once a turn and takes no Action. What it brings is told after it."""

    why: str


@dataclass(slots=True)
class CardTaken(Event):
    """From a stack, other than by leading its role."""

    stack: str
    why: str


@dataclass(slots=True)
class RoleLed(Event):
    role: str


@dataclass(slots=True)
class Boosted(Event):
    role: str
    play: Play


@dataclass(slots=True)
class Followed(Event):
    role: str
    play: Play


@dataclass(slots=True)
class Dissented(Event):
    role: str


@dataclass(slots=True)
class RoleEnded(Event):
    """After Politics, the Upcoming row has slid and been refilled."""

    role: str


@dataclass(slots=True)
class CloutDrawn(Event):
    faces: tuple[str, ...]
    why: str


@dataclass(slots=True)
class CloutSpent(Event):
    faces: tuple[str, ...]
    why: str


@dataclass(slots=True)
class InfluenceGained(Event):
    amount: int
    why: str


@dataclass(slots=True)
class PlanetGained(Event):
    """Face down."""

    planet: Planet
    why: str


@dataclass(slots=True)
class PlanetFlipped(Event):
    planet: Planet
    how: Literal["settle", "attack", "annex"]


@dataclass(slots=True)
class TechGained(Event):
    tech: Card
    why: str


@dataclass(slots=True)
class TechRemoved(Event):
    """From the game, and its Influence with it."""

    tech: Card


@dataclass(slots=True)
class Campaigned(Event):
    """Campaign Trail is played on this planet."""

    planet: Planet


@dataclass(slots=True)
class TileFlipped(Event):
    improved: bool
    why: str


@dataclass(slots=True)
class Declared(Event):
    proposal: Proposal


@dataclass(slots=True)
class Carried(Event):
    """A proposal is paid for and its Agenda has moved. Its bonus, or its planet's flip, is told after it."""

    proposal: Proposal
    price: int
    tokens: int
    why: Literal["declared", "further", "fallback", "Executive Order"]


@dataclass(slots=True)
class ResourcePlaced(Event):
    agenda: int
    resource: str


@dataclass(slots=True)
class AgendaDealt(Event):
    slot: int
    agenda: int


@dataclass(slots=True)
class EndTriggered(Event):
    cause: Literal["supply", "stacks"]


@dataclass(slots=True)
class TurnEnded(Event):
    """The "most ..." Agendas have paid."""

    last: bool
