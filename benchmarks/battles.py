"""Twilight Imperium battle odds."""

from collections.abc import Iterator
from fractions import Fraction

from benchmarks.figure import Figure, median_ms
from companion.core.errors import BadInput
from companion.twilight.battle import odds
from companion.twilight.units import read_force

ATTACKER = {"fighter": 2, "destroyer": 1, "carrier": 1, "cruiser": 2, "dreadnought": 2, "warsun": 2}
DEFENDER = {"fighter": 1, "destroyer": 1, "carrier": 1, "cruiser": 1, "dreadnought": 5, "warsun": 1}
SIX = {"fighter": 1, "cruiser": 1, "dreadnought": 2, "warsun": 2}


def _refuse() -> None:
    for text in ("flagship=1", "fighter=31"):
        try:
            read_force(text, "--attacker")
        except BadInput:
            continue
        raise AssertionError(f"{text} was accepted")


def measure() -> Iterator[Figure]:
    for name, work, runs, target in (
        ("Battle odds, mixed fleets of ten against ten", lambda: odds(ATTACKER, DEFENDER, 1.0), 15, 200),
        ("Battle odds as exact fractions, six against six", lambda: odds(SIX, SIX, Fraction(1)), 5, 1000),
        ("Battle odds, the largest: 30 War Suns a side", lambda: odds({"warsun": 30}, {"warsun": 30}, 1.0), 3, 2000),
        ("Refusing an unknown unit and a side of 31", _refuse, 15, 1),
    ):
        took = median_ms(work, runs)
        yield Figure(name, f"{took:.2f} ms" if took < 10 else f"{took:.0f} ms", f"under {target} ms", took < target)
