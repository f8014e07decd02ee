"""The statistics: how each player has done, and how often each thing that the game counts came up."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial

import flet as ft

from companion.core.details import SetNames
from companion.core.text import count
from companion.store import statistics
from companion.store.library import Listed
from companion.store.statistics import Form
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.shell import Shell
from companion.ui.history import renaming
from companion.ui.kit import kit
from companion.ui.kit import theme as t

COLUMNS = ("Wins", "Games", "Average", "Best")
PAGE = 30


class Players:
    def __init__(self, shell: Shell, kinds: Mapping[str, Descriptor], refresh: Callable[[], Awaitable[None]]) -> None:
        self._shell = shell
        self._refresh = refresh
        self._kinds = kinds
        self._kind = self._first = next(iter(kinds.values()))
        self._size: int | None = None
        self._box: str | None = None
        self._shown = PAGE
        self._renamed: renaming.Renamed | None = None
        self._finished: dict[str, list[Listed]] = {}

    def look_at(self, games: list[Listed]) -> None:
        self._finished = {kind: statistics.counted(games, kind) for kind in self._kinds}

    @property
    def counted(self) -> list[Listed]:
        return self._finished[self._kind.kind]

    @property
    def _boxes(self) -> list[str]:
        kind = self._kind
        return [kind.plain, *(kind.tags[tag] for tag in kind.expansions)] if kind.expansions else []

    def _narrowed(self, games: list[Listed], size: int | None = None, box: str | None = None) -> list[Listed]:
        def boxes(game: Listed) -> list[str]:
            kind = self._kind
            return [kind.tags[tag] for tag in kind.expansions if tag in game.summary.tags] or [kind.plain]

        return [
            game for game in games if size in (None, len(game.summary.players)) and (box is None or box in boxes(game))
        ]

    def _choose(self, kind: Descriptor) -> None:
        self._kind, self._size, self._box = kind, None, None

    def _kinds_played(self) -> ft.Control | None:
        played = [kind for kind in self._kinds.values() if self._finished[kind.kind] or kind is self._first]
        chips = kit.chips(played, self._kind, lambda kind: partial(self._choose, kind), lambda kind: kind.title)
        return kit.even(chips, t.TIGHT) if len(played) > 1 else None

    def standings(self) -> list[ft.Control | None]:
        if not self.counted:
            return [
                self._kinds_played(),
                _nothing_yet(self._kind, "Wins, averages and best scores come with your first finished game."),
            ]
        games = self._narrowed(self.counted, self._size, self._box)
        forms = statistics.forms(games)
        rows = [
            kit.tappable(
                _said(form.name, form), _figures(form.name, form), partial(self._open, form.name), color=t.PANEL
            )
            for form in forms[: self._shown]
        ]
        return [
            self._kinds_played(),
            self._undo_line(),
            *self._filters(len(games)),
            _column_heads() if rows else None,
            *rows,
            kit.button("Show more", self._show_more) if len(forms) > self._shown else None,
            kit.note("Tap a player for more, or to rename or merge.", center=True) if rows else None,
        ]

    def counts(self) -> list[ft.Control | None]:
        kind = self._kind = self._first
        if not any(game.summary.counts for game in self.counted):
            advice = f"Track a game to its end, naming the {kind.counts_title}, to see which get {kind.counts_verb}."
            return [_nothing_yet(kind, advice)]
        games = [game for game in self._narrowed(self.counted, self._size, self._box) if game.summary.counts]
        rows = []
        for key, times in statistics.games_with(games).most_common():
            if thing := kind.counted(key):
                share = f"{times} of {len(games)}"
                words = kit.row(thing.picture, kit.text(thing.label, expand=True), kit.text(share, bold=True))
                rows.append(
                    kit.tappable(
                        f"{thing.label}: {kind.counts_verb} in {share}",
                        kit.column(words, kit.meter(times / len(games)), gap=t.TIGHT),
                        partial(self._shell.explain, thing.rule, kind.kind),
                        color=t.PANEL,
                    )
                )
        return [*self._filters(len(games), f" with {kind.counts_title} tracked"), *rows]

    def _filters(self, games: int, kind: str = "") -> list[ft.Control | None]:
        def size(chosen: int | None) -> None:
            self._size = chosen

        def box(chosen: str) -> None:
            self._box = None if chosen == self._box else chosen

        sizes = kit.chips(self._kind.players, self._size, lambda chosen: partial(size, chosen), name="{} players")
        every = kit.chip("All", partial(size, None), self._size is None, name="Any number of players")
        boxes = [
            kit.tappable(
                name,
                kit.text(name, t.SMALL, t.ON_ACCENT if name == self._box else t.TEXT, bold=name == self._box),
                partial(box, name),
                color=t.ACCENT if name == self._box else t.RAISED,
                padding=0,
                selected=name == self._box,
            )
            for name in self._boxes
        ]
        return [
            kit.heading(f"{count(games, 'finished game')}{kind}"),
            kit.row(kit.note("Players"), ft.Container(kit.even([every, *sizes], 2), expand=True)),
            kit.even(boxes, t.TIGHT) if boxes else None,
        ]

    def _show_more(self) -> None:
        self._shown += PAGE

    def _open(self, name: str) -> None:
        own = [game for game in self.counted if statistics.standing_of(game.summary, name)]
        splits = {
            "All games": own,
            **{f"{size} players": self._narrowed(own, size) for size in self._kind.players},
            **{box: self._narrowed(own, box=box) for box in self._boxes},
        }
        forms = {label: form for label, games in splits.items() if (form := statistics.form_of(games, name))}
        self._shell.sheet(
            name,
            lambda: [
                _column_heads(),
                *(
                    ft.Container(
                        kit.spoken(_said(label, form), _figures(label, form)),
                        padding=t.GAP,
                        bgcolor=t.PANEL,
                        border_radius=t.GAP,
                    )
                    for label, form in forms.items()
                ),
                kit.button("Rename or merge", partial(self._ask_name, name, own), symbol=ft.Icons.EDIT_OUTLINED)
                if SetNames in self._kind.rules().tags
                else None,
            ],
        )

    def _ask_name(self, old: str, own: list[Listed]) -> None:
        typed = old
        met = {form.name.casefold() for form in statistics.forms(own)}
        others = [form.name for form in statistics.forms(self.counted) if form.name.casefold() not in met][:PAGE]

        def type_(words: str) -> None:
            nonlocal typed
            typed = words

        self._shell.sheet(
            f"Rename {old} in every game",
            lambda: [
                kit.field("New name", old, type_),
                kit.button("Rename", lambda: self._rename(old, typed), "primary"),
                kit.heading(f"Or {old} is the same person as") if others else None,
                kit.wrap(
                    kit.button(name, partial(self._rename, old, name), name=f"Merge with {name}") for name in others
                ),
            ],
        )

    async def _rename(self, old: str, new: str) -> None:
        try:
            self._renamed = await renaming.rename(self._shell.lobby, self._kind.kind, old, new)
        finally:
            await self._refresh()
        self._shell.close_sheet()

    def _undo_line(self) -> ft.Control | None:
        if (renamed := self._renamed) is None:
            return None

        async def undo() -> None:
            await renaming.undo(self._shell.lobby, renamed)
            self._renamed = None
            await self._refresh()

        done = f"{renamed.old} is now {renamed.new} in {count(len(renamed.seats), 'game')}"
        return kit.item(done, trail=kit.button("Undo", undo), color=t.GOOD_SOFT)


def _nothing_yet(kind: Descriptor, advice: str) -> ft.Control:
    return kit.empty(ft.Icons.INSIGHTS, "Nothing to count yet", advice, kit.button("New game", kind.setup, "primary"))


def _values(form: Form) -> tuple[str, ...]:
    average = "–" if form.average is None else f"{form.average:.1f}"
    return str(form.wins), str(form.played), average, "–" if form.best is None else str(form.best)


def _said(label: str, form: Form) -> str:
    _, _, average, best = _values(form)
    scores = "" if form.best is None else f", average {average}, best {best}"
    return f"{label}: {count(form.wins, 'win')} in {count(form.played, 'game')}{scores}"


def _across(first: ft.Control, cells: Sequence[ft.Control]) -> ft.Control:
    return kit.row(first, *(ft.Container(cell, width=46, alignment=ft.Alignment.CENTER) for cell in cells), gap=0)


def _column_heads() -> ft.Control:
    heads = _across(ft.Container(expand=True), [kit.text(head, t.TINY, t.MUTED) for head in COLUMNS])
    return ft.Semantics(exclude_semantics=True, content=ft.Container(heads, padding=ft.Padding.only(right=t.GAP)))


def _figures(label: str, form: Form) -> ft.Control:
    name = kit.column(kit.text(label, lines=1), kit.meter(form.wins / form.played, t.GOLD), gap=t.TIGHT, expand=True)
    return _across(name, [kit.text(value, bold=place == 0) for place, value in enumerate(_values(form))])
