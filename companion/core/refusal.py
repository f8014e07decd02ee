"""Why a move was not made."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Refusal:
    rule: str
    """The key of the rule in the game's reference."""
    message: str
    possible: bool = True
    """Whether the result could exist on a real table, so that "Do it anyway" may be offered."""


class Refused(Exception):
    def __init__(self, *refusals: Refusal) -> None:
        super().__init__(" ".join(refusal.message for refusal in refusals))
        self.refusals = refusals
        self.possible = all(refusal.possible for refusal in refusals)


def cannot(message: str) -> Refused:
    """For what no rule of the game forbids, and the app cannot do."""
    return Refused(Refusal("", message, possible=False))
