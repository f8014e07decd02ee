"""Ranked declarations and plans, as the advice and the calculator both show them."""

from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.core.text import count
from companion.oblivion.advice.advice import Declaration
from companion.oblivion.advice.plans import Plan
from companion.oblivion.advice.questions import Inquiry, Question
from companion.oblivion.advice.ranking import Ranked, figure
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.helper import parts

AT_FIRST, MORE = 6, 20
HEURISTIC = "Figures are a heuristic: Influence gained on the best-placed opponent."
_STANDINGS = {
    "certain": "Certain with your own symbols",
    "forced": "Certain, but it can force out your Clout",
    "support": "Needs support",
}
_UP_FRONT = ("boost", "clout", "most")
"""Questions that change what is legal. The rest only change the order."""


def suggestion(title: str, lines: Sequence[str], worth: float, button: ft.Control | None, best: bool) -> ft.Control:
    ink = t.GOOD if round(worth, 1) > 0 else t.BAD if round(worth, 1) < 0 else t.MUTED
    score = kit.column(
        kit.text(figure(worth), t.LARGE, ink, bold=True),
        kit.text("Best", t.TINY, t.GOLD, bold=True) if best else None,
        gap=0,
        center=True,
    )
    words = kit.column(kit.text(_sentence(title), bold=True), *map(kit.note, lines), gap=2, expand=True)
    told = f"{'Best: ' * best}{_sentence(title)}. About {figure(worth)} Influence. {' '.join(lines)}"
    wide_enough = ft.Stack([ft.Container(width=40), score], alignment=ft.Alignment.CENTER)
    face = kit.spoken(told, kit.row(wide_enough, words), expand=True)
    return ft.Container(
        kit.row(face, button), bgcolor=t.GOLD_SOFT if best else t.PANEL, border_radius=t.RADIUS, padding=t.GAP
    )


def take(label: str, what: str, action: kit.Action, best: bool) -> ft.Control:
    words = kit.text(label.replace(" ", "\n"), t.SMALL, t.ON_ACCENT if best else t.TEXT, bold=best, center=True)
    color = t.ACCENT if best else t.RAISED
    return kit.tappable(f"{label}: {what}", words, action, color=color, padding=t.GAP)


def _sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


class Suggestions:
    """Holds what this browser has told the advice."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.answers: parts.Answers = {}
        self.shown = AT_FIRST
        self._assumed: list[Question] = []

    def questions(self, inquiry: Inquiry) -> list[ft.Control]:
        asked = list(inquiry.asked.values())
        self._assumed = [question for question in asked if question.key not in _UP_FRONT]
        found = parts.questions((question for question in asked if question.key in _UP_FRONT), self.answers)
        if self._assumed:
            unanswered = sum(question.value is None for question in self._assumed)
            title = f"Sharpen this: {count(unanswered, 'question')}" if unanswered else "What this assumes"
            detail = " · ".join(map(_summary, self._assumed))
            mark = kit.icon(ft.Icons.TUNE, 24, t.GOLD if unanswered else t.ACCENT)
            found.append(kit.item(title, detail, self._ask, lead=mark))
        return found

    def declarations(
        self, found: Sequence[Declaration], declare: Callable[[Declaration], kit.Action] | None
    ) -> list[ft.Control]:
        if not found:
            return [kit.empty(ft.Icons.INBOX_OUTLINED, "Nothing to propose", "Put an Agenda on the board first.")]
        body: list[ft.Control] = [kit.note(HEURISTIC)]
        # What can be had alone comes before what only might be.
        best = next((each for each in found if each.standing != "support"), found[0])
        for standing, heading in _STANDINGS.items():
            group = [each for each in found if each.standing == standing]
            body += [kit.heading(heading)] * bool(group)
            for each in group:
                ranked, first = each.ranked, each is best and each.ranked.lead > 0
                button = take("Declare this", ranked.plan.words, partial(declare, each), first) if declare else None
                lines = (each.terms, f"{_sentence(ranked.reasons)}.")
                body.append(suggestion(ranked.plan.words, lines, ranked.lead, button, first))
        return [*body, kit.note("If a declaration fails, you may do one other proposal, and no more.")]

    def plans(self, found: Sequence[Ranked], adopt: Callable[[Plan], kit.Action] | None) -> list[ft.Control]:
        heading = "The only legal plan" if len(found) == 1 else f"{len(found)} legal plans, best first"
        body = [kit.note(HEURISTIC), kit.heading(heading)]
        for place, ranked in enumerate(found[: self.shown]):
            plan = ranked.plan
            button = take("Do this", plan.words, partial(adopt, plan), not place) if adopt else None
            lines = [f"{_sentence(ranked.reasons)}.", *[f"Spends {plan.tokens} Clout."] * bool(plan.tokens)]
            body.append(suggestion(plan.words, lines, ranked.lead, button, not place and len(found) > 1))
        if len(found) > self.shown:
            body.append(kit.button("Show more", partial(setattr, self, "shown", self.shown + MORE)))
        return body

    def _ask(self) -> None:
        def body() -> list[ft.Control]:
            return [
                *parts.questions(self._assumed, self.answers),
                kit.button("Done", self._shell.close_sheet, "primary"),
            ]

        self._shell.sheet("What the advice assumes", body)


def _summary(question: Question) -> str:
    if question.value is None:
        return question.label
    value = question.options[question.value] if question.options else question.value
    return f"{question.label.removesuffix('?')}: {value}{' (estimate)' * ('estimate' in question.detail)}"
