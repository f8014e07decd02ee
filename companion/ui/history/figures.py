"""Statistics as rows: a player's form, a head-to-head record, and wins by seat."""

from collections.abc import Sequence

import flet as ft

from companion.core.text import count
from companion.store.statistics import Form, Rivalry, SeatWins
from companion.ui.kit import kit
from companion.ui.kit import theme as t

FORM = ("Wins", "Games", "Average", "Best")
RIVALRY = ("Ahead", "Behind", "Level", "Games")


def column_heads(columns: Sequence[str]) -> ft.Control:
    heads = _across(ft.Container(expand=True), [kit.text(head, t.TINY, t.MUTED) for head in columns])
    return ft.Semantics(exclude_semantics=True, content=ft.Container(heads, padding=ft.Padding.only(right=t.GAP)))


def form_row(label: str, form: Form, action: kit.Action | None = None) -> ft.Control:
    average, best = ("–", "–") if form.average is None else (f"{form.average:.1f}", str(form.best))
    scores = "" if form.average is None else f", average {average}, best {best}"
    said = f"{label}: {count(form.wins, 'win')} in {count(form.played, 'game')}{scores}, win rate {form.rate:.0%}"
    face = _figures(label, form.rate, (form.wins, form.played, average, best))
    return kit.tappable(said, face, action, color=t.PANEL) if action else _plain(said, face)


def rivalry_row(rivalry: Rivalry) -> ft.Control:
    record = f"ahead in {rivalry.ahead}, behind in {rivalry.behind}, level in {rivalry.level}"
    values = (rivalry.ahead, rivalry.behind, rivalry.level, rivalry.games)
    face = _figures(rivalry.rival, rivalry.ahead / rivalry.games, values)
    return _plain(f"Against {rivalry.rival}: {record}, of {count(rivalry.games, 'game')}", face)


def seats_panel(tally: SeatWins) -> ft.Control:
    title = f"{len(tally.wins)} players, {count(tally.games, 'game')}"
    rows = [
        kit.row(kit.text(f"Seat {seat}", t.SMALL), _share(wins / tally.games), _cell(kit.text(str(wins), bold=True)))
        for seat, wins in enumerate(tally.wins, 1)
    ]
    said = ", ".join(f"seat {seat} won {wins}" for seat, wins in enumerate(tally.wins, 1))
    return _plain(f"{title}: {said}", kit.column(kit.text(title), *rows, gap=t.TIGHT))


def _plain(said: str, face: ft.Control) -> ft.Control:
    return ft.Container(kit.spoken(said, face), padding=t.GAP, bgcolor=t.PANEL, border_radius=t.RADIUS)


def _cell(content: ft.Control) -> ft.Control:
    return ft.Container(content, width=46, alignment=ft.Alignment.CENTER)


def _across(first: ft.Control, cells: Sequence[ft.Control]) -> ft.Control:
    return kit.row(first, *map(_cell, cells), gap=0)


def _share(share: float) -> ft.Control:
    percent = ft.Container(kit.text(f"{share:.0%}", t.TINY, t.MUTED), width=34, alignment=ft.Alignment.CENTER_RIGHT)
    return kit.row(ft.Container(kit.meter(share, t.GOLD), expand=True), percent, gap=0, expand=True)


def _figures(label: str, share: float, values: Sequence[object]) -> ft.Control:
    name = kit.column(kit.text(label, lines=2), kit.row(_share(share)), gap=2, expand=True)
    return _across(name, [kit.text(str(value), bold=place == 0) for place, value in enumerate(values)])
