"""Dates as sheets hold them: 2025-01-14, 14.01.2025, 2/3/23, 14 Jan 2025 or a spreadsheet's serial number."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, time, timedelta

from companion.core.errors import BadInput, DateOrder, DayOrMonth
from companion.importing.figures import quoted

FIRST_YEAR, LAST_YEAR = 1971, 2100
NOON = time(12)
"""For a date without a time, so that it is the same day in the next time zone."""

_SERIAL_START = datetime(1899, 12, 30)
_CLOCK = re.compile(r"[ ,t]+(\d{1,2}):(\d\d)(?::\d\d(?:[.,]\d+)?)? ?([ap]m)? ?(?:z|utc|[+-]\d\d:?\d\d)?$")
_FILLER = re.compile(r"^'|^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\W*|(?<=\d)(st|nd|rd|th)\b|(?<=sep)t\b")
_NUMERIC = re.compile(r"(\d{1,2}) ?([./-]) ?(\d{1,2}) ?[./-] ?(?:\d{4}|\d\d)\.?")
_FORMATS = ("%Y %m %d", "%Y %b %d")
_NAMED = [
    form.format(month=month, year=year)
    for form in ("%d {month} {year}", "{month} %d {year}")
    for month in ("%b", "%B")
    for year in ("%Y", "%y")
]


def settled_order(cells: Iterable[str]) -> DateOrder | None:
    """What the file's own dates show: a number over 12 is a day, and dates with dots have the day first."""
    shown: dict[DateOrder, str] = {}
    dotted = False
    for cell in cells:
        if found := _NUMERIC.fullmatch(_split(cell)[0]):
            dotted |= found[2] == "."
            if (int(found[1]) > 12) != (int(found[3]) > 12):
                shown.setdefault("dmy" if int(found[1]) > 12 else "mdy", cell)
    if len(shown) > 1:
        day, month = quoted(shown["dmy"]), quoted(shown["mdy"])
        raise BadInput(f"{day} has the day first and {month} the month. Write every date the same way.")
    return next(iter(shown), "dmy" if dotted else None)


def is_date(cell: str) -> bool:
    """Whether a cell outside a column of dates is one. A bare number is not."""
    return bool(re.search(r"\d\D++\d\d", cell[:80])) and any(_read(cell, order) for order in ("dmy", "mdy"))


def read_date(cell: str, order: DateOrder | None, where: str) -> datetime:
    """In local time."""
    found = list(dict.fromkeys(filter(None, (_read(cell, each) for each in ([order] if order else ["dmy", "mdy"])))))
    if not found:
        raise BadInput(f"{where}: {quoted(cell)} is not a date. Write it as 2025-01-14.")
    if len(found) > 1:
        day_first, month_first = (f"{each.day} {each:%B %Y}" for each in found)
        raise DayOrMonth(f"{where}: {quoted(cell)}", {"dmy": day_first, "mdy": month_first})
    return found[0]


def _split(cell: str) -> tuple[str, time]:
    text = _FILLER.sub("", cell[:80].casefold())
    clock = _CLOCK.search(text)
    if clock is None:
        return text, NOON
    hour, minute = int(clock[1]), int(clock[2])
    if clock[3]:
        hour = hour % 12 + (12 if clock[3] == "pm" else 0)
    # A workbook gives midnight to a date that has no time.
    known = (hour, minute) != (0, 0) and hour < 24 and minute < 60
    return text[: clock.start()], time(hour, minute) if known else NOON


def _read(cell: str, order: str) -> datetime | None:
    text, clock = _split(cell)
    if serial := re.fullmatch(r"(\d{5})(?:[.,]\d*)?", text):
        text = f"{_SERIAL_START + timedelta(int(serial[1])):%Y-%m-%d}"
    if _NUMERIC.fullmatch(text):
        forms = [f"{'%d %m' if order == 'dmy' else '%m %d'} {year}" for year in ("%Y", "%y")]
    else:
        forms = ["%Y%m%d"] if re.fullmatch(r"\d{8}", text) else [*_FORMATS, *_NAMED]
    for form in forms:
        with suppress(ValueError):
            day = datetime.strptime(re.sub(r"[ ,./-]+", " ", text).strip(), form)
            if FIRST_YEAR <= day.year <= LAST_YEAR:
                return datetime.combine(day, clock)
    return None
