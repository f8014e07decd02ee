"""An answer in one sentence, with the other choices below and the reasons behind Why."""

import asyncio
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any, TypeVar

import flet as ft

from companion.core.text import capital, count, listed
from companion.oblivion.advice.declaring import Declaration
from companion.oblivion.advice.following import Reply
from companion.oblivion.advice.questions import Inquiry, Question
from companion.oblivion.advice.reasons import in_sentences
from companion.oblivion.advice.suggestion import Advice, Suggestion
from companion.oblivion.advice.work import Work
from companion.oblivion.fitted import outcome
from companion.oblivion.play import agendas
from companion.oblivion.play.plans import agenda_of
from companion.oblivion.play.position import Position
from companion.pace import paced
from companion.ui.app.screen import Screen
from companion.ui.app.sheets import Titled, sheet
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.kit.kit import Parts
from companion.ui.oblivion.cards.agenda import agenda_marks, with_quotes
from companion.ui.oblivion.pieces import CLOUT

S = TypeVar("S", bound=Suggestion)
Take = Callable[[S], object] | None
"""What a tap on a choice does, where one can be taken."""

AT_ONCE = 200
"""Plans tried before the screen is drawn. Most questions take fewer."""
AT_FIRST, MORE = 4, 8
PICTURE = 48
SHORT = 26
"""Letters of advice that fit one line in the largest type."""
WAITING: Advice[Any] = Advice((), "Working it out")
ESTIMATES = "This goes by how such positions ended in games between programs, not people."


class Suggesting(Screen):
    """Holds what this browser has told the advice, and works it out without holding up the other phones."""

    def __init__(self, shell: Shell, args: list[str]) -> None:
        super().__init__(shell, args)
        self.answers: dict[str, int] = {}
        self._shown, self._advice = AT_FIRST, WAITING
        self._assumed: list[Question] = []
        self._subject: object = None
        self._thinking: Work[None] | None = None

    def leave(self) -> None:
        if self._thinking:
            self._thinking.close()

    def suggestions(
        self, subject: object, moment: str, work: Work[Advice[S]], inquiry: Inquiry, take: Take[S]
    ) -> Parts:
        """The work is done again only when its `subject` or an answer has changed."""
        if (subject, self.answers) != self._subject:
            self.leave()
            self._subject, self._advice = (subject, dict(self.answers)), WAITING
            self._thinking = self._think(work)
            for _ in islice(self._thinking, AT_ONCE):
                pass
            if self._advice is WAITING:
                self.shell.spawn(self._go_on(self._thinking))
        asked = inquiry.asked.values()
        # The symbols are asked first, so that they stay under the thumb while the answer changes its length.
        first = inquiry.asked.get("hand") or inquiry.asked.get("boost")
        self._assumed = [question for question in asked if question.guessed and question is not first]
        summary = " · ".join(question.summary for question in self._assumed)
        others = self._advice.choices[1:]
        more = kit.button("Show more", partial(setattr, self, "_shown", self._shown + MORE))
        return [
            self._question(first) if first else None,
            self._answer(moment, take),
            kit.section("This may change the advice", (self._question(each) for each in asked if not each.guessed)),
            kit.item("What this assumes", summary, self._ask, lead=ft.Icons.TUNE) if summary else None,
            kit.section("Other choices, best first", (_other(each, take) for each in others[: self._shown])),
            more if len(others) > self._shown else None,
        ]

    def _think(self, work: Work[Advice[S]]) -> Work[None]:
        self._advice = yield from work

    async def _go_on(self, thinking: Work[None]) -> None:
        async for _ in paced(thinking):
            pass
        await asyncio.sleep(0)
        self.shell.draw()

    def _answer(self, moment: str, take: Take[S]) -> ft.Control:
        advice, buttons = self._advice, None
        words = kit.column(
            kit.text(with_quotes(advice.gist), t.TITLE if len(advice.gist) <= SHORT else t.LARGE, t.GOLD, bold=True),
            kit.text(_worded(f"{advice.terms}.")) if advice.terms else None,
            kit.note(_worded(f"it is a toss-up with {advice.toss_up}.")) if advice.toss_up else None,
            gap=t.TIGHT,
        )
        if best := next(iter(advice.choices), None):
            name = f"{_verb(best)}: {best.words}"
            button = kit.button(_verb(best), partial(take, best), "primary", name=name, expand=2) if take else None
            buttons = kit.even((button, kit.button("Why", self._explain)))
        return kit.panel(kit.note(moment), kit.spoken(str(advice), words, live=True), buttons, color=t.GOLD_SOFT)

    def _question(self, question: Question) -> ft.Control:
        label, answer = question.label, partial(self.answers.__setitem__, question.key)
        if not question.options:
            least, most = question.least, question.most
            return kit.stepper(label, question.value or 0, answer, least=least, most=most, detail=question.detail)
        options = question.options
        chips = kit.chips(range(len(options)), question.value, answer, options.__getitem__, label + " {}")
        return kit.panel(kit.text(label), kit.grid(chips, min(3, len(options)), t.TIGHT))

    @sheet()
    def _explain(self) -> Titled:
        choices = self._advice.choices
        return "Why", [
            *map(_reasons, choices[:1]),
            *(
                kit.item(_worded(each.words), in_sentences(each.why), lead=_picture(each))
                for each in choices[1:][: self._shown]
            ),
            kit.note(ESTIMATES),
        ]

    @sheet()
    def _ask(self) -> Titled:
        done = kit.button("Done", self.shell.close_sheet, "primary")
        return "What this assumes", [*map(self._question, self._assumed), done]


def _worded(words: str) -> str:
    return with_quotes(capital(words))


def _verb(choice: Suggestion) -> str:
    return "Declare this" if isinstance(choice, Declaration) else "Do this"


def _other(choice: S, take: Take[S]) -> ft.Control:
    terms, action = capital(choice.terms), partial(take, choice) if take else None
    name = f"{_verb(choice)}: {choice.words}. {terms}"
    return kit.item(_worded(choice.words), _worded(f"{terms}."), action, lead=_picture(choice), name=name)


def _reasons(choice: Suggestion) -> ft.Control:
    words = kit.text(_worded(choice.words), t.LARGE, t.GOLD, bold=True)
    return kit.panel(words, *(kit.text(f"{each}.") for each in choice.why), color=t.GOLD_SOFT)


def _picture(choice: Suggestion) -> ft.Control:
    """What a follower draws, or a first step's cost over what its card pictures, as on the table."""
    figure = ""
    mark: ft.Control
    if isinstance(choice, Reply) and choice.drawn:
        figure, mark = f"+{choice.drawn}", kit.icon(CLOUT, 16, t.TEXT)
    elif isinstance(choice, Reply):
        mark = kit.icon(ft.Icons.STYLE_OUTLINED, 24, t.TEXT)
    elif choice.plan.steps:
        at, offer = choice.plan.steps[0]
        card = agenda_of(at, offer.proposal)
        plain = ft.Icons.PUBLIC if offer.proposal.kind == "annex" else ft.Icons.ACCOUNT_BALANCE_OUTLINED
        figure, mark = str(offer.price), agenda_marks(card, 16) if card else kit.icon(plain, 16, t.TEXT)
    else:
        mark = kit.icon(ft.Icons.NOT_INTERESTED, 24)
    picture = kit.column(kit.text(figure, t.LARGE, bold=True) if figure else None, mark, gap=2, center=True)
    return ft.Container(picture, width=PICTURE, alignment=ft.Alignment.CENTER)


def unnamed_note(at: Position, remedy: str) -> ft.Control | None:
    board = [card for card in (*at.upcoming, *at.active) if card]
    unnamed = sum(card.number is None for card in board)
    promos = [agendas.label(card) for card in board if card.number and not outcome.as_known(card).number]
    told = [f"The app knows nothing of {count(unnamed, 'unnamed Agenda')}. {remedy}"] if unnamed else []
    told += [f"It has never tried {listed(promos)} in a game."] if promos else []
    return kit.note(" ".join(told)) if told else None
