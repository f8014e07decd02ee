"""A physical game of Oblivion, played at random. It is written from the rulebook and imports nothing of the app."""

import copy
from dataclasses import dataclass, field
from typing import NamedTuple

NAMES = ("Player 1", "Player 2", "Player 3", "Player 4", "Player 5")
FACES = ("Survey", "Warfare", "Colonize", "Produce", "Trade", "Research")
STACKS = ("Survey", "Warfare", "Colonize", "Produce/Trade", "Research", "Politics")
PRINTED = {
    2: (16, 14, 16, 12, 16, 20),
    3: (20, 16, 20, 16, 20, 20),
    4: (20, 16, 20, 16, 20, 20),
    5: (24, 20, 24, 20, 24, 24),
}
DECK = (2, 1, 2, 2, 2, 2)
COSTS = (5, 4, 3, 2)
MOST = {25: "Permanent", 27: "Fertile", 28: "Metallic", 29: "Advanced", 30: "Prestige", 31: "types"}
TRANSLATES = {9: ("Warfare", "Produce"), 10: ("Trade", "Warfare"), 11: ("Survey", "Trade"), 12: ("Produce", "Survey")}


class Planet(NamedTuple):
    name: str | None
    type: str
    influence: int


def _planets(type, **worth):
    return [Planet(name, type, influence) for name, influence in worth.items()]


START = [
    *_planets("Advanced", Pomerene=2, Liagiba=2),
    *_planets("Fertile", Drawde=2),
    *_planets("Metallic", Chrispen=2),
]
START.append(Planet("Piedra Seca", "Metallic", 2))
OTHERS = [
    *_planets("Advanced", Lyttle=3, Zephan=4, Oknow=2, Sholmican=4),
    *_planets("Fertile", Styku=3, Gerdland=3, Nelos=2, Angus=3, Spielbany=2),
    *_planets("Metallic", Voson=3, Tankahshin=3, Idroyos=5, Kyrie=4, Marghannah=3),
]


def stack_of(role):
    return "Produce/Trade" if role in ("Produce", "Trade") else role


@dataclass
class Table:
    """What lies on the table at one moment."""

    stacks: dict
    supply: int
    influence: list
    clout: list
    improved: list
    planets: list
    upcoming: list
    active: list
    discards: list = field(default_factory=list)
    round: int = 1
    player: int = 0
    triggered: int | None = None
    """The round."""

    def leader(self, agenda):
        """Who alone has the most, counting face-up planets."""
        types = [[planet.type for planet in own] for own in self.planets]
        counts = [len(set(own)) if MOST[agenda] == "types" else own.count(MOST[agenda]) for own in types]
        return counts.index(max(counts)) if max(counts) and counts.count(max(counts)) == 1 else None

    def leaders(self):
        return {agenda: self.leader(agenda) for agenda in self.active if agenda in MOST}

    def scores(self):
        return [
            has + sum(each.influence for each in own) for has, own in zip(self.influence, self.planets, strict=True)
        ]


class Politics(NamedTuple):
    """A proposal is ("Upcoming" or "Active", slot) as the board lay, or ("Annex", None)."""

    declared: tuple
    boost: int
    support: dict
    """Each follower's symbols, and how many of those were Clout."""
    done: list
    tokens: int
    """The Leader's."""
    activated: int | None
    annexed: Planet | None


class Event(NamedTuple):
    kind: str
    player: int
    what: object
    turn: int
    """Counted from 1, through the game."""
    table: Table
    """Afterwards."""


class Game:
    def __init__(self, rng, players):
        self.rng, self.seats, self.events, self.turn = rng, range(players), [], 0
        self.deck = [*range(1, 32), *([33, 35] if players == 5 else [])]
        rng.shuffle(self.deck)
        self.bag = [face for face in FACES for _ in range(7)]
        self.unflipped = [[start] for start in rng.sample(START, players)]
        self.planet_deck = rng.sample(OTHERS, len(OTHERS))
        self.table = Table(
            stacks={
                stack: size - players * dealt for stack, size, dealt in zip(STACKS, PRINTED[players], DECK, strict=True)
            },
            supply=32 if players == 5 else 24,
            influence=[0] * players,
            clout=[[] for _ in self.seats],
            improved=[False] * players,
            planets=[[] for _ in self.seats],
            upcoming=[self.deck.pop(0) for _ in COSTS],
            active=[None] * len(COSTS),
        )
        self.opening = copy.deepcopy(self.table)
        # Each group has habits of its own, so some games end by the stacks and some by Influence.
        self.taste = {role: rng.uniform(0.5, 2) for role in (*FACES, "Politics")}
        self.traders = rng.choice([1, 2, 4])
        while self.table.triggered is None or self.table.round <= self.table.triggered + 1:
            for player in self.seats:
                self.table.player = player
                self._play_turn(player)
            self.table.round += 1
        self.table.round -= 1

    def _tell(self, kind, player, what=None):
        table, empty = self.table, list(self.table.stacks.values()).count(0)
        if table.triggered is None and (table.supply <= 0 or empty >= (1 if len(self.seats) <= 3 else 2)):
            table.triggered = table.round
        self.events.append(Event(kind, player, what, self.turn, copy.deepcopy(table)))

    def _earn(self, player, amount):
        self.table.influence[player] += amount
        self.table.supply -= amount

    def _draw(self, player, count):
        for _ in range(count):
            if not self.bag:
                self.bag, self.table.discards = self.table.discards, []
            if self.bag:
                self.table.clout[player].append(self.bag.pop(self.rng.randrange(len(self.bag))))

    def _play_turn(self, player):
        self.turn += 1
        self.roles = 1
        if self.rng.random() < 0.6:
            self._action(player)
        while self.roles:
            self.roles -= 1
            self._role(player, self.rng.choices(list(self.taste), list(self.taste.values()))[0])
        paid = [agenda for agenda, leader in self.table.leaders().items() if leader == player]
        self._earn(player, len(paid))
        self._tell("end", player, paid)

    def _action(self, player):
        table, choice = self.table, self.rng.choice(["card", "tile", "earn", "flip"])
        if choice == "card" and table.stacks[stack := self.rng.choice(STACKS)]:
            table.stacks[stack] -= 1
            self._tell("card", player, stack)
        elif choice == "tile" and len(self.bag) + len(table.discards) > 1:
            self._draw(player, 1 + table.improved[player])
            if table.improved[player]:
                table.discards.append(table.clout[player].pop(0))
            self._tell("tile", player)
        elif choice == "earn":
            self._earn(player, 1)
            self._tell("earn", player)
        elif choice == "flip":
            self._flip(player)

    def _flip(self, player):
        if self.unflipped[player]:
            self.table.planets[player].append(self.unflipped[player].pop(0))
            self._tell("flip", player, self.table.planets[player][-1])

    def _survey(self, player):
        if self.planet_deck:
            self.unflipped[player].append(self.planet_deck.pop())

    def _role(self, player, role):
        table, rng = self.table, self.rng
        table.stacks[stack_of(role)] = max(0, table.stacks[stack_of(role)] - 1)
        self._tell("role", player, role)
        if role == "Politics":
            return self._politics(player)
        translated = any(role in TRANSLATES.get(agenda, ()) for agenda in table.active)
        for each in [player, *self._opponents(player)]:
            usable = [
                face
                for face in table.clout[each]
                if face == role or translated or (role == "Trade" and 8 in table.active)
            ]
            if usable and rng.random() < 0.7:
                table.clout[each].remove(usable[0])
                table.discards.append(usable[0])
                self._tell("spend", each, usable[0])
            if role == "Trade" and (each == player or rng.random() < 0.4):
                self._earn(each, amount := rng.randint(1, self.traders))
                self._tell("trade", each, amount)
            elif role == "Research" and not table.improved[each] and rng.random() < 0.1:
                table.improved[each] = True
                self._tell("upgrade", each)
            elif role == "Survey" and (each == player or rng.random() < 0.2):
                self._survey(each)
        if role in ("Colonize", "Warfare") and rng.random() < 0.6:
            self._flip(player)
        return None

    def _opponents(self, player):
        return [(player + step) % len(self.seats) for step in self.seats[1:]]

    def _cost(self, proposal):
        row, slot = proposal
        return 4 + (22 in self.table.active) if row == "Annex" else COSTS[slot]

    def _politics(self, leader):
        table, rng = self.table, self.rng
        upcoming = [("Upcoming", slot) for slot, card in enumerate(table.upcoming) if card]
        active = [("Active", slot) for slot, card in enumerate(table.active) if card]
        declared = rng.choice([*upcoming, *upcoming, *active, ("Annex", None)])
        boost = rng.randint(0, 3) + table.improved[leader] + (1 in table.active)
        support, played = {}, []
        for follower in self._opponents(leader):
            if rng.random() < 0.45:
                symbols = rng.choice([1, 1, 2, 2, 3, 4])
                tokens = int(bool(table.clout[follower]) and rng.random() < 0.25)
                played += [table.clout[follower].pop() for _ in range(tokens)]
                support[follower] = (symbols, tokens)
        pool = 1 + boost + sum(symbols for symbols, _ in support.values())
        tokens = max(0, self._cost(declared) - pool)
        if tokens <= len(table.clout[leader]):
            played += [table.clout[leader].pop() for _ in range(tokens)]
            done, left = [declared], pool + tokens - self._cost(declared)
            further = [each for each in upcoming if declared[0] == "Active" and self._cost(each) <= left]
            done += rng.sample(further, min(len(further), rng.randint(0, 1)))
        else:
            affordable = [each for each in (*upcoming, *active) if self._cost(each) <= pool]
            done, tokens = rng.sample(affordable, min(len(affordable), rng.randint(0, 1))), 0
        activated = annexed = None
        for row, slot in done:
            if row == "Annex":
                table.planets[leader].append(annexed := Planet(None, "Prestige", rng.randint(2, 5)))
            elif row == "Active":
                self.deck.append(table.active[slot])
                table.active[slot] = None
            else:
                activated = self._activate(leader, slot)
        for follower, (symbols, _) in support.items():
            self._draw(follower, symbols)
        table.discards += played
        if table.upcoming[-1]:
            self.deck.append(table.upcoming[-1])
        table.upcoming = [card for card in table.upcoming[:-1] if card]
        while len(table.upcoming) < len(COSTS):
            table.upcoming.insert(0, self.deck.pop(0))
        self._tell("politics", leader, Politics(declared, boost, support, done, tokens, activated, annexed))
        if activated in (2, 17, 20):
            self._flip(leader)
        elif activated in (9, 10, 11, 12, 16):
            self._action(leader)

    def _activate(self, leader, slot):
        table = self.table
        card, table.upcoming[slot] = table.upcoming[slot], None
        pushed = card
        for place in range(len(COSTS)):
            if pushed:
                table.active[place], pushed = pushed, table.active[place]
        if pushed:
            self.deck.append(pushed)
        if card == 1:
            table.improved[leader] = True
        elif card == 22:
            table.improved = [was and seat == leader for seat, was in enumerate(table.improved)]
        elif card == 8:
            self._draw(leader, 2)
        elif card == 14:
            self._survey(leader)
        elif card in (33, 35):
            self.roles += 1
        return card
