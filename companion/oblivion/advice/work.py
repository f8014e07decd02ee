"""Work that can be paused, because one event loop serves every phone."""

from collections.abc import Generator
from typing import TypeVar, cast

T = TypeVar("T")
Work = Generator[None, None, T]
"""Pauses after each plan that it tries, and returns its result."""


def finish(work: Work[T]) -> T:
    """Without a pause."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        return cast("T", done.value)
