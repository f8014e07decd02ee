"""What a player can boost or follow a role with."""

from typing import NamedTuple

from selfplay.engine.cards import Card
from selfplay.engine.events import Play
from selfplay.engine.table import Game, Token

TRANSLATORS = {"warfare": (9, 10), "trade": (10, 11), "survey": (11, 12), "produce": (9, 12)}
TWO_MORE = {"produce": 13, "survey": 14}
INTO_POLITICS = {"Grassroots Movement": "colonize", "Trade Deal": "trade"}


class Means(NamedTuple):
    standing: int
    cards: list[tuple[Card, int]]
    """With their symbols, in the order in which they are played: the role's own cards before any other."""
    tokens: list[Token]
    ships: int

    @property
    def free(self) -> int:
        """The symbols that take no token or ship."""
        return self.standing + sum([count for _, count in self.cards])

    def plays(self) -> list[Play]:
        found, symbols = [], self.standing
        for cards in range(len(self.cards) + 1):
            symbols += self.cards[cards - 1][1] if cards else 0
            for tokens in range(len(self.tokens) + 1):
                for ships in range(self.ships + 1):
                    found.append(Play(symbols + tokens + ships, self.standing, cards, tokens, ships))
        return found


def gold(game: Game, seat: int) -> int:
    player = game.players[seat]
    return player.symbols["politics"] + player.improved + (1 in game.active)


def means(game: Game, seat: int, role: str) -> Means:
    player, active = game.players[seat], game.active
    if role == "politics":
        return _for_politics(game, seat)
    cards = [(card, card.symbols[role]) for card in player.hand if role in card.symbols]
    # Colonize symbols in an Empire lower the cost of settling, and place no Colony.
    standing = 0 if role == "colonize" else player.symbols[role] + 2 * (TWO_MORE.get(role, 0) in active)
    first, second = TRANSLATORS.get(role, (0, 0))
    if first in active or second in active:
        standing += gold(game, seat)
        cards += [(card, card.symbols["politics"]) for card in player.hand if card.cost and "politics" in card.symbols]
        tokens = sorted(player.clout, key=lambda token: token.face != role)
    else:
        tokens = [token for token in player.clout if token.face == role]
    if player.permanents and seat != game.turn and role != "colonize" and "Bureaucracy" in player.permanents:
        standing += 1
    if player.permanents and role != "research" and "Adaptability" in player.permanents:
        cards += [(card, 1) for card in player.hand if card.name == "research"]
    if player.techs:
        cards.sort(key=lambda each: each[0].cost)
    return Means(standing, cards, tokens, 0)


def _for_politics(game: Game, seat: int) -> Means:
    player = game.players[seat]
    standing = gold(game, seat)
    cards = [(card, card.symbols["politics"]) for card in player.hand if "politics" in card.symbols]
    if not player.permanents:
        return Means(standing, cards, player.clout, 0)
    if roles := [role for tech, role in INTO_POLITICS.items() if tech in player.permanents]:
        standing += sum(player.symbols[role] for role in roles) + ("colonize" in roles and 2 in game.active)
        translated = ((card, sum(card.symbols.get(role, 0) for role in roles)) for card in player.hand)
        cards += [each for each in translated if each[1]]
    if "Adaptability" in player.permanents:
        cards += [(card, 1) for card in player.hand if card.name == "research"]
    return Means(standing, cards, player.clout, player.fighters * ("Police State" in player.permanents))


def pay(game: Game, seat: int, have: Means, play: Play, why: str) -> list[Card]:
    """Returns the cards played, which are set aside."""
    player, cards = game.players[seat], [card for card, _ in have.cards[: play.cards]]
    for card in cards:
        player.hand.remove(card)
    player.aside += cards
    player.fighters -= play.ships
    game.spend_clout(seat, have.tokens[: play.tokens], why)
    return cards
