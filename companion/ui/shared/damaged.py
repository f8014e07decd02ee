"""Saved games that cannot be read."""

import flet as ft

from companion.core.text import capital, count
from companion.store.library import Listing
from companion.ui.kit import kit
from companion.ui.kit import theme as t


def rows(listing: Listing, most: int) -> list[ft.Control]:
    shown = [
        kit.item(
            "A saved game cannot be read",
            f"{capital(why)}.\nIt is kept as it is, in {name}.json",
            lead=kit.icon(ft.Icons.REPORT, 24, t.BAD),
            color=t.BAD_SOFT,
        )
        for name, why in list(listing.damaged.items())[:most]
    ]
    more = len(listing.damaged) - most
    return [*shown, kit.note(f"And {count(more, 'more game')} that cannot be read.")] if more > 0 else shown
