"""Answering: the chance, its curve, and how the other ways of getting Clout compare."""

from collections.abc import Iterator

import flet as ft

from companion.core.odds.exact import draws_for
from companion.core.text import count, listed
from companion.oblivion.model.words import FACES, title
from companion.oblivion.odds.prospects import Goal, Odds, Prospects
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.odds import parts
from companion.ui.oblivion.odds.question import described

FEWEST_CHARTED = 8
LONGEST_FRACTION = 24
MOST_NAMED = 2
HEADLINE = 72


def headline(seat: Prospects, goal: Goal, symbols: int, moment: str) -> ft.Control:
    """The chance that is asked for or, before any question, that of the likeliest role."""
    draws = seat.gained(symbols)
    if goal.terms:
        odds, words = seat.odds(goal, draws), f"to hold {described(goal)} after drawing {count(draws, 'token')}"
        fraction = str(odds.chance)
        exact = f"Exactly {fraction}" if 1 < len(fraction) <= LONGEST_FRACTION else "Exact"
        detail = "An estimate" if odds.doubt else exact
    else:
        odds, words, detail = _likeliest(seat, draws)
    figure = kit.row(
        # The strut keeps the buttons below in their place from one answer to the next.
        ft.Container(height=HEADLINE, width=0),
        kit.text(parts.written(odds), t.HUGE, t.GOLD, bold=True),
        kit.column(kit.text(words), kit.note(detail), gap=2, expand=True),
    )
    said = kit.spoken(f"Chance: {parts.said(odds)} {words}. {detail}", figure, live=True)
    return kit.panel(kit.note(moment) if moment else None, said, color=t.GOLD_SOFT, gap=0)


def _likeliest(seat: Prospects, draws: int) -> tuple[Odds, str, str]:
    # Any token serves as a translator's roles, so they are no news.
    chances = {face: odds for face, odds in seat.each_role(draws).items() if face not in seat.cards.translated}
    best, worst = (extreme(chances.values(), key=lambda odds: odds.chance) for extreme in (max, min))
    among = "on the next token" if draws == 1 else f"among {count(draws, 'token')} drawn"
    if best == worst:
        return best, f"for the role that you want, {among}", "Each is as likely as the next"

    def roles(odds: Odds) -> str:
        alike = [title(face) for face in chances if chances[face] == odds]
        return listed(alike) if len(alike) <= MOST_NAMED else f"each of {len(alike)} roles"

    return best, f"for {roles(best)}, {among}", f"Lowest: {parts.written(worst, 0)} for {roles(worst)}"


def details(seat: Prospects, goal: Goal, symbols: int) -> ft.Control:
    from companion.ui.oblivion.odds import charts

    draws = seat.gained(symbols)
    curve = _curve(seat, goal, draws)
    translated = any(FACES[kind] in seat.cards.translated for term in goal.terms for kind in term.kinds)
    remarks = " ".join(_remarks(seat, goal, symbols))
    return kit.panel(
        kit.note(remarks) if remarks else None,
        parts.translator_note(seat) if translated else None,
        charts.curve_chart(curve, draws) if len(curve) > 1 else None,
        kit.even(_mark(seat, curve, percent) for percent in (50, 90)),
        parts.estimate_note([seat.odds(goal, draws), *curve]),
    )


def _curve(seat: Prospects, goal: Goal, draws: int) -> list[Odds]:
    """Up to the 90% mark, and a little past the present draw."""
    curve = []
    for odds in seat.curve(goal):
        curve.append(odds)
        if 10 * odds.chance >= 9 and len(curve) > max(FEWEST_CHARTED, draws + 1):
            break
    return curve


def _remarks(seat: Prospects, goal: Goal, symbols: int) -> Iterator[str]:
    if seat.odds(goal, 0).chance:
        yield "The tokens in hand are already enough."
    elif useful := sum(held for held, wanted in zip(seat.hand, goal.wanted, strict=True) if wanted):
        yield f"That counts {count(useful, 'token')} already in hand."
    yield from parts.draw_notes(seat, symbols + seat.cards.extra)


def _mark(seat: Prospects, curve: list[Odds], percent: int) -> ft.Control:
    needed = draws_for([odds.chance for odds in curve], percent)
    if needed is None:
        words = "out of reach" if len(curve) > seat.known.belief.reach else f"over {len(curve) - 1}"
    else:
        words = ("about " if curve[needed].doubt else "") + count(needed, "token")
        words += f" ({count(max(1, needed - 1), 'symbol')})" if needed and seat.cards.extra else ""
    shown = kit.column(kit.note(f"Draws for {percent}%", center=True), kit.text(words, bold=True, center=True), gap=2)
    return kit.spoken(f"Draws needed for {percent}%: {words}", shown)


def other_ways(seat: Prospects, goal: Goal) -> ft.Control:
    one, two = seat.gained(1), seat.gained(2)
    ways = (
        ("Political Influence tile", f"Draw {one}", seat.odds(goal, one)),
        ("Improved tile", f"Draw {two}, discard 1", seat.odds(goal, two, discard=1)),
        ("Targeted Lobbying", f"Draw {two}", seat.odds(goal, two)),
        ("Targeted Lobbying", "Recon for the best one", seat.recon(goal)),
    )
    lines = (
        kit.spoken(
            f"{name}, {how}: {parts.said(odds)}",
            kit.column(
                kit.row(
                    kit.column(kit.text(name), kit.note(how), gap=0, expand=True),
                    kit.text(parts.written(odds), t.LARGE, bold=True),
                ),
                kit.meter(float(odds.chance)),
                gap=t.TIGHT,
            ),
        )
        for name, how, odds in ways
    )
    panel = kit.panel(*lines, parts.estimate_note(odds for *_, odds in ways), gap=t.PAD)
    return kit.column(kit.heading("The same need with an Action"), panel)
