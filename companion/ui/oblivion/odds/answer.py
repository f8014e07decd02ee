"""Answering: the chance, its curve, the chance of each role, and how the other ways of getting Clout compare."""

from collections.abc import Callable, Iterable
from functools import partial

import flet as ft

from companion.core.odds.exact import draws_for
from companion.core.text import count, listed
from companion.oblivion.model.words import FACES, Face, title
from companion.oblivion.odds.prospects import Goal, Odds, Prospects
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion import pieces
from companion.ui.oblivion.odds import charts
from companion.ui.oblivion.odds.figures import estimate_note, said, written

COLUMNS = 4
LONGEST_FRACTION = 24
MOST_NAMED = 2
HEADLINE = 72


def headline(seat: Prospects, goal: Goal, symbols: int, moment: str) -> ft.Control:
    """The chance that is asked for or, before any question, that of the likeliest role."""
    draws = seat.gained(symbols)
    odds, words, detail = _asked(seat, goal, draws) if goal.terms else _likeliest(seat, draws)
    figure = kit.row(
        # The strut keeps the buttons below in their place from one answer to the next.
        ft.Container(height=HEADLINE, width=0),
        kit.text(written(odds), t.HUGE, t.GOLD, bold=True),
        kit.column(kit.text(words), kit.note(detail), gap=2, expand=True),
    )
    spoken = kit.spoken(f"Chance: {said(odds)} {words}. {detail}", figure, live=True)
    return kit.panel(kit.note(moment) if moment else None, spoken, color=t.GOLD_SOFT, gap=0)


def _asked(seat: Prospects, goal: Goal, draws: int) -> tuple[Odds, str, str]:
    odds = seat.odds(goal, draws)
    amounts = (f"{term.amount} {listed((title(FACES[kind]) for kind in term.kinds), 'or')}" for term in goal.terms)
    words = f"to hold {listed(amounts, 'or' if goal.mode == 'any' else 'and')} after drawing {count(draws, 'token')}"
    exact = f"Exactly {odds.chance}" if 1 < len(str(odds.chance)) <= LONGEST_FRACTION else "Exact"
    return odds, words, "An estimate" if odds.doubt else exact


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

    return best, f"for {roles(best)}, {among}", f"Lowest: {written(worst, 0)} for {roles(worst)}"


def details(seat: Prospects, goal: Goal, symbols: int) -> ft.Control:
    draws = seat.gained(symbols)
    curve = seat.curve(goal, draws)
    useful = sum(held for held, wanted in zip(seat.hand, goal.wanted, strict=True) if wanted)
    in_hand = f"That counts {count(useful, 'token')} already in hand." if useful else ""
    return kit.panel(
        _notes("The tokens in hand are already enough." if curve[0].chance else in_hand, *_unusual(seat, symbols)),
        charts.curve_chart(curve, draws) if len(curve) > 1 else None,
        kit.even(_mark(seat, curve, percent) for percent in (50, 90)),
        estimate_note([seat.odds(goal, draws), *curve]),
    )


def _unusual(seat: Prospects, symbols: int) -> list[str]:
    """What there is to say of a draw."""
    belief, translated = seat.known.belief, [title(face) for face in FACES if face in seat.cards.translated]
    notes = (
        (seat.cards.extra, "Political Clout adds one."),
        (symbols + seat.cards.extra > belief.reach, "The bag and the discards run out."),
        (seat.gained(symbols) > belief.size, "The discards are reshuffled on the way."),
        (translated, f"A translator is active: any token serves as {listed(translated, 'or')}."),
    )
    return [words for applies, words in notes if applies]


def _notes(*sentences: str) -> ft.Control | None:
    return kit.note(" ".join(filter(None, sentences))) if any(sentences) else None


def _mark(seat: Prospects, curve: list[Odds], percent: int) -> ft.Control:
    needed = draws_for((odds.chance for odds in curve), percent)
    if needed is None:
        words = "out of reach" if len(curve) > seat.known.belief.reach else f"over {len(curve) - 1}"
    else:
        words = ("about " if curve[needed].doubt else "") + count(needed, "token")
        words += f" ({count(max(1, needed - 1), 'symbol')})" if needed and seat.cards.extra else ""
    shown = kit.column(kit.note(f"Draws for {percent}%", center=True), kit.text(words, bold=True, center=True), gap=2)
    return kit.spoken(f"Draws needed for {percent}%: {words}", shown)


def role_table(seat: Prospects, symbols: int, ask: Callable[[Face, int], object], text_scale: float) -> ft.Control:
    """The chance of drawing at least 1, 2... of each role. Tapping a figure asks about it."""
    draws = seat.gained(symbols)
    if not draws:
        return kit.note("The bag and the discards are both empty, so nothing can be drawn.")
    columns = {amount: seat.each_role(draws, amount) for amount in range(1, min(draws, COLUMNS) + 1)}

    def line(label: ft.Control | None, cells: Iterable[ft.Control]) -> ft.Control:
        beside = ft.Container(label, width=28 + 58 * min(text_scale, 1.5))
        return kit.row(beside, *(ft.Container(cell, expand=1) for cell in cells), gap=t.TIGHT)

    def role(face: Face) -> ft.Control:
        label = kit.row(pieces.token(face, 24), kit.text(title(face), t.SMALL, lines=1, expand=True), gap=t.TIGHT)
        return line(label, (_cell(face, k, each[face], partial(ask, face, k)) for k, each in columns.items()))

    heads = (kit.note(f"{amount} or more" if draws < COLUMNS else f"{amount}+", center=True) for amount in columns)
    alike = all(len(set(each.values())) == 1 for each in columns.values())
    plain = (_plain_cell(amount, each[FACES[0]]) for amount, each in columns.items())
    return kit.column(
        kit.heading(f"Chance of each role among {count(draws, 'token')} drawn"),
        line(None, heads),
        *([line(kit.text("Each role", t.SMALL), plain)] if alike else map(role, FACES)),
        _notes(*_unusual(seat, symbols)),
        estimate_note(odds for each in columns.values() for odds in each.values()),
        gap=t.TIGHT,
    )


def _cell(face: Face, amount: int, odds: Odds, action: kit.Action) -> ft.Control:
    wash = t.tint(pieces.ROLE_COLORS[face], round(0.06 + 0.3 * float(odds.chance), 2))
    figure = kit.text(written(odds, 0), bold=2 * odds.chance >= 1, center=True)
    return kit.tappable(f"At least {amount} {title(face)}: {said(odds, 0)}", figure, action, color=wash, padding=0)


def _plain_cell(amount: int, odds: Odds) -> ft.Control:
    figure = kit.text(written(odds, 0), bold=2 * odds.chance >= 1, center=True)
    cell = kit.panel(figure, color=t.RAISED, padding=ft.Padding.symmetric(vertical=t.PAD))
    return kit.spoken(f"At least {amount} of a given role: {said(odds, 0)}", cell)


def other_ways(seat: Prospects, goal: Goal) -> ft.Control:
    ways = list(seat.by_an_action(goal))
    lines = (
        kit.spoken(
            f"{name}, {how}: {said(odds)}",
            kit.column(
                kit.row(
                    kit.column(kit.text(name), kit.note(how), gap=0, expand=True),
                    kit.text(written(odds), t.LARGE, bold=True),
                ),
                kit.meter(float(odds.chance)),
                gap=t.TIGHT,
            ),
        )
        for name, how, odds in ways
    )
    panel = kit.panel(*lines, estimate_note(odds for *_, odds in ways), gap=t.PAD)
    return kit.column(kit.heading("The same need with an Action"), panel)
