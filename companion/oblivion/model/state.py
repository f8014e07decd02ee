"""A game of Oblivion at one moment. A player's id is their seat, counted from 0."""

from typing import Literal

from pydantic import ConfigDict, Field

from companion.core.model import Frozen
from companion.core.summary import Details
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard, OtherTile
from companion.oblivion.model.costs import NO_COST, UNTOLD, Cost, NoCost, Untold
from companion.oblivion.model.effects import Task
from companion.oblivion.model.settings import Costs, Options, Settings, TechStack, Tracking
from companion.oblivion.model.sheet import Conclusion, Extras
from companion.oblivion.model.sizes import table_size
from companion.oblivion.model.words import STACKS, Face, PlanetType, Resource, Role, RowName, Stack


class Agenda(Frozen):
    number: int | None = Field(default=None, ge=1, le=36)
    """None until someone names the card."""
    resource: Resource | None = None


Row = tuple[Agenda | None, ...]


def printed(card: Agenda | None) -> AgendaCard | None:
    """What lies in a slot, if it has been named."""
    return cards.agendas()[card.number] if card and card.number else None


class Board(Frozen):
    upcoming: Row
    active: Row
    bottom: tuple[Agenda, ...] = ()
    """The cards put under the deck, in the order in which they will come up."""
    victory: RowName | None = None
    """Which row Traditional Victory lies beside, if it is in the game."""

    def row(self, name: RowName) -> Row:
        return self.upcoming if name == "upcoming" else self.active

    def at(self, name: RowName, slot: int | None) -> Agenda | None:
        """None for a slot that is empty, or that this board lacks."""
        return None if slot is None else dict(enumerate(self.row(name))).get(slot)


class Token(Frozen):
    """A Clout token outside the bag. It gets a new id at each draw, so an id tells nothing of a face."""

    id: int
    place: Literal["hand", "slot", "play", "discards"] = "hand"
    owner: int
    """Who drew it. In the discards, who discarded it."""
    planet: int | None = None
    face: Face | None = None
    """None if the app was never told or, in a view, if the viewer has not seen it."""
    recorded: bool = False
    """The app knows the face, and so does its owner."""
    face_up: bool = False
    shuffle: int | None = 0
    """How many times the discards had gone back into the bag when it was drawn."""
    mixed: bool = False
    """It left a hand with tokens from both before and after a reshuffle, so other viewers get no `shuffle`."""
    searched: bool = False
    """Chosen by Recon, not drawn at random."""


class Clout(Frozen):
    tokens: tuple[Token, ...] = ()
    """Every token that is not in the bag."""
    next_id: int = 1
    shuffles: int = 0
    refill: tuple[Token, ...] = ()
    """The discards that went into the bag at the last reshuffle."""
    leftover: int = 0
    """How many tokens were still in the bag then. Only Recon or a correction leaves any."""
    told: int | None = None
    """The last round in which the table entered a draw by hand."""

    def held(self, player: int) -> list[Token]:
        """What a player can spend, slot tokens first because those come back."""
        own = [token for token in self.tokens if token.owner == player and token.place in ("hand", "slot")]
        return sorted(own, key=lambda token: token.place != "slot")

    def played(self, player: int) -> list[Token]:
        return [token for token in self.tokens if token.owner == player and token.place == "play"]

    @property
    def discards(self) -> list[Token]:
        return [token for token in self.tokens if token.place == "discards"]


class Planet(Frozen):
    """Whatever is None has not been told: a face-down planet is recorded by its back."""

    id: int = 0
    name: str | None = None
    type: PlanetType | None = None
    up: bool = False
    start: bool = False
    influence: int | None = Field(default=None, ge=0)
    warfare: int | Literal["Destroyer", "Battlecruiser"] | None = None
    colonize: int | NoCost | None = None
    annex: int | NoCost | None = None
    symbols: tuple[Role, ...] = ()
    hand: int = 0
    clout_slots: int = Field(default=0, ge=0, le=3)
    treaty: bool = False

    @property
    def annex_cost(self) -> Cost:
        """As printed. Only Oblivion's Prestige planets have one, and none of those is listed."""
        if self.annex is not None:
            return self.annex
        return UNTOLD if self.type in (None, "prestige") and self.name not in cards.planets() else NO_COST

    @property
    def colonize_cost(self) -> Cost:
        if self.colonize is not None:
            return self.colonize
        return NO_COST if self.name in cards.planets() else UNTOLD

    @property
    def warfare_cost(self) -> int | Literal["Destroyer", "Battlecruiser"] | Untold:
        return UNTOLD if self.warfare is None else self.warfare

    @property
    def label(self) -> str:
        kind = f"{self.type.title()} " if self.type else ""
        return self.name or (f"{kind}start planet" if self.start else f"{kind}planet").capitalize()


class Tech(Frozen):
    id: int = 0
    key: str | None = None
    """None for one entered by value."""
    cost: int | None = None
    influence: int | None = Field(default=None, ge=0)
    """None where the table setting gives it."""
    permanent: bool = False
    stack: TechStack | None = None
    """Where it was taken from, if that is known."""

    @property
    def is_blank(self) -> bool:
        """It was only counted, in a look."""
        return (self.key, self.cost, self.influence) == (None, None, None)


class Player(Extras):
    name: str
    influence: int = 0
    improved: bool = False
    planets: tuple[Planet, ...] = ()
    techs: tuple[Tech, ...] = ()
    tiles: tuple[OtherTile, ...] = ()
    """The other expansions' tiles that are improved side up."""
    scenario: str | None = None
    led: tuple[Role, ...] = ()
    """The roles that they have led, in order."""


class Turn(Frozen):
    round: int = Field(default=1, ge=1)
    player: int = 0
    extra: bool = False
    """The turn that Logistics adds."""
    implied: bool = False
    """Begun by its first move."""
    ends: int = 0
    """How many turns in a row, up to this one, were begun by End turn."""
    acted: bool = False
    roles: tuple[Role, ...] = ()
    roles_owed: int = 0
    used: tuple[str, ...] = ()
    """Marks for what works only once in a turn or a role."""
    campaign: tuple[tuple[int, int], ...] = ()
    """Planets with an Annex cost for this turn, as (planet, cost)."""
    traded: tuple[int, ...] | None = None
    """Each player's amount, while a Trade role is being entered."""

    @property
    def role(self) -> Role | None:
        """The latest that was led."""
        return self.roles[-1] if self.roles else None


class Chore(Frozen):
    """Something that a card left for a player to do or choose."""

    player: int
    source: str
    task: Task
    count: int = 1
    round: int


class Trigger(Frozen):
    cause: Literal["supply", "stacks", "declared"]
    round: int = Field(ge=1)
    player: int
    stacks: tuple[Stack, ...] = ()


class Ending(Frozen):
    trigger: Trigger | None = None
    over: bool = False
    logistics: int | None = None
    """Who has the extra last turn, when their Empire does not say."""


class Sighting(Frozen):
    """A figure as the table last said it was, and how far the game had come."""

    value: int
    played: int = 0
    trades: int = 0
    politics: str = ""
    """The key of the role then under way."""


class Proposal(Frozen):
    kind: Literal["activate", "dismiss", "annex"]
    slot: int | None = None
    """None with activate or dismiss means Traditional Victory."""
    planet: int | None = None
    printed: int | None = None
    """The Annex cost on a planet that is not tracked, if it has one."""
    bonus: bool = False
    """Traditional Victory's Annex, which is not one of the role's three."""

    @property
    def row(self) -> RowName:
        """Where the Agenda lies that it is about."""
        return "upcoming" if self.kind == "activate" else "active"


class Politics(Frozen):
    """A Politics role in progress. Nothing on the board moves until it is finished."""

    # Stored roles may have an account of what was paid, which the facts beside them repeat.
    model_config = ConfigDict(extra="ignore")

    leader: int
    key: str = ""
    """The entry that began it. What its end brings keeps its ids, whichever tap finishes it."""
    card: int = 1
    declared: Proposal | None = None
    further: tuple[Proposal, ...] = ()
    """To follow the declared one. Each names its slot as the board will lie by then."""
    fallback: Proposal | None = None
    boost: int = 0
    assumed: bool = False
    """The Leader's cards have not been told, so they are taken to be enough."""
    support: tuple[int | None, ...]
    """Each player's symbols, Clout included. 0 is a dissent. None is no answer yet, and a dissent at the finish."""
    tokens: tuple[int, ...] = ()
    """Those that the Leader would rather spend, if any must be."""
    closed: bool = False
    """Its proposals have been carried out ahead of its finish, so Party Whip and Filibuster have drawn."""

    @property
    def pool(self) -> int:
        return self.card + self.boost + sum(filter(None, self.support))


class Game(Frozen):
    players: tuple[Player, ...] = Field(min_length=2, max_length=5)
    first: int = 0
    options: Options = Options()
    settings: Settings = Settings()
    tracking: Tracking = Tracking()
    stacks: tuple[int, int, int, int, int, int]
    supply: int
    """Below zero when proxies stand in for Influence tokens."""
    agendas: tuple[int, ...] = tuple(range(1, 37))
    """Those in the box when the game began, so that a card added to the app later joins no saved deck."""
    board: Board
    seen: dict[str, Sighting] = {}
    """By the figure's name: see `looking/figures.py`."""
    slips: int = 0
    """How many looks have found something wrong."""
    trades: int = 0
    """How many Trade roles were led."""
    round_began: tuple[int, ...] = ()
    """The stacks, then the supply, as this round began."""
    clout: Clout = Clout()
    turn: Turn = Turn()
    politics: Politics | None = None
    chores: tuple[Chore, ...] = ()
    ending: Ending = Ending()
    destroyed: tuple[Tech, ...] = ()
    """Technologies that have left the game, and so cannot be bought again."""
    sheet: Conclusion | None = None
    activated: tuple[int, ...] = ()
    """Every named Agenda that has been activated, for the group's statistics."""
    supports: tuple[tuple[int | None, ...], ...] = ()
    """What each player gave in every Politics role whose support was told. None is the Leader."""
    questions: dict[str, bool] = {}
    """For each question that the table has met, whether to go on asking it."""
    scored_only: bool = False
    """The app was opened just to score this game."""
    sample: bool = False
    details: Details = Details()

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(player.name for player in self.players)

    @property
    def costs(self) -> Costs:
        return self.settings.costs(len(self.players))

    @property
    def bag(self) -> int:
        return sum(self.settings.clout_mix) - len(self.clout.tokens)

    @property
    def full_supply(self) -> int:
        return table_size(len(self.players), self.options).supply

    @property
    def played(self) -> int:
        """How many turns have had their role."""
        turn = self.turn
        return (turn.round - 1 + turn.extra) * len(self.players) + self.place_in_round(turn.player) + bool(turn.roles)

    @property
    def has_result(self) -> bool:
        return self.sheet is not None and self.sheet.final

    def name(self, player: int) -> str:
        return self.players[player].name

    def left(self, stack: Stack) -> int:
        return self.stacks[STACKS.index(stack)]

    def opponents(self, player: int) -> list[int]:
        """In turn order, from the player's left."""
        return [(player + step) % len(self.players) for step in self.seats[1:]]

    def place_in_round(self, player: int) -> int:
        return (player - self.first) % len(self.players)
