"""Exact odds of drawing from a bag whose contents are known, and which holds as many tokens as are drawn.

Hands are counted, never listed. The counts for every size of hand travel together as one large integer, a polynomial
with `width` bits to each coefficient, so one pass gives the whole curve.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import comb, prod

from companion.core.errors import BadInput
from companion.core.odds.needs import Clause, Need

MOST_STEPS = 5_000_000
"""The limit of work. A step is about a microsecond on a laptop."""
_ALWAYS_QUICK = 42
"""No question about so few tokens, of six kinds, comes near the limit."""

Group = tuple[tuple[bool, ...], int]
"""Tokens that the need cannot tell apart: whether each term counts them, and how many there are."""


class TooMuchWork(BadInput):
    """The exact answer would take too long, or too much memory."""


def chance(bag: Sequence[int], draws: int, need: Need) -> Fraction:
    hands, width = _hands(bag, draws, need)
    return _share(hands >> (width * draws), comb(sum(bag), draws), need)


def curve(bag: Sequence[int], most: int, need: Need) -> list[Fraction]:
    """The chance with no draws, with one, and so on up to `most`."""
    hands, width = _hands(bag, most, need)
    counts = ((hands >> (width * draws)) & _ones(width) for draws in range(most + 1))
    return [_share(count, comb(sum(bag), draws), need) for draws, count in enumerate(counts)]


def spread(bag: Sequence[int], draws: int, term: Clause) -> list[Fraction]:
    """The chance of drawing none of a term's tokens, exactly one, and so on."""
    size, good = sum(bag), sum(bag[kind] for kind in term.kinds)
    hands = (comb(good, got) * comb(size - good, draws - got) for got in range(min(good, draws) + 1))
    return [Fraction(count, comb(size, draws)) for count in hands]


def draws_for(chances: Iterable[Fraction], percent: int) -> int | None:
    """The fewest draws that give this chance, if any on the curve do."""
    return next((draws for draws, each in enumerate(chances) if 100 * each >= percent), None)


def percentage(share: Fraction | float, places: int = 1) -> str:
    """Rounded, but never to 0% or 100% unless it is."""
    if share in (0, 1):
        return f"{int(share):.0%}"
    step = 10.0 ** -(places + 2)
    if share < step:
        return f"<{step:.{places}%}"
    return f">{1 - step:.{places}%}" if share > 1 - step else f"{float(share):.{places}%}"


def _share(hands: int, all_hands: int, need: Need) -> Fraction:
    return Fraction(all_hands - hands if need.any_one else hands, all_hands)


def _groups(bag: Sequence[int], need: Need) -> list[Group]:
    groups: dict[tuple[bool, ...], int] = {}
    for kind, copies in enumerate(bag):
        if copies:
            counted = tuple([kind in term.kinds for term in need.terms])
            groups[counted] = groups.get(counted, 0) + copies
    # Finishing one term before starting on the next keeps the fewest of them open.
    return sorted(groups.items(), reverse=True)


def _ones(bits: int) -> int:
    return (1 << bits) - 1


def _accepted(term: Clause, size: int, negated: bool) -> int:
    """Bit n is set if n of the term's `size` tokens will do."""
    every = (2 << size) - 1
    exactly = 1 << min(term.amount, size + 1)
    bits = every & (exactly if term.relation == "=" else -exactly if term.relation == ">=" else 2 * exactly - 1)
    return every ^ bits if negated else bits


def _hands(bag: Sequence[int], most: int, need: Need) -> tuple[int, int]:
    """The polynomial of the hands that meet every term or, if one term is enough, fail every term, and its width.

    A state has a field for each term, whose bit n says that n more of its tokens will do. Drawing shifts the field,
    so hands with the same future share a state, and an empty field is a dead end.
    """
    size = sum(bag)
    groups = _groups(bag, need)
    left = [sum(bag[kind] for kind in term.kinds) for term in need.terms]
    width = comb(size, min(most, size // 2)).bit_length()
    if size > _ALWAYS_QUICK:
        _check_work(groups, need, left, most, width)
    places = range(0, (size + 2) * len(left), size + 2)
    # Adding `full` carries into a field's guard bit unless the field is empty.
    guards = sum(1 << (place + size + 1) for place in places)
    full = guards - (guards >> (size + 1))
    fields = zip(need.terms, left, places, strict=True)
    start = sum(_accepted(term, tokens, need.any_one) << place for term, tokens, place in fields)
    states, keep = {start: 1}, _ones(width * (most + 1))
    for counted, copies in groups:
        moving = still = 0
        for at, place in enumerate(places):
            if counted[at]:
                left[at] -= copies
                moving |= _ones(left[at] + 1) << place
            else:
                still |= _ones(left[at] + 1) << place
        choices = [(taken, comb(copies, taken), taken * width) for taken in range(min(copies, most) + 1)]
        after: dict[int, int] = {}
        for state, hands in states.items():
            rest = state & still
            for taken, ways, shift in choices:
                reached = (state >> taken) & moving | rest
                if (reached + full) & guards == guards:
                    after[reached] = after.get(reached, 0) + (hands * ways << shift)
        states = {state: kept for state, hands in after.items() if (kept := hands & keep)}
    return sum(hands for state, hands in states.items() if (state + full) & guards == guards), width


def _check_work(groups: list[Group], need: Need, sizes: list[int], most: int, width: int) -> None:
    """Bound the work before any is done, so that a refusal comes at once."""
    steps, states, seen, left = 0, 1, 0, list(sizes)
    for counted, copies in groups:
        choices, seen = min(copies, most) + 1, seen + copies
        words = (min(seen, most) + 1) * width // 30
        left = [rest - copies * counts for rest, counts in zip(left, counted, strict=True)]
        futures = prod(
            min(size - rest + 1, most + 1, term.amount + 2, rest + 3) if rest else 1
            for term, size, rest in zip(need.terms, sizes, left, strict=True)
        )
        steps += states * choices * (1 + words * (min(copies, width) // 30 + 4) // 1000)
        states = min(states * choices, futures)
        steps += states * words // 12  # Keeping them counts too, which bounds the memory.
    if steps > MOST_STEPS:
        raise TooMuchWork(f"The exact odds could take {steps:,} steps, and the limit is {MOST_STEPS:,}.")
