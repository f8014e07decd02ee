"""Scores as people type them: 12, 9.0, 2+3+4 or 20+8-2."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache

from companion.oblivion.play.moves import MOST_COUNTED

NOTHING = {"", "-", "–", "—", "none"}
YES = {"yes", "y", "x", "true", "✓", "✔", "☑", "wahr", "vrai", "ja", "oui"}
NO = {"no", "n", "false", "☐", "falsch", "faux", "nein", "non"}
LONGEST = 400

_NUMBER = r"[0-9]{1,20}+(?:[.,][0-9]{0,20}+)?+(?:e[+-]?[0-9]{1,2}+)?+"
_SUM = re.compile(rf"[ +-]*+{_NUMBER}(?: *+[+-][ +-]*+{_NUMBER})*+[ +-]*+")


@lru_cache(4096)
def plain(cell: str) -> str:
    """Without the marks that make a spreadsheet take a cell as a formula or as text."""
    return unicodedata.normalize("NFKC", cell).casefold().replace("−", "-").lstrip("='").strip('" ')


def is_blank(cell: str) -> bool:
    return plain(cell) in {*NOTHING, "n/a", "?"}


@lru_cache(4096)
def is_figure(cell: str) -> bool:
    """Whether it could be a score, which a year or a date cannot."""
    try:
        return bool(terms(cell))
    except ValueError:
        return False


def is_absent(cell: str) -> bool:
    """In a player's place. Someone with a question mark was there, and nobody kept their score."""
    return is_blank(cell) and cell != "?"


def value(cell: str) -> Decimal:
    """0 for what is no figure."""
    return sum(terms(cell) if is_figure(cell) else (), Decimal())


def terms(cell: str) -> list[Decimal]:
    """Each with its sign. Raises ValueError, whose words follow the cell's in a sentence."""
    if plain(cell) in NOTHING:
        return []
    if len(cell) > LONGEST or not _SUM.fullmatch(plain(cell)):
        raise ValueError("is not a number, or a sum such as 2+3+4")
    found = re.findall(rf"([ +-]*+)({_NUMBER})", plain(cell))
    if any(re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", number) for _, number in found):
        raise ValueError("could be a decimal or thousands. Write it as a plain whole number")
    values = [Decimal(number.replace(",", ".")) * (-1) ** signs.count("-") for signs, number in found]
    if max(map(abs, (*values, sum(values, Decimal())))) > MOST_COUNTED:
        raise ValueError(f"is over {MOST_COUNTED}")
    return values


def whole_terms(cell: str, *, negative: bool = False) -> tuple[int, ...]:
    """A sum with a minus in it comes as one term."""
    values = terms(cell)
    if any(value != value.to_integral_value() for value in values):
        raise ValueError("is not a whole number. Write several values as a sum, such as 2+3")
    if sum(values) < 0 and not negative:
        raise ValueError("is negative")
    return (int(sum(values)),) if min(values, default=0) < 0 else tuple(map(int, values))


def place(cell: str) -> int | None:
    """Such as 2, #2 or 2nd."""
    found = re.fullmatch(r"#?([1-9][0-9]?)(st|nd|rd|th|[.,]0*)?", plain(cell))
    return int(found[1]) if found else None


def is_ticked(cell: str, *numbers: int) -> bool:
    """Whether it says yes, which any of these numbers does too."""
    if not (plain(cell) in YES | NO or is_blank(cell) or (is_figure(cell) and value(cell) in (0, *numbers))):
        raise ValueError("is neither yes nor no. Write yes, x or 1")
    return plain(cell) in YES or bool(value(cell))
