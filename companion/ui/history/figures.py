"""Statistics as rows: a player's form, a head-to-head record, and wins by seat."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean

import flet as ft

from companion.core.text import count
from companion.store.statistics import Form
from companion.ui.kit import kit
from companion.ui.kit import theme as t

FORM = ("Wins", "Games", "Average", "Best")
RIVALRY = ("Ahead", "Behind", "Level", "Games")


def column_heads(columns: Sequence[str]) -> ft.Control:
    heads = _across(ft.Container(expand=True), [kit.text(head, t.TINY, t.MUTED) for head in columns])
    return ft.Semantics(exclude_semantics=True, content=ft.Container(heads, padding=ft.Padding.only(right=t.GAP)))


def form_row(label: str, form: Form, action: kit.Action | None = None) -> ft.Control:
    average, best = (f"{fmean(form.scores):.1f}", str(max(form.scores))) if form.scores else ("–", "–")
    scores, rate = f", average {average}, best {best}" if form.scores else "", form.wins / form.played
    said = f"{label}: {count(form.wins, 'win')} in {count(form.played, 'game')}{scores}, win rate {rate:.0%}"
    face = _figures(label, rate, (form.wins, form.played, average, best))
    return kit.tappable(said, face, action, color=t.PANEL) if action else _plain(said, face)


def rivalry_row(rival: str, record: Counter[str]) -> ft.Control:
    places = {place: record[place] for place in ("ahead", "behind", "level")}
    said = ", ".join(f"{place} in {games}" for place, games in places.items())
    face = _figures(rival, record["ahead"] / record.total(), (*places.values(), record.total()))
    return _plain(f"Against {rival}: {said}, of {count(record.total(), 'game')}", face)


def by_seat(sizes: list[list[list[bool]]]) -> ft.Control | None:
    """For each number of players, what `wins_by_seat` gives."""
    known = kit.note(f"Seat 1 starts. From the {count(sum(map(len, sizes)), 'game')} with a known seat order.")
    return kit.section("Wins by seat", [*map(_seats_panel, sizes), known if sizes else None])


def _seats_panel(games: list[list[bool]]) -> ft.Control:
    title = f"{len(games[0])} players, {count(len(games), 'game')}"
    won = dict(enumerate(map(sum, zip(*games, strict=True)), 1))
    rows = [
        kit.row(kit.text(f"Seat {seat}", t.SMALL), _share(wins / len(games)), _cell(kit.text(str(wins), bold=True)))
        for seat, wins in won.items()
    ]
    said = ", ".join(f"seat {seat} won {wins}" for seat, wins in won.items())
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
