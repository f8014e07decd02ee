"""An answer in one sentence, with the other choices below and the reasons behind Why."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial

import flet as ft

from companion.core.text import capital, count, listed
from companion.oblivion.advice import declaring, finishing, following, support
from companion.oblivion.advice.plans import Plan, agenda_of
from companion.oblivion.advice.questions import Inquiry, Question
from companion.oblivion.advice.reasons import in_sentences, reasons
from companion.oblivion.advice.search import ranked_plans, shortlisted
from companion.oblivion.advice.sentence import Sentence
from companion.oblivion.advice.support import Follower
from companion.oblivion.advice.work import Work
from companion.oblivion.fitted import outcome
from companion.oblivion.fitted.sides import Sides
from companion.oblivion.model.state import Proposal
from companion.oblivion.play import agendas
from companion.oblivion.play.position import Position
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.cards.agenda import agenda_marks
from companion.ui.oblivion.helper import parts
from companion.ui.oblivion.helper.thinking import Thinking
from companion.ui.oblivion.looks import CLOUT

AT_FIRST, MORE, MOST_SHOWN = 4, 8, 28
PICTURE = 48
SHORT = 26
"""Letters of advice that fit one line in the largest type."""
WAITING = Sentence("Working it out")
ESTIMATES = "This goes by how such positions ended in games between programs, not people."


@dataclass(frozen=True)
class Choice:
    words: str
    terms: str
    why: Callable[[], Sequence[str]]
    action: kit.Action | None
    picture: Callable[[], ft.Control]


@dataclass(frozen=True)
class Advice:
    sentence: Sentence
    verb: str
    """On the button that takes a choice."""
    choices: Sequence[Choice]
    """Best first."""


def what_to_declare(
    at: Position,
    sides: Sides,
    followers: Sequence[Follower],
    declare: Callable[[Proposal], kit.Action] | None,
    whip: int = 0,
) -> Work[Advice]:
    found = yield from declaring.declarations(shortlisted(at), sides, partial(support.estimate, followers), whip)
    choices = [
        Choice(
            each.words,
            each.terms,
            partial(getattr, each, "why"),
            partial(declare, each.proposal) if declare else None,
            partial(_first_step, each.passing.plan),
        )
        for each in found[:MOST_SHOWN]
    ]
    return Advice(declaring.answer(found), "Declare this", choices)


def how_to_finish(at: Position, sides: Sides, adopt: Callable[[Plan], kit.Action] | None) -> Work[Advice]:
    found = yield from ranked_plans(shortlisted(at), sides, MOST_SHOWN)
    choices = [
        Choice(
            each.plan.words,
            finishing.terms(each.plan),
            partial(reasons, each),
            partial(adopt, each.plan) if adopt else None,
            partial(_first_step, each.plan),
        )
        for each in found
    ]
    return Advice(finishing.answer(found), "Do this", choices)


def whether_to_follow(
    replies: Work[list[following.Reply]], give: Callable[[following.Reply], kit.Action]
) -> Work[Advice]:
    found = yield from replies
    choices = [
        Choice(each.words, each.terms, partial(getattr, each, "why"), partial(give, each), partial(_draw, each))
        for each in found
    ]
    return Advice(following.answer(found), "Do this", choices)


def _first_step(plan: Plan) -> ft.Control:
    """Its cost over what its card pictures, as on the table."""
    if not plan.steps:
        return kit.icon(ft.Icons.NOT_INTERESTED, 24)
    at, offer = plan.steps[0]
    card = agenda_of(at, offer.proposal)
    plain = ft.Icons.PUBLIC if offer.proposal.kind == "annex" else ft.Icons.ACCOUNT_BALANCE_OUTLINED
    marks = agenda_marks(card, 16) if card else kit.icon(plain, 16, t.TEXT)
    return kit.column(kit.text(str(offer.price), t.LARGE, bold=True), marks, gap=2, center=True)


def _draw(reply: following.Reply) -> ft.Control:
    if not reply.drawn:
        return kit.icon(ft.Icons.STYLE_OUTLINED, 24, t.TEXT)
    return kit.column(kit.text(f"+{reply.drawn}", t.LARGE, bold=True), kit.icon(CLOUT, 16, t.TEXT), gap=2, center=True)


def _pictured(choice: Choice) -> ft.Control:
    return ft.Container(choice.picture(), width=PICTURE, alignment=ft.Alignment.CENTER)


class Suggestions:
    """Holds what this browser has told the advice, and the advice that came of it."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self.answers: parts.Answers = {}
        self._shown = AT_FIRST
        self._thinking: Thinking[Advice] = Thinking(shell)
        self._advice: Advice | None = None
        self._assumed: list[Question] = []

    def stop(self) -> None:
        self._thinking.stop()

    def build(
        self, subject: object, moment: str, work: Work[Advice], inquiry: Inquiry, up_front: Collection[str] = ()
    ) -> list[ft.Control | None]:
        """The work is done again only when its `subject` or an answer has changed.

        The questions with the keys `up_front` are put above the answer, and those that nothing lets it guess below.
        The rest wait behind a tap.
        """
        advice = self._advice = self._thinking.answer((subject, dict(self.answers)), work)
        asked = inquiry.asked.values()
        self._assumed = [question for question in asked if question.guessed and question.key not in up_front]
        unknown = [question for question in asked if not question.guessed]
        summary = " · ".join(question.summary for question in self._assumed)
        # The questions come first, so that they stay under the thumb while the answer changes its length.
        return [
            *parts.questions((question for question in asked if question.key in up_front), self.answers),
            self._answer(moment, advice),
            kit.heading("This may change the advice") if unknown else None,
            *parts.questions(unknown, self.answers),
            kit.item("What this assumes", summary, self._ask, lead=ft.Icons.TUNE) if summary else None,
            *(self._others(advice) if advice else ()),
        ]

    def _answer(self, moment: str, advice: Advice | None) -> ft.Control:
        sentence = advice.sentence if advice else WAITING
        best = advice.choices[0] if advice and advice.choices else None
        words = kit.column(
            kit.text(sentence.advice, t.TITLE if len(sentence.advice) <= SHORT else t.LARGE, t.GOLD, bold=True),
            kit.text(f"{capital(sentence.terms)}.") if sentence.terms else None,
            kit.note(f"It is a toss-up with {sentence.toss_up}.") if sentence.toss_up else None,
            gap=t.TIGHT,
        )
        buttons = None
        if advice and best:
            take = kit.button(advice.verb, best.action, "primary", name=f"{advice.verb}: {best.words}", expand=2)
            buttons = kit.even((take if best.action else None, kit.button("Why", self._explain)))
        return kit.panel(kit.note(moment), kit.spoken(str(sentence), words, live=True), buttons, color=t.GOLD_SOFT)

    def _others(self, advice: Advice) -> list[ft.Control]:
        others = advice.choices[1:]
        if not others:
            return []
        lines = [
            kit.item(
                capital(choice.words),
                f"{capital(choice.terms)}.",
                choice.action,
                lead=_pictured(choice),
                name=f"{advice.verb}: {choice.words}. {capital(choice.terms)}",
            )
            for choice in others[: self._shown]
        ]
        if len(others) > self._shown:
            lines.append(kit.button("Show more", partial(setattr, self, "_shown", self._shown + MORE)))
        return [kit.heading("Other choices, best first"), *lines]

    def _explain(self) -> None:
        def body() -> list[ft.Control | None]:
            if (advice := self._advice) is None or not advice.choices:
                return []
            best, *others = advice.choices[: self._shown + 1]
            return [
                kit.panel(
                    kit.text(capital(best.words), t.LARGE, t.GOLD, bold=True),
                    *(kit.text(f"{each}.") for each in best.why()),
                    color=t.GOLD_SOFT,
                ),
                *(kit.item(capital(each.words), in_sentences(each.why()), lead=_pictured(each)) for each in others),
                kit.note(ESTIMATES),
            ]

        self._shell.sheet("Why", body)

    def _ask(self) -> None:
        def body() -> list[ft.Control]:
            return [
                *parts.questions(self._assumed, self.answers),
                kit.button("Done", self._shell.close_sheet, "primary"),
            ]

        self._shell.sheet("What this assumes", body)


def unnamed_note(at: Position, remedy: str) -> ft.Control | None:
    board = [card for card in (*at.upcoming, *at.active) if card]
    unnamed = sum(card.number is None for card in board)
    promos = [agendas.label(card) for card in board if card.number and not outcome.as_known(card).number]
    told = [f"The app knows nothing of {count(unnamed, 'unnamed Agenda')}. {remedy}"] if unnamed else []
    told += [f"It has never tried {listed(promos)} in a game."] if promos else []
    return kit.note(" ".join(told)) if told else None
