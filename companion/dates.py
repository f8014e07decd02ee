"""Dates as people and spreadsheets write them: 2025-01-14, 14.01.2025, 2/3/23, 14 Jan 25 or a serial number."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta
from functools import lru_cache

from dateutil.parser import parse

from companion.core.errors import BadInput, DateOrder, DayOrMonth
from companion.core.text import quoted

EARLIEST, LATEST = datetime(1971, 1, 1), datetime(2101, 1, 1)
EPOCH = datetime(1899, 12, 30)
"""From which serial numbers count, unless a workbook says otherwise."""
ORDERS: tuple[DateOrder, ...] = ("dmy", "mdy")
_TWO_WAYS = re.compile(r"(?<![\d:./-])(\d\d?) ?([./ -]) ?\d\d? ?\2 ?\d\d")
_DEFAULTS = (datetime(2000, 1, 1), datetime(2004, 3, 2))


def read_date(text: str, order: DateOrder | None = None, epoch: datetime = EPOCH) -> datetime:
    """In local time. Without a time it is noon, which is the same day in the next time zone."""
    order = order or settled_order([text])
    found = {each: day for each in ([order] if order else ORDERS) if (day := _read(text, each, epoch))}
    if not found:
        raise BadInput(f"{quoted(text)} is not a date. Write it as 14 Jan 2025 or 2025-01-14.")
    if len(set(found.values())) > 1:
        raise DayOrMonth(quoted(text), {each: f"{day.day} {day:%B %Y}" for each, day in found.items()})
    day = found.popitem()[1]
    return day if day.hour or day.minute else day.replace(hour=12)


def settled_order(texts: Iterable[str]) -> DateOrder | None:
    """What a file's own dates show: a number over 12 is a day, and dates with dots have the day first."""
    shown: dict[DateOrder, str] = {}
    dotted = False
    for text in dict.fromkeys(texts):
        if numbers := _TWO_WAYS.search(text):
            dotted |= numbers[2] == "."
            if len(orders := [order for order in ORDERS if _read(text, order, EPOCH)]) == 1:
                shown.setdefault(orders[0], quoted(text))
    if len(shown) > 1:
        raise BadInput(f"{shown['dmy']} has the day first and {shown['mdy']} the month. Write every date the same way.")
    return next(iter(shown), "dmy" if dotted else None)


def is_date(text: str) -> bool:
    """Of a cell outside a column of dates, where a bare number is none."""
    return bool(re.search(r"\d\D++\d\d", text[:80])) and any(_read(text, order, EPOCH) for order in ORDERS)


@lru_cache(4096)
def _read(text: str, order: DateOrder, epoch: datetime) -> datetime | None:
    text = re.sub("[年月]", "-", text).replace("日", " ").strip("' .")
    if serial := re.fullmatch(r"(\d{5})([.,]\d*)?", text):
        text = str(epoch + timedelta(int(serial[1])))
    numbers = _TWO_WAYS.search(text)
    day_first = bool(numbers) and order == "dmy"
    try:
        # dateutil takes what is missing from its default, and swaps a day and a month that do not fit.
        day, again = (parse(text[:80], default=each, dayfirst=day_first, ignoretz=True) for each in _DEFAULTS)
    except (ValueError, ArithmeticError):
        return None
    swapped = numbers and int(numbers[1]) != (day.day if day_first else day.month)
    return day if day == again and not swapped and EARLIEST <= day < LATEST else None
