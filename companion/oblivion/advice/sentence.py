"""The one sentence that advice comes as."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sentence:
    """In parts, so that a screen can give the first the most weight."""

    advice: str
    terms: str = ""
    toss_up: str = ""
    """Another choice that is about as good."""

    def __str__(self) -> str:
        advice = f"{self.advice} (a toss-up with {self.toss_up})" if self.toss_up else self.advice
        return f"{advice}: {self.terms}." if self.terms else f"{advice}."


def likelihood(chance: float) -> str:
    """To go before a verb."""
    words = ((0.01, "never"), (0.2, "seldom"), (0.4, "sometimes"), (0.6, "often"), (0.99, "usually"))
    return next((word for below, word in words if chance < below), "always")
