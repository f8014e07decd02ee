"""Any game's reference on a screen: search, groups, and an entry in a sheet."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.core.search import Entry, search
from companion.ui import kit
from companion.ui import theme as t
from companion.ui.screen import Screen
from companion.ui.shell import Shell

MOST_FOUND = 20


def show_entry(shell: Shell, entries: Sequence[Entry], key: str) -> None:
    """Closing it returns to the sheet that it was opened from."""
    by_key = {entry.key: entry for entry in entries}
    entry, before = by_key[key], shell.open_sheet

    def back() -> None:
        shell.open_sheet = before

    def body() -> list[ft.Control | None]:
        ruling = kit.panel(
            kit.text("Our ruling", t.SMALL, t.GOLD, bold=True), kit.text(entry.ruling), color=t.GOLD_SOFT
        )
        related = [kit.chip(by_key[other].title, partial(show_entry, shell, entries, other)) for other in entry.see]
        return [
            kit.panel(kit.text(entry.text)),
            ruling if entry.ruling else None,
            kit.wrap(related) if related else None,
            kit.button("Back", back, symbol=ft.Icons.ARROW_BACK) if before else None,
        ]

    shell.sheet(entry.title, body)


class ReferenceList:
    """The search field and what it finds, for a screen to keep and place."""

    def __init__(self, screen: Screen, entries: Sequence[Entry]) -> None:
        self._screen = screen
        self._entries = entries
        self._groups = list(dict.fromkeys(entry.group for entry in entries))
        self._group = self._groups[0]
        self._query = ""

    def build(self) -> list[ft.Control]:
        found = self._screen.region("found", (self._query, self._group), self._found)
        return [ft.Container(kit.field("Search", self._query, self._type), padding=ft.Padding.only(top=t.GAP)), found]

    def _type(self, query: str) -> None:
        self._query = query

    def _choose(self, group: str) -> None:
        self._group = group

    def _found(self) -> ft.Control:
        if not self._query.strip():
            groups = kit.chips(self._groups, self._group, lambda group: partial(self._choose, group))
            return kit.column(
                kit.wrap(groups, t.TIGHT), *(self._line(e) for e in self._entries if e.group == self._group)
            )
        entries = search(self._entries, self._query)[:MOST_FOUND]
        if not entries:
            return kit.empty(ft.Icons.SEARCH_OFF, "Nothing found", "Try one word, or the start of a name.")
        return kit.column(*map(self._line, entries))

    def _line(self, entry: Entry) -> ft.Control:
        first = entry.text.partition("\n")[0]
        opening = first if len(first) <= 90 else first[:88].rsplit(" ", 1)[0] + "…"
        return kit.item(entry.title, opening, partial(show_entry, self._screen.shell, self._entries, entry.key))
