"""Small helpers for sentences and players' names."""

import unicodedata
from collections.abc import Collection, Iterable, Sequence

from companion.core.errors import BadInput

MAX_NAME = 24
_DIRECTION_MARKS = dict.fromkeys((0x061C, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)))
"""Unseen, and able to turn round the rest of a line."""
UNSEEN = _DIRECTION_MARKS | dict.fromkeys((*range(0x0A), *range(0x0B, 0x20), *range(0x7F, 0xA0)))
"""With every control character but the end of a line, for `str.translate`."""


def count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def signed(number: int) -> str:
    return f"+{number}" if number >= 0 else f"−{-number}"


def continued(sentence: str) -> str:
    """For after a colon."""
    return sentence[:1].lower() + sentence[1:]


def capital(words: str) -> str:
    """For the start of a sentence."""
    return words[:1].upper() + words[1:]


def listed(items: Iterable[str], joiner: str = "and") -> str:
    *first, last = list(items) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def at_most(lines: Sequence[str], most: int, noun: str) -> list[str]:
    """The first few, and a sentence on the rest."""
    return [*lines[:most], f"And {count(len(lines) - most, f'more {noun}')}."] if lines[most:] else [*lines]


def quoted(words: str) -> str:
    """Something out of a user's file, for a message."""
    return f'"{words}"' if len(words) <= 40 else f'"{words[:39]}…"'


def tidy(name: str) -> str:
    """One spelling for a name: composed accents, single spaces, no control characters or direction marks."""
    spaced = " ".join(unicodedata.normalize("NFC", name.translate(_DIRECTION_MARKS)).split())
    if spaced.isprintable():
        return spaced
    return "".join(letter for letter in spaced if unicodedata.category(letter) not in ("Cc", "Cs")).strip()


def player_names(names: Sequence[str]) -> tuple[str, ...]:
    """Tidy the names of one table, and refuse any that is empty, too long or repeated."""
    tidied = tuple(tidy(name) for name in names)
    for seat, name in enumerate(tidied):
        if not name:
            raise BadInput(f"Seat {seat + 1} needs a name.")
        if len(name) > MAX_NAME:
            raise BadInput(f"The name in seat {seat + 1} is too long: {MAX_NAME} characters at most.")
        if name.casefold() in (other.casefold() for other in tidied[:seat]):
            raise BadInput(f"Two players are called {name}. Give each a name of their own.")
    return tidied


def read_counts(text: str, names: Collection[str], what: str, option: str) -> dict[str, int]:
    """Read "fighter=2,cruiser=1". A count of over four digits is cut to them, so the caller must have a lower limit."""
    counts: dict[str, int] = {}
    for term in filter(str.strip, text.lower().split(",")):
        name, _, number = map(str.strip, term.partition("="))
        if name not in names:
            raise BadInput(f"{option}: {name[:40]!r} is not a {what}. The {what}s are {listed(names)}.")
        if name in counts:
            raise BadInput(f"{option}: {name} is given twice.")
        if not (number.isascii() and number.isdecimal()):
            raise BadInput(f"{option}: {name} needs a whole number, as in {name}=2.")
        counts[name] = int(number.lstrip("0")[:4] or 0)
    return counts
