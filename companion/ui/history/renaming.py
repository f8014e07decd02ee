"""Renaming a person, merging two, and taking either back."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial

import flet as ft

from companion.core.text import count
from companion.live import renaming
from companion.live.renaming import Renaming
from companion.store.library import Listed
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared import form


class Renamer:
    def __init__(self, shell: Shell, kinds: Iterable[str], refresh: Callable[[], Awaitable[None]]) -> None:
        self._shell, self._kinds, self._refresh = shell, tuple(kinds), refresh
        self._games: list[Listed] = []
        self._latest: Sequence[Renaming] = ()
        self._just_done = False
        self._busy = False

    async def look_at(self, games: list[Listed]) -> None:
        self._games, self._latest = games, await renaming.latest(self._shell.lobby)

    def ask(self, old: str, others: Sequence[str]) -> None:
        """`others` are those who might be the same person."""

        def merges() -> ft.Control | None:
            buttons = [
                kit.button(name, partial(self._propose, old, name), name=f"Merge with {name}") for name in others
            ]
            return kit.column(kit.heading(f"Or {old} is the same person as"), kit.wrap(buttons)) if others else None

        save = partial(self._propose, old)
        form.ask(self._shell, f"Rename {old} in every game", {"New name": old}, save, verb="Rename", more=[merges])

    def just_done(self) -> ft.Control | None:
        return self._line(self._latest[0], t.GOOD_SOFT) if self._just_done else None

    def earlier(self) -> list[ft.Control]:
        lines = [self._line(each, t.PANEL) for each in self._latest[1 if self._just_done else 0 :]]
        return [kit.heading("Renamed and merged"), *lines] if lines else []

    def _line(self, done: Renaming, color: str) -> ft.Control:
        words = f"{done.old} is now {done.new} in {count(len(done.games), 'game')}"
        undo = partial(self._run, partial(renaming.take_back, self._shell.lobby, done), announce=False)
        return kit.item(words, trail=kit.button("Undo", undo, name=f"Undo: {words}"), color=color)

    def _propose(self, old: str, typed: str) -> kit.Action:
        shell = self._shell
        plan = renaming.plan(shell.lobby, self._games, old, typed)
        if set(plan.games.values()) <= {plan.new}:
            return shell.close_sheet
        do = partial(self._run, partial(renaming.carry_out, shell.lobby, plan, self._kinds), announce=True)
        if not plan.merge:
            return do
        effect = (
            f"{old} becomes {plan.new} in {count(len(plan.games), 'game')}, and their statistics are added up."
            " The Players tab can take it back."
        )
        return partial(
            shell.sheet,
            f"Are {old} and {plan.new} one person?",
            lambda: [
                kit.panel(kit.text(effect)),
                kit.even([kit.button("Keep them apart", shell.close_sheet), kit.button("Merge", do, "primary")]),
            ],
        )

    async def _run(self, work: Callable[[], Awaitable[None]], *, announce: bool) -> None:
        if self._busy:
            return
        self._busy, self._just_done = True, False
        self._shell.sheet("One moment", lambda: [kit.note("Each game is being saved with the name.")])
        self._shell.draw()
        try:
            await work()
        finally:
            self._busy = False
            await self._refresh()
        self._just_done = announce
        self._shell.close_sheet()
