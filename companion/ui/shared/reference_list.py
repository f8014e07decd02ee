"""Any game's reference on a screen: its groups, and an article in a sheet."""

from collections.abc import Sequence
from functools import partial

import flet as ft

from companion.core.reference import Article
from companion.core.text import count
from companion.ui.app.screen import Screen
from companion.ui.app.shell import Shell
from companion.ui.kit import card, kit
from companion.ui.kit import theme as t

AT_A_TIME = 20


def show_article(shell: Shell, articles: Sequence[Article], key: str) -> None:
    """Closing it returns to the sheet that it was opened from."""
    by_key = {article.key: article for article in articles}
    article, before = by_key[key], shell.open_sheet

    def back() -> None:
        shell.open_sheet = before

    def body() -> list[ft.Control | None]:
        related = [
            kit.chip(by_key[other].title, partial(show_article, shell, articles, other)) for other in article.see
        ]
        words = None if article.picture else kit.text(article.text)
        return [
            kit.text(article.figures, t.SMALL, t.GOLD) if article.figures else None,
            card.whole_card(article.picture, article.text) if article.picture else None,
            kit.panel(words, kit.note(article.details) if article.details else None),
            _labelled("Our ruling", article.ruling),
            _labelled("Not certain", article.unsure),
            kit.wrap(related) if related else None,
            kit.button("Back", back, symbol=ft.Icons.ARROW_BACK) if before else None,
        ]

    shell.sheet(article.title, body)


def article_line(shell: Shell, articles: Sequence[Article], article: Article) -> ft.Control:
    first = article.text.partition("\n")[0]
    opening = first if len(first) <= 90 else first[:88].rsplit(" ", 1)[0] + "…"
    detail = "\n".join(filter(None, (article.figures, opening)))
    show = partial(show_article, shell, articles, article.key)
    return kit.item(article.title, detail, show, lead=card.thumbnail(article.picture) if article.picture else None)


def _labelled(label: str, words: str) -> ft.Control | None:
    if not words:
        return None
    return kit.panel(kit.text(label, t.SMALL, t.GOLD, bold=True), kit.text(words), color=t.GOLD_SOFT)


class ReferenceList:
    """The articles by group, for a screen to keep and place."""

    def __init__(self, screen: Screen, articles: Sequence[Article]) -> None:
        self._screen = screen
        self._articles = articles
        self._groups = list(dict.fromkeys(article.group for article in articles))
        self._group = self._groups[0]
        self._filters: dict[str, str] = {}
        self._shown = AT_A_TIME

    def build(self) -> kit.Parts:
        return [self._screen.region("articles", (self._group, dict(self._filters), self._shown), self._page)]

    def _choose(self, group: str) -> None:
        self._group, self._filters, self._shown = group, {}, AT_A_TIME

    def _page(self) -> ft.Control:
        groups = kit.chips(self._groups, self._group, lambda group: partial(self._choose, group))
        listed, more = self._listed(), partial(setattr, self, "_shown", self._shown + AT_A_TIME)
        return kit.column(
            kit.wrap(groups, t.TIGHT),
            self._filter_line(),
            *(article_line(self._screen.shell, self._articles, each) for each in listed[: self._shown]),
            kit.button("Show more", more) if len(listed) > self._shown else None,
        )

    def _listed(self) -> list[Article]:
        wanted = self._filters.items()
        return [each for each in self._articles if each.group == self._group and wanted <= set(each.facets)]

    def _facets(self) -> dict[str, list[str]]:
        pairs = [pair for each in self._articles if each.group == self._group for pair in each.facets]
        return {facet: sorted({value for of, value in pairs if of == facet}) for facet in dict(pairs)}

    def _filter_line(self) -> ft.Control | None:
        if not self._facets():
            return None
        chosen = ", ".join(self._filters.values()) or "All"
        return kit.item(
            "Filter",
            f"{chosen}: {count(len(self._listed()), 'card')}",
            partial(self._screen.shell.sheet, "Filter", self._filter_sheet),
            lead=ft.Icons.FILTER_LIST,
            color=t.ACCENT_SOFT if self._filters else t.RAISED,
        )

    def _filter_sheet(self) -> list[ft.Control | None]:
        parts: list[ft.Control | None] = []
        for facet, values in self._facets().items():
            chips = kit.chips(values, self._filters.get(facet), partial(self._filter, facet))
            parts += [kit.heading(facet), kit.wrap(chips, t.TIGHT)]
        show = kit.button(f"Show {count(len(self._listed()), 'card')}", self._screen.shell.close_sheet, "primary")
        return [*parts, kit.even([kit.button("Clear", self._filters.clear), show])]

    def _filter(self, facet: str, value: str) -> kit.Action:
        """Tapping the chosen value again lifts the filter."""
        if self._filters.get(facet) == value:
            return partial(self._filters.pop, facet)
        return partial(self._filters.__setitem__, facet, value)
