"""Scores as people type them: 12, 9.0, 2+3+4 or 20+8-2."""

import re
import unicodedata
from decimal import Decimal

from companion.oblivion.play.moves import MOST

NOTHING = {"", "-", "–", "—", "none"}
NOT_KNOWN = {"n/a", "?"}
YES = {"yes", "y", "x", "true", "✓", "✔", "☑", "wahr", "vrai", "ja", "oui"}
NO = {"no", "n", "false", "☐", "falsch", "faux", "nein", "non"}
LONGEST = 400

_NUMBER = r"[0-9]{1,20}+(?:[.,][0-9]{0,20}+)?+(?:e[+-]?[0-9]{1,2}+)?+"
_SUM = re.compile(rf"[ +-]*+{_NUMBER}(?: *+[+-][ +-]*+{_NUMBER})*+[ +-]*+")
_TERM = re.compile(rf"([ +-]*+)({_NUMBER})")
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


def plain(cell: str) -> str:
    """Without the marks that make a spreadsheet take a cell as a formula or as text."""
    return unicodedata.normalize("NFKC", cell).casefold().replace("−", "-").lstrip("='").strip('" ')


def is_figure(cell: str) -> bool:
    return bool(_SUM.fullmatch(plain(cell)))


def is_blank(cell: str) -> bool:
    return plain(cell) in NOTHING | NOT_KNOWN


def is_absent(cell: str) -> bool:
    """In a player's place. Someone with a question mark was there, and nobody kept their score."""
    return is_blank(cell) and plain(cell) != "?"


def is_sum_formula(cell: str) -> bool:
    """One that no spreadsheet has worked out yet."""
    return cell.casefold().startswith("=sum(")


def terms(cell: str) -> list[Decimal]:
    """Each with its sign. Raises ValueError, whose words follow the cell's in a sentence."""
    if plain(cell) in NOTHING:
        return []
    if len(cell) > LONGEST or not is_figure(cell):
        raise ValueError("is not a number, or a sum such as 2+3+4")
    found = _TERM.findall(plain(cell))
    if any(_THOUSANDS.fullmatch(number) for _, number in found):
        raise ValueError("could be a decimal or thousands. Write it as a plain whole number")
    values = [Decimal(number.replace(",", ".")) * (-1) ** signs.count("-") for signs, number in found]
    if max(map(abs, (*values, sum(values, Decimal())))) > MOST:
        raise ValueError(f"is over {MOST}")
    return values


def whole_terms(cell: str, *, negative: bool = False) -> tuple[int, ...]:
    """A sum with a minus in it comes as one term."""
    values = terms(cell)
    if any(value != value.to_integral_value() for value in values):
        raise ValueError("is not a whole number. Write several values as a sum, such as 2+3")
    if sum(values) < 0 and not negative:
        raise ValueError("is negative")
    return (int(sum(values)),) if min(values, default=0) < 0 else tuple(map(int, values))


def spelled_one_way(cell: str) -> str:
    """For telling whether two cells say the same, such as 1 and 1.0."""
    text = plain(cell)
    return str(Decimal(text.replace(",", ".")).normalize()) if re.fullmatch(_NUMBER, text) else text


def is_ticked(cell: str, *numbers: int) -> bool:
    """Whether it says yes, which any of these numbers does too."""
    if plain(cell) in YES | NO:
        return plain(cell) in YES
    if not (is_blank(cell) or is_figure(cell)) or (value := sum(terms(cell))) not in (0, *numbers):
        raise ValueError("is neither yes nor no. Write yes, x or 1")
    return bool(value)


def quoted(cell: str) -> str:
    return f'"{cell}"' if len(cell) <= 40 else f'"{cell[:39]}…"'
