"""The box that takes a question or a card's words, and what it finds."""

import re
from collections.abc import Callable, Sequence
from functools import partial

import flet as ft

from companion.core.reference import SOURCES, Reference, RuleAnswer
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.shared.reference_list import article_line

NEAR_QUESTIONS = 3
Here = Callable[[RuleAnswer, int | None], str | None]
"""The answer for the game in play, if it has one, given the player that the question names."""


class QuestionBox:
    def __init__(self, shell: Shell, reference: Reference) -> None:
        self._shell, self._reference = shell, reference
        self.query, self._cleared = "", 0
        self.chosen = 0
        """Which of the answers is shown in full."""

    def field(self, *beside: ft.Control) -> ft.Control:
        """While there is a question, a button to clear it takes the place of those beside it."""
        box = kit.field("Search", self.query, self._type, tag=self._cleared, expand=True)
        others = [kit.icon_button("Clear the question", ft.Icons.CLOSE, self._clear)] if self.query else beside
        return ft.Container(
            kit.row(box, kit.row(*others, gap=t.TIGHT), gap=t.TIGHT), padding=ft.Padding.only(top=t.GAP)
        )

    def _type(self, query: str) -> None:
        self.query, self.chosen = query, 0

    def _clear(self) -> None:
        self._type("")
        self._cleared += 1

    def above(self, rest: Callable[[], Parts], names: Sequence[str] = (), here: Here | None = None) -> Parts:
        """What it finds or, while it is empty, the rest of the screen."""
        if not self.query.strip():
            return [kit.note("Ask a rules question, or type a few words from a card."), *rest()]
        query, player = _without_names(self.query, names)
        found, line = self._reference.look_up(query), partial(article_line, self._shell, self._reference.articles)
        answers = found.answers[: NEAR_QUESTIONS + 1]
        if not answers:
            none = kit.empty(ft.Icons.SEARCH_OFF, "No answer fits", "Try other words, or some off a card.")
            return [none, kit.section("In the reference", map(line, found.articles))]
        shown = answers[min(self.chosen, len(answers) - 1)]
        near = (
            kit.item(each.question, action=partial(setattr, self, "chosen", at), lead=ft.Icons.HELP_OUTLINE)
            for at, each in enumerate(answers)
            if each is not shown
        )
        return [
            _answer(shown, here(shown, player) if here else None),
            line(self._reference.by_key[shown.rule]),
            kit.section("Near questions", near),
            kit.section("In the reference", (line(each) for each in found.articles if each.key != shown.rule)),
        ]


def _without_names(query: str, names: Sequence[str]) -> tuple[str, int | None]:
    """Also the first player that it names. A name of one letter must be a capital, since "a" is a word."""
    named = []
    for player, name in enumerate(names):
        pattern = re.compile(rf"(?<!\w){re.escape(name)}(['’]s)?(?!\w)", re.IGNORECASE if len(name) > 1 else 0)
        if match := pattern.search(query):
            named.append((match.start(), player))
            query = pattern.sub(lambda each: " " * len(each[0]), query)
    return query, min(named)[1] if named else None


def _answer(answer: RuleAnswer, here: str | None) -> ft.Control:
    """The question stands above it, so that a Yes is never taken for the answer to another."""
    source = SOURCES[answer.source]
    at_table = here and kit.panel(
        kit.text("At this table", t.SMALL, t.ACCENT, bold=True), kit.text(here, t.LARGE), color=t.PANEL, gap=2
    )
    face = kit.panel(
        kit.text(answer.question, bold=True),
        at_table or None,
        kit.text(answer.answer, t.BODY if here else t.LARGE),
        kit.text(source, t.SMALL, t.GOLD if answer.source in ("ruling", "setting") else t.MUTED),
        color=t.ACCENT_SOFT,
    )
    said = (answer.question, here and f"At this table: {here}", answer.answer, source)
    return kit.spoken(" ".join(filter(None, said)), face, live=True)
