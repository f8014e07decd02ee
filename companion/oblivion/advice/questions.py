"""Asking for what the app does not track, and only when an answer depends on it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Question:
    key: str
    label: str
    value: int | None
    """A number, or the place of the chosen option. None while a choice is open."""
    options: tuple[str, ...] = ()
    least: int = 0
    most: int = 30
    detail: str = ""
    guessed: bool = True
    """Whether there is a default to go on."""

    @property
    def summary(self) -> str:
        if self.value is None:
            return f"{self.label}: not known"
        return f"{self.label}: {self.options[self.value] if self.options else self.value}"


class Inquiry:
    """Gives each answer so far, or its default, and notes the question so that a screen can put it."""

    def __init__(self, answers: Mapping[str, int] | None = None) -> None:
        self.answers = answers or {}
        self.asked: dict[str, Question] = {}

    def number(self, key: str, label: str, default: int = 0, least: int = 0, most: int = 30, detail: str = "") -> int:
        most = max(most, default)
        value = max(least, min(most, self.answers.get(key, default)))
        self.asked[key] = Question(key, label, value, least=least, most=most, detail=detail)
        return value

    def choice(self, key: str, label: str, options: Sequence[str], default: int | None = None) -> int | None:
        value = self.answers.get(key, default)
        self.asked[key] = Question(key, label, value, tuple(options), guessed=default is not None)
        return value
