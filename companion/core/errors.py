"""The errors that users are meant to read."""

from collections.abc import Mapping
from typing import Literal

DateOrder = Literal["dmy", "mdy"]


class BadInput(ValueError):
    """Something a user typed, chose or handed in cannot be used. The message says why, in plain words."""


class DayOrMonth(BadInput):
    """A date that reads two ways, with nothing in its file to settle which."""

    def __init__(self, written: str, readings: Mapping[DateOrder, str]) -> None:
        super().__init__(f"{written} could be {readings['dmy']} or {readings['mdy']}.")
        self.readings = readings
