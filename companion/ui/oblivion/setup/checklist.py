"""The setup checklist, to tick off while the table is laid."""

from collections.abc import Callable, Set
from functools import partial

import flet as ft

from companion.core.text import listed
from companion.oblivion import checklist
from companion.oblivion.checklist import Job
from companion.oblivion.model.words import STACKS, title
from companion.oblivion.play.setup import Setup
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.oblivion.pieces import planet_disc, stack_disc

TITLE = "Setup checklist"


def lines(setup: Setup, done: Set[Job], change: Callable[[Set[Job]], object]) -> list[ft.Control]:
    """A tick belongs to a job as it was worded, so a job that a later choice changes is open again."""
    jobs = (_line(job, job in done, partial(change, done ^ {job})) for job in checklist.jobs(setup))
    return [*jobs, kit.note(checklist.ending(setup), center=True)]


def _line(job: Job, done: bool, toggle: kit.Action) -> ft.Control:
    mark = kit.icon(ft.Icons.CHECK_CIRCLE, 26, t.GOOD) if done else kit.icon(ft.Icons.RADIO_BUTTON_UNCHECKED, 26)
    words = kit.column(
        kit.text(job.title, color=t.MUTED if done else t.TEXT, bold=not done),
        kit.note(job.detail) if job.detail else None,
        gap=2,
        expand=True,
    )
    face = kit.column(kit.row(mark, words, gap=t.PAD), _picture(job))
    return kit.tappable(
        _spoken(job), face, toggle, color=t.GOOD_SOFT if done else t.PANEL, padding=t.PAD, selected=done
    )


def _spoken(job: Job) -> str:
    things = [f"{copies} {title(stack)}" for stack, copies in zip(STACKS, job.cards, strict=False)]
    things += map(title, job.piles)
    head = f"{job.title}: {listed(things)}" if things else job.title
    return f"{head}. {job.detail}".strip()


def _picture(job: Job) -> ft.Control | None:
    if job.cards:
        stacks = (
            _pile(kit.row(stack_disc(stack, 24), kit.text(str(copies), t.LARGE, bold=True), center=True), title(stack))
            for stack, copies in zip(STACKS, job.cards, strict=True)
        )
        return kit.grid(stacks, 3, t.TIGHT)
    return kit.even((_pile(planet_disc(pile, 24), title(pile)) for pile in job.piles), t.TIGHT) if job.piles else None


def _pile(top: ft.Control, name: str) -> ft.Control:
    face = kit.column(top, kit.text(name, t.TINY + 1, center=True), gap=2, center=True)
    return ft.Container(face, bgcolor=t.RAISED, border_radius=t.GAP, padding=ft.Padding.symmetric(vertical=t.TIGHT + 2))
