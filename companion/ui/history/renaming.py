"""Renaming a person, merging two, and taking either back."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.core.text import count
from companion.live import renaming
from companion.store.roster import Renaming
from companion.ui.kit import kit
from companion.ui.shared import form
from companion.ui.shared.library import LibraryScreen


def ask(history: LibraryScreen, old: str, others: Sequence[str]) -> None:
    """`others` are those who might be the same person."""
    propose = partial(_propose, history, old)

    def merges() -> ft.Control | None:
        buttons = [kit.button(name, partial(propose, name), name=f"Merge with {name}") for name in others]
        return kit.column(kit.heading(f"Or {old} is the same person as"), kit.wrap(buttons)) if others else None

    form.ask(history.shell, f"Rename {old} in every game", {"New name": old}, propose, verb="Rename", more=[merges])


def line(history: LibraryScreen, done: Renaming, color: str) -> ft.Control:
    async def undo() -> None:
        await renaming.take_back(history.shell.lobby, done)
        await history.load()

    games, people = count(done.games, "game"), history.shell.lobby.library.roster.people
    # The list may have no line for the person into whom another was merged.
    now = people.name(done.person) or people.name(min(done.before, default=""))
    words = f"{games} of another name merged into {now}'s" if done.merge else f"{now} was renamed in {games}"
    return kit.item(words, trail=kit.button("Undo", undo, name=f"Undo: {words}"), color=color)


def _propose(history: LibraryScreen, old: str, typed: str) -> kit.Action:
    shell = history.shell
    done, now = renaming.plan(shell.lobby.library.roster.people, history.games, old, typed)

    async def carry_out() -> None:
        await renaming.carry_out(shell.lobby, done, now)
        shell.close_sheet()
        await history.load()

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
