"""Which cards are working for a player right now."""

from typing import TypeVar

from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard, Card
from companion.oblivion.model.effects import Ban, CostChange, FollowerFlips, Symbols
from companion.oblivion.model.state import Game, Planet, Row

E = TypeVar("E")


def named(row: Row) -> list[AgendaCard]:
    return [cards.agendas()[card.number] for card in row if card and card.number]


def active_agendas(game: Game) -> list[AgendaCard]:
    victory = [cards.agendas()[cards.TRADITIONAL_VICTORY]] if game.board.victory == "active" else []
    return named(game.board.active) + victory


def face_up(game: Game, player: int) -> list[Planet]:
    return [planet for planet in game.players[player].planets if planet.up]


def own_cards(game: Game, player: int) -> list[Card]:
    """Tiles, technologies and the planets that do something, as far as they were told: each copy once."""
    empire = game.players[player]
    own: list[Card] = [cards.tile(empire.improved), *(cards.tiles()[key] for key in empire.tiles)]
    if game.options.escalation and cards.IMPROVED_FLEET not in empire.tiles:
        own.append(cards.tiles()[cards.FLEET])
    own += [cards.techs()[tech.key] for tech in empire.techs if tech.key in cards.techs()]
    for planet in face_up(game, player):
        if planet.treaty:
            own.append(cards.techs()[cards.PEACE_TREATY])
        if planet.name in cards.planets() and cards.planets()[planet.name].text:
            own.append(cards.planets()[planet.name])
    return own


def copies(game: Game, player: int, card: Card) -> int:
    """Of a card that works for the player, told or not."""
    return max(1, own_cards(game, player).count(card))


def effects(game: Game, player: int, kind: type[E]) -> list[tuple[Card, E]]:
    """Each effect of this kind that applies to the player, with the card that it comes from."""
    return [
        (card, effect) for card in (*active_agendas(game), *own_cards(game, player)) for effect in card.having(kind)
    ]


def source_name(card: Card) -> str:
    return f"Agenda: {card.name}" if isinstance(card, AgendaCard) else card.name


def symbols(game: Game, player: int, role: str) -> list[tuple[str, int]]:
    """Those that serve in every Role phase, by where they are: on Agendas, the tile, technologies or planets."""
    found = [(source_name(card), each.count) for card, each in effects(game, player, Symbols) if each.role == role]
    return found + [(planet.label, 1) for planet in face_up(game, player) for of in planet.symbols if of == role]


def gold(game: Game, player: int) -> int:
    """Gold Politics symbols, as far as they were told."""
    return sum(number for _, number in symbols(game, player, "politics"))


def flips_as_follower(game: Game, player: int) -> bool:
    """Whether the player may settle or attack in the role that another has just led."""
    return game.turn.role in ("colonize", "warfare") and bool(effects(game, player, FollowerFlips))


def banned_by(game: Game, what: str) -> Card | None:
    return next((card for card in active_agendas(game) for ban in card.having(Ban) if ban.what == what), None)


def annex_surcharges(active: Row) -> dict[str, int]:
    return {
        source_name(card): cost.by for card in named(active) for cost in card.having(CostChange) if cost.of == "annex"
    }


def knows_gold(game: Game, player: int) -> bool:
    """A Prestige planet that was told by its value may have a gold symbol."""
    planets = face_up(game, player)
    return bool(planets) and all(each.name or each.symbols or each.type not in (None, "prestige") for each in planets)


def tally(game: Game, player: int, of: str) -> int:
    """What a "most ..." Agenda counts. A planet that was only counted as a type is one of its own."""
    if of == "permanents":
        return sum(tech.permanent for tech in game.players[player].techs)
    planets = face_up(game, player)
    if of == "types":
        return len({planet.type or planet.id for planet in planets if planet.type or planet.influence is None})
    return sum(planet.type == of for planet in planets)
