"""The day on which a game was played, as it is shown and asked for."""

from collections.abc import Callable
from datetime import date, datetime, timedelta

import flet as ft

from companion.core.errors import BadInput, DayOrMonth
from companion.days import day
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared import form


def read_day(typed: str) -> date:
    from companion.dates import read_date  # Slow to import.

    try:
        found = read_date(typed).date()
    except DayOrMonth as doubt:
        raise BadInput(f"{doubt} Write the month as a word.") from None
    if found > date.today():
        raise BadInput("Choose a day up to today.")
    return found


def ask_day(shell: Shell, at: float, choose: Callable[[float], kit.Action]) -> None:
    """The time of day stays, and with it the order of one evening's games."""
    was = datetime.fromtimestamp(at)

    def move_to(other: date) -> kit.Action:
        return choose(datetime.combine(other, was.time()).timestamp())

    def last_week() -> ft.Control:
        days = [date.today() - timedelta(days=back) for back in range(6)]
        named = dict(zip(days, ("Today", "Yesterday"), strict=False))
        return kit.grid(
            kit.chips(days, was.date(), move_to, lambda each: named.get(each, f"{each:%a} {each.day}")), 3, t.TIGHT
        )

    form.ask(shell, "When was it played?", {"Date": day(at)}, lambda typed: move_to(read_day(typed)), more=[last_week])
