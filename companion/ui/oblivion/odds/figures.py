"""How a chance is written, and how it is said."""

from collections.abc import Iterable

import flet as ft

from companion.core.odds.exact import percentage
from companion.oblivion.odds.prospects import Odds
from companion.ui.kit import kit


def written(odds: Odds, places: int = 1) -> str:
    return f"~{float(odds.chance):.0%}" if odds.doubt else percentage(odds.chance, places)


def said(odds: Odds, places: int = 1) -> str:
    return written(odds, places).replace("~", "about ").replace("<", "under ").replace(">", "over ")


def estimate_note(figures: Iterable[Odds]) -> ft.Control | None:
    doubt = next((odds.doubt for odds in figures if odds.doubt), None)
    return kit.note(f"~ marks an estimate: {doubt}.") if doubt else None
