"""What the fit found."""

from collections.abc import Mapping
from typing import Any

from companion.core.datafiles import read_data

Figures = Mapping[str, float]


def weights() -> dict[str, Any]:
    return read_data("oblivion/fitted")


def weighed(by: Figures, figures: Figures) -> float:
    """What is missing from either counts as 0."""
    return sum([weight * figures.get(name, 0) for name, weight in by.items()])
