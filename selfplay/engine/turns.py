"""Setting up, the phases of a turn, and the end."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

from selfplay.engine import cards, empire, events, politics
from selfplay.engine.actions import ANY_NUMBER, Action, Remove
from selfplay.engine.cards import AGENDAS, FACES, ROLE_CARDS, SLOT_COSTS, STACKS, STARTING_DECK, Card
from selfplay.engine.roles import Lead
from selfplay.engine.table import Do, Game, Listener, Player, Step, others_than

HAND = 5
MOST = {25: "permanents", 27: "fertile", 28: "metallic", 29: "advanced", 30: "prestige", 31: "types"}


def new_game(rng: Random, players: int, listener: Listener | None = None) -> Game:
    stacks, supply, stacks_to_end = cards.TABLES[players]
    planets = [*cards.base_planets(), *cards.stand_ins(rng)]
    rng.shuffle(planets)
    deck = [ROLE_CARDS[stack] for stack, count in zip(STACKS, STARTING_DECK, strict=True) for _ in range(count)]
    game = Game(
        rng=rng,
        players=[Player(deck=rng.sample(deck, len(deck)), down=[]) for _ in range(players)],
        first=rng.randrange(players),
        stacks={
            stack: full - players * dealt for stack, full, dealt in zip(STACKS, stacks, STARTING_DECK, strict=True)
        },
        supply=supply,
        stacks_to_end=stacks_to_end,
        planet_deck=[planet for planet in planets if not planet.start],
        techs=list(cards.technologies()),
        bag=list(FACES * cards.TOKENS_OF_EACH),
        agenda_deck=rng.sample(AGENDAS, len(AGENDAS)),
        upcoming=[None] * len(SLOT_COSTS),
        active=[None] * len(SLOT_COSTS),
        listener=listener,
    )
    game.turn = game.first
    politics.deal(game)
    for seat, planet in zip(range(players), (planet for planet in planets if planet.start), strict=False):
        game.draw_cards(seat, HAND)
        empire.gain_planet(game, seat, planet, "setup")
    _begin(game, game.first)
    game.run()
    return game


def _begin(game: Game, seat: int, extra: bool = False) -> None:
    player = game.players[seat]
    game.turn, game.marks = seat, {"extra": True} if extra else {}
    game.turns += 1
    game.tell(events.TurnBegan(seat, game.round, extra))
    for planet in player.up:
        if planet.clout_slot and not any(token.slot is planet for token in player.clout):
            game.draw_clout(seat, 1, "slot", planet)
    game.then(
        Ability(seat),
        Phases(seat),
        Do(seat, _after_role),
        Ability(seat),
        Do(seat, _tidy),
        Cleanup(seat),
        Do(seat, _end),
    )


@dataclass(slots=True)
class Phases(Step[bool]):
    """Whether the Role comes before the Action."""

    def options(self, game: Game) -> Sequence[bool]:
        return (False, True) if "Logistics" in game.players[self.seat].permanents else (False,)

    def take(self, game: Game, option: bool) -> None:
        actions: list[Step[Any]] = [Action(self.seat)] * (1 + ("Productivity" in game.players[self.seat].permanents))
        game.then(*([Lead(self.seat), *actions] if option else [*actions, Lead(self.seat)]))


@dataclass(slots=True)
class Ability(Step[tuple[str, str] | None]):
    """What works once a turn: the card and, for Agenda 7, the Resource to take."""

    def options(self, game: Game) -> Sequence[tuple[str, str] | None]:
        player = game.players[self.seat]
        found = [(name, "") for name in player.permanents if name in ("Streamlining", "Hyperefficiency")]
        if player.clout and "Free Trade Agreement" in player.permanents:
            found.append(("Free Trade Agreement", ""))
        for agenda, kind in game.agenda_resources.items():
            cost = _ability_cost(agenda, kind)
            if cost and all(player.resources.count(each) >= cost.count(each) for each in cost):
                found += [(f"agenda:{agenda}", other) for other in (others_than(kind) if agenda == 7 else [""])]
        return [None, *(each for each in found if each[0] not in game.marks)] if found else ()

    def take(self, game: Game, option: tuple[str, str] | None) -> None:
        if option is None:
            return
        seat, (why, taken) = self.seat, option
        game.marks[why] = True
        game.tell(events.AbilityUsed(seat, why))
        game.then(self)
        if why == "Free Trade Agreement":
            game.then(empire.Discard(seat, why, influence=1))
        elif why in ("Streamlining", "Hyperefficiency"):
            game.then(Remove(seat, 1 if why == "Streamlining" else ANY_NUMBER))
        else:
            agenda = int(why.removeprefix("agenda:"))
            for kind in _ability_cost(agenda, game.agenda_resources[agenda]):
                game.players[seat].give_up(kind)
            game.gain(seat, 1, why)
            if taken:
                game.players[seat].loose.append(taken)
            else:
                game.draw_clout(seat, 1, why)


def _ability_cost(agenda: int, kind: str) -> tuple[str, ...]:
    return {5: ("water", kind), 6: ("food", kind), 7: (kind,)}.get(agenda, ())


def _after_role(game: Game, seat: int) -> None:
    if "Mobilization" in game.marks:
        game.then(empire.Flip(seat, "attack"))


def _tidy(game: Game, _: int) -> None:
    for player in game.players:
        player.discards += player.aside
        player.aside.clear()


def hand_limit(game: Game, seat: int) -> int:
    player = game.players[seat]
    limit = HAND + sum([planet.hand for planet in player.up]) + len(player.permanents) * (16 in game.active)
    return max(4, limit - len(player.permanents)) if 24 in game.active else limit


@dataclass(slots=True)
class Cleanup(Step[Card | None]):
    """Cards are discarded one at a time. None ends that, and draws up to the limit."""

    def options(self, game: Game) -> Sequence[Card | None]:
        hand = game.players[self.seat].hand
        too_many = len(hand) > 4 and len(hand) > hand_limit(game, self.seat) and "no hand limit" not in game.marks
        return [*dict.fromkeys(hand)] if too_many else [None, *dict.fromkeys(hand)]

    def take(self, game: Game, option: Card | None) -> None:
        player = game.players[self.seat]
        if option:
            player.hand.remove(option)
            player.discards.append(option)
            game.todo.append(self)
        else:
            game.draw_cards(self.seat, hand_limit(game, self.seat) - len(player.hand))


def tally(player: Player, what: str) -> int:
    if what == "permanents":
        return len(player.permanents)
    return len({planet.type for planet in player.up}) if what == "types" else player.planets(what)


def _end(game: Game, seat: int) -> None:
    for agenda in game.active:
        if agenda in MOST:
            tallies = [tally(player, MOST[agenda]) for player in game.players]
            if tallies.pop(seat) > max(tallies):
                game.gain(seat, 1, f"agenda:{agenda}")
    following, extra = (seat + 1) % len(game.players), list[int]()
    finished = "extra" in game.marks or (following == game.first and game.round == game.last_round)
    if finished and "extra" not in game.marks:
        extra = [owner for owner, player in enumerate(game.players) if "Logistics" in player.permanents]
    game.tell(events.TurnEnded(seat, last=finished and not extra))
    if extra:
        _begin(game, extra[0], extra=True)
    elif not finished:
        game.round += following == game.first
        _begin(game, following)
