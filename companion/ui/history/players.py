"""The statistics: how each player has done, and how often each thing that the game counts came up."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import flet as ft

from companion.core.details import has_details
from companion.core.text import count
from companion.store import statistics
from companion.store.library import Listed
from companion.ui.app.descriptor import Descriptor
from companion.ui.app.shell import Shell
from companion.ui.history import figures
from companion.ui.history.renaming import Renamer
from companion.ui.kit import kit
from companion.ui.kit import theme as t

PAGE = 30


class Players:
    def __init__(self, shell: Shell, kinds: Mapping[str, Descriptor], refresh: Callable[[], Awaitable[None]]) -> None:
        self._shell = shell
        self._renamer = Renamer(shell, refresh)
        self._kinds = kinds
        self._kind = self._first = next(iter(kinds.values()))
        self._size: int | None = None
        self._box: str | None = None
        self._shown = PAGE
        self._finished: dict[str, list[Listed]] = {}

    def look_at(self, games: list[Listed]) -> None:
        self._renamer.games = games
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
        rows = [figures.form_row(form.name, form, partial(self._open, form.name)) for form in forms[: self._shown]]
        hint = "Tap a player for head-to-head records, or to rename or merge."
        guests = "Guests are not counted. To name one, open the game and tap Correct."
        return [
            self._kinds_played(),
            self._renamer.just_done(),
            *self._filters(len(games)),
            figures.column_heads(figures.FORM) if rows else None,
            *rows,
            kit.button("Show more", self._show_more) if len(forms) > self._shown else None,
            kit.note(hint if rows else guests, center=True) if games else None,
            *self._by_seat(games),
            *self._renamer.earlier(),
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

    def _by_seat(self, games: list[Listed]) -> list[ft.Control]:
        sizes = statistics.wins_by_seat(games).values()
        known = f"Seat 1 starts. From the {count(sum(size.games for size in sizes), 'game')} with a known seat order."
        return [kit.heading("Wins by seat"), *map(figures.seats_panel, sizes), kit.note(known)] if sizes else []

    def _open(self, name: str) -> None:
        kind, own = self._kind, [game for game in self.counted if statistics.standing_of(game.summary, name)]
        splits = {
            "All games": own,
            **{f"{size} players": self._narrowed(own, size) for size in kind.players},
            **{box: self._narrowed(own, box=box) for box in self._boxes},
            **{f"In seat {seat + 1}": statistics.in_seat(own, name, seat) for seat in range(max(kind.players))},
        }
        forms = {label: form for label, games in splits.items() if (form := statistics.form_of(games, name))}
        rivalries = statistics.rivalries(own, name)[:PAGE]
        met = {form.name.casefold() for form in statistics.forms(own)}
        strangers = [form.name for form in statistics.forms(self.counted) if form.name.casefold() not in met][:PAGE]
        rename = partial(self._renamer.ask, name, strangers) if has_details(kind.rules().state) else None
        self._shell.sheet(
            name,
            lambda: [
                figures.column_heads(figures.FORM),
                *(figures.form_row(label, form) for label, form in forms.items()),
                *((kit.heading("Head to head"), figures.column_heads(figures.RIVALRY)) if rivalries else ()),
                *map(figures.rivalry_row, rivalries),
                kit.button("Rename or merge", rename, symbol=ft.Icons.EDIT_OUTLINED) if rename else None,
            ],
        )


def _nothing_yet(kind: Descriptor, advice: str) -> ft.Control:
    return kit.empty(ft.Icons.INSIGHTS, "Nothing to count yet", advice, kit.button("New game", kind.setup, "primary"))
