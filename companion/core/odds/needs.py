"""What someone hopes to draw, such as `survey>=2,warfare+trade>=1`. A kind of token is its place in a bag."""

import operator
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from companion.core.errors import BadInput
from companion.core.text import quoted, tidy

MOST_TOKENS = 1000
MOST_TERMS = 30

Relation = Literal[">=", "<=", "="]
_RELATIONS: dict[str, Relation] = {">=": ">=", "≥": ">=", "<=": "<=", "≤": "<=", "=": "=", "==": "="}
_WORDS = {">=": "at least", "<=": "at most", "=": "exactly"}
_TESTS = {">=": operator.ge, "<=": operator.le, "=": operator.eq}
_TERM = re.compile(r"([^<>=≥≤!]+)([<>=≥≤!][<>=\s]*+)([^<>=≥≤!]+)")


class Clause(NamedTuple):
    """How many tokens of these kinds, added together."""

    kinds: tuple[int, ...]
    relation: Relation
    amount: int

    def holds(self, drawn: int) -> bool:
        return bool(_TESTS[self.relation](drawn, self.amount))

    def subject(self, names: Sequence[str]) -> str:
        return " + ".join(names[kind].title() for kind in self.kinds)


class Need(NamedTuple):
    """All of the terms, or one of them. All of none is certain, and one of none is impossible."""

    terms: tuple[Clause, ...]
    any_one: bool = False

    def met(self, amounts: Sequence[int]) -> bool:
        """`amounts` has the number drawn for each term."""
        return (any if self.any_one else all)(map(Clause.holds, self.terms, amounts))

    def described(self, names: Sequence[str]) -> str:
        parts = (f"{_WORDS[term.relation]} {term.amount} {term.subject(names)}" for term in self.terms)
        return (" or " if self.any_one else " and ").join(parts)


def _count(text: str, field: str) -> int:
    digits = tidy(text)
    if re.fullmatch(r"[-−]\s*[0-9]+", digits):
        raise BadInput(f"{field}: a count cannot be negative, and {quoted(digits)} is.")
    if not re.fullmatch(r"[0-9]+", digits):
        raise BadInput(f"{field}: {quoted(digits)} is not a whole number.")
    if len(digits) > 18:
        raise BadInput(f"{field}: {quoted(digits)} is too large. A bag holds {MOST_TOKENS:,} tokens at most.")
    return int(digits)


def read_bag(text: str, names: Sequence[str], field: str) -> tuple[int, ...]:
    """Counts joined by commas, one for each name."""
    parts = text.split(",")
    if len(parts) != len(names):
        raise BadInput(f"{field}: give {len(names)} counts, for {', '.join(names)}. This has {len(parts)}.")
    bag = tuple(_count(part, f"{field}, {name}") for part, name in zip(parts, names, strict=True))
    if sum(bag) > MOST_TOKENS:
        raise BadInput(f"{field}: a bag holds {MOST_TOKENS:,} tokens at most, and this has {sum(bag):,}.")
    return bag


def read_need(text: str, names: Sequence[str], field: str, any_one: bool = False) -> Need:
    parts = text.split(",")
    if len(parts) > MOST_TERMS:
        raise BadInput(f"{field}: {MOST_TERMS} terms at most, and this has {len(parts)}.")
    return Need(tuple(_term(tidy(part), names, field) for part in parts), any_one)


def _term(text: str, names: Sequence[str], field: str) -> Clause:
    found = _TERM.fullmatch(text)
    relation = _RELATIONS.get("".join(found[2].split())) if found else None
    if found is None or relation is None:
        raise BadInput(
            f'{field}: {quoted(text)} is not a term. Use >=, <= or =, as in "{names[0]}>=2" with its quotes.'
        )
    roles = [word.strip().casefold() for word in found[1].split("+")]
    for role in roles:
        if role not in names:
            raise BadInput(f"{field}: unknown role {quoted(role)}. The roles on tokens are {', '.join(names)}.")
        if roles.count(role) > 1:
            raise BadInput(f"{field}: {quoted(text)} names {role} twice.")
    return Clause(tuple(map(names.index, roles)), relation, _count(found[3], field))
