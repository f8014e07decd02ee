"""The strategies, and how one player's liking differs from another's."""

from dataclasses import dataclass
from random import Random

from selfplay.engine.cards import ROLES

STRATEGIES = {
    # How much each likes Survey, Warfare, Colonize, Produce, Trade, Research and Politics, and which planets.
    "scholar": ((1.0, 0.3, 1.15, 0.75, 0.8, 1.35, 0.8), "advanced"),
    "warlord": ((1.1, 1.3, 0.35, 0.7, 0.8, 0.85, 0.8), "metallic"),
    "trader": ((0.9, 0.4, 1.0, 1.4, 1.3, 0.75, 0.8), "fertile"),
    "politician": ((1.0, 0.4, 1.0, 0.75, 0.8, 0.9, 1.35), "prestige"),
    "raider": ((1.0, 1.2, 0.4, 1.25, 1.2, 0.7, 1.05), "fertile"),
}


@dataclass(frozen=True)
class Taste:
    strategy: str
    roles: dict[str, float]
    planets: str
    clout: float
    """What a token is worth to this player, in points."""
    wary: float
    """How much an opponent's gain counts against following their Politics role."""
    whim: float
    """By how much any one valuation may be off."""


def taste(strategy: str, rng: Random) -> Taste:
    likings, planets = STRATEGIES[strategy]
    return Taste(
        strategy,
        {role: liking * rng.uniform(0.85, 1.15) for role, liking in zip(ROLES, likings, strict=True)},
        planets if rng.random() < 0.75 else rng.choice(("advanced", "fertile", "metallic", "prestige")),
        clout=rng.uniform(0.3, 0.5),
        wary=rng.uniform(0.2, 1.2),
        whim=rng.uniform(0.05, 0.3),
    )
