"""Building an Empire: planets, Resources and technologies, whichever role or Action brings them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from selfplay.engine import events
from selfplay.engine.cards import Card, Planet
from selfplay.engine.table import Game, Step, Token

TILE = Card("Improved Political Influence", {}, cost=3)
"""Bought like a technology."""


def colonies_missing(game: Game, seat: int, planet: Planet) -> int:
    player = game.players[seat]
    cost = planet.colonize + 2 * (17 in game.active) - player.symbols["colonize"] - (2 in game.active)
    return cost - player.colonies.get(planet, 0)


def attack_cost(game: Game, seat: int, planet: Planet) -> int:
    scorched = "Scorched Earth Policy" in game.players[seat].permanents
    return max(0, planet.warfare + 2 * ((20 in game.active) - (15 in game.active) - scorched))


def annex_cost(game: Game, seat: int, planet: Planet) -> int | None:
    costs = [planet.annex] if planet.annex else []
    if game.players[seat].improved:
        costs.append(7)
    if seat == game.turn and game.marks.get("Campaign Trail") is planet:
        costs.append(4)
    return min(costs) + (22 in game.active) if costs else None


def can_settle(game: Game, seat: int) -> list[Planet]:
    return [planet for planet in game.players[seat].down if colonies_missing(game, seat, planet) <= 0]


def can_attack(game: Game, seat: int) -> list[Planet]:
    player = game.players[seat]
    return [planet for planet in player.down if attack_cost(game, seat, planet) <= player.fighters]


def gain_planet(game: Game, seat: int, planet: Planet, why: str) -> None:
    game.players[seat].down.append(planet)
    game.tell(events.PlanetGained(seat, planet, why))


def flip(game: Game, seat: int, planet: Planet, how: Literal["settle", "attack", "annex"]) -> None:
    player = game.players[seat]
    if how == "attack":
        player.fighters -= attack_cost(game, seat, planet)
    player.down.remove(planet)
    player.up.append(planet)
    player.colonies.pop(planet, None)
    player.discards += player.tucked.pop(planet, ())
    for role in planet.symbols:
        player.symbols[role] += 1
    if how != "attack" or "Scorched Earth Policy" not in player.permanents:
        (player.slotted if "Abundance" in player.permanents else player.empty).extend(planet.slots)
    game.tell(events.PlanetFlipped(seat, planet, how))
    if planet.clout_slot:
        game.draw_clout(seat, 1, "slot", planet)


@dataclass(slots=True)
class Flip(Step[Planet]):
    how: Literal["settle", "attack"]

    def options(self, game: Game) -> Sequence[Planet]:
        return can_settle(game, self.seat) if self.how == "settle" else can_attack(game, self.seat)

    def take(self, game: Game, option: Planet) -> None:
        flip(game, self.seat, option, self.how)


@dataclass(slots=True)
class Tuck(Step[Planet]):
    """Colonies go to one planet until it has enough, and the rest to another. None is one paid with Clout."""

    colonies: tuple[Card | None, ...]
    settles: bool = False

    def options(self, game: Game) -> Sequence[Planet]:
        return game.players[self.seat].down

    def take(self, game: Game, option: Planet) -> None:
        player, left = game.players[self.seat], list(self.colonies)
        while left:
            card = left.pop()
            player.colonies[option] = player.colonies.get(option, 0) + (card.symbols.get("colonize", 1) if card else 1)
            if card:
                player.aside.remove(card)
                player.tucked[option] = (*player.tucked.get(option, ()), card)
            if colonies_missing(game, self.seat, option) <= 0:
                break
        if left:
            game.then(Tuck(self.seat, tuple(left)))
        if self.settles and colonies_missing(game, self.seat, option) <= 0:
            flip(game, self.seat, option, "settle")


def produce(game: Game, seat: int, count: int) -> None:
    player = game.players[seat]
    made = game.wanted_first(player.empty)[: max(0, count)]
    for kind in made:
        player.empty.remove(kind)
    player.slotted += made
    _count_kinds(game, seat, "Genetic Engineering", made)


def produce_loose(game: Game, seat: int, kind: str) -> None:
    game.players[seat].loose.append(kind)
    _count_kinds(game, seat, "Genetic Engineering", [kind])


def _count_kinds(game: Game, seat: int, tech: str, kinds: Sequence[str]) -> None:
    if seat == game.turn and tech in game.marks:
        new = frozenset(kinds) - game.marks[tech]
        game.marks[tech] |= new
        game.gain(seat, len(new), tech)


@dataclass(slots=True)
class Trade(Step[tuple[int, int]]):
    """Resources go first. The choice is how many (Fighters, Clout tokens) to add, where a card allows it."""

    most: int
    in_role: bool

    def options(self, game: Game) -> Sequence[tuple[int, int]]:
        player = game.players[self.seat]
        spare = max(0, self.most - len(player.resources))
        fighters = min(spare, player.fighters) if "Weapon Emporium" in player.permanents else 0
        tokens = len(player.clout) if 8 in game.active else 0
        return [(ships, clout) for ships in range(fighters + 1) for clout in range(min(tokens, spare - ships) + 1)]

    def take(self, game: Game, option: tuple[int, int]) -> None:
        seat, player, (fighters, tokens) = self.seat, game.players[self.seat], option
        sold = game.wanted_first(player.resources)[: max(0, self.most)]
        for kind in sold:
            player.give_up(kind)
        player.fighters -= fighters
        game.spend_clout(seat, player.clout[:tokens], "agenda:8")
        game.gain(seat, len(sold) + fighters + tokens, "trade")
        for agenda in (3, 4) if self.in_role else (3,):
            if game.agenda_resources.get(agenda) in sold:
                game.gain(seat, 1, f"agenda:{agenda}")
        _count_kinds(game, seat, "Diverse Markets", sold + ["fighter"] * fighters + ["clout"] * tokens)
        if seat == game.turn and "Specialization" in game.marks:
            game.gain(seat, sold.count(game.marks["Specialization"]), "Specialization")


def within_reach(game: Game, seat: int, research: int) -> list[Card]:
    research -= 2 * (18 in game.active)
    if research < TILE.cost:
        return []
    player = game.players[seat]
    types = [planet.type for planet in player.up]
    found = [tech for tech in game.techs if tech.cost <= research and types.count(tech.stack) >= tech.planets]
    return found if player.improved else [*found, TILE]


def flip_tile(game: Game, seat: int, improved: bool, why: str) -> None:
    if game.players[seat].improved != improved:
        game.players[seat].improved = improved
        game.tell(events.TileFlipped(seat, improved, why))


@dataclass(slots=True)
class Buy(Step[Card | None]):
    research: int
    why: str = "role"
    """Any other reason is an Agenda's bonus: a technology of that cost, whatever planets the player has."""

    def options(self, game: Game) -> Sequence[Card | None]:
        if self.why != "role":
            return [tech for tech in game.techs if tech.cost == self.research]
        return [None, *within_reach(game, self.seat, self.research)]

    def take(self, game: Game, option: Card | None) -> None:
        player = game.players[self.seat]
        if option is TILE:
            flip_tile(game, self.seat, True, self.why)
        elif option:
            game.techs = [tech for tech in game.techs if tech.piece != option.piece]
            player.techs.append(option)
            if option.permanent:
                player.permanents.append(option.name)
                for role, count in option.symbols.items():
                    player.symbols[role] += count
            else:
                player.hand.append(option)
            game.tell(events.TechGained(self.seat, option, self.why))


@dataclass(slots=True)
class Discard(Step[Token]):
    """One Clout token."""

    why: str
    influence: int = 0
    produces: int = 0

    def options(self, game: Game) -> Sequence[Token]:
        return list(dict.fromkeys(game.players[self.seat].clout))

    def take(self, game: Game, option: Token) -> None:
        game.spend_clout(self.seat, [option], self.why)
        game.gain(self.seat, self.influence, self.why)
        produce(game, self.seat, self.produces)
