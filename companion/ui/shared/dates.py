"""The day on which a game was played, as it is shown and asked for."""

import contextlib
from collections.abc import Callable
from datetime import date, datetime, timedelta
from functools import partial

import flet as ft

from companion.core.errors import BadInput
from companion.store.days import day
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared import form

EARLIEST = date(1971, 1, 1)
_SPELLINGS = ("%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y")


def read_day(typed: str) -> date:
    """A date with slashes and the year last is not read, because it is another day in another country."""
    words = " ".join(typed.replace(",", " ").split())
    for spelling in _SPELLINGS:
        with contextlib.suppress(ValueError):
            found = datetime.strptime(words, spelling).date()
            break
    else:
        raise BadInput("Write the date as 14 Jan 2025, or as 2025-01-14.")
    if not EARLIEST <= found <= date.today():
        raise BadInput(f"Choose a day from {EARLIEST.year} up to today.")
    return found


def ask_day(shell: Shell, at: float, choose: Callable[[float], kit.Action]) -> None:
    """The time of day stays, and with it the order of one evening's games."""
    was = datetime.fromtimestamp(at)

    def move_to(other: date) -> kit.Action:
        return choose(datetime.combine(other, was.time()).timestamp())

    def last_week() -> ft.Control:
        days = [date.today() - timedelta(days=back) for back in range(6)]
        labels = ["Today", "Yesterday", *(f"{each:%a} {each.day}" for each in days[2:])]
        chips = [
            kit.chip(label, partial(move_to, each), each == was.date())
            for label, each in zip(labels, days, strict=True)
        ]
        return kit.grid(chips, 3, t.TIGHT)

    form.ask(shell, "When was it played?", {"Date": day(at)}, lambda typed: move_to(read_day(typed)), more=[last_week])
