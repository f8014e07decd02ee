"""Everything on the table, and the steps of the turn that are still to come."""

from collections import Counter
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from random import Random
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from selfplay.engine import events
from selfplay.engine.cards import RESOURCES, ROLE_CARDS, ROLES, Card, Planet
from selfplay.engine.events import Event, Proposal

T = TypeVar("T")
Listener = Callable[[Event, "Game"], None]


class Token(NamedTuple):
    face: str
    slot: Planet | None = None


@dataclass
class Player:
    deck: list[Card]
    down: list[Planet]
    hand: list[Card] = field(default_factory=list)
    discards: list[Card] = field(default_factory=list)
    aside: list[Card] = field(default_factory=list)
    """Played this turn."""
    removed: list[Card] = field(default_factory=list)
    up: list[Planet] = field(default_factory=list)
    colonies: dict[Planet, int] = field(default_factory=dict)
    tucked: dict[Planet, tuple[Card, ...]] = field(default_factory=dict)
    techs: list[Card] = field(default_factory=list)
    """All that the player owns, wherever they are."""
    permanents: list[str] = field(default_factory=list)
    symbols: dict[str, int] = field(default_factory=lambda: dict.fromkeys(ROLES, 0))
    """On face-up planets and Permanent Technologies."""
    empty: list[str] = field(default_factory=list)
    """The Resource slots with nothing on them."""
    slotted: list[str] = field(default_factory=list)
    loose: list[str] = field(default_factory=list)
    """The Resources that need no slot."""
    fighters: int = 0
    clout: list[Token] = field(default_factory=list)
    """In the order in which they are spent: those on slots, then the oldest."""
    improved: bool = False
    influence: int = 0
    led: dict[str, int] = field(default_factory=lambda: dict.fromkeys(ROLES, 0))

    @property
    def resources(self) -> list[str]:
        return self.slotted + self.loose

    @property
    def score(self) -> int:
        return self.influence + sum(each.influence for each in self.up) + sum(each.influence for each in self.techs)

    def planets(self, kind: str) -> int:
        return [planet.type for planet in self.up].count(kind)

    def give_up(self, resource: str) -> None:
        if resource in self.slotted:
            self.slotted.remove(resource)
            self.empty.append(resource)
        else:
            self.loose.remove(resource)


@dataclass
class Politics:
    leader: int
    declared: Proposal
    pool: int
    done: list[Proposal] = field(default_factory=list)
    given: dict[int, int] = field(default_factory=dict)
    """By each opponent who has answered. 0 is a dissent."""
    played: list[str] = field(default_factory=list)
    """The Clout tokens, which are discarded only after the followers have drawn."""


@dataclass(slots=True)
class Step(Generic[T]):
    """Something that one player is to do. It never changes, so copies of a game share it."""

    seat: int

    def options(self, game: "Game") -> Sequence[T]:
        raise NotImplementedError

    def take(self, game: "Game", option: T) -> None:
        raise NotImplementedError


@dataclass(slots=True)
class Do(Step[None]):
    """A step that leaves no choice."""

    what: Callable[["Game", int], None]

    def options(self, game: "Game") -> Sequence[None]:
        return (None,)

    def take(self, game: "Game", option: None) -> None:
        self.what(game, self.seat)


@dataclass
class Game:
    rng: Random
    players: list[Player]
    first: int
    stacks: dict[str, int]
    supply: int
    """Below zero once proxies stand in."""
    stacks_to_end: int
    planet_deck: list[Planet]
    techs: list[Card]
    bag: list[str]
    agenda_deck: list[int]
    """From the top down."""
    upcoming: list[int | None]
    active: list[int | None]
    agenda_resources: dict[int, str] = field(default_factory=dict)
    planet_discards: list[Planet] = field(default_factory=list)
    clout_discards: list[str] = field(default_factory=list)
    round: int = 1
    turn: int = 0
    """The seat whose turn it is."""
    turns: int = 0
    """How many have begun."""
    marks: dict[str, Any] = field(default_factory=dict)
    """What lasts until the end of this turn."""
    politics: Politics | None = None
    roles: list[tuple[int, str]] = field(default_factory=list)
    """Who has led what, in order."""
    supports: list[dict[int, int]] = field(default_factory=list)
    """What was given in each Politics role so far."""
    ended_by: Literal["supply", "stacks"] | None = None
    last_round: int | None = None
    todo: list[Step[Any]] = field(default_factory=list)
    """The next step is the last."""
    options: Sequence[Any] = ()
    listener: Listener | None = None

    @property
    def over(self) -> bool:
        return not self.todo

    @property
    def step(self) -> Step[Any]:
        """The choice that the game waits for."""
        return self.todo[-1]

    def legal_actions(self) -> Sequence[Any]:
        """For `step`. There are two or more until the game is over."""
        return self.options

    def apply(self, action: Any) -> None:
        if action not in self.options:
            raise ValueError(f"{action} is not one of the legal actions")
        self.todo.pop().take(self, action)
        self.run()

    def run(self) -> None:
        """Play on until somebody has a choice."""
        todo = self.todo
        while todo:
            self.options = options = todo[-1].options(self)
            if len(options) > 1:
                return
            step = todo.pop()
            if options:
                step.take(self, options[0])
        self.options = ()

    def then(self, *steps: Step[Any]) -> None:
        """These come next, in this order."""
        self.todo += steps[::-1]

    def copy(self, rng: Random) -> "Game":
        """With its own chance from here on, and nobody listening."""
        game = _copied(self)
        game.rng, game.listener = rng, None
        game.players = [_copied(player) for player in self.players]
        game.politics = self.politics and _copied(self.politics)
        return game

    def tell(self, event: Event) -> None:
        if self.listener:
            self.listener(event, self)

    def opponents(self, seat: int) -> list[int]:
        """In turn order."""
        return [*range(seat + 1, len(self.players)), *range(seat)]

    @property
    def scores(self) -> list[int]:
        return [player.score for player in self.players]

    @property
    def winners(self) -> list[int]:
        results = [(player.score, len(player.resources) + player.fighters) for player in self.players]
        return [seat for seat, result in enumerate(results) if result == max(results)]

    def gain(self, seat: int, amount: int, why: str) -> None:
        if amount:
            self.players[seat].influence += amount
            self.supply -= amount
            self.tell(events.InfluenceGained(seat, amount, why))
            self.check_end()

    def take_role_card(self, stack: str) -> list[Card]:
        """Nothing from an empty stack."""
        if not self.stacks[stack]:
            return []
        self.stacks[stack] -= 1
        return [ROLE_CARDS[stack]]

    def check_end(self) -> None:
        if self.ended_by is None and (self.supply <= 0 or [*self.stacks.values()].count(0) >= self.stacks_to_end):
            self.ended_by, self.last_round = "supply" if self.supply <= 0 else "stacks", self.round + 1
            self.tell(events.EndTriggered(self.turn, self.ended_by))

    def draw_cards(self, seat: int, count: int) -> None:
        player = self.players[seat]
        for _ in range(count):
            if not player.deck:
                player.deck, player.discards = player.discards, []
                self.rng.shuffle(player.deck)
            if player.deck:
                player.hand.append(player.deck.pop())

    def draw_planets(self, count: int) -> list[Planet]:
        if len(self.planet_deck) < count:
            self.rng.shuffle(self.planet_discards)
            self.planet_deck, self.planet_discards = self.planet_discards + self.planet_deck, []
        return [self.planet_deck.pop() for _ in range(min(count, len(self.planet_deck)))]

    def draw_clout(self, seat: int, count: int, why: str, slot: Planet | None = None) -> None:
        player, faces = self.players[seat], list[str]()
        for _ in range(count and count + ("Political Clout" in player.permanents)):
            if not self.bag:
                self.bag, self.clout_discards = self.clout_discards, []
            if self.bag:
                face = self.bag.pop(self.rng.randrange(len(self.bag)))
                if slot and not faces:
                    player.clout.insert(0, Token(face, slot))
                else:
                    player.clout.append(Token(face))
                faces.append(face)
        if faces:
            self.tell(events.CloutDrawn(seat, tuple(faces), why))

    def spend_clout(self, seat: int, tokens: Sequence[Token], why: str) -> None:
        if not tokens:
            return
        for token in tokens:
            self.players[seat].clout.remove(token)
        faces = tuple(token.face for token in tokens)
        pile = self.politics.played if self.politics and why in ("role", "proposal") else self.clout_discards
        pile += faces
        self.tell(events.CloutSpent(seat, faces, why))

    def wanted_first(self, kinds: Sequence[str]) -> list[str]:
        """Resources in the order in which they are made or traded: one of each kind, those on Agendas before others."""
        seen, named, ranked = Counter[str](), self.agenda_resources.values(), []
        for kind in kinds:
            ranked.append((kind != self.marks.get("Specialization"), seen[kind], kind not in named, kind))
            seen[kind] += 1
        return [each[-1] for each in sorted(ranked)]


def others_than(resource: str) -> list[str]:
    return [kind for kind in RESOURCES if kind != resource]


def _copied(thing: T) -> T:
    """Its lists and dictionaries hold only what never changes."""
    twin = copy(thing)
    vars(twin).update({name: value.copy() for name, value in vars(thing).items() if type(value) in (list, dict)})
    return twin
