"""Which cards are working for a player right now."""

from typing import TypeVar

from companion.oblivion.model import cards
from companion.oblivion.model.cards import AgendaCard, Card
from companion.oblivion.model.effects import Ban, Cost, FollowerFlips, Most, Symbols
from companion.oblivion.model.state import Game, Planet, Row

E = TypeVar("E")


def named(row: Row) -> list[AgendaCard]:
    return [cards.agendas()[card.number] for card in row if card and card.number]


def active_agendas(game: Game) -> list[AgendaCard]:
    victory = [cards.agendas()[cards.TRADITIONAL_VICTORY]] if game.board.victory == "active" else []
    return named(game.board.active) + victory


def face_up(game: Game, player: int) -> list[Planet]:
    return [planet for planet in game.players[player].planets if planet.up] if game.tracking.empires else []


def own_cards(game: Game, player: int) -> list[Card]:
    """Tiles and, if Empires are tracked, technologies and the planets that do something: each copy once."""
    empire = game.players[player]
    own: list[Card] = [cards.tile(empire.improved), *(cards.tiles()[key] for key in empire.tiles)]
    if game.options.escalation and cards.IMPROVED_FLEET not in empire.tiles:
        own.append(cards.tiles()[cards.FLEET])
    if game.tracking.empires:
        own += [cards.techs()[tech.key] for tech in empire.techs if tech.key in cards.techs()]
    for planet in face_up(game, player):
        if planet.treaty:
            own.append(cards.techs()[cards.PEACE_TREATY])
        if planet.name in cards.planets() and cards.planets()[planet.name].effects:
            own.append(cards.planets()[planet.name])
    return own


def effects(game: Game, player: int, kind: type[E]) -> list[tuple[Card, E]]:
    """Each effect of this kind that applies to the player, with the card that it comes from."""
    return [
        (card, effect) for card in (*active_agendas(game), *own_cards(game, player)) for effect in card.having(kind)
    ]


def gold(game: Game, player: int) -> int:
    """Gold Politics symbols, as far as they are tracked."""
    on_cards = sum(effect.count for _, effect in effects(game, player, Symbols) if effect.role == "politics")
    return on_cards + sum(planet.symbols.count("politics") for planet in face_up(game, player))


def flips_as_follower(game: Game, player: int) -> bool:
    """Whether the player may settle or attack in the role that another has just led."""
    return game.turn.role in ("colonize", "warfare") and bool(effects(game, player, FollowerFlips))


def banned_by(game: Game, what: str) -> Card | None:
    return next((card for card in active_agendas(game) for ban in card.having(Ban) if ban.what == what), None)


def annex_surcharge(active: Row) -> int:
    return sum(cost.by for card in named(active) for cost in card.having(Cost) if cost.of == "annex")


def permanents(game: Game, player: int) -> int:
    return sum(tech.permanent for tech in game.players[player].techs)


def tally(game: Game, player: int, most: Most) -> int:
    """What a "most ..." Agenda counts in a tracked Empire."""
    types = [planet.type for planet in face_up(game, player) if planet.type]
    if most.of == "permanents":
        return permanents(game, player)
    return len(set(types)) if most.of == "types" else types.count(most.of)


def has_most(game: Game, player: int, most: Most) -> bool:
    own, best = tally(game, player, most), max(tally(game, other, most) for other in game.opponents(player))
    return own > 0 and (own > best or (own == best and game.settings.ties_pay))
