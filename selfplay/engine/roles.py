"""The Role phase."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from selfplay.engine import empire, events, politics, symbols
from selfplay.engine.cards import ROLES, STACK_OF, Card, Planet
from selfplay.engine.events import Play
from selfplay.engine.table import Do, Game, Step

NOTHING = Play(0, 0, 0, 0, 0)


@dataclass(slots=True)
class Lead(Step[str]):
    def options(self, game: Game) -> Sequence[str]:
        return ROLES

    def take(self, game: Game, option: str) -> None:
        seat, card = self.seat, game.take_role_card(STACK_OF[option])
        game.players[seat].aside += card
        game.players[seat].led[option] += 1
        game.roles.append((seat, option))
        game.tell(events.RoleLed(seat, option))
        game.check_end()
        game.then(Do(seat, lambda game, seat: game.tell(events.RoleEnded(seat, option))))
        if option == "politics":
            game.then(politics.Declare(seat))
        else:
            game.then(Join(seat, option, *card), *[Join(other, option) for other in game.opponents(seat)])


@dataclass(slots=True)
class Join(Step[Play | Planet | None]):
    """The Leader boosts and the others follow, or dissent with None. A planet is settled or attacked instead."""

    role: str
    card: Card | None = None
    """The one that the Leader took."""

    def options(self, game: Game) -> Sequence[Play | Planet | None]:
        seat, role, leads = self.seat, self.role, self.seat == game.turn
        plays = symbols.means(game, seat, role).plays()
        found: list[Play | Planet | None] = [*plays] if leads else [None, *plays[not plays[0].symbols :]]
        if role in ("colonize", "warfare") and (leads or "Bureaucracy" in game.players[seat].permanents):
            found += empire.can_settle(game, seat) if role == "colonize" else empire.can_attack(game, seat)
        return found

    def take(self, game: Game, option: Play | Planet | None) -> None:
        seat, role, leads = self.seat, self.role, self.seat == game.turn
        if isinstance(option, Play):
            cards = symbols.pay(game, seat, symbols.means(game, seat, role), option, "role")
            if leads:
                game.tell(events.Boosted(seat, role, option))
            else:
                politics.answered(game, seat, role, option)
            self._carry_out(game, option, cards)
            return
        if not leads:
            politics.answered(game, seat, role, NOTHING if option else None)
        if option:
            how: Literal["settle", "attack"] = "settle" if role == "colonize" else "attack"
            empire.flip(game, seat, option, how)

    def _carry_out(self, game: Game, play: Play, cards: list[Card]) -> None:
        seat, leads = self.seat, self.seat == game.turn
        # An empty stack gives the symbol of its missing card, except for Colonize, which has no card to tuck.
        count = play.symbols + leads
        match self.role:
            case "survey":
                _survey(game, seat, count - 1 + leads - 2 * (21 in game.active))
            case "warfare":
                game.players[seat].fighters += count
            case "colonize":
                if colonies := (*[None] * play.tokens, *cards, *([self.card] if self.card else [])):
                    game.then(empire.Tuck(seat, colonies))
            case "produce":
                empire.produce(game, seat, count - (19 in game.active))
            case "trade":
                game.then(empire.Trade(seat, count - (19 in game.active), in_role=True))
            case "research":
                game.then(empire.Buy(seat, count))


def _survey(game: Game, seat: int, count: int) -> None:
    if "Political Climate" in game.players[seat].permanents:
        deck = game.planet_deck = game.planet_deck + game.planet_discards
        game.planet_discards = []
        game.rng.shuffle(deck)
        if prestige := [planet for planet in deck if planet.type == "prestige"]:
            deck.append(deck.pop(deck.index(max(prestige, key=lambda planet: planet.influence))))
    seen = game.draw_planets(count)
    # Those that are not kept stay there.
    game.planet_discards += seen
    game.then(Keep(seat, tuple(seen), again=21 in game.active))


@dataclass(slots=True)
class Keep(Step[Planet]):
    seen: tuple[Planet, ...]
    again: bool = False

    def options(self, game: Game) -> Sequence[Planet]:
        return self.seen

    def take(self, game: Game, option: Planet) -> None:
        game.planet_discards.remove(option)
        empire.gain_planet(game, self.seat, option, "role")
        if self.again:
            game.then(Keep(self.seat, tuple(planet for planet in self.seen if planet is not option)))
