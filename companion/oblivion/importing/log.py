"""What a file of past games holds."""

from dataclasses import dataclass, field

from companion.oblivion.score.past import PastGame

MOST_RANKED = 1000
"""Of one game that is read. It can be ranked, though only one that the box seats can be kept."""


@dataclass
class PlayLog:
    games: list[PastGame] = field(default_factory=list)
    other_games: int = 0
    """How many plays are not of Eminent Domain."""
    warnings: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Why each play that could not be read was not."""
    code_page: str = ""
    """The one that was taken, where another would have given other letters."""

    def cut(self, text: str, longest: int, what: str) -> str:
        if len(text) > longest:
            self.warnings.append(f"{what} is cut to {longest:,} characters.")
        return text[:longest]
