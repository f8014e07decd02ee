"""Any game's reference on a screen: its groups, and an article in a sheet."""

from collections.abc import Sequence
from functools import partial
from textwrap import shorten

import flet as ft

from companion.core.reference import Article
from companion.core.text import count
from companion.ui.app.screen import Screen
from companion.ui.app.sheets import Titled, sheet
from companion.ui.app.shell import Shell
from companion.ui.kit import card, kit
from companion.ui.kit import theme as t

AT_A_TIME = 20


def show_article(shell: Shell, articles: Sequence[Article], key: str) -> None:
    """Closing it returns to the sheet that it was opened from."""
    by_key = {article.key: article for article in articles}
    article, before = by_key[key], shell.open_sheet

    def body() -> list[ft.Control | None]:
        related = [
            kit.chip(by_key[other].title, partial(show_article, shell, articles, other)) for other in article.see
        ]
        return [
            kit.text(article.figures, t.SMALL, t.GOLD) if article.figures else None,
            card.whole_card(article.picture, article.text) if article.picture else None,
            kit.panel(
                None if article.picture else kit.text(article.text),
                kit.note(article.details) if article.details else None,
            ),
            _labelled("Our ruling", article.ruling),
            _labelled("Not certain", article.unsure),
            kit.wrap(related) if related else None,
            kit.button("Back", partial(setattr, shell, "open_sheet", before), symbol=ft.Icons.ARROW_BACK)
            if before
            else None,
        ]

    shell.sheet(article.title, body)


def article_line(shell: Shell, articles: Sequence[Article], article: Article) -> ft.Control:
    opening = shorten(article.text.partition("\n")[0], 90, placeholder="…")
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
        self._screen, self.shell, self._articles = screen, screen.shell, articles
        self._choose(articles[0].group)

    def _choose(self, group: str) -> None:
        self._group, self._filters, self._shown = group, dict[str, str](), AT_A_TIME

    def build(self) -> kit.Parts:
        return [self._screen.region("articles", (self._group, dict(self._filters), self._shown), self._page)]

    def _page(self) -> ft.Control:
        groups = kit.chips(dict.fromkeys(each.group for each in self._articles), self._group, self._choose)
        listed, more = self._listed(), partial(setattr, self, "_shown", self._shown + AT_A_TIME)
        chosen = f"{', '.join(self._filters.values()) or 'All'}: {count(len(listed), 'card')}"
        color = t.ACCENT_SOFT if self._filters else t.RAISED
        return kit.column(
            kit.wrap(groups, t.TIGHT),
            kit.item("Filter", chosen, self._open_filters, lead=ft.Icons.FILTER_LIST, color=color)
            if self._facets()
            else None,
            *(article_line(self.shell, self._articles, each) for each in listed[: self._shown]),
            kit.button("Show more", more) if len(listed) > self._shown else None,
        )

    def _listed(self) -> list[Article]:
        return [
            each for each in self._articles if each.group == self._group and self._filters.items() <= {*each.facets}
        ]

    def _facets(self) -> dict[str, list[str]]:
        pairs = [pair for each in self._articles if each.group == self._group for pair in each.facets]
        return {facet: sorted({value for of, value in pairs if of == facet}) for facet in dict(pairs)}

    @sheet()
    def _open_filters(self) -> Titled:
        facets = (
            kit.section(
                facet, [kit.wrap(kit.chips(values, self._filters.get(facet), partial(self._filter, facet)), t.TIGHT)]
            )
            for facet, values in self._facets().items()
        )
        show = kit.button(f"Show {count(len(self._listed()), 'card')}", self.shell.close_sheet, "primary")
        return "Filter", [*facets, kit.even([kit.button("Clear", self._filters.clear), show])]

    def _filter(self, facet: str, value: str) -> None:
        """Tapping the chosen value again lifts the filter."""
        if self._filters.pop(facet, None) != value:
            self._filters[facet] = value
