"""What can I buy? The technologies within reach, and those that a little more would open."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from companion.core.chance import Chance
from companion.core.moves import Move
from companion.oblivion.advice.ranking import TOSS_UP
from companion.oblivion.fitted.standings import tech_worths
from companion.oblivion.helper.modifiers import cost_changes
from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard, Card, Ship, TechCard
from companion.oblivion.model.effects import Ban, Cost
from companion.oblivion.model.settings import Options, Settings
from companion.oblivion.model.state import Agenda, Game
from companion.oblivion.play import clout, empires, in_force, research
from companion.oblivion.play.purchases import Buy
from companion.oblivion.play.research import Planets, Shortfall
from companion.oblivion.play.setup import Setup, open_game

Ships = Mapping[Ship, int]
FLEET_UPGRADE: Ships = {"fighter": 3}
NOTHING = Shortfall(0)


@dataclass(frozen=True)
class Offer:
    card: Card
    """A technology, with only the copies that the planets come nearest to, or a tile's improved side."""
    cost: int
    """In Research, under the Agendas in force."""
    move: Move
    ships: Ships
    """What may be paid instead, if anything."""
    influence: int = 0
    lacks: Shortfall = NOTHING

    def paid_by(self, symbols: int | None, ships: Ships) -> bool:
        in_ships = bool(self.ships) and all(ships.get(ship, 0) >= number for ship, number in self.ships.items())
        return symbols is None or symbols >= self.cost or in_ships


@dataclass(frozen=True)
class Reach:
    """Each list is dearest first."""

    technologies: list[Offer]
    upgrades: list[Offer]
    for_ships: list[Offer]
    """The Research falls short, but ships would do."""
    one_symbol_away: list[Offer]
    two_symbols_away: list[Offer]
    one_planet_away: list[Offer]


def reach(game: Game, player: int, symbols: int | None, planets: Planets, ships: Ships | None = None) -> Reach:
    """With `symbols` left open, all that the planets allow."""
    ships = ships or {}
    offers = sorted(_technologies(game, player, planets), key=_dearest_first)
    upgrades = _upgrades(game, player)
    allowed = [offer for offer in offers if not offer.lacks.number]
    too_dear = [offer for offer in (*allowed, *upgrades) if not offer.paid_by(symbols, ships)]
    return Reach(
        technologies=[offer for offer in allowed if offer.paid_by(symbols, ships)],
        upgrades=[offer for offer in upgrades if offer.paid_by(symbols, ships)],
        for_ships=[offer for offer in too_dear if offer.ships],
        one_symbol_away=[offer for offer in too_dear if offer.cost - 1 == symbols],
        two_symbols_away=[offer for offer in too_dear if offer.cost - 2 == symbols],
        one_planet_away=[offer for offer in offers if offer.lacks.number == 1 and offer.paid_by(symbols, ships)],
    )


def picks(game: Game, player: int, found: Reach) -> list[Offer]:
    """The purchase that should do most for the player's lead, then any that is a toss-up with it."""
    offers = {offer.card.key: offer for offer in (*found.technologies, *found.upgrades)}
    worths = tech_worths(game, player, {key: offer.influence for key, offer in offers.items()})
    return [offers[key] for key, worth in worths.items() if worth > max(worths.values()) - TOSS_UP][:2]


def price(game: Game, player: int, printed: int) -> int:
    return max(0, printed + sum(by for _, by in cost_changes(game, player, "research")))


def prices(game: Game, player: int) -> range:
    """From the cheapest thing that Research buys to the dearest."""
    printed = [clout.UPGRADE_COST, *(card.cost for card in research.techs_in_game(game) if card.cost)]
    return range(price(game, player, min(printed)), price(game, player, max(printed)) + 1)


def agendas_that_matter() -> list[AgendaCard]:
    return [
        card
        for card in cards.agendas().values()
        if any(cost.of == "research" for cost in card.having(Cost))
        or any(ban.what == "ships_for_research" for ban in card.having(Ban))
    ]


def imagined(options: Options, settings: Settings, active: Iterable[int]) -> Game:
    """A table at which nothing has been bought, for asking without a game."""
    game = open_game(Setup(options=options), Chance("imagined"))
    row = tuple(Agenda(number=number) for number in sorted({*active} - {cards.TRADITIONAL_VICTORY}))
    return game.but(settings=settings, board=game.board.but(active=row))


def _dearest_first(offer: Offer) -> tuple[int, int, str]:
    return -offer.cost, -offer.influence, offer.card.name


def _technologies(game: Game, player: int, planets: Planets) -> Iterable[Offer]:
    wild = research.wild_types(game, player)
    for card in research.techs_in_game(game):
        left = research.copies_left(game, card)
        lacks = {copy.stack: research.shortfall(card, copy.stack, planets, wild) for copy in left if copy.stack}
        if card.cost is None or not lacks:
            continue
        least = min(each.number for each in lacks.values())
        nearest = {stack: each for stack, each in lacks.items() if each.number == least}
        card_there: TechCard = card.but(printed=tuple(copy for copy in left if copy.stack in nearest))
        yield Offer(
            card=card_there,
            cost=price(game, player, card.cost),
            move=Buy(player=player, tech=empires.tech_from_card(card_there)),
            ships=_payable(game, next((copy.ships for copy in card_there.printed if copy.ships), {})),
            influence=research.worth(card, game.settings),
            lacks=research.any_of(nearest.values()),
        )


def _upgrades(game: Game, player: int) -> list[Offer]:
    own, cost = game.players[player], price(game, player, clout.UPGRADE_COST)
    found = []
    if not own.improved:
        found.append(Offer(cards.tile(True), cost, Buy(player=player), {}))
    if game.options.escalation and cards.IMPROVED_FLEET not in own.tiles:
        move = Buy(player=player, tile=cards.IMPROVED_FLEET)
        found.append(Offer(cards.tiles()[cards.IMPROVED_FLEET], cost, move, _payable(game, FLEET_UPGRADE)))
    return found


def _payable(game: Game, ships: Ships) -> Ships:
    return {} if in_force.banned_by(game, "ships_for_research") else ships
