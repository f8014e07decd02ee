"""Renaming a person, merging two, and taking either back."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import flet as ft

from companion.core.text import count
from companion.live import renaming
from companion.store.library import Listed
from companion.store.roster import Renaming
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared import form


class Renamer:
    def __init__(self, shell: Shell, refresh: Callable[[], Awaitable[None]]) -> None:
        self._shell, self._library, self._refresh = shell, shell.lobby.library, refresh
        self.games: list[Listed] = []
        self._just_done: tuple[Renaming, ...] = ()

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
        return self._line(self._just_done[0], t.GOOD_SOFT) if self._just_done else None

    def earlier(self) -> list[ft.Control]:
        lines = [self._line(each, t.PANEL) for each in self._library.roster.renamings if each not in self._just_done]
        return [kit.heading("Renamed and merged"), *lines] if lines else []

    def _line(self, done: Renaming, color: str) -> ft.Control:
        async def undo() -> None:
            await renaming.take_back(self._shell.lobby, done)
            self._just_done = ()
            await self._refresh()

        games, now = count(done.games, "game"), self._library.roster.people.name(done.person)
        words = f"{games} of another name merged into {now}'s" if done.merge else f"{now} was renamed in {games}"
        return kit.item(words, trail=kit.button("Undo", undo, name=f"Undo: {words}"), color=color)

    def _propose(self, old: str, typed: str) -> kit.Action:
        shell = self._shell
        done, now = renaming.plan(self._library.roster.people, self.games, old, typed)

        async def carry_out() -> None:
            await renaming.carry_out(shell.lobby, done, now)
            self._just_done = self._library.roster.renamings[:1]
            shell.close_sheet()
            await self._refresh()

        if not done.merge:
            return shell.close_sheet if now.name == old else carry_out
        effect = (
            f"{old} becomes {now.name} in {count(done.games, 'game')}, and their statistics are added up."
            " The Players tab can take it back."
        )
        return partial(
            shell.sheet,
            f"Are {old} and {now.name} one person?",
            lambda: [
                kit.panel(kit.text(effect)),
                kit.even([kit.button("Keep them apart", shell.close_sheet), kit.button("Merge", carry_out, "primary")]),
            ],
        )
