"""Battles to the last unit, with no barrage, bombardment or retreat: their exact odds, or one fought with dice."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Generic, TypeVar

from companion.core.chance import Chance
from companion.twilight.units import Force, Unit, lined_up, mustered

N = TypeVar("N", Fraction, float)

SIDES = 10
CASUALTY_ORDER = (
    "Damage is sustained first; then go Fighters, Destroyers, Carriers, Cruisers, Dreadnoughts and War Suns. "
    "Another order moves the odds by a few points."
)

Round = tuple[tuple[int, ...], tuple[int, ...]]
"""The attacker's dice and the defender's."""


class Side:
    """Casualties go in a fixed order, so the hits that a side has taken say all there is to know of it."""

    def __init__(self, force: Force, modifier: int = 0) -> None:
        self._units = lined_up(force)
        self._modifier = modifier
        self._spare = sum(unit.sustains for unit in self._units)
        self.endurance = len(self._units) + self._spare

    def left(self, taken: int) -> list[Unit]:
        return self._units[max(0, taken - self._spare) :]

    def dice(self, taken: int) -> list[int]:
        """The least roll that hits, for each die it throws."""
        return [unit.hits_on - self._modifier for unit in self.left(taken) for _ in range(unit.dice)]

    def hits(self, taken: int, one: N) -> list[N]:
        """The chance of scoring 0, 1, 2 ... hits in a round."""
        ways: list[int] = [1]
        for least in self.dice(taken):
            hit = max(0, min(SIDES, SIDES + 1 - least))
            ways = [same * (SIDES - hit) + fewer * hit for same, fewer in zip([*ways, 0], [0, *ways], strict=True)]
        total = sum(ways)
        return [one * number / total for number in ways]


@dataclass(frozen=True)
class Odds(Generic[N]):
    attacker: N
    draw: N
    """Both sides are destroyed."""
    defender: N
    survivors: tuple[tuple[Force, N], ...]
    """Each force with which the attacker may win, and its chance."""


def odds(attacker: Force, defender: Force, one: N, modifier: int = 0) -> Odds[N]:
    """`one` chooses the arithmetic: `Fraction(1)` or `1.0`. `modifier` is added to the attacker's rolls."""
    ours, theirs = Side(attacker, modifier), Side(defender)
    zero = one - one
    # reached[a][d]: the chance that the battle ever stands at `a` hits on the attacker and `d` on the defender.
    reached = [[zero] * (theirs.endurance + 1) for _ in range(ours.endurance + 1)]
    reached[0][0] = one
    their_hits = [theirs.hits(taken, one) for taken in range(theirs.endurance)]
    for a in range(ours.endurance):
        our_hits = ours.hits(a, one)
        for d in range(theirs.endurance):
            if not reached[a][d]:
                continue
            dealt = _capped(our_hits, theirs.endurance - d)
            suffered = _capped(their_hits[d], ours.endurance - a)
            # A round in which both miss is simply rolled again.
            onward = reached[a][d] / (one - dealt[0] * suffered[0])
            end = d + len(dealt)
            for row, chance in zip(reached[a:], suffered, strict=False):
                weight = onward * chance
                row[d:end] = [before + weight * share for before, share in zip(row[d:end], dealt, strict=True)]
    wins = tuple((mustered(ours.left(a)), row[-1]) for a, row in enumerate(reached[:-1]))
    return Odds(sum((chance for _, chance in wins), zero), reached[-1][-1], sum(reached[-1][:-1], zero), wins)


def _capped(hits: list[N], most: int) -> list[N]:
    """Hits beyond those that destroy a side count as no more."""
    kept = hits[: most + 1]
    for beyond in hits[most + 1 :]:
        kept[-1] += beyond
    return kept


def roll(chance: Chance) -> int:
    return chance.below(SIDES) + 1


def fight(attacker: Force, defender: Force, chance: Chance, modifier: int = 0) -> tuple[list[Round], dict[str, int]]:
    """Roll a whole battle. Returns its rounds and what is left of the attacker, who has won if anything is."""
    ours, theirs = Side(attacker, modifier), Side(defender)
    a = d = 0
    rounds: list[Round] = []
    while a < ours.endurance and d < theirs.endurance:
        (our_dice, dealt), (their_dice, suffered) = _volley(ours.dice(a), chance), _volley(theirs.dice(d), chance)
        rounds.append((our_dice, their_dice))
        a, d = a + suffered, d + dealt
    return rounds, mustered(ours.left(a))


def _volley(needed: list[int], chance: Chance) -> tuple[tuple[int, ...], int]:
    dice = tuple(roll(chance) for _ in needed)
    return dice, sum(die >= least for die, least in zip(dice, needed, strict=True))
