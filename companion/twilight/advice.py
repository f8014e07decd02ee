"""Odds for the active player. Pass a view of the game, and they use only what that viewer has seen."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from companion.twilight import battle, piles
from companion.twilight.activation import Land, Probe, Raze
from companion.twilight.counters import HIGH_ROLL, Face
from companion.twilight.effects import RAZE_TABLE
from companion.twilight.encounters import force_against
from companion.twilight.facts import Outcome
from companion.twilight.legality import against_landing, against_probing, against_razing, probe_targets
from companion.twilight.state import Game

GOOD_ENOUGH = 0.75
"""The rule of thumb lands at this chance or better."""
POOR = 0.5
"""Below this chance, it would sooner probe and come back."""
HOPELESS = 0.25
"""Below this chance, it suggests no landing and no fight."""


@lru_cache(maxsize=512)
def _odds(ours: tuple[tuple[str, int], ...], face: Face, modifier: int) -> battle.Odds[float]:
    return battle.odds(dict(ours), face.enemy, 1.0, modifier)


def battle_odds(game: Game, face: Face, troops: int) -> battle.Odds[float]:
    return _odds(tuple(force_against(game, face, troops).items()), face, game.players[game.active.player].modifier)


def chance_against(game: Game, face: Face, troops: int, can_pay: bool = True) -> float:
    """Of getting past one counter. A ransom is paid if it can be."""
    match face.effect:
        case "hazard":
            return float(face.troops < troops)
        case "battle" | "pirates":
            return battle_odds(game, face, troops).attacker
        case "settlers":
            return battle.hits([HIGH_ROLL], 1.0)[1]
        case "defense":
            return sum(battle.hits([HIGH_ROLL] * face.dice, 1.0)[:troops])
    return float(face.effect != "ransom" or can_pay)


def chance_to_take(game: Game, planet: int, troops: int, can_pay: bool = True) -> float | None:
    """None if the mix has nothing left that the counter could be."""
    chance = 1.0
    # Only the Custodians are two counters, and beating their Fighters costs no Ground Force.
    for counter in game.obstacles(game.planets[planet].system, planet):
        shares = piles.chances(game, game.counters[counter])
        if not shares:
            return None
        chance *= sum(float(share) * chance_against(game, face, troops, can_pay) for face, share in shares.items())
    return chance


def is_reward(face: Face) -> bool:
    return face.effect in ("gift", "factory", "survivors", "look")


def chance_of(game: Game, counter: int, wanted: Callable[[Face], bool]) -> Fraction:
    shares = piles.chances(game, game.counters[counter])
    return sum((share for face, share in shares.items() if wanted(face)), Fraction(0))


def razing(game: Game, counter: int) -> dict[Outcome, Fraction]:
    """The chance of each price."""
    lazax, rolls = chance_of(game, counter, lambda face: face.is_lazax), list(RAZE_TABLE.values())
    return {"lazax-razed": lazax, **{price: (1 - lazax) * rolls.count(price) / len(rolls) for price in rolls}}


def probing(game: Game) -> Fraction:
    """The chance that a probe of this system finds Lazax Survivors."""
    none = Fraction(1)
    for counter in probe_targets(game):
        none *= 1 - chance_of(game, counter, lambda face: face.is_lazax)
        game = game.with_one("counter", counter, not_lazax=True)
    return 1 - none


def suggestion(game: Game, planet: int, counter: int, take: float | None) -> type[Land | Probe | Raze] | None:
    """A rule of thumb, among what is legal. `take` is the landing's chance."""
    prices, may_probe = razing(game, counter), not any(against_probing(game))
    if may_probe and prices["lazax-razed"] == 1:
        return Probe
    if any(against_landing(game, planet)):
        return None
    if take is None or take >= GOOD_ENOUGH:
        return Land
    if take < prices["unnoticed"] and not any(against_razing(game, counter)):
        return Raze
    if take < POOR and may_probe and len(piles.chances(game, game.counters[counter])) > 1:
        return Probe
    return Land if take >= HOPELESS else None


def should_pay(fight: battle.Odds[float], goods: int) -> bool:
    """The pirates: counting a Trade Good as one resource, unless the fight is hopeless."""
    return goods > 0 and (goods < fight.loss or fight.attacker < HOPELESS)
