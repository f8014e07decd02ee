"""What the helper's screens share: choosing a player, and putting the questions that an answer depends on."""

from collections.abc import Callable, Iterable
from functools import partial

import flet as ft

from companion.oblivion.advice.questions import Question
from companion.oblivion.model.state import Game
from companion.ui.kit import kit
from companion.ui.kit import theme as t

Answers = dict[str, int]


def seat_in(args: list[str], game: Game) -> int | None:
    """The player that a route names."""
    return next((seat for seat in game.seats if str(seat) in args), None)


def segment(label: str, action: kit.Action, selected: bool, name: str | None = None) -> ft.Control:
    """A chip for a row that is shared out evenly, however narrow."""
    words = kit.text(label, t.SMALL, t.ON_ACCENT if selected else t.TEXT, bold=selected, lines=2, center=True)
    color = t.ACCENT if selected else t.RAISED
    return kit.tappable(name or label, words, action, color=color, padding=t.TIGHT, selected=selected)


def tile(label: str, mark: ft.Control, action: kit.Action, selected: bool | None = None, name: str = "") -> ft.Control:
    face = kit.column(mark, kit.text(label, t.TINY, bold=bool(selected), center=True), gap=2, center=True)
    color, outline = (t.ACCENT_SOFT, t.ACCENT) if selected else (t.PANEL, None)
    return kit.tappable(
        name or label, face, action, color=color, outline=outline, padding=2, height=56, selected=selected
    )


def players(game: Game, chosen: int, choose: Callable[[int], object]) -> ft.Control:
    chips = (
        kit.seat_chip(seat, game.name(seat), partial(choose, seat), seat == chosen, f"For {game.name(seat)}")
        for seat in game.seats
    )
    return kit.even(chips, t.TIGHT)


def questions(asked: Iterable[Question], answers: Answers) -> list[ft.Control]:
    return [_question(question, partial(answers.__setitem__, question.key)) for question in asked]


def _question(question: Question, answer: Callable[[int], None]) -> ft.Control:
    if not question.options:
        return kit.stepper(
            question.label,
            question.value or 0,
            lambda value: partial(answer, value),
            least=question.least,
            most=question.most,
            detail=question.detail,
        )
    options = [
        segment(option, partial(answer, place), place == question.value, f"{question.label} {option}")
        for place, option in enumerate(question.options)
    ]
    columns = 3 if len(options) in (5, 6) else min(4, len(options))
    return kit.panel(kit.text(question.label), kit.grid(options, columns, t.TIGHT))
