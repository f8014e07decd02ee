"""The statistics: how each player has done, and how often each thing that the game counts came up."""

from functools import partial
from typing import NamedTuple

import flet as ft

from companion.core.details import has_details
from companion.core.text import count
from companion.store import statistics
from companion.store.library import Listed
from companion.ui.app.descriptor import Descriptor, Statistic
from companion.ui.history import figures, renaming
from companion.ui.kit import kit
from companion.ui.kit import theme as t
from companion.ui.shared.library import LibraryScreen

PAGE = 30


class Scope(NamedTuple):
    """Which games are counted, and how many players are shown."""

    kind: Descriptor
    size: int | None = None
    box: str | None = None
    shown: int = PAGE

    def of(self, games: list[Listed]) -> list[Listed]:
        kind = self.kind
        sized = [
            each for each in statistics.counted(games, kind.kind) if self.size in (None, len(each.summary.players))
        ]
        return [
            game for game in sized if self.box is None or self.box in (_named(kind, game.summary.tags) or [kind.plain])
        ]


def _named(kind: Descriptor, tags: tuple[str, ...]) -> list[str]:
    """The expansions among these."""
    return [kind.tags[tag] for tag in kind.expansions if tag in tags]


def _boxes(kind: Descriptor) -> list[str]:
    return [kind.plain, *_named(kind, kind.expansions)] if kind.expansions else []


class Players:
    def __init__(self, history: LibraryScreen) -> None:
        self._history, self._scope = history, Scope(history.first)
        self._earlier = history.shell.lobby.library.roster.renamings
        """Any other renaming was just made."""

    def standings(self) -> kit.Parts:
        history, scope = self._history, self._scope
        played = [kind for kind in history.kinds.values() if kind is history.first or Scope(kind).of(history.games)]
        chips = kit.chips(played, scope.kind, lambda kind: self._choose(Scope(kind)), lambda kind: kind.title)
        kinds = kit.even(chips, t.TIGHT) if len(played) > 1 else None
        if not Scope(scope.kind).of(history.games):
            return [
                kinds,
                _nothing_yet(scope.kind, "Wins, averages and best scores come with your first finished game."),
            ]
        games, renamings = scope.of(history.games), history.shell.lobby.library.roster.renamings
        forms = sorted(
            statistics.forms(games).values(), key=lambda form: (-form.wins, form.played, form.name.casefold())
        )
        rows = [figures.form_row(form.name, form, partial(self._open, form.name)) for form in forms[: scope.shown]]
        more = kit.button("Show more", partial(self._choose, scope._replace(shown=scope.shown + PAGE)))
        hint = "Tap a player for head-to-head records, or to rename or merge."
        guests = "Guests are not counted. To name one, open the game and tap Correct."
        return [
            kinds,
            *(renaming.line(history, each, t.GOOD_SOFT) for each in renamings if each not in self._earlier),
            *self._filters(count(len(games), "finished game")),
            figures.column_heads(figures.FORM) if rows else None,
            *rows,
            more if forms[scope.shown :] else None,
            kit.note(hint if rows else guests, center=True) if games else None,
            figures.by_seat([won for size in scope.kind.players if (won := statistics.wins_by_seat(games, size))]),
            kit.section(
                "Renamed and merged",
                [renaming.line(history, each, t.PANEL) for each in renamings if each in self._earlier],
            ),
        ]

    def counts(self) -> kit.Parts:
        kind, tracked = self._history.first, [game for game in self._history.games if game.summary.counts]
        self._scope = self._scope._replace(kind=kind)
        if not Scope(kind).of(tracked):
            advice = f"Track a game to its end, naming the {kind.counts_title}, to see which get {kind.counts_verb}."
            return [_nothing_yet(kind, advice)]
        games = self._scope.of(tracked)

        def row(thing: Statistic, times: int) -> ft.Control:
            share = f"{times} of {len(games)}"
            words = kit.row(thing.picture, kit.text(thing.label, expand=True), kit.text(share, bold=True))
            return kit.tappable(
                f"{thing.label}: {kind.counts_verb} in {share}",
                kit.column(words, kit.meter(times / len(games)), gap=t.TIGHT),
                partial(self._history.shell.explain, thing.rule, kind.kind),
                color=t.PANEL,
            )

        return [
            *self._filters(f"{count(len(games), 'finished game')} with {kind.counts_title} tracked"),
            *(
                row(thing, times)
                for key, times in statistics.games_with(games).most_common()
                if (thing := kind.counted(key))
            ),
        ]

    def _choose(self, scope: Scope) -> None:
        self._scope = scope

    def _filters(self, title: str) -> kit.Parts:
        scope, narrowed = self._scope, self._scope._replace
        sizes = kit.chips(
            scope.kind.players, scope.size, lambda size: self._choose(narrowed(size=size)), name="{} players"
        )
        every = kit.chip(
            "All", partial(self._choose, narrowed(size=None)), not scope.size, name="Any number of players"
        )
        boxes = [
            kit.tappable(
                name,
                kit.text(name, t.SMALL, t.ON_ACCENT if name == scope.box else t.TEXT, bold=name == scope.box),
                partial(self._choose, narrowed(box=None if name == scope.box else name)),
                color=t.ACCENT if name == scope.box else t.RAISED,
                padding=0,
                selected=name == scope.box,
            )
            for name in _boxes(scope.kind)
        ]
        return [
            kit.heading(title),
            kit.row(kit.note("Players"), ft.Container(kit.even([every, *sizes], 2), expand=True)),
            kit.even(boxes, t.TIGHT) if boxes else None,
        ]

    def _open(self, name: str) -> None:
        kind, person = self._scope.kind, name.casefold()
        counted = Scope(kind).of(self._history.games)
        own = [game for game in counted if statistics.standing_of(game, name)]
        splits = {
            "All games": own,
            **{f"{size} players": Scope(kind, size).of(own) for size in kind.players},
            **{box: Scope(kind, box=box).of(own) for box in _boxes(kind)},
            **{f"In seat {seat + 1}": statistics.in_seat(own, name, seat) for seat in range(max(kind.players))},
        }
        forms = {label: statistics.forms(games)[person] for label, games in splits.items() if games}
        met = statistics.forms(own)
        records = {
            rival: statistics.head_to_head(own, name, rival)
            for rival in statistics.regulars(own)[: PAGE + 1]
            if rival.casefold() != person
        }
        strangers = [each for each in statistics.regulars(counted) if each.casefold() not in met]
        rename = (
            partial(renaming.ask, self._history, name, strangers[:PAGE]) if has_details(kind.rules().state) else None
        )
        self._history.shell.sheet(
            name,
            lambda: [
                figures.column_heads(figures.FORM),
                *(figures.form_row(label, form) for label, form in forms.items()),
                *(
                    (kit.heading("Head to head"), figures.column_heads(figures.RIVALRY))
                    if any(records.values())
                    else ()
                ),
                *(figures.rivalry_row(rival, record) for rival, record in records.items() if record),
                kit.button("Rename or merge", rename, symbol=ft.Icons.EDIT_OUTLINED) if rename else None,
            ],
        )


def _nothing_yet(kind: Descriptor, advice: str) -> ft.Control:
    return kit.empty(ft.Icons.INSIGHTS, "Nothing to count yet", advice, kit.button("New game", kind.setup, "primary"))
