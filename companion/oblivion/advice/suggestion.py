"""What advice comes as: one sentence, and the choices behind it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from companion.oblivion.play.plans import Plan


@dataclass(frozen=True)
class Suggestion:
    words: str
    terms: str
    """What it takes, or what comes of it."""
    why: list[str]
    plan: Plan
    """What the Leader would then do."""
    lead: float
    """The change that is expected in the asker's lead."""


S_co = TypeVar("S_co", bound=Suggestion, covariant=True)


@dataclass(frozen=True)
class Advice(Generic[S_co]):
    """The sentence is in parts, so that a screen can give the first the most weight."""

    choices: Sequence[S_co]
    """Best first."""
    gist: str
    terms: str = ""
    toss_up: str = ""
    """Another choice that is about as good."""

    def __str__(self) -> str:
        gist = f"{self.gist} (a toss-up with {self.toss_up})" if self.toss_up else self.gist
        return f"{gist}: {self.terms}." if self.terms else f"{gist}."


def likelihood(chance: float) -> str:
    """To go before a verb."""
    words = ((0.01, "never"), (0.2, "seldom"), (0.4, "sometimes"), (0.6, "often"), (0.99, "usually"))
    return next((word for below, word in words if chance < below), "always")
