"""What the helper's screens share: choosing a player, and putting the questions that an answer depends on."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeVar

import flet as ft

from companion.oblivion.advice.questions import Question
from companion.oblivion.model.state import Game
from companion.ui.kit import kit
from companion.ui.kit import theme as t

T = TypeVar("T")
Answers = dict[str, int]


def seat_in(args: list[str], game: Game, otherwise: T) -> int | T:
    """The player that a route names."""
    return next((seat for seat in game.seats if str(seat) in args), otherwise)


def segment(label: str, action: kit.Action, selected: bool, name: str | None = None) -> ft.Control:
    """A chip for a row that is shared out evenly, however narrow."""
    words = kit.text(label, t.SMALL, t.ON_ACCENT if selected else t.TEXT, bold=selected, lines=2, center=True)
    color = t.ACCENT if selected else t.RAISED
    return kit.tappable(name or label, words, action, color=color, padding=t.TIGHT, selected=selected)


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
