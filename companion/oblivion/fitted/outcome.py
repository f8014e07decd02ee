"""The fitted function: each player's points at the end, give or take what all of them will gain alike.

It is a sum of terms, so a choice is worth the terms that it adds, and those are also the reasons for it.
A term's weight depends on its player's traits. One that the fit never met counts as 0.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import exp, log, sqrt
from statistics import fmean
from typing import NamedTuple

from companion.core.model import put
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.fitted.weights import Figures, weighed, weights
from companion.oblivion.model import cards
from companion.oblivion.model.effects import Most
from companion.oblivion.model.state import Agenda, Row, printed
from companion.oblivion.play import in_force, steps

SeatPoints = tuple[float, ...]
"""For each seat."""
TILE = "tile:improved"


class Term(NamedTuple):
    seat: int
    key: str
    size: float


def weights_of(term: Term) -> Figures:
    found: Figures = weights()["terms"].get(term.key, {})
    return found


def points(sides: Sides, terms: Iterable[Term]) -> SeatPoints:
    total = [0.0] * len(sides)
    for term in terms:
        total[term.seat] += term.size * weighed(weights_of(term), sides[term.seat].traits)
    return tuple(total)


def spread_figures(sides: Sides) -> Figures:
    later, untold = fmean(side.later for side in sides), fmean(side.traits.get("untold", 0) for side in sides)
    return {"one": 1, "later": later, "root": sqrt(later), "untold": untold, "untold later": untold * sqrt(later)}


def spread(sides: Sides) -> float:
    """How many points of lead make a win e times as likely as not."""
    return weighed(weights()["spread"], spread_figures(sides))


def lead(ends: SeatPoints, seat: int, spread: float) -> float:
    """Over the best-placed opponent, and a little less for each other who is close."""
    others = [*ends[:seat], *ends[seat + 1 :]]
    best = max(others)
    return ends[seat] - best - spread * log(sum([exp((other - best) / spread) for other in others]))


def chances(ends: SeatPoints, spread: float) -> SeatPoints:
    odds = [exp((end - max(ends)) / spread) for end in ends]
    return tuple(each / sum(odds) for each in odds)


def as_known(card: Agenda) -> Agenda:
    """A promo card, which self-play lacks, counts as one that nobody has named. All "most ..." cards work alike."""
    agenda = printed(card)
    return Agenda() if agenda and agenda.needs and not agenda.having(Most) else card


# The terms


def gained(sides: Sides, seat: int, what: str, amount: float = 1) -> list[Term]:
    """What is of use only in turns to come: "clout", a "card" drawn, "cards given", or a technology by its key."""
    later = sides[seat].later
    return [
        Term(seat, f"{what} soon", amount * min(later, 2) / 2),
        Term(seat, f"{what} later", amount * min(later, 8) / 4),
    ]


def standing(sides: Sides, active: Row, upcoming: Row) -> list[Term]:
    terms = [term for card in active if card for term in lasting(sides, card)] + waiting(sides, upcoming)
    for seat, side in enumerate(sides):
        terms += [Term(seat, "points", side.points), Term(seat, "empire", 1), *gained(sides, seat, "empire")]
        terms += [Term(seat, f"owns {key}", min(side.later, 8) / 4) for key in side.techs]
    return terms


def margin(sides: Sides, seat: int, most: Most) -> int:
    tallies = [side.tallies.get(most.of, 0) for side in sides]
    own = tallies.pop(seat)
    return own - max(tallies) or int(own > 0 and sides[seat].wins_ties)


def lasting(sides: Sides, card: Agenda) -> list[Term]:
    """Of an Active Agenda."""
    card = as_known(card)
    agenda, terms = printed(card), []
    for seat, side in enumerate(sides):
        turns = min(side.later, 6) / 4
        terms.append(Term(seat, f"active {card.number}", turns))
        if agenda and agenda.look in ("resources", "arrows"):
            terms.append(Term(seat, f"active {agenda.look}", turns))
        if card.resource:
            size = turns * min(2, side.slots.count(card.resource))
            terms += [Term(seat, "resource", size), Term(seat, f"resource {card.number}", size)]
        for most in agenda.having(Most) if agenda else ():
            ahead = max(-2, min(2, margin(sides, seat, most)))
            terms += [Term(seat, "points", side.playing and ahead > 0), *gained(sides, seat, f"most by {ahead}")]
    return terms


def waiting(sides: Sides, upcoming: Row) -> list[Term]:
    """An Upcoming "most ..." Agenda is a prize for whoever leads."""
    mosts = (most for card in in_force.named(upcoming) for most in card.having(Most))
    leaders = [seat for most in mosts for seat in range(len(sides)) if margin(sides, seat, most) > 0]
    return [term for seat in leaders for term in gained(sides, seat, "most waiting")]


def bonus(sides: Sides, seat: int, number: int | None) -> list[Term]:
    """Without its Clout, which a plan counts by itself."""
    # Cards with the same bonus share their weights.
    name = " ".join(step.text for step in cards.agendas()[number].bonus) if number else "unknown"
    if number and number in sides[seat].ready:
        name = "Flip a planet" * sides[seat].ready[number]
    terms = [Term(seat, f"bonus: {name}", 1), *gained(sides, seat, f"bonus: {name}")] if name else []
    tried = steps.bonus_tried(number)
    for other, side in enumerate(sides):
        if tried.improves and other == seat and not side.improved:
            terms += gained(sides, seat, TILE)
        if tried.downgrades and other != seat and side.improved:
            terms += gained(sides, other, TILE, -1)
    return terms


def annexed(sides: Sides, seat: int, worth: int | None) -> list[Term]:
    """With turns to come, it might have been flipped anyway."""
    if worth is None:
        return [Term(seat, "annex unseen", 1), *gained(sides, seat, "annex unseen")]
    return [Term(seat, "points", worth), *gained(sides, seat, "annex"), *gained(sides, seat, "annex worth", worth)]


def bought(sides: Sides, seat: int, key: str, worth: int) -> list[Term]:
    if key == TILE:
        return gained(sides, seat, TILE)
    return [Term(seat, "points", worth), *gained(sides, seat, "tech"), *gained(sides, seat, key)]


def with_more(sides: Sides, seat: int, kinds: Sequence[str]) -> Sides:
    """With one more for the "most ..." Agendas of each of these: a planet type, or "permanents"."""
    tallies = Counter(sides[seat].tallies)
    new_types = {kind for kind in kinds if kind != "permanents" and not tallies[kind]}
    tallies.update([*kinds, *["types"] * len(new_types)])
    return put(sides, seat, replace(sides[seat], tallies=tallies))
