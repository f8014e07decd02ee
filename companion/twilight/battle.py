"""Battles to the last unit, with no barrage, bombardment or retreat: their exact odds, or one fought with dice."""

from collections.abc import Callable
from fractions import Fraction
from itertools import product
from typing import Generic, NamedTuple, TypeVar

from companion.twilight.units import Force, Unit, lined_up, mustered, worth

N = TypeVar("N", Fraction, float)

SIDES = 10
CASUALTY_ORDER = (
    "Damage is sustained first; then go Fighters, Destroyers, Carriers, Cruisers, Dreadnoughts and War Suns. "
    "Another order moves the odds by a few points."
)

Round = tuple[tuple[int, ...], tuple[int, ...]]
"""The attacker's dice and the defender's."""


class Odds(NamedTuple, Generic[N]):
    attacker: N
    draw: N
    """Both sides are destroyed."""
    defender: N
    loss: float
    """What the attacker's lost units are worth on average, in resources."""


def _stages(force: Force) -> list[list[Unit]]:
    """Casualties go in a fixed order, so this is all there is to know of a side: who is left after 0, 1, 2 ... hits."""
    units = lined_up(force)
    return [units for unit in units if unit.sustains] + [units[lost:] for lost in range(len(units))]


def _dice(units: list[Unit], modifier: int = 0) -> list[int]:
    """The least roll that hits, for each die that they throw."""
    return [unit.hits_on - modifier for unit in units for _ in range(unit.dice)]


def hits(dice: list[int], one: N) -> list[N]:
    """The chance of scoring 0, 1, 2 ... hits with dice that each need so much."""
    ways: list[int] = [1]
    for least in dice:
        hit = max(0, min(SIDES, SIDES + 1 - least))
        ways = [same * (SIDES - hit) + fewer * hit for same, fewer in zip([*ways, 0], [0, *ways], strict=True)]
    total = sum(ways)
    return [one * number / total for number in ways]


def odds(attacker: Force, defender: Force, one: N, modifier: int = 0) -> Odds[N]:
    """`one` chooses the arithmetic: `Fraction(1)` or `1.0`. `modifier` is added to the attacker's rolls."""
    ours, zero = _stages(attacker), one - one
    our_hits = [hits(_dice(units, modifier), one) for units in ours]
    their_hits = [hits(_dice(units), one) for units in _stages(defender)]
    # reached[a][d]: the chance that the battle ever stands at `a` hits on the attacker and `d` on the defender.
    reached = [[zero] * (len(their_hits) + 1) for _ in range(len(our_hits) + 1)]
    reached[0][0] = one
    for a, d in product(range(len(our_hits)), range(len(their_hits))):
        dealt, suffered = _capped(our_hits[a], len(their_hits) - d), _capped(their_hits[d], len(our_hits) - a)
        # A round in which both miss is simply rolled again.
        onward = reached[a][d] / (one - dealt[0] * suffered[0])
        end = d + len(dealt)
        for row, chance in zip(reached[a:], suffered, strict=False):
            weight = onward * chance
            row[d:end] = [before + weight * share for before, share in zip(row[d:end], dealt, strict=True)]
    wins = [row[-1] for row in reached[:-1]]
    kept = sum(float(chance) * worth(mustered(units)) for units, chance in zip(ours, wins, strict=True))
    return Odds(sum(wins, zero), reached[-1][-1], sum(reached[-1][:-1], zero), worth(attacker) - kept)


def _capped(chances: list[N], most: int) -> list[N]:
    """Hits beyond those that destroy a side count as no more."""
    kept = chances[: most + 1]
    kept[-1] = sum(chances[most + 1 :], kept[-1])
    return kept


def fight(attacker: Force, defender: Force, roll: Callable[[], int], modifier: int = 0) -> tuple[list[Round], Force]:
    """Roll a whole battle. Returns its rounds and what is left of the attacker, who has won if anything is."""
    ours, theirs = _stages(attacker), _stages(defender)
    rounds: list[Round] = []
    while ours and theirs:
        our_dice, dealt = _volley(_dice(ours[0], modifier), roll)
        their_dice, suffered = _volley(_dice(theirs[0]), roll)
        rounds.append((our_dice, their_dice))
        ours, theirs = ours[suffered:], theirs[dealt:]
    return rounds, mustered(ours[0]) if ours else {}


def _volley(needed: list[int], roll: Callable[[], int]) -> tuple[tuple[int, ...], int]:
    dice = tuple(roll() for _ in needed)
    return dice, sum(die >= least for die, least in zip(dice, needed, strict=True))
