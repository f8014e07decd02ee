"""What can I buy? The technologies within reach, and those that a little more would open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.core.chance import Chance
from companion.core.model import put
from companion.core.moves import Move
from companion.oblivion.advice.ranking import TOSS_UP
from companion.oblivion.fitted.standings import lead_with, sides_now
from companion.oblivion.helper.sums import cost_now
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard, Card, Ship, TechCard
from companion.oblivion.model.effects import Ban, CostChange
from companion.oblivion.model.settings import Options, Settings
from companion.oblivion.model.state import Agenda, Game, Planet
from companion.oblivion.model.words import PlanetType
from companion.oblivion.play import clout, empires, in_force, research
from companion.oblivion.play.purchases import Buy
from companion.oblivion.play.research import Planets, Shortfall
from companion.oblivion.play.setup import Setup, open_game

Ships = Mapping[Ship, int]
FLEET_UPGRADE: Ships = {"fighter": 3}
NOTHING = Shortfall(0)
MOST_OF_A_TYPE = 9
"""More planets than these open no technology."""


@dataclass(frozen=True)
class Purchase:
    card: Card
    """A technology, with only the copies that the planets come nearest to, or a tile's improved side."""
    cost: int
    """In Research, under the Agendas in force."""
    move: Move
    ships: Ships
    """What may be paid instead, if anything."""
    influence: int = 0
    lacks: Shortfall = NOTHING


@dataclass(frozen=True)
class Reach:
    """Each list is dearest first."""

    technologies: list[Purchase]
    upgrades: list[Purchase]
    for_ships: list[Purchase]
    """The Research falls short, but ships would do."""
    one_symbol_away: list[Purchase]
    two_symbols_away: list[Purchase]
    one_planet_away: list[Purchase]

    @property
    def further(self) -> dict[str, list[Purchase]]:
        """Those just out of reach, by what would open them."""
        groups = {"With 1 more Research": self.one_symbol_away, "With 2 more Research": self.two_symbols_away}
        for each in sorted(self.one_planet_away, key=lambda each: (len(each.lacks.types), each.lacks.types)):
            groups.setdefault(f"With {each.lacks.words()}", []).append(each)
        return {heading: purchases for heading, purchases in groups.items() if purchases}


def reach(game: Game, player: int, symbols: int | None = None, **ships: int) -> Reach:
    """With `symbols` left open, all that the planets allow."""

    def paid(purchase: Purchase) -> bool:
        in_ships = all(ships.get(ship, 0) >= number for ship, number in purchase.ships.items())
        return symbols is None or symbols >= purchase.cost or (in_ships and bool(purchase.ships))

    techs = sorted(_technologies(game, player), key=lambda each: (-each.cost, -each.influence, each.card.name))
    allowed, upgrades = [each for each in techs if not each.lacks.number], [*_upgrades(game, player)]
    too_dear = [each for each in (*allowed, *upgrades) if not paid(each)]
    return Reach(
        technologies=[*filter(paid, allowed)],
        upgrades=[*filter(paid, upgrades)],
        for_ships=[each for each in too_dear if each.ships],
        one_symbol_away=[each for each in too_dear if each.cost - 1 == symbols],
        two_symbols_away=[each for each in too_dear if each.cost - 2 == symbols],
        one_planet_away=[each for each in techs if each.lacks.number == 1 and paid(each)],
    )


def picks(game: Game, player: int, found: Reach) -> list[Purchase]:
    """The purchase that should do most for the player's lead, then any that is a toss-up with it."""
    sides, purchases = sides_now(game), (*found.technologies, *found.upgrades)
    leads = [(lead_with(game, sides, player, each.card, each.influence), each) for each in purchases]
    leads.sort(key=lambda each: -each[0])
    return [purchase for lead, purchase in leads[:2] if lead > leads[0][0] - TOSS_UP]


def price(game: Game, player: int, printed: int) -> int:
    return cost_now(game, player, "research", printed).total


def prices(game: Game, player: int) -> range:
    """From the cheapest thing that Research buys to the dearest."""
    printed = [clout.UPGRADE_COST, *(card.cost for card in research.techs_in_game(game) if card.cost)]
    return range(price(game, player, min(printed)), price(game, player, max(printed)) + 1)


def agendas_that_matter() -> list[AgendaCard]:
    return [
        card
        for card in cards.agendas().values()
        if any(cost.of == "research" for cost in card.having(CostChange))
        or any(ban.what == "ships_for_research" for ban in card.having(Ban))
    ]


def imagined(options: Options, settings: Settings, active: Iterable[int], planets: Planets) -> Game:
    """A table at which nothing has been bought, for asking without a game. The planets are the first player's."""
    game = open_game(Setup(options=options), Chance("imagined"))
    row = tuple(Agenda(number=number) for number in sorted({*active} - {cards.TRADITIONAL_VICTORY}))
    empire = (Planet(type=kind, up=True) for kind in planets for _ in range(min(planets[kind], MOST_OF_A_TYPE)))
    players = put(game.players, 0, game.players[0].but(planets=tuple(empire)))
    return game.but(settings=settings, board=game.board.but(active=row), players=players)


def nearest(card: TechCard, planets: Planets, wild: tuple[PlanetType, ...]) -> tuple[TechCard, Shortfall]:
    """With only the copies that these planets come nearest to, and what they lack for those."""
    lacks = {stack: research.shortfall(card, stack, planets, wild) for stack in card.stacks}
    least = min(each.number for each in lacks.values())
    lacks = {stack: each for stack, each in lacks.items() if each.number == least}
    copies = tuple(copy for copy in card.printed if copy.stack in lacks)
    return card.but(printed=copies), research.any_of(lacks.values())


def _technologies(game: Game, player: int) -> Iterable[Purchase]:
    planets, wild = research.face_up_types(game, player), research.wild_types(game, player)
    for card in research.techs_in_game(game):
        left = card.but(printed=tuple(research.copies_left(game, card)))
        if card.cost is not None and left.stacks:
            there, lacks = nearest(left, planets, wild)
            yield Purchase(
                card=there,
                cost=price(game, player, card.cost),
                move=Buy(player=player, tech=empires.tech_from_card(there)),
                ships=_payable(game, next((copy.ships for copy in there.printed if copy.ships), {})),
                influence=research.worth(card, game.settings),
                lacks=lacks,
            )


def _upgrades(game: Game, player: int) -> Iterable[Purchase]:
    own, cost = game.players[player], price(game, player, clout.UPGRADE_COST)
    if not own.improved:
        yield Purchase(cards.tile(True), cost, Buy(player=player), {})
    if game.options.escalation and cards.IMPROVED_FLEET not in own.tiles:
        move = Buy(player=player, tile=cards.IMPROVED_FLEET)
        yield Purchase(cards.tiles()[cards.IMPROVED_FLEET], cost, move, _payable(game, FLEET_UPGRADE))


def _payable(game: Game, ships: Ships) -> Ships:
    return {} if in_force.banned_by(game, "ships_for_research") else ships
