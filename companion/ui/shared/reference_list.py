"""Any game's reference on a screen: search, groups, and an article in a sheet."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.core.search import Article, search
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit import kit
from companion.ui.kit import theme as t

MOST_FOUND = 20


def show_article(shell: Shell, articles: Sequence[Article], key: str) -> None:
    """Closing it returns to the sheet that it was opened from."""
    by_key = {article.key: article for article in articles}
    article, before = by_key[key], shell.open_sheet

    def back() -> None:
        shell.open_sheet = before

    def body() -> list[ft.Control | None]:
        ruling = kit.panel(
            kit.text("Our ruling", t.SMALL, t.GOLD, bold=True), kit.text(article.ruling), color=t.GOLD_SOFT
        )
        related = [
            kit.chip(by_key[other].title, partial(show_article, shell, articles, other)) for other in article.see
        ]
        return [
            kit.panel(kit.text(article.text)),
            ruling if article.ruling else None,
            kit.wrap(related) if related else None,
            kit.button("Back", back, symbol=ft.Icons.ARROW_BACK) if before else None,
        ]

    shell.sheet(article.title, body)


class ReferenceList:
    """The search field and what it finds, for a screen to keep and place."""

    def __init__(self, screen: Screen, articles: Sequence[Article]) -> None:
        self._screen = screen
        self._articles = articles
        self._groups = list(dict.fromkeys(article.group for article in articles))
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
                kit.wrap(groups, t.TIGHT), *(self._line(e) for e in self._articles if e.group == self._group)
            )
        articles = search(self._articles, self._query)[:MOST_FOUND]
        if not articles:
            return kit.empty(ft.Icons.SEARCH_OFF, "Nothing found", "Try one word, or the start of a name.")
        return kit.column(*map(self._line, articles))

    def _line(self, article: Article) -> ft.Control:
        first = article.text.partition("\n")[0]
        opening = first if len(first) <= 90 else first[:88].rsplit(" ", 1)[0] + "…"
        return kit.item(article.title, opening, partial(show_article, self._screen.shell, self._articles, article.key))
