"""Odds for the active player. Pass a view of the game, and they use only what that viewer has seen."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Literal

from companion.twilight import battle, piles
from companion.twilight.counters import Face
from companion.twilight.effects import RAZE_TABLE
from companion.twilight.encounters import force_against
from companion.twilight.legality import against_landing, against_probing, against_razing, probe_targets
from companion.twilight.state import Game
from companion.twilight.units import Force, worth

GOOD_ENOUGH = 0.75
"""The rule of thumb lands at this chance or better."""
POOR = 0.5
"""Below this chance, it would sooner probe and come back."""
HOPELESS = 0.25
"""Below this chance, it suggests no landing and no fight."""

_Units = tuple[tuple[str, int], ...]


@lru_cache(maxsize=512)
def _odds(ours: _Units, theirs: _Units, modifier: int) -> battle.Odds[float]:
    return battle.odds(dict(ours), dict(theirs), 1.0, modifier)


def battle_odds(game: Game, force: Force, face: Face) -> battle.Odds[float]:
    return _odds(tuple(force.items()), tuple(face.enemy.items()), game.players[game.active.player].modifier)


def chance_against(game: Game, face: Face, troops: int, goods: int | None = None) -> float:
    """Of getting past one counter. With `goods` unknown, a ransom is taken to be paid."""
    effect = face.effect
    hit = (battle.SIDES + 1 - effect.least) / battle.SIDES
    match effect.kind:
        case "hazard":
            return float(effect.kills < troops)
        case "battle" | "pirates":
            return battle_odds(game, force_against(game, face, troops), face).attacker
        case "settlers":
            return hit
        case "defense":
            dice = effect.dice
            return sum(comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(min(troops, dice + 1)))
    return float(effect.kind != "ransom" or goods is None or goods >= troops)


def chance_to_take(game: Game, planet: int, troops: int, goods: int | None = None) -> float | None:
    """None if the mix has nothing left that the counter could be."""
    chance = 1.0
    # Only the Custodians are two counters, and beating their Fighters costs no Ground Force.
    for counter in game.obstacles(game.planets[planet].system, planet):
        shares = piles.chances(game, game.counters[counter])
        if not shares:
            return None
        chance *= sum(float(share) * chance_against(game, face, troops, goods) for face, share in shares.items())
    return chance


def is_reward(face: Face) -> bool:
    return face.effect.kind in ("gift", "factory", "survivors", "look")


def _chance_of(game: Game, counter: int, wanted: Callable[[Face], bool]) -> Fraction:
    shares = piles.chances(game, game.counters[counter])
    return sum((share for face, share in shares.items() if wanted(face)), Fraction(0))


@dataclass(frozen=True)
class Razing:
    """The chance of each price. They add up to 1."""

    free: Fraction
    cards: Fraction
    cards_and_planets: Fraction
    lazax: Fraction


def razing(game: Game, counter: int) -> Razing:
    lazax = _chance_of(game, counter, lambda face: face.is_lazax)
    rolls = list(RAZE_TABLE.values())
    free, cards, uproar = (
        (1 - lazax) * Fraction(rolls.count(outcome), len(rolls)) for outcome in ("unnoticed", "cards-lost", "uproar")
    )
    return Razing(free, cards, uproar, lazax)


def probing(game: Game) -> Fraction:
    """The chance that a probe of this system finds Lazax Survivors."""
    none = Fraction(1)
    for counter in probe_targets(game):
        none *= 1 - _chance_of(game, counter, lambda face: face.is_lazax)
        game = game.with_counter(counter, not_lazax=True)
    return 1 - none


@dataclass(frozen=True)
class Approach:
    """Land, probe or raze. The figures are exact; `best` is a rule of thumb, among what is legal."""

    take: float | None
    reward: Fraction
    probe: Fraction
    raze: Razing
    best: Literal["land", "probe", "raze"] | None


def approach(game: Game, counter: int, troops: int, goods: int | None = None) -> Approach:
    planet = game.counters[counter].planet
    assert planet is not None
    take, raze = chance_to_take(game, planet, troops, goods), razing(game, counter)
    may_land, may_probe = not any(against_landing(game, planet)), not any(against_probing(game))
    best: Literal["land", "probe", "raze"] | None = "land" if may_land else None
    if may_probe and raze.lazax == 1:
        best = "probe"
    elif may_land and take is not None and take < GOOD_ENOUGH:
        if take < raze.free and not any(against_razing(game, counter)):
            best = "raze"
        elif take < POOR and may_probe and len(piles.chances(game, game.counters[counter])) > 1:
            best = "probe"
        elif take < HOPELESS:
            best = None
    return Approach(take, _chance_of(game, counter, is_reward), probing(game), raze, best)


@dataclass(frozen=True)
class Standoff:
    win: float
    loss: float
    """What the ships lost in a fight are worth on average, in resources."""

    def should_pay(self, goods: int) -> bool:
        """Counting a Trade Good as one resource, unless the fight is hopeless."""
        return goods > 0 and (goods < self.loss or self.win < HOPELESS)


def standoff(game: Game, pirates: Face) -> Standoff:
    fleet = game.active.fleet
    odds = battle_odds(game, fleet, pirates)
    return Standoff(odds.attacker, worth(fleet) - sum(worth(left) * chance for left, chance in odds.survivors))
