"""The Action phase, and the Agendas' bonuses, several of which are Actions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from selfplay.engine import empire, events, symbols
from selfplay.engine.cards import FACES, RESOURCES, ROLE_CARDS, STACKS, Card, Planet
from selfplay.engine.empire import Buy, Discard, Flip, Trade, Tuck
from selfplay.engine.events import Play, Proposal
from selfplay.engine.table import Do, Game, Step, Token, others_than


class Act(NamedTuple):
    effect: str
    source: str
    card: Card | None = None
    """The one played from the hand, if any."""


@dataclass(slots=True)
class Action(Step[Act | None]):
    def options(self, game: Game) -> Sequence[Act | None]:
        player = game.players[self.seat]
        found: list[Act | None] = [None, Act("tile", "tile")]
        if player.slotted or player.loose:
            found.append(Act("swap", "tile"))
        for card in dict.fromkeys(player.hand):
            if not card.cost or 23 not in game.active:
                found += [Act(effect, card.name, card) for effect in CHOICES.get(card.name, (card.name,))]
        found += [Act(planet.action, "planet") for planet in player.up if planet.action]
        if player.clout and "Farming Subsidy" in player.permanents:
            found.append(Act("Farming Subsidy", "Farming Subsidy"))
        return found

    def take(self, game: Game, option: Act | None) -> None:
        if option is None:
            return
        if option.card:
            game.players[self.seat].hand.remove(option.card)
            game.players[self.seat].aside.append(option.card)
        game.tell(events.Acted(self.seat, option.source, option.effect))
        if option.card and option.card.cost == 3 and 26 in game.active:
            game.gain(self.seat, 1, "agenda:26")
        EFFECTS[option.effect](game, self.seat, option)


@dataclass(slots=True)
class Remove(Step[Card | None]):
    """Cards in hand leave the game, one at a time."""

    most: int
    played: Card | None = None
    """The Research card may remove itself."""

    def options(self, game: Game) -> Sequence[Card | None]:
        return [None, *dict.fromkeys(game.players[self.seat].hand + ([self.played] if self.played else []))]

    def take(self, game: Game, option: Card | None) -> None:
        if option is None:
            return
        player, itself = game.players[self.seat], option is self.played
        (player.aside if itself else player.hand).remove(option)
        player.removed.append(option)
        if option.cost:
            player.techs.remove(option)
            game.tell(events.TechRemoved(self.seat, option))
        if self.most > 1:
            game.then(Remove(self.seat, self.most - 1, None if itself else self.played))


@dataclass(slots=True)
class TakeCard(Step[str]):
    why: str

    def options(self, game: Game) -> Sequence[str]:
        return [stack for stack in STACKS if game.stacks[stack]]

    def take(self, game: Game, option: str) -> None:
        game.players[self.seat].hand += game.take_role_card(option)
        game.tell(events.CardTaken(self.seat, option, self.why))
        game.check_end()


@dataclass(slots=True)
class Swap(Step[tuple[str, str] | None]):
    """A Resource for another that needs no slot. Wheel & Deal adds a Clout token."""

    times: int
    deal: bool = False

    def options(self, game: Game) -> Sequence[tuple[str, str] | None]:
        held = dict.fromkeys(game.players[self.seat].resources)
        return [None, *((kind, other) for kind in held for other in others_than(kind))]

    def take(self, game: Game, option: tuple[str, str] | None) -> None:
        if option:
            game.players[self.seat].give_up(option[0])
            game.players[self.seat].loose.append(option[1])
            game.draw_clout(self.seat, self.deal, "Wheel & Deal")
            if self.times > 1:
                game.then(Swap(self.seat, self.times - 1, self.deal))


@dataclass(slots=True)
class NameResource(Step[str]):
    """To lie on this Agenda, to specialize in, or else to take."""

    agenda: int = 0
    specialize: bool = False

    def options(self, game: Game) -> Sequence[str]:
        return RESOURCES

    def take(self, game: Game, option: str) -> None:
        if self.agenda:
            game.agenda_resources[self.agenda] = option
            game.tell(events.ResourcePlaced(self.seat, self.agenda, option))
        elif self.specialize:
            game.marks["Specialization"] = option
        else:
            empire.produce_loose(game, self.seat, option)


@dataclass(slots=True)
class Subsidy(Step[int]):
    def options(self, game: Game) -> Sequence[int]:
        return range(1, len(game.players[self.seat].clout) + 1)

    def take(self, game: Game, option: int) -> None:
        game.then(*[Discard(self.seat, "Farming Subsidy", produces=2)] * option)


@dataclass(slots=True)
class Recon(Step[str]):
    def options(self, game: Game) -> Sequence[str]:
        return [face for face in FACES if face in game.bag or face in game.clout_discards]

    def take(self, game: Game, option: str) -> None:
        game.bag, game.clout_discards = game.bag + game.clout_discards, []
        game.bag.remove(option)
        game.players[self.seat].clout.append(Token(option))
        game.tell(events.CloutDrawn(self.seat, (option,), "recon"))


@dataclass(slots=True)
class Campaign(Step[Planet]):
    def options(self, game: Game) -> Sequence[Planet]:
        return game.players[self.seat].down

    def take(self, game: Game, option: Planet) -> None:
        game.marks["Campaign Trail"] = option
        game.tell(events.Campaigned(self.seat, option))


@dataclass(slots=True)
class Annexation(Step[tuple[Planet, Play]]):
    def options(self, game: Game) -> Sequence[tuple[Planet, Play]]:
        plays, found = symbols.means(game, self.seat, "politics").plays(), []
        for planet in game.players[self.seat].down:
            cost = empire.annex_cost(game, self.seat, planet)
            if enough := [play for play in plays if cost is not None and play.symbols >= cost]:
                found.append((planet, min(enough, key=lambda play: (play.tokens, play.symbols))))
        return found

    def take(self, game: Game, option: tuple[Planet, Play]) -> None:
        symbols.pay(game, self.seat, symbols.means(game, self.seat, "politics"), option[1], "Political Annexation")
        empire.flip(game, self.seat, option[0], "annex")


@dataclass(slots=True)
class ExecutiveOrder(Step[Proposal]):
    def options(self, game: Game) -> Sequence[Proposal]:
        return [Proposal("activate", slot, agenda) for slot, agenda in enumerate(game.upcoming) if agenda][-3:]

    def take(self, game: Game, option: Proposal) -> None:
        activate(game, events.Carried(self.seat, option, 0, 0, "Executive Order"))


def retire(game: Game, agenda: int | None) -> None:
    if agenda:
        game.agenda_deck.append(agenda)
        game.agenda_resources.pop(agenda, None)


def activate(game: Game, carried: events.Carried) -> None:
    agenda, seat = carried.proposal.agenda, carried.seat
    game.upcoming[carried.proposal.slot] = None
    retire(game, game.active.pop(game.active.index(None) if None in game.active else -1))
    game.active.insert(0, agenda)
    game.tell(carried)
    why = f"agenda:{agenda}"
    match agenda:
        case 1:
            empire.flip_tile(game, seat, True, why)
        case 2 | 20:
            game.then(Flip(seat, "settle"))
        case 3 | 4 | 5 | 6 | 7:
            game.then(NameResource(seat, agenda))
        case 8:
            game.draw_clout(seat, 2, why)
        case 9 | 10 | 11 | 12:
            game.then(Action(seat))
        case 13 | 19:
            game.then(NameResource(seat), NameResource(seat))
        case 14:
            _top_planet(game, seat, why)
        case 15:
            game.players[seat].fighters += 2
        case 16:
            game.draw_cards(seat, 3)
            game.then(Action(seat))
        case 17:
            game.then(Flip(seat, "attack"))
        case 18 | 23 | 26:
            game.then(Buy(seat, 3, why))
        case 22:
            for other in game.opponents(seat):
                empire.flip_tile(game, other, False, why)
        case 24:
            game.draw_cards(seat, 5)
            game.marks["no hand limit"] = True


def _top_planet(game: Game, seat: int, why: str) -> None:
    for planet in game.draw_planets(1):
        empire.gain_planet(game, seat, planet, why)


def _fighters(game: Game, seat: int, count: int) -> None:
    game.players[seat].fighters += count


def _tile(game: Game, seat: int, _: Act) -> None:
    improved = game.players[seat].improved
    game.draw_clout(seat, 1 + improved, "tile")
    if improved:
        game.then(Discard(seat, "tile"))


def _politics(game: Game, seat: int, _: Act) -> None:
    game.players[seat].aside.remove(ROLE_CARDS["politics"])
    game.players[seat].removed.append(ROLE_CARDS["politics"])
    game.then(TakeCard(seat, "action"))


def _thin(draw: int, remove: int) -> "Effect":
    return lambda game, seat, _: game.then(Do(seat, lambda g, s: g.draw_cards(s, draw)), Remove(seat, remove))


def _mobilize(game: Game, seat: int, _: Act) -> None:
    _fighters(game, seat, 2)
    game.marks["Mobilization"] = True


def _favor(game: Game, seat: int, act: Act) -> None:
    game.draw_clout(seat, symbols.gold(game, seat), act.source)
    game.then(Discard(seat, act.source, influence=1))


def _count_kinds(game: Game, _: int, act: Act) -> None:
    game.marks.setdefault(act.source, frozenset())


Effect = Callable[[Game, int, Act], Any]
ANY_NUMBER = 99
EFFECTS: dict[str, Effect] = {
    "tile": _tile,
    "swap": lambda game, seat, _: game.then(Swap(seat, 1 + game.players[seat].improved)),
    "clout": lambda game, seat, act: game.draw_clout(seat, 1, act.source),
    "clout 2": lambda game, seat, act: game.draw_clout(seat, 2, act.source),
    "recon": lambda game, seat, _: game.then(Recon(seat)),
    "draw 2": lambda game, seat, _: game.draw_cards(seat, 2),
    "fighter": lambda game, seat, _: _fighters(game, seat, 1),
    "fighters 2": lambda game, seat, _: _fighters(game, seat, 2),
    "attack": lambda game, seat, _: game.then(Flip(seat, "attack")),
    "colony": lambda game, seat, act: game.then(Tuck(seat, (act.card,))),
    "settle": lambda game, seat, _: game.then(Flip(seat, "settle")),
    "settle twice": lambda game, seat, _: game.then(Flip(seat, "settle"), Flip(seat, "settle")),
    "settle, colony": lambda game, seat, act: game.then(Flip(seat, "settle"), Tuck(seat, (act.card,))),
    "produce": lambda game, seat, _: empire.produce(game, seat, 1),
    "produce 2": lambda game, seat, _: empire.produce(game, seat, 2),
    "trade": lambda game, seat, _: game.then(Trade(seat, 1, in_role=False)),
    "research": lambda game, seat, act: game.then(Remove(seat, 2, act.card)),
    "politics": _politics,
    "Improved Survey": lambda game, seat, _: game.draw_cards(seat, 3),
    "Improved Trade": lambda game, seat, act: game.gain(seat, 1, act.source),
    "Improved Research": _thin(draw=1, remove=3),
    "Data Network": _thin(draw=2, remove=ANY_NUMBER),
    "Diverse Markets": _count_kinds,
    "Genetic Engineering": _count_kinds,
    "Specialization": lambda game, seat, _: game.then(NameResource(seat, specialize=True)),
    "Artificial Intelligence": lambda game, seat, act: game.then(*[TakeCard(seat, act.source)] * 2),
    "Terraforming": lambda game, seat, act: game.then(Tuck(seat, (act.card,), settles=True)),
    "Mobilization": _mobilize,
    "Survey Team": lambda game, seat, act: _top_planet(game, seat, act.source),
    "War Path": lambda game, seat, _: game.then(Flip(seat, "attack"), Flip(seat, "attack")),
    "Political Annexation": lambda game, seat, _: game.then(Annexation(seat)),
    "Wheel & Deal": lambda game, seat, _: game.then(Swap(seat, 1 + symbols.gold(game, seat), deal=True)),
    "Call In A Favor": _favor,
    "Campaign Trail": lambda game, seat, _: game.then(Campaign(seat)),
    "Executive Order": lambda game, seat, _: game.then(ExecutiveOrder(seat)),
    "Farming Subsidy": lambda game, seat, _: game.then(Subsidy(seat)),
}
CHOICES = {
    # The cards whose Action is not simply the effect of their own name.
    "survey": ("draw 2",),
    "warfare": ("fighter", "attack"),
    "colonize": ("colony", "settle"),
    "produce_trade": ("produce", "trade"),
    "Improved Warfare": ("fighters 2", "attack"),
    "Improved Colonize": ("settle twice", "settle, colony"),
    "Improved Production": ("produce 2",),
    "Targeted Lobbying": ("clout 2", "recon"),
}
