"""What things are worth to a player with a plan, in points. These are rules of thumb, as a person's are."""

from selfplay.engine import empire, politics, symbols
from selfplay.engine.cards import SLOT_COSTS, STACK_OF, Card, Planet
from selfplay.engine.events import Proposal
from selfplay.engine.table import Game
from selfplay.engine.turns import MOST, tally
from selfplay.players.tastes import Taste

TECHS = {
    # The role that a technology serves, and what it adds over a long game to a player who likes that role.
    "Improved Survey": ("survey", 1.3),
    "Improved Warfare": ("warfare", 1.7),
    "Improved Colonize": ("colonize", 1.7),
    "Improved Production": ("produce", 1.5),
    "Improved Trade": ("trade", 2.2),
    "Improved Research": ("research", 1.3),
    "Diverse Markets": ("trade", 1.8),
    "Specialization": ("trade", 1.6),
    "Data Network": ("research", 1.5),
    "Genetic Engineering": ("produce", 2.2),
    "Terraforming": ("colonize", 1.6),
    "Mobilization": ("warfare", 1.8),
    "Survey Team": ("survey", 1.8),
    "War Path": ("warfare", 1.4),
    "Weapon Emporium": ("warfare", 1.0),
    "Fertile Ground": ("colonize", 2.0),
    "Abundance": ("trade", 1.3),
    "Imperialism": ("warfare", 1.6),
    "Scorched Earth Policy": ("warfare", 1.9),
    "Logistics": ("survey", 1.6),
    "Productivity": ("survey", 2.0),
    "Bureaucracy": ("colonize", 2.0),
    "Adaptability": ("research", 1.6),
    "Free Trade Agreement": ("politics", 1.9),
    "Call In A Favor": ("politics", 1.5),
    "Filibuster": ("politics", 1.8),
    "Executive Order": ("politics", 1.6),
    "Lobbyist": ("politics", 1.3),
    "Farming Subsidy": ("produce", 1.1),
    "Police State": ("warfare", 0.9),
    "Artificial Intelligence": ("research", 0.8),
    "Streamlining": ("research", 0.9),
    "Hyperefficiency": ("research", 1.2),
    "Dissension": ("research", 1.4),
    empire.TILE.name: ("politics", 1.4),
}
SUITS = {
    # What an Active Agenda gives each turn to somebody who often leads these roles.
    1: {"politics": 0.3},
    2: {"colonize": 0.3},
    3: {"trade": 0.6},
    4: {"trade": 0.5},
    5: {"produce": 0.1},
    6: {"produce": 0.1},
    7: {"produce": 0.6},
    8: {"politics": 0.2},
    9: {"politics": 0.2},
    10: {"politics": 0.2},
    11: {"politics": 0.2},
    12: {"politics": 0.2},
    13: {"produce": 0.4},
    15: {"warfare": 0.6},
    16: {"research": 0.1},
    17: {"colonize": -0.6},
    18: {"research": -0.6},
    19: {"trade": -0.6},
    20: {"warfare": -0.6},
    22: {"politics": -0.1},
    23: {"research": -0.4},
    24: {"research": -0.1},
    26: {"research": 0.5},
}
BONUSES = {1: 1.2, 7: 0.6, 8: 0.8, 13: 1.3, 14: 1.3, 16: 1.2, 18: 1.3, 19: 1.3, 23: 1.3, 24: 0.6, 26: 1.6}
BONUSES |= dict.fromkeys((9, 10, 11, 12, 15), 0.7)
HORIZON, USUAL_ROUNDS = 7, 11


def turns_left(game: Game) -> int:
    """After this round."""
    if game.last_round:
        return game.last_round - game.round
    lowest = sorted(game.stacks.values())[game.stacks_to_end - 1]
    return 2 + min(HORIZON - 2, lowest, game.supply // len(game.players))


class Worth:
    """One player's view of one moment."""

    def __init__(self, game: Game, seat: int, taste: Taste) -> None:
        self.game, self.seat, self.taste, self.likes = game, seat, taste, taste.roles
        self.me, self.left = game.players[seat], turns_left(game)
        self.later = self.left / HORIZON
        self.token = taste.clout * min(1, self.left / 2 + 0.1)

    def planet(self, planet: Planet) -> float:
        uses = 0.55 * len(planet.slots) * self.likes["produce"] ** 2 + 0.7 * planet.hand + 1.65 * planet.clout_slot
        uses += sum([0.8 * self.likes[role] for role in planet.symbols]) + 0.6 * bool(planet.action)
        uses += (
            0.75 * (planet.type == self.taste.planets) + 0.55 * self.me.planets(planet.type) * self.likes["research"]
        )
        return planet.influence + uses * self.later

    def prospect(self, planet: Planet) -> float:
        """Of a face-down planet: its worth, less the trouble of flipping it."""
        ways = [planet.colonize / self.likes["colonize"], planet.warfare * 1.15 / self.likes["warfare"]]
        return self.planet(planet) - 0.5 * min(*ways, (planet.annex or 99) / self.likes["politics"])

    def tech(self, tech: Card) -> float:
        role, use = TECHS.get(tech.name, ("politics", 1.15))
        liked = 0.0 if tech.permanent else 0.25 * sum([self.likes[each] - 0.8 for each in tech.symbols])
        return tech.influence + (use * self.likes[role] + liked) * self.later

    def flip(self, planets: list[Planet]) -> float:
        return 1.1 + max([planet.influence for planet in planets]) * (0.55 if self.left else 1) if planets else 0

    def gains(self, role: str, count: int, leads: bool) -> float:
        """From carrying out a role other than Politics with so many symbols."""
        game, seat, me, like = self.game, self.seat, self.me, self.likes[role]
        if role == "trade":
            held = len(me.slotted) + len(me.loose)
            sold = min(count - (19 in game.active), held + (len(me.clout) // 2 if 8 in game.active else 0))
            if sold <= 0:
                return 0
            extras = sum([game.agenda_resources.get(agenda) in me.resources for agenda in (3, 4)])
            extras += leads and ("Diverse Markets" in game.marks or "Specialization" in game.marks) and (sold + 1) // 2
            return (sold + extras) * (0.7 * like if self.left > 1 else 1)
        if role == "research":
            return max([0.0, *map(self.tech, empire.within_reach(game, seat, count))]) * (like if self.left > 1 else 1)
        if role == "produce":
            made = max(0, min(count - (19 in game.active), len(me.empty)))
            return made * ((0.7 * like if self.left else 0) + 0.8 * (leads and "Genetic Engineering" in game.marks))
        if not self.left and (leads or role == "survey"):
            return 0
        if role == "survey":
            seen = count - 1 + leads - 2 * (21 in game.active)
            need = (2.65, 1.45, 0.85, 0.1)[min(3, len(me.down))] * min(1, self.left / 3)
            return need * like * (0.9 + 0.15 * min(seen, 4)) if seen > 0 else 0
        if role == "colonize":
            missing = sum([max(0, empire.colonies_missing(game, seat, planet)) for planet in me.down])
            return 0.6 * like * min(count, missing)
        wanted = sum([empire.attack_cost(game, seat, planet) for planet in me.down]) + 4 * (self.left > 2)
        return 0.4 * like * max(0, min(count, wanted - me.fighters))

    def haste(self, stack: str) -> float:
        """Nobody likes to run a stack down before their Empire has had time to pay."""
        game = self.game
        early = 0 if game.last_round else max(0, USUAL_ROUNDS - game.round - 1.5 * game.stacks[stack])
        return 0.3 * early / game.stacks_to_end

    def leading(self, role: str) -> float:
        game, seat = self.game, self.seat
        have = symbols.means(game, seat, role)
        # The role card stays in the deck, for better or worse.
        card = (self.likes[role] - 0.85 - 0.1 * self.me.led[role]) * self.later - self.haste(STACK_OF[role])
        if role == "politics":
            free, most = 1 + have.free, 1 + have.free + len(have.tokens) + (len(game.players) > 2)
            costs = [(each, politics.price(game, seat, each)) for each in politics.proposals(game, seat)]
            best = [
                self.proposal(each) - 0.55 * self.token * max(0, cost - free) for each, cost in costs if cost <= most
            ]
            return 0.7 * max([0.0, *best]) * self.likes[role] + card
        value = self.gains(role, have.free + len(have.tokens) + 1, True)
        if role in ("colonize", "warfare"):
            ready = empire.can_settle(game, seat) if role == "colonize" else empire.can_attack(game, seat)
            value = max(value, self.flip(ready) * (0.9 if self.left else 1))
        return value + card

    def lasting(self, agenda: int, seat: int) -> float:
        """What an Active Agenda does for a player, beyond what it does for the others, going by what they have led."""
        players, turns = self.game.players, min(5, self.left + 0.45)
        if agenda in MOST:
            tallies = [tally(player, MOST[agenda]) for player in players]
            own = tallies.pop(seat)
            return 0.65 * turns * ((own > max(tallies)) - (own < max(tallies)) / len(tallies))
        each = [0.0] * len(players)
        for role, weight in SUITS.get(agenda, {}).items():
            each = [weight * min(1, 4 * player.led[role] / (self.game.round + 2)) for player in players]
        own_share = each.pop(seat)
        return turns * (own_share - sum(each) / len(each))

    def proposal(self, proposal: Proposal, seat: int | None = None) -> float:
        """To the player who makes it."""
        seat = self.seat if seat is None else seat
        if proposal.planet:
            return 1.4 * (proposal.planet.influence if seat == self.seat else 3) + 0.5
        agenda = proposal.agenda
        if proposal.kind == "dismiss":
            return -self.lasting(agenda, seat)
        bonus = BONUSES.get(agenda, 0.2) * min(1, self.left / 2)
        if agenda in (2, 20):
            down = self.game.players[seat].down
            bonus = self.flip(
                [each for each in down if empire.colonies_missing(self.game, seat, each) <= (agenda == 2)]
            )
        elif agenda == 17:
            bonus = self.flip(empire.can_attack(self.game, seat))
        bumped = self.game.active[len(SLOT_COSTS) - 1] if None not in self.game.active else None
        return bonus + self.lasting(agenda, seat) - (self.lasting(bumped, seat) if bumped else 0)

    def card(self, card: Card) -> float:
        """Of having it in hand for the next turn. An unknown card from the deck is worth about 0.5."""
        if card.cost:
            return 1.0 if card.symbols or self.likes["politics"] > 1 else 0.45
        me, like = self.me, self.likes
        match card.name:
            case "survey":
                return like["survey"] * (0.75 if len(me.down) < 2 else 0.4)
            case "colonize":
                return like["colonize"] * (1.15 if me.down else 0.4)
            case "warfare":
                return like["warfare"] * 0.75
            case "produce_trade":
                return like["trade"] * min(0.6, 0.15 + 0.1 * (len(me.empty) + len(me.resources)))
            case "research":
                return like["research"] * min(0.7, 0.2 + 0.15 * len(me.up))
        return 0.45 * like["politics"]
